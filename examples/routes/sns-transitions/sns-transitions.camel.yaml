# Publishes a JSON message to an SNS topic whenever the conditions of any resource change. To use it, give Drover an AWS
# region, and set transitions.topic to the topic's ARN.
- route:
    id: publish-transitions
    description: Hands to the outbox that a resource is ready, held, failing, stalled or deleted.
    from:
      uri: hook:after-transition
      steps:
        - setVariable: {name: state, simple: "${variable.outcome.is}"}
        - setBody:
            jq: |
              {kind, namespace: .metadata.namespace, name: .metadata.name, state: variable("state")}
              + (variable("outcome") | {reason, message})
        - to: outbox:transitions

- route:
    id: deliver-transitions
    description: Publishes a message. The outbox calls this route again until it succeeds.
    from:
      uri: outbox:transitions
      steps:
        # Each header becomes an SNS message attribute, which a subscription can filter on.
        - setHeaders:
            headers:
              - {name: kind, jq: {expression: .kind, resultType: java.lang.String}}
              - {name: state, jq: {expression: .state, resultType: java.lang.String}}
        - to: aws2-sns://{{transitions.topic}}
