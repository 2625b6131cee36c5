AWSTemplateFormatVersion: "2010-09-09"
Description: An ECR repository, managed by Drover.
Metadata:
  # Every stack has the first four parameters, whether it uses them or not.
  cfn-lint: {config: {ignore_checks: [W2001]}}
Parameters:
  ResourceName: {Type: String}
  ResourceVersion: {Type: String}
  Namespace: {Type: String}
  ClusterName: {Type: String}
  RepositoryName: {Type: String}
Resources:
  ECRRepository:
    Type: AWS::ECR::Repository
    Properties:
      RepositoryName: {Ref: RepositoryName}
Outputs:
  RepositoryName: {Value: {Ref: ECRRepository}}
  RepositoryARN: {Value: {Fn::GetAtt: [ECRRepository, Arn]}}
