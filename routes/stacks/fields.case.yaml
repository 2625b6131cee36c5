name: a new queue has AWS's defaults, and a queue from before keeps its own through every edit
resource: {apiVersion: service-operator.aws/v1alpha1, kind: SQSQueue, metadata: {name: orders, namespace: shop, uid: first}}
steps:
  - expect: {stack: {parameters: {DelaySeconds: "0", VisibilityTimeout: "30"}}}
  # This makes it a stack that an earlier release has created.
  - observed:
      stack:
        status: CREATE_COMPLETE
        parameters: &former {DelaySeconds: "5", VisibilityTimeout: "5"}
        tags: {Namespace: shop, ResourceName: orders, drover.dev/uid: first}
  - expect: {effects: [], reason: Live}
  - patch: {spec: {maximumMessageSize: 2048}}
  - observed: {changeSet: {state: AVAILABLE}}
    expect: {effects: [aws2-cloudformation:execute-change-set], stack: {parameters: *former}}
  - observed: {stack: {status: UPDATE_COMPLETE}}
  - patch: {spec: {visibilityTimeout: 60}}
  - observed: {changeSet: {state: AVAILABLE}}
    expect: {stack: {parameters: {DelaySeconds: "5", VisibilityTimeout: "60"}}}
---
name: tags come and go with the spec, and those of Drover and of others stay
resource: {apiVersion: service-operator.aws/v1alpha1, kind: SNSTopic, metadata: {name: news, namespace: shop, uid: first}, spec: {tags: {namespace: other}}}
steps:
  - expect: {effects: [], reason: InvalidSpec, message: "the key namespace, which AWS or Drover reserves"}
  - patch: {spec: {tags: {namespace: null, drover.dev/uid: forged}}}
    expect: {effects: [], reason: InvalidSpec}
  - patch: {spec: {tags: {drover.dev/uid: null, team: shop, stage: test}}}
    expect: {stack: {tags: {team: shop, stage: test, Namespace: shop}}}
  - observed: {stack: {status: CREATE_COMPLETE, tags: {team: shop, stage: test, Namespace: shop, ResourceName: news, drover.dev/uid: first, audit: "yes"}}}
  - patch: {spec: {tags: {team: sales, stage: null}}}
  - observed: {changeSet: {state: AVAILABLE}}
    expect: {stack: {tags: {team: sales, stage: null, audit: "yes", Namespace: shop, drover.dev/uid: first}}}
  - observed: {stack: {status: UPDATE_COMPLETE}}
    expect: {effects: [], reason: Live, status: {memory: {tagKeys: [team]}}}
---
name: a bucket's lifecycle rules go into its template, and its log bucket stays in the stack when logging is turned off
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: S3Bucket
  metadata: {name: files, namespace: shop}
  spec: {logging: {enabled: true}, lifecycleRules: [{status: Enabled, prefix: {ref: BucketName}}]}
steps:
  - expect: {effects: [], reason: InvalidSpec, message: spec.lifecycleRules cannot have the key "ref"}
  - patch: {spec: {lifecycleRules: [{status: Enabled, prefix: "tmp/", expirationInDays: 7}]}}
    expect:
      stack: {template: {Resources: {S3bucket: {Properties: {LifecycleConfiguration: {Rules: [{Status: Enabled, Prefix: tmp/, ExpirationInDays: "7"}]}}}}}}
  - observed: {stack: {status: CREATE_COMPLETE}}
  - patch: {spec: {logging: {enabled: false}, lifecycleRules: null}}
  - observed: {changeSet: {state: AVAILABLE}}
    expect:
      stack:
        parameters: {EnableLogging: "false", KeepLoggingBucket: "true"}
        template: {Resources: {S3bucket: {Properties: {LifecycleConfiguration: null}}}}
---
name: a bucket that is created again without its lifecycle rules does not keep them in silence
resource: &bucket
  apiVersion: service-operator.aws/v1alpha1
  kind: S3Bucket
  metadata: {name: files, namespace: shop, uid: first}
  spec: {lifecycleRules: [{status: Enabled, expirationInDays: 7}]}
observed:
  objects: [{apiVersion: v1, kind: Namespace, metadata: {name: kube-system, uid: this-cluster}}]
steps:
  - expect: {effects: [aws2-cloudformation:create-stack]}
  - observed: {stack: {status: CREATE_COMPLETE}}
  - delete: true
  - observed: {objects: [{<<: *bucket, metadata: {name: files, namespace: shop, uid: second}}]}
    expect: {effects: [kube:patch S3Bucket shop/files], reason: Live}
  - delete: true
  - observed: {objects: [{<<: *bucket, metadata: {name: files, namespace: shop, uid: third}, spec: {}}]}
    expect: {message: preparing a change set}
  - observed: {changeSet: {state: AVAILABLE}}
    expect: {stack: {template: {Resources: {S3bucket: {Properties: {LifecycleConfiguration: null}}}}}}
---
name: the attributes of a table's indexes follow its own keys, with or without a range key
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: DynamoDB
  metadata: {name: orders, namespace: shop}
  spec: {hashAttribute: {name: id}, attributeDefinitions: [{attributeName: day, attributeType: "N"}]}
expect:
  stack:
    template:
      Resources:
        DynamoDBTable:
          Properties:
            AttributeDefinitions:
              Fn::If:
                - NoRange
                - [{AttributeName: {Ref: HashAttributeName}}, &day {AttributeName: day, AttributeType: "N"}]
                - [{AttributeName: {Ref: HashAttributeName}}, {AttributeName: {Ref: RangeAttributeName}}, *day]
---
name: keeping fewer snapshots needs approval
resource: {apiVersion: service-operator.aws/v1alpha1, kind: ElastiCache, metadata: {name: carts, namespace: shop}, spec: {snapshotRetentionLimit: 7}}
steps:
  - expect: {stack: {parameters: {PreferredMaintenanceWindow: ""}}}
  - observed: {stack: {status: CREATE_COMPLETE}}
  - patch: {spec: {snapshotRetentionLimit: null}}
  - observed: {changeSet: {state: AVAILABLE}}
    expect: {effects: [], reason: ApprovalNeeded, message: would lower spec.snapshotRetentionLimit from 7 to its default}
---
name: a repository in China has that partition's domain, and says what to do if its images block its deletion
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: ECRRepository
  metadata: {name: images, namespace: shop, annotations: {drover.dev/deletion-policy: delete}}
observed:
  objects:
    - apiVersion: drover.dev/v1alpha1
      kind: AwsAccount
      metadata: {name: china}
      spec: {roleARN: "arn:aws-cn:iam::111122223333:role/drover", regions: [cn-north-1], namespaces: [shop]}
steps:
  - expect: {effects: [aws2-cloudformation:create-stack]}
  - observed: {stack: {status: CREATE_COMPLETE, outputs: {RepositoryName: images}}}
    expect: {status: {outputs: {repositoryURL: 111122223333.dkr.ecr.cn-north-1.amazonaws.com.cn/images}}}
  - delete: true
  - observed: {stack: {status: DELETE_FAILED, failure: "ECRRepository: it still contains images"}}
    expect: {reason: DeleteFailed, message: so delete its images first}
