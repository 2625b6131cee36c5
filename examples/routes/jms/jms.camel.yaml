# Sends each transition to a JMS queue. Needs the jars of pom.xml, and the setting spring.activemq.broker-url.
- route:
    id: queue-transitions
    description: Tells a queue of each transition.
    from:
      uri: hook:after-transition
      steps:
        - setBody: {simple: "${body[kind]} ${body[metadata][name]} is ${variable.outcome.is}"}
        - to: jms:queue:transitions
