AWSTemplateFormatVersion: "2010-09-09"
Description: An SNS topic, managed by Drover.
Metadata:
  # Every stack has these parameters, whether it uses them or not.
  cfn-lint: {config: {ignore_checks: [W2001]}}
Parameters:
  ResourceName: {Type: String}
  ResourceVersion: {Type: String}
  Namespace: {Type: String}
  ClusterName: {Type: String}
Resources:
  SNSTopic:
    Type: AWS::SNS::Topic
Outputs:
  TopicARN: {Value: {Ref: SNSTopic}}
