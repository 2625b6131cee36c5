AWSTemplateFormatVersion: "2010-09-09"
Description: An SNS topic, managed by Drover.
Metadata:
  # Every stack has the first four parameters, whether it uses them or not.
  cfn-lint: {config: {ignore_checks: [W2001]}}
Parameters:
  ResourceName: {Type: String}
  ResourceVersion: {Type: String}
  Namespace: {Type: String}
  ClusterName: {Type: String}
  TopicName: {Type: String, Default: ""}
  FifoTopic: {Type: String, Default: "false", AllowedValues: ["true", "false"]}
  ContentBasedDeduplication: {Type: String, Default: "false", AllowedValues: ["true", "false"]}
Conditions:
  NoName: {Fn::Equals: [{Ref: TopicName}, ""]}
  Fifo: {Fn::Equals: [{Ref: FifoTopic}, "true"]}
Resources:
  SNSTopic:
    Type: AWS::SNS::Topic
    Properties:
      # The name of a FIFO topic must end in .fifo.
      TopicName:
        Fn::If: [NoName, {Fn::If: [Fifo, {Fn::Sub: "${AWS::StackName}.fifo"}, {Ref: AWS::NoValue}]}, {Ref: TopicName}]
      FifoTopic: {Fn::If: [Fifo, true, {Ref: AWS::NoValue}]}
      ContentBasedDeduplication: {Fn::If: [Fifo, {Ref: ContentBasedDeduplication}, {Ref: AWS::NoValue}]}
Outputs:
  TopicARN: {Value: {Ref: SNSTopic}}
