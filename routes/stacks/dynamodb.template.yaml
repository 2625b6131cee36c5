AWSTemplateFormatVersion: "2010-09-09"
Description: A DynamoDB table, managed by Drover.
Parameters:
  ResourceName: {Type: String}
  ResourceVersion: {Type: String}
  Namespace: {Type: String}
  ClusterName: {Type: String}
  TableName: {Type: String}
  HashAttributeName: {Type: String}
  HashAttributeType: {Type: String, Default: S}
  RangeAttributeName: {Type: String, Default: ""}
  RangeAttributeType: {Type: String, Default: S}
  ReadCapacityUnits: {Type: Number, Default: 5, MinValue: 1}
  WriteCapacityUnits: {Type: Number, Default: 5, MinValue: 1}
  BillingMode: {Type: String, Default: "", AllowedValues: ["", PROVISIONED, PAY_PER_REQUEST]}
  TimeToLiveAttribute: {Type: String, Default: ""}
  PointInTimeRecovery: {Type: String, Default: "", AllowedValues: ["", "true", "false"]}
  DeletionProtection: {Type: String, Default: "", AllowedValues: ["", "true", "false"]}
Conditions:
  NoBillingMode: {Fn::Equals: [{Ref: BillingMode}, ""]}
  OnDemand: {Fn::Equals: [{Ref: BillingMode}, PAY_PER_REQUEST]}
  NoTimeToLive: {Fn::Equals: [{Ref: TimeToLiveAttribute}, ""]}
  NoRecovery: {Fn::Equals: [{Ref: PointInTimeRecovery}, ""]}
  NoProtection: {Fn::Equals: [{Ref: DeletionProtection}, ""]}
  NoRange: {Fn::Equals: [{Ref: RangeAttributeName}, ""]}
Resources:
  DynamoDBTable:
    Type: AWS::DynamoDB::Table
    Properties:
      TableName: {Ref: TableName}
      AttributeDefinitions:
        Fn::If:
          - NoRange
          - - {AttributeName: {Ref: HashAttributeName}, AttributeType: {Ref: HashAttributeType}}
          - - {AttributeName: {Ref: HashAttributeName}, AttributeType: {Ref: HashAttributeType}}
            - {AttributeName: {Ref: RangeAttributeName}, AttributeType: {Ref: RangeAttributeType}}
      KeySchema:
        Fn::If:
          - NoRange
          - - {AttributeName: {Ref: HashAttributeName}, KeyType: HASH}
          - - {AttributeName: {Ref: HashAttributeName}, KeyType: HASH}
            - {AttributeName: {Ref: RangeAttributeName}, KeyType: RANGE}
      BillingMode: {Fn::If: [NoBillingMode, {Ref: AWS::NoValue}, {Ref: BillingMode}]}
      ProvisionedThroughput:
        Fn::If:
          - OnDemand
          - {Ref: AWS::NoValue}
          - {ReadCapacityUnits: {Ref: ReadCapacityUnits}, WriteCapacityUnits: {Ref: WriteCapacityUnits}}
      TimeToLiveSpecification:
        Fn::If: [NoTimeToLive, {Ref: AWS::NoValue}, {Enabled: true, AttributeName: {Ref: TimeToLiveAttribute}}]
      PointInTimeRecoverySpecification:
        Fn::If: [NoRecovery, {Ref: AWS::NoValue}, {PointInTimeRecoveryEnabled: {Ref: PointInTimeRecovery}}]
      DeletionProtectionEnabled: {Fn::If: [NoProtection, {Ref: AWS::NoValue}, {Ref: DeletionProtection}]}
      Tags:
        - {Key: ResourceName, Value: {Ref: ResourceName}}
        - {Key: ResourceVersion, Value: {Ref: ResourceVersion}}
        - {Key: Namespace, Value: {Ref: Namespace}}
        - {Key: ClusterName, Value: {Ref: ClusterName}}
        - {Key: Heritage, Value: operator.aws}
Outputs:
  TableName: {Value: {Ref: DynamoDBTable}}
  TableArn: {Value: {Fn::GetAtt: [DynamoDBTable, Arn]}}
