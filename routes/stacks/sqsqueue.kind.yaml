kind: SQSQueue
tags: true
parameters:
  - {name: QueueName, from: spec.queueName, when: {spec.fifoQueue: "true"}, pattern: "[-\\w]{1,75}\\.fifo", rule: a name that ends in .fifo}
  - {name: QueueName, from: spec.queueName, pattern: "[-\\w]{1,80}", rule: "up to 80 letters, digits, dashes and underscores"}
  # The AWS Service Operator's template ignores the delay, and its dead-letter queue keeps messages for only 4 days.
  - {name: ContentBasedDeduplication, from: spec.contentBasedDeduplication, default: "false"}
  - {name: UsedeadletterQueue, from: spec.usedeadletterQueue, needsBuiltInTemplate: true}
  - {name: FifoQueue, from: spec.fifoQueue}
  - {name: DelaySeconds, from: spec.delaySeconds, formerDefault: "5", needsBuiltInTemplate: true}
  - {name: MaximumMessageSize, from: spec.maximumMessageSize, zeroIsUnset: true}
  - name: MessageRetentionPeriod
    from: spec.messageRetentionPeriod
    zeroIsUnset: true
    loweringLoses: the messages that are older
    needsBuiltInTemplate: true
  - {name: ReceiveMessageWaitTimeSeconds, from: spec.receiveMessageWaitTimeSeconds}
  - {name: VisibilityTimeout, from: spec.visibilityTimeout, formerDefault: "5"}
importable:
  resource: SQSQueue
  name: QueueName
  identifier: {QueueUrl: "https://sqs.{region}.{domain}/{account}/{name}"}
  properties: [QueueName, FifoQueue]
output: &outputs
  queueURL: "{QueueURL}"
  queueARN: "{QueueARN}"
  queueName: "{QueueName}"
  deadLetterQueueURL: "{DeadLetterQueueURL}"
  deadLetterQueueARN: "{DeadLetterQueueARN}"
  deadLetterQueueName: "{DeadLetterQueueName}"
configMap: *outputs
