# Publishes each transition of every resource. Needs an AWS region, and the topic's ARN in the setting transitions.topic.
- route:
    id: publish-transitions
    description: Tells an SNS topic that a resource is Ready, held, failing, stalled or deleted.
    from:
      uri: hook:after-transition
      steps:
        # The outcome's message may hold any text, so the body is made by a JSON writer.
        - setHeaders:
            headers:
              - {name: kind, simple: "${body[kind]}"}
              - {name: namespace, simple: "${body[metadata][namespace]}"}
              - {name: name, simple: "${body[metadata][name]}"}
              - {name: state, simple: "${variable.outcome.is}"}
              - {name: reason, simple: "${variable.outcome.reason}"}
              - {name: message, simple: "${variable.outcome.message}"}
        - setBody: {simple: "${headers}"}
        - marshal: {json: {}}
        # Each header also becomes an attribute, which a subscription can filter by.
        - to: aws2-sns://{{transitions.topic}}
