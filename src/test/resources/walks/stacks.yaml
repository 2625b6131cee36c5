# This file describes the field walk of the stack kinds. The first document sets up one resource of each kind, and the
# second lists the values to try in each field.
capability: stacks
settings:
  - --drover.stacks.attempts=1
  - --drover.stacks.retry-delay=500ms
  - --drover.stacks.poll=1s
  - --drover.stacks.requests-per-second=500
copies: 6
objects:
  cache: {apiVersion: &aws service-operator.aws/v1alpha1, kind: ElastiCache, metadata: {name: cache}, spec: {engine: memcached}}
  table: {apiVersion: *aws, kind: DynamoDB, metadata: {name: table, annotations: &delete {drover.dev/deletion-policy: delete}}, spec: {hashAttribute: {name: id}}}
  images: {apiVersion: *aws, kind: ECRRepository, metadata: {name: images, annotations: *delete}, spec: {}}
  bucket: {apiVersion: *aws, kind: S3Bucket, metadata: {name: bucket, annotations: *delete}, spec: {}}
  topic: {apiVersion: *aws, kind: SNSTopic, metadata: {name: topic}, spec: {}}
  other topic: {apiVersion: *aws, kind: SNSTopic, metadata: {name: other}, spec: {}}
  queue: {apiVersion: *aws, kind: SQSQueue, metadata: {name: queue}, spec: {}}
  subscription:
    apiVersion: *aws
    kind: SNSSubscription
    metadata: {name: subscription}
    spec: {topicName: topic, protocol: email, endpoint: ops@example.com}
  template:
    apiVersion: *aws
    kind: CloudFormationTemplate
    metadata: {name: template}
    data: {template: "Resources: {Topic: {Type: AWS::SNS::Topic}}"}
  parameters: {apiVersion: v1, kind: ConfigMap, metadata: {name: parameters}, data: {Which: one, Engine: two}}
  more parameters: {apiVersion: v1, kind: ConfigMap, metadata: {name: more-parameters}, data: {Which: three}}
  stack:
    apiVersion: drover.dev/v1alpha1
    kind: Stack
    metadata: {name: stack, annotations: *delete}
    spec: {template: {name: first, namespace: default}}
  # It admits no namespace that has stacks, so its permissions leave no trace here. The cases of the routes test them.
  account: {apiVersion: drover.dev/v1alpha1, kind: AwsAccount, metadata: {name: "${namespace}"}, spec: {regions: [us-west-2]}}
