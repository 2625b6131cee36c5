kind: SNSSubscription
tags: true
parameters:
  - {name: Protocol, from: spec.protocol, required: true}
  - name: TopicARN
    from: spec.topicName
    required: true
    lookUp: {type: snstopics.service-operator.aws, output: topicARN}
  # Of two rules for one parameter, the first that applies is taken.
  - name: Endpoint
    from: spec.endpoint
    required: true
    when: {spec.protocol: sqs}
    lookUp: {type: sqsqueues.service-operator.aws, output: queueARN}
  - {name: Endpoint, from: spec.endpoint, required: true}
  - name: QueueURL
    from: spec.endpoint
    when: {spec.protocol: sqs}
    lookUp: {type: sqsqueues.service-operator.aws, output: queueURL}
  # A queue has one policy, which each subscription's stack overwrites. So each allows the topics of them all.
  - name: AllowedTopicARNs
    from: spec.topicName
    when: {spec.protocol: sqs}
    lookUp: {type: snstopics.service-operator.aws, output: topicARN}
    gatherBy: spec.endpoint
  # When one of those stacks comes or goes, this value changes for the rest, which then write the policy again.
  - {name: PolicyId, from: status.stackID, when: {spec.protocol: sqs}, gatherBy: spec.endpoint, ofOthers: true}
  - {name: FilterPolicy, from: spec.filterPolicy, json: true}
  - {name: FilterPolicyScope, from: spec.filterPolicyScope}
  - {name: RawMessageDelivery, from: spec.rawMessageDelivery}
confirmation: {output: SubscriptionARN, parameter: Protocol, values: [http, https, email, email-json]}
shared: {type: AWS::SQS::QueuePolicy, place: QueueURL}
# The AWS Service Operator's template set the region, and dropping it might replace the subscription.
carryOver: {SetsRegion: SNSSubscription.Region}
output:
  subscriptionARN: "{SubscriptionARN}"
