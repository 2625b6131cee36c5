AWSTemplateFormatVersion: "2010-09-09"
Description: An S3 bucket, managed by Drover.
Parameters:
  ResourceName: {Type: String}
  ResourceVersion: {Type: String}
  Namespace: {Type: String}
  ClusterName: {Type: String}
  BucketName: {Type: String}
  EnableVersioning: {Type: String, Default: "false", AllowedValues: ["true", "false"]}
  BucketAccessControl:
    Type: String
    Default: Private
    AllowedValues:
      ["", Private, PublicRead, PublicReadWrite, AuthenticatedRead, LogDeliveryWrite, BucketOwnerRead,
       BucketOwnerFullControl, AwsExecRead]
  EnableLogging: {Type: String, Default: "false", AllowedValues: ["true", "false"]}
  LoggingPrefix: {Type: String, Default: Archive}
  EnableStaticSite: {Type: String, Default: "false", AllowedValues: ["true", "false"]}
  StaticSiteIndex: {Type: String, Default: index.html}
  StaticSiteError: {Type: String, Default: 500.html}
  KmsKeyId: {Type: String, Default: ""}
  KeepLoggingBucket: {Type: String, Default: "false", AllowedValues: ["true", "false"]}
Conditions:
  NoKey: {Fn::Equals: [{Ref: KmsKeyId}, ""]}
  HasLoggingBucket: {Fn::Or: [{Condition: Logged}, {Fn::Equals: [{Ref: KeepLoggingBucket}, "true"]}]}
  Versioned: {Fn::Equals: [{Ref: EnableVersioning}, "true"]}
  Logged: {Fn::Equals: [{Ref: EnableLogging}, "true"]}
  Website: {Fn::Equals: [{Ref: EnableStaticSite}, "true"]}
  NoAcl: {Fn::Or: [{Fn::Equals: [{Ref: BucketAccessControl}, Private]}, {Fn::Equals: [{Ref: BucketAccessControl}, ""]}]}
  PublicAcl:
    Fn::Or:
      - Fn::Equals: [{Ref: BucketAccessControl}, PublicRead]
      - Fn::Equals: [{Ref: BucketAccessControl}, PublicReadWrite]
      - Fn::Equals: [{Ref: BucketAccessControl}, AuthenticatedRead]
Resources:
  S3bucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Metadata:
      # Canned ACLs are legacy, but spec.accessControl asks for one.
      cfn-lint: {config: {ignore_checks: [W3045]}}
    Properties:
      BucketName: {Ref: BucketName}
      # A new bucket has ACLs off and public access blocked. Each is opened only as far as the spec needs.
      AccessControl: {Fn::If: [NoAcl, {Ref: AWS::NoValue}, {Ref: BucketAccessControl}]}
      OwnershipControls: {Fn::If: [NoAcl, {Ref: AWS::NoValue}, {Rules: [{ObjectOwnership: ObjectWriter}]}]}
      PublicAccessBlockConfiguration:
        BlockPublicAcls: {Fn::If: [PublicAcl, false, true]}
        IgnorePublicAcls: {Fn::If: [PublicAcl, false, true]}
        BlockPublicPolicy: {Fn::If: [Website, false, true]}
        RestrictPublicBuckets: {Fn::If: [Website, false, true]}
      VersioningConfiguration: {Status: {Fn::If: [Versioned, Enabled, Suspended]}}
      LoggingConfiguration:
        Fn::If:
          - Logged
          - {DestinationBucketName: {Ref: LoggingBucket}, LogFilePrefix: {Ref: LoggingPrefix}}
          - {Ref: AWS::NoValue}
      BucketEncryption:
        Fn::If:
          - NoKey
          - {Ref: AWS::NoValue}
          - ServerSideEncryptionConfiguration:
              - BucketKeyEnabled: true
                ServerSideEncryptionByDefault: {SSEAlgorithm: "aws:kms", KMSMasterKeyID: {Ref: KmsKeyId}}
      WebsiteConfiguration:
        Fn::If:
          - Website
          - {IndexDocument: {Ref: StaticSiteIndex}, ErrorDocument: {Ref: StaticSiteError}}
          - {Ref: AWS::NoValue}
      Tags:
        - {Key: ResourceName, Value: {Ref: ResourceName}}
        - {Key: ResourceVersion, Value: {Ref: ResourceVersion}}
        - {Key: Namespace, Value: {Ref: Namespace}}
        - {Key: ClusterName, Value: {Ref: ClusterName}}
        - {Key: Heritage, Value: operator.aws}
  LoggingBucket:
    Type: AWS::S3::Bucket
    Condition: HasLoggingBucket
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BucketName: {Fn::Sub: "${BucketName}logging"}
  LoggingBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Condition: HasLoggingBucket
    Properties:
      Bucket: {Ref: LoggingBucket}
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: logging.s3.amazonaws.com}
            Action: s3:PutObject
            Resource: {Fn::Sub: "arn:${AWS::Partition}:s3:::${BucketName}logging/*"}
            Condition: {ArnEquals: {aws:SourceArn: {Fn::Sub: "arn:${AWS::Partition}:s3:::${BucketName}"}}}
  WebsiteBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Condition: Website
    Properties:
      Bucket: {Ref: S3bucket}
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: "*"
            Action: s3:GetObject
            Resource: {Fn::Sub: "arn:${AWS::Partition}:s3:::${BucketName}/*"}
Outputs:
  BucketName: {Value: {Ref: S3bucket}}
  BucketArn: {Value: {Fn::GetAtt: [S3bucket, Arn]}}
  WebsiteURL: {Condition: Website, Value: {Fn::GetAtt: [S3bucket, WebsiteURL]}}
