AWSTemplateFormatVersion: "2010-09-09"
Description: An SNS subscription, managed by Drover.
Metadata:
  # Every stack has the first four parameters, whether it uses them or not.
  cfn-lint: {config: {ignore_checks: [W2001]}}
Parameters:
  ResourceName: {Type: String}
  ResourceVersion: {Type: String}
  Namespace: {Type: String}
  ClusterName: {Type: String}
  TopicARN: {Type: String}
  Protocol: {Type: String}
  Endpoint: {Type: String}
  QueueURL: {Type: String, Default: ""}
  AllowedTopicARNs: {Type: CommaDelimitedList, Default: ""}
  PolicyId: {Type: String, Default: none}
  SetsRegion: {Type: String, Default: "false", AllowedValues: ["true", "false"]}
  FilterPolicy: {Type: String, Default: ""}
  FilterPolicyScope: {Type: String, Default: "", AllowedValues: ["", MessageAttributes, MessageBody]}
  RawMessageDelivery: {Type: String, Default: "", AllowedValues: ["", "true", "false"]}
Conditions:
  NoFilter: {Fn::Equals: [{Ref: FilterPolicy}, ""]}
  NoFilterScope: {Fn::Equals: [{Ref: FilterPolicyScope}, ""]}
  NoRawDelivery: {Fn::Equals: [{Ref: RawMessageDelivery}, ""]}
  WithRegion: {Fn::Equals: [{Ref: SetsRegion}, "true"]}
  ToQueue: {Fn::Equals: [{Ref: Protocol}, sqs]}
Resources:
  SNSSubscription:
    Type: AWS::SNS::Subscription
    Properties:
      TopicArn: {Ref: TopicARN}
      Protocol: {Ref: Protocol}
      Endpoint: {Ref: Endpoint}
      Region: {Fn::If: [WithRegion, {Ref: AWS::Region}, {Ref: AWS::NoValue}]}
      FilterPolicy: {Fn::If: [NoFilter, {Ref: AWS::NoValue}, {Ref: FilterPolicy}]}
      FilterPolicyScope: {Fn::If: [NoFilterScope, {Ref: AWS::NoValue}, {Ref: FilterPolicyScope}]}
      RawMessageDelivery: {Fn::If: [NoRawDelivery, {Ref: AWS::NoValue}, {Ref: RawMessageDelivery}]}
  SQSQueuePolicy:
    Type: AWS::SQS::QueuePolicy
    Condition: ToQueue
    # The queue's other subscriptions depend on its one policy.
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      Queues: [{Ref: QueueURL}]
      PolicyDocument:
        Version: "2012-10-17"
        Id: {Ref: PolicyId}
        Statement:
          - Effect: Allow
            Principal: {Service: sns.amazonaws.com}
            Action: sqs:SendMessage
            Resource: {Ref: Endpoint}
            Condition: {ArnEquals: {aws:SourceArn: {Ref: AllowedTopicARNs}}}
Outputs:
  SubscriptionARN: {Value: {Ref: SNSSubscription}}
