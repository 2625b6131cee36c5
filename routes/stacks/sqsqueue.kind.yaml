kind: SQSQueue
parameters:
  - {name: ContentBasedDeduplication, from: spec.contentBasedDeduplication, default: "false"}
  - {name: UsedeadletterQueue, from: spec.usedeadletterQueue}
  - {name: FifoQueue, from: spec.fifoQueue}
  - {name: DelaySeconds, from: spec.delaySeconds}
  - {name: MaximumMessageSize, from: spec.maximumMessageSize, zeroIsUnset: true}
  - {name: MessageRetentionPeriod, from: spec.messageRetentionPeriod, zeroIsUnset: true}
  - {name: ReceiveMessageWaitTimeSeconds, from: spec.receiveMessageWaitTimeSeconds}
  - {name: VisibilityTimeout, from: spec.visibilityTimeout}
output: &outputs
  queueURL: "{QueueURL}"
  queueARN: "{QueueARN}"
  queueName: "{QueueName}"
  deadLetterQueueURL: "{DeadLetterQueueURL}"
  deadLetterQueueARN: "{DeadLetterQueueARN}"
  deadLetterQueueName: "{DeadLetterQueueName}"
configMap: *outputs
