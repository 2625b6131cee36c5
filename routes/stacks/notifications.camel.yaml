# These routes read CloudFormation's notifications from the SQS queue. A notification only records an Event and triggers
# a reconcile. The reconcile calls DescribeStacks, so a lost, late or repeated notification does no harm.
- routeConfiguration:
    onException:
      # After an error of the API server, the message stays in the queue and is delivered again. The consumer logs the
      # cause in one line, so Camel's own stack trace is turned off here.
      - onException:
          exception: [dev.drover.component.kube.client.KubeApiException]
          onWhen:
            simple: ${header.CamelAwsSqsReceiptHandle} != null && ${exchangeProperty.DroverRun} == null
          redeliveryPolicy: {logExhausted: false}
          steps:
            - log: {loggingLevel: DEBUG, logName: dev.drover.stacks, message: "${exception.message}"}

- route:
    id: stacks-connect
    description: Creates the notification topics and queues in the background, so that start-up never waits for AWS.
    from:
      uri: leader:stacks:timer:stacks-connect?delay=0&period=60000
      steps:
        - doTry:
            steps:
              - to: aws2-cloudformation:connect
            doCatch:
              - exception: [dev.drover.component.model.DroverException]
                steps:
                  - log: {loggingLevel: WARN, logName: dev.drover.stacks, message: "${exception.message}"}

- route:
    id: stacks-notifications-entry
    description: Reads the queue, on the leader only. A message is deleted only if its routes throw no exception.
    from:
      uri: leader:stacks:aws2-sqs://{{drover.stacks.queue}}?maxMessagesPerPoll=10&waitTimeSeconds=5&greedy=true&delay=10&initialDelay=0&backoffErrorThreshold=1&backoffMultiplier=500&pollStrategy=#stackQueueSetUp
      steps:
        - to: direct:stacks-notification

- route:
    id: stacks-account-notifications-entry
    description: Reads the queue of each other account and region, on the leader only.
    from:
      uri: leader:stacks:aws2-cloudformation:notifications
      steps:
        - to: direct:stacks-notification

- route:
    id: stacks-notification
    description: Finds the resource that a notification is about.
    from:
      uri: direct:stacks-notification
      steps:
        - doTry:
            steps:
              - unmarshal: {custom: {ref: stackNotifications}, variableReceive: notification}
            doCatch:
              - exception: [dev.drover.component.model.DroverException]
                steps:
                  - to: direct:stacks-dead-letter
                  - stop: {}
        - to: reconcile:find?value=${variable.notification.stackName}&output=resources
        - split:
            simple: ${variable.resources}
            steps:
              - to: direct:stacks-notify

- route:
    id: stacks-notify
    description: Triggers a reconcile of the resource in the body if its stack's status changed, and records an Event.
    from:
      uri: direct:stacks-notify
      steps:
        - filter:
            method: {ref: stacks, method: "changesStackStatus(${body}, ${variable.notification})"}
            steps:
              - to: reconcile:wake?object=${body}
        - setVariable:
            name: event
            method: {ref: stacks, method: "event(${body}, ${variable.notification})"}
        - filter:
            simple: ${variable.event} != null
            steps:
              - doTry:
                  steps:
                    - to: kube:create?object=${variable.event}
                  doCatch:
                    # A permanent error, as from a namespace that is being deleted, would recur on every delivery. So
                    # the Event is dropped, and the message counts as handled.
                    - exception: [dev.drover.component.kube.client.KubeApiException]
                      onWhen:
                        simple: ${exception.permanent()}
                      steps:
                        - log: {loggingLevel: DEBUG, logName: dev.drover.stacks, message: "${exception.message}"}

- route:
    id: stacks-dead-letter
    description: Moves a message that is not a notification to the dead-letter queue. JMX counts these exchanges.
    from:
      uri: direct:stacks-dead-letter
      steps:
        - log: {loggingLevel: WARN, logName: dev.drover.stacks, message: "Setting a message aside: ${exception.message}"}
        # This is toD because the endpoint looks up its queue in AWS as soon as it is created. With "to", start-up would
        # wait for that call.
        - toD: aws2-sqs://{{drover.stacks.dead-letter-queue}}
