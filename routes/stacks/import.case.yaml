name: a table is imported unchanged and retained, and is first changed after an approval
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: DynamoDB
  metadata: {name: orders, namespace: shop, annotations: {drover.dev/adopt: "true"}}
  spec: {tableName: shop-Orders, hashAttribute: {name: id}, pointInTimeRecovery: true}
observed:
  objects: [{apiVersion: drover.dev/v1alpha1, kind: AwsAccount, metadata: {name: shop}, spec: {regions: [us-east-1], namespaces: [shop], allowImports: ["shop-*"]}}]
steps:
  - expect: {effects: [aws2-cloudformation:create-stack], stack: {parameters: {DroverImportStep: empty}, tags: {Namespace: shop}}}
  - observed: {stack: {status: CREATE_COMPLETE}}
    expect: {effects: [aws2-cloudformation:create-change-set], reason: Progressing}
  - observed: {changeSet: {state: AVAILABLE}}
    expect:
      effects: [aws2-cloudformation:execute-change-set]
      stack: {template: {Resources: {DynamoDBTable: {DeletionPolicy: Retain, Properties: {PointInTimeRecoverySpecification: null}}}, Outputs: null}}
  - observed: {stack: {status: IMPORT_COMPLETE}}
    expect: {effects: [aws2-cloudformation:create-change-set], reason: Progressing}
  - observed:
      changeSet:
        state: AVAILABLE
        destructive: ["would remove DroverImportPlaceholder (AWS::CloudFormation::WaitConditionHandle)"]
        modified: [{resource: DynamoDBTable, type: "AWS::DynamoDB::Table", properties: [PointInTimeRecoverySpecification, Tags]}]
    expect: {effects: [], reason: ApprovalNeeded, message: "the update would set PointInTimeRecoverySpecification, Tags of the imported DynamoDBTable"}
  - approve: true
    expect: {effects: [aws2-cloudformation:execute-change-set]}
  - observed: {stack: {status: UPDATE_COMPLETE, outputs: {TableName: shop-Orders}}}
    expect: {reason: Live, status: {outputs: {tableName: shop-Orders}}}
---
name: an import stops when the account no longer allows it, and a name that was never allowed is only created
resource: &bucket
  apiVersion: service-operator.aws/v1alpha1
  kind: S3Bucket
  metadata: {name: shop-files, namespace: shop, annotations: &adopt {drover.dev/adopt: "true"}}
settings: {drover.stacks.bucket: shop-templates}
observed:
  objects:
    - &account {apiVersion: drover.dev/v1alpha1, kind: AwsAccount, metadata: {name: shop}, spec: {regions: [us-east-1], namespaces: [shop], allowImports: ["shop-*"]}}
    - {<<: *bucket, metadata: {name: payments-shop-files, namespace: shop, annotations: *adopt}}
    - {<<: *bucket, metadata: {name: shop-templates, namespace: shop, annotations: *adopt}}
    - {<<: *bucket, metadata: {name: shop-unasked, namespace: shop}}
    - {apiVersion: service-operator.aws/v1alpha1, kind: SQSQueue, metadata: {name: spy, namespace: shop}, spec: {queueName: drover-cloudformation}}
steps:
  - {reconcile: S3Bucket/payments-shop-files, expect: &created {stack: {parameters: {DroverImportStep: null, EnableLogging: "false"}}}}
  - observed: {stack: {status: ROLLBACK_COMPLETE, failure: "S3bucket: it already exists."}}
    reconcile: S3Bucket/payments-shop-files
    expect: {reason: RolledBack, message: an AwsAccount that has the name in allowImports}
  - {reconcile: S3Bucket/shop-templates, expect: *created}
  - {reconcile: S3Bucket/shop-unasked, expect: *created}
  - {reconcile: SQSQueue/spy, expect: {effects: [], reason: InvalidSpec, message: Drover itself uses the name}}
  - expect: {stack: {parameters: {DroverImportStep: empty}}}
  - observed: {stack: {status: CREATE_COMPLETE}}
    expect: {effects: [aws2-cloudformation:create-change-set]}
  # The change set for the import is not executed. The new one would create the bucket, which AWS refuses if it exists.
  - observed: {objects: [{<<: *account, spec: {allowImports: []}}]}
    expect: {effects: [aws2-cloudformation:create-change-set]}
  - observed: {changeSet: {state: AVAILABLE}}
    expect: {stack: {parameters: {DroverImportStep: null, BucketName: shop-files}}}
