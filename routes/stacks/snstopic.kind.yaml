kind: SNSTopic
tags: true
parameters:
  - {name: TopicName, from: spec.topicName, when: {spec.fifoTopic: "true"}, pattern: "[-\\w]{1,251}\\.fifo", rule: a name that ends in .fifo}
  - {name: TopicName, from: spec.topicName, pattern: "[-\\w]{1,256}", rule: "letters, digits, dashes and underscores"}
  - {name: FifoTopic, from: spec.fifoTopic}
  - {name: ContentBasedDeduplication, from: spec.contentBasedDeduplication}
importable:
  resource: SNSTopic
  name: TopicName
  identifier: {TopicArn: "arn:{partition}:sns:{region}:{account}:{name}"}
  properties: [TopicName, FifoTopic]
output:
  topicARN: "{TopicARN}"
