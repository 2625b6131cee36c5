name: another tool's stack is neither adopted from an untrusted namespace nor deleted
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: SNSTopic
  metadata: {name: news, namespace: shop}
observed:
  stack: {status: CREATE_COMPLETE, foreign: true}
steps:
  - expect: {effects: [], reason: ForeignStack, message: was made by another tool, status: {stackID: ""}}
  - patch: {metadata: {annotations: {drover.dev/adopt: "true"}}}
    expect: {effects: [], reason: ForeignStack, message: drover.stacks.trusted-namespaces}
  - delete: true
    expect: {effects: [], deleted: true}
---
name: a trusted namespace adopts another tool's stack, and keeps the stack although its create failed
settings: {drover.stacks.trusted-namespaces: platform}
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: SNSTopic
  metadata: {name: news, namespace: platform}
observed:
  stack:
    status: CREATE_FAILED
    foreign: true
    template: "{Parameters: {ResourceName: {Type: String}}, Resources: {Topic: {Type: AWS::SNS::Topic}}}"
steps:
  - expect: {effects: [], reason: ForeignStack, message: drover.dev/adopt}
  - patch: {metadata: {annotations: {drover.dev/adopt: "true"}}}
    expect: {effects: [], reason: StackStuck, message: may hold resources that are in use}
  - observed: {stack: {status: UPDATE_COMPLETE, outputs: {TopicARN: "arn:news"}}}
    expect:
      effects: [kube:patch]
      reason: Live
      objects: [{apiVersion: service-operator.aws/v1alpha1, kind: SNSTopic, metadata: {name: news, namespace: platform}, output: {topicARN: "arn:news"}}]
---
name: an unrelated Service is not overwritten, and a stack that now has another owner is not deleted
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: ElastiCache
  metadata: {name: sessions, namespace: shop}
observed:
  objects:
    - &theirs {apiVersion: v1, kind: Service, metadata: {name: sessions, namespace: shop}, spec: {externalName: theirs.invalid}}
steps:
  - expect: {effects: [aws2-cloudformation:create-stack]}
  - observed: {stack: {status: CREATE_COMPLETE, outputs: {RedisEndpointAddress: sessions.aws.invalid, RedisEndpointPort: "6379"}}}
    expect: {effects: [], reason: Error, message: Service shop/sessions exists and is not this resource's, objects: [*theirs]}
  - observed: {stack: {tags: {Namespace: other, ResourceName: carts}}}
    expect: {effects: [], reason: ForeignStack, message: belongs to the resource other/carts}
  - delete: true
    expect: {effects: [], reason: ForeignStack, message: set drover.dev/deletion-policy to retain, deleted: false}
  - patch: {metadata: {annotations: {drover.dev/deletion-policy: retain}}}
    expect: {effects: [], deleted: true}
---
name: a resource that is created again takes its stack back, and updates it only if the spec differs
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: SQSQueue
  metadata: {name: orders, namespace: shop, uid: first, annotations: &retain {drover.dev/deletion-policy: retain}}
  spec: &spec {delaySeconds: 1, visibilityTimeout: 60}
observed:
  objects: [{apiVersion: v1, kind: Namespace, metadata: {name: kube-system, uid: this-cluster}}]
steps:
  - expect: {effects: [aws2-cloudformation:create-stack], stack: {tags: {drover.dev/cluster-id: this-cluster}}}
  - observed: {stack: {status: CREATE_COMPLETE, outputs: {QueueURL: "https://sqs.invalid/orders"}}}
  - delete: true
    expect: {effects: [], deleted: true}
  - observed:
      objects:
        - {apiVersion: service-operator.aws/v1alpha1, kind: SQSQueue, metadata: {name: orders, namespace: shop, uid: second, annotations: *retain}, spec: *spec}
    expect: {effects: [kube:patch SQSQueue shop/orders], reason: Live}
  - delete: true
  - observed:
      objects:
        - {apiVersion: service-operator.aws/v1alpha1, kind: SQSQueue, metadata: {name: orders, namespace: shop, uid: third}, spec: {delaySeconds: 1}}
    expect: {message: preparing a change set}
  - observed: {changeSet: {state: AVAILABLE}}
    expect: {effects: [aws2-cloudformation:execute-change-set], stack: {parameters: {DelaySeconds: "1", VisibilityTimeout: "30"}}}
---
name: another cluster's stack is taken back only if that cluster is in drover.former-cluster-ids
settings: {drover.former-cluster-ids: former-cluster, drover.stacks.trusted-namespaces: shop}
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: SNSTopic
  metadata: {name: news, namespace: shop, annotations: {drover.dev/adopt: "true"}}
observed:
  objects: [{apiVersion: v1, kind: Namespace, metadata: {name: kube-system, uid: this-cluster}}]
steps:
  - observed:
      stack:
        status: CREATE_COMPLETE
        template: "{Parameters: {ResourceName: {Type: String}}, Resources: {Topic: {Type: AWS::SNS::Topic}}}"
        tags: {Namespace: shop, ResourceName: news, drover.dev/uid: theirs, drover.dev/cluster-name: drover, drover.dev/cluster-id: other-cluster}
    expect: {effects: [], reason: ForeignStack, message: adds other-cluster to the setting drover.former-cluster-ids}
  - observed:
      stack:
        tags: {Namespace: shop, ResourceName: news, drover.dev/uid: theirs, drover.dev/cluster-name: drover, drover.dev/cluster-id: former-cluster}
    expect: {effects: [kube:patch], reason: Live}
---
name: a restored resource gets no second stack while its annotation names a stack in another region or account
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: SNSTopic
  metadata:
    name: news
    namespace: shop
    annotations: {drover.dev/stack-id: "arn:aws:cloudformation:eu-west-1:123456789012:stack/drover-snstopic-news-shop/1"}
steps:
  - expect: {effects: [], reason: StackNotFound, message: is in another region}
  - patch: {metadata: {annotations: {drover.dev/retry: "1"}}}
    expect: {effects: [], reason: StackNotFound, message: is in another region}
  - patch:
      metadata:
        annotations:
          drover.dev/stack-id: "arn:aws:cloudformation:us-east-1:111122223333:stack/drover-snstopic-news-shop/1"
          drover.dev/retry: "2"
    expect: {effects: [], reason: StackNotFound, message: remove the annotation drover.dev/stack-id}
  - patch: {metadata: {annotations: {drover.dev/stack-id: null}}}
    expect: {effects: [aws2-cloudformation:create-stack]}
---
name: stored state from a newer version of Drover is left unchanged
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: SQSQueue
  metadata: {name: orders, namespace: shop}
  status: {memory: &memory {version: 3, unknown: kept}}
expect: {effects: [], reason: NewerState, status: {memory: *memory}}