---
waits: [Waiting, TemplateMissing]
shows: [status.outputsWrittenTo, status.upload.key, status.upload.digest]
subjects:
  images:
    fields:
      <<: &every-stack
        spec.cloudFormationTemplateName: [first, second, missing]
        spec.cloudFormationTemplateNamespace:
          {values: [default, kube-public, kube-system], with: {spec: {cloudFormationTemplateName: first}}}
        spec.rollbackCount: {values: [1, 2], is: unused}
        spec.tags: &tags [{team: first}, {team: second, stage: test}, {Namespace: other}]
      spec.repositoryName: [team/first, team/second, Capital]
  topic:
    fields:
      <<: *every-stack
      spec.topicName: [first, second, not.plain]
      spec.fifoTopic: [true, false]
      spec.contentBasedDeduplication: {values: [true, false], with: {spec: {fifoTopic: true}}}
  stack:
    needs: [parameters, more parameters]
    fields:
      spec.template.name: {values: [first, second, missing], kept: true}
      spec.template.namespace: {values: [default, kube-public, kube-system], kept: true}
      spec.parameters: [{Which: one}, {Which: 2}, {Wich: one}]
      spec.parametersFrom[].parameter:
        {values: [Which, Engine, Wich], with: &from {spec: {parametersFrom: [{parameter: Which, kind: ConfigMap, name: parameters}]}}}
      spec.parametersFrom[].kind: {values: [ConfigMap, null, Pod], with: *from}
      spec.parametersFrom[].name: {values: [parameters, more-parameters, missing], with: *from}
      spec.parametersFrom[].valuesKey: {values: [Which, Engine, missing], with: *from}
      spec.capabilities: {values: [[CAPABILITY_IAM], [CAPABILITY_NAMED_IAM], [ALL]], is: traceless}
      spec.tags: *tags
      spec.writeOutputsTo.secretName: [first, second, Not a name]
      spec.writeOutputsTo.configMapName: [first, second, Not a name]
  account:
    fields:
      spec.roleARN: {values: ["arn:aws:iam::111122223333:role/a", "arn:aws:iam::111122223333:role/b", a], is: traceless}
      spec.serviceRoleARN: {values: ["arn:aws:iam::111122223333:role/a", "arn:aws:iam::111122223333:role/b", a], is: traceless}
      spec.regions: {values: [[us-west-2], [eu-west-1], [Ireland]], is: traceless, kept: true}
      spec.namespaces: {values: [[first], [second]], is: traceless}
      spec.namespaceSelector: {values: [{matchLabels: {team: a}}, {matchLabels: {team: b}}, {team: a}], is: traceless}
      spec.allowTemplates: {values: [true, false], is: traceless}
      spec.allowCapabilities: {values: [[CAPABILITY_IAM], [CAPABILITY_NAMED_IAM], [ALL]], is: traceless}
      spec.allowImports: {values: [[first], ["*"]], is: traceless}
  cache:
    fields:
      <<: *every-stack
      spec.engine: [memcached, redis, postgres]
      spec.engineVersion: [1.6.17, 1.6.22]
      spec.cacheNodeType: [cache.t4g.small, cache.t4g.medium]
      spec.numCacheNodes: [2, 3, -1]
      spec.port: [11000, 11001, 70000]
      spec.autoMinorVersionUpgrade: [true, false]
      spec.azMode: [single-az, cross-az, everywhere]
      spec.cacheParameterGroupName: [first, second]
      spec.cacheSubnetGroupName: [first, second]
      spec.notificationTopicArn: ["arn:aws:sns:us-west-2:123456789012:first", "arn:aws:sns:us-west-2:123456789012:second"]
      spec.preferredAvailabilityZone: [us-west-2a, us-west-2b]
      spec.preferredAvailabilityZones: [us-west-2a, us-west-2b]
      spec.preferredMaintenanceWindow: ["tue:05:00-tue:09:00", "wed:05:00-wed:09:00"]
      spec.snapshotWindow: {values: ["01:00-02:00", "02:00-03:00"], with: {spec: {engine: redis}}}
      spec.snapshotRetentionLimit: {values: [1, 2, 36], with: {spec: {engine: redis}}}
      spec.snapshotName: [first, second]
      spec.vpcSecurityGroupIds: [sg-1, "sg-1,sg-2"]
  table:
    fields:
      <<: *every-stack
      spec.hashAttribute.name: [id, key, ""]
      spec.hashAttribute.type: ["N", B, X]
      spec.rangeAttribute.name: [at, since]
      spec.rangeAttribute.type: {values: ["N", B, X], with: {spec: {rangeAttribute: {name: at}}}}
      spec.readCapacityUnits: [6, 7, -1]
      spec.writeCapacityUnits: [6, 7, -1]
      spec.tableName: [First, Second, a]
      spec.billingMode: [PAY_PER_REQUEST, PROVISIONED, FREE]
      spec.timeToLiveAttribute: [first, second]
      spec.pointInTimeRecovery: [true, false]
      spec.deletionProtection: [true, false]
      spec.attributeDefinitions[].attributeName:
        {values: [day, week], with: &attribute {spec: {attributeDefinitions: [{attributeName: day, attributeType: S}]}}}
      spec.attributeDefinitions[].attributeType: {values: ["N", B, X], with: *attribute}
      spec.globalSecondaryIndexes[].indexName:
        values: [first, second]
        with: &global {spec: {globalSecondaryIndexes: [{indexName: index, keySchema: [{attributeName: id, keyType: HASH}], projection: {projectionType: ALL}, provisionedThroughput: {readCapacityUnits: 1, writeCapacityUnits: 1}}]}}
      spec.globalSecondaryIndexes[].keySchema[].attributeName: {values: [id, day], with: *global}
      spec.globalSecondaryIndexes[].keySchema[].keyType: {values: [HASH, RANGE, SORT], with: *global}
      spec.globalSecondaryIndexes[].projection.projectionType: {values: [ALL, KEYS_ONLY, SOME], with: *global}
      spec.globalSecondaryIndexes[].projection.nonKeyAttributes: {values: [[a], [b]], with: *global}
      spec.globalSecondaryIndexes[].provisionedThroughput.readCapacityUnits: {values: [2, 3, 0], with: *global}
      spec.globalSecondaryIndexes[].provisionedThroughput.writeCapacityUnits: {values: [2, 3, 0], with: *global}
      spec.localSecondaryIndexes[].indexName:
        values: [first, second]
        with: &local {spec: {localSecondaryIndexes: [{indexName: index, keySchema: [{attributeName: id, keyType: HASH}], projection: {projectionType: ALL}}]}}
      spec.localSecondaryIndexes[].keySchema[].attributeName: {values: [id, day], with: *local}
      spec.localSecondaryIndexes[].keySchema[].keyType: {values: [HASH, RANGE, SORT], with: *local}
      spec.localSecondaryIndexes[].projection.projectionType: {values: [ALL, KEYS_ONLY, SOME], with: *local}
      spec.localSecondaryIndexes[].projection.nonKeyAttributes: {values: [[a], [b]], with: *local}
  bucket:
    fields:
      <<: *every-stack
      spec.versioning: [true, false]
      spec.accessControl: [PublicRead, AuthenticatedRead, Everyone]
      spec.logging.enabled: [true, false]
      spec.logging.prefix: {values: [first, second], with: {spec: {logging: {enabled: true}}}}
      spec.website.enabled: [true, false]
      spec.website.indexPage: {values: [a.html, b.html], with: &website {spec: {website: {enabled: true}}}}
      spec.website.errorPage: {values: [a.html, b.html], with: *website}
      spec.kmsKeyID: [first, second]
      spec.lifecycleRules[].id:
        values: [first, second]
        with: &rule {spec: {lifecycleRules: [{status: Enabled, transitions: [{storageClass: GLACIER, transitionInDays: 1}]}]}}
      spec.lifecycleRules[].status: {values: [Enabled, Disabled, Paused], with: *rule}
      spec.lifecycleRules[].prefix: {values: [first, second], with: *rule}
      spec.lifecycleRules[].expirationInDays: {values: [7, 8, 0], with: *rule}
      spec.lifecycleRules[].noncurrentVersionExpiration.noncurrentDays: {values: [7, 8, 0], with: *rule}
      spec.lifecycleRules[].abortIncompleteMultipartUpload.daysAfterInitiation: {values: [7, 8, 0], with: *rule}
      spec.lifecycleRules[].transitions[].storageClass: {values: [GLACIER, STANDARD_IA], with: *rule}
      spec.lifecycleRules[].transitions[].transitionInDays: {values: [30, 60, -1], with: *rule}
  queue:
    fields:
      <<: *every-stack
      spec.queueName: [first, second, not.plain]
      spec.fifoQueue: [true, false]
      spec.contentBasedDeduplication: {values: [true, false], with: {spec: {fifoQueue: true}}}
      spec.usedeadletterQueue: [true, false]
      spec.delaySeconds: [0, 10, 901]
      spec.maximumMessageSize: [2048, 4096, 1]
      spec.messageRetentionPeriod: [600, 900, 1]
      spec.receiveMessageWaitTimeSeconds: [1, 2, 21]
      spec.visibilityTimeout: [0, 10, -1]
  subscription:
    needs: [topic, other topic]
    fields:
      <<: *every-stack
      spec.topicName: [topic, other, missing]
      spec.protocol: [email, email-json, ""]
      spec.endpoint: [ops@example.com, dev@example.com, ""]
      spec.filterPolicy: [{size: [small]}, {size: [large]}]
      spec.filterPolicyScope: [MessageBody, MessageAttributes, Subject]
      spec.rawMessageDelivery: [true, false]
      spec.queueURL: {values: [first, second], is: unused}
  template:
    fields:
      data.key: [first, second]
      data.template: ["Resources: {A: {Type: AWS::SNS::Topic}}", "Resources: {B: {Type: AWS::SNS::Topic}}", "Resources: ["]
      data.cloudFormationTemplateName: {values: [first, second], is: unused}
      data.cloudFormationTemplateNamespace: {values: [first, second], is: unused}
      data.rollbackCount: {values: [1, 2], is: unused}
