AWSTemplateFormatVersion: "2010-09-09"
Description: An SQS queue, managed by Drover.
Metadata:
  # Every stack has the first four parameters, whether it uses them or not.
  cfn-lint: {config: {ignore_checks: [W2001]}}
Parameters:
  ResourceName: {Type: String}
  ResourceVersion: {Type: String}
  Namespace: {Type: String}
  ClusterName: {Type: String}
  ContentBasedDeduplication: {Type: String, Default: "false", AllowedValues: ["true", "false"]}
  UsedeadletterQueue: {Type: String, Default: "false", AllowedValues: ["true", "false"]}
  FifoQueue: {Type: String, Default: "false", AllowedValues: ["true", "false"]}
  DelaySeconds: {Type: Number, Default: 0, MinValue: 0, MaxValue: 900}
  MaximumMessageSize: {Type: Number, Default: 262144, MinValue: 1024, MaxValue: 1048576}
  MessageRetentionPeriod: {Type: Number, Default: 345600, MinValue: 60, MaxValue: 1209600}
  ReceiveMessageWaitTimeSeconds: {Type: Number, Default: 0, MinValue: 0, MaxValue: 20}
  VisibilityTimeout: {Type: Number, Default: 30, MinValue: 0, MaxValue: 43200}
  QueueName: {Type: String, Default: ""}
Conditions:
  NoName: {Fn::Equals: [{Ref: QueueName}, ""]}
  Fifo: {Fn::Equals: [{Ref: FifoQueue}, "true"]}
  DeadLetters: {Fn::Equals: [{Ref: UsedeadletterQueue}, "true"]}
Resources:
  SQSQueue:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: {Fn::If: [NoName, {Ref: AWS::NoValue}, {Ref: QueueName}]}
      # AWS refuses these two on a standard queue, even as false.
      FifoQueue: {Fn::If: [Fifo, true, {Ref: AWS::NoValue}]}
      ContentBasedDeduplication: {Fn::If: [Fifo, {Ref: ContentBasedDeduplication}, {Ref: AWS::NoValue}]}
      DelaySeconds: {Ref: DelaySeconds}
      MaximumMessageSize: {Ref: MaximumMessageSize}
      MessageRetentionPeriod: {Ref: MessageRetentionPeriod}
      ReceiveMessageWaitTimeSeconds: {Ref: ReceiveMessageWaitTimeSeconds}
      VisibilityTimeout: {Ref: VisibilityTimeout}
      RedrivePolicy:
        Fn::If:
          - DeadLetters
          - {deadLetterTargetArn: {Fn::GetAtt: [MyDeadLetterQueue, Arn]}, maxReceiveCount: 5}
          - {Ref: AWS::NoValue}
  MyDeadLetterQueue:
    Type: AWS::SQS::Queue
    Condition: DeadLetters
    Properties:
      # A message keeps its age when it is moved here, so this is the most that AWS allows.
      MessageRetentionPeriod: 1209600
      FifoQueue: {Fn::If: [Fifo, true, {Ref: AWS::NoValue}]}
Outputs:
  QueueURL: {Value: {Ref: SQSQueue}}
  QueueARN: {Value: {Fn::GetAtt: [SQSQueue, Arn]}}
  QueueName: {Value: {Fn::GetAtt: [SQSQueue, QueueName]}}
  DeadLetterQueueURL: {Condition: DeadLetters, Value: {Ref: MyDeadLetterQueue}}
  DeadLetterQueueARN: {Condition: DeadLetters, Value: {Fn::GetAtt: [MyDeadLetterQueue, Arn]}}
  DeadLetterQueueName: {Condition: DeadLetters, Value: {Fn::GetAtt: [MyDeadLetterQueue, QueueName]}}
