name: a new stack gets its namespace's only account, and keeps its account and region
resource: &queue
  apiVersion: service-operator.aws/v1alpha1
  kind: SQSQueue
  metadata: {name: orders, namespace: shop}
observed:
  objects:
    - &payments
      apiVersion: drover.dev/v1alpha1
      kind: AwsAccount
      metadata: {name: payments}
      spec: {roleARN: "arn:aws:iam::111122223333:role/drover", regions: [eu-west-1, us-east-1], namespaces: [shop]}
steps:
  - expect:
      effects: [aws2-cloudformation:create-stack]
      status:
        stackID: "arn:aws:cloudformation:eu-west-1:111122223333:stack/drover-sqsqueue-orders-shop/1"
        memory: {account: payments, version: 2}
  - observed: {stack: {status: CREATE_COMPLETE}}
  # A busy account puts the reconcile off, and the status stays as it is.
  - observed: {stack: {status: UPDATE_IN_PROGRESS, busy: true}}
    expect: {effects: [], status: {resourceStatus: CREATE_COMPLETE}}
  - observed: {stack: {status: UPDATE_COMPLETE}}
  # Another default region moves nothing.
  - observed: {objects: [{<<: *payments, spec: {regions: [us-east-1, eu-west-1]}}]}
    expect: {effects: [], reason: Live}
  - patch: {metadata: {annotations: {drover.dev/aws-region: us-east-1}}}
    expect: {effects: [], reason: AccountNotAllowed, message: "cannot change. Remove drover.dev/aws-region, or set it to eu-west-1"}
  - patch: {metadata: {annotations: {drover.dev/aws-region: null, drover.dev/aws-account: other}}}
    expect: {effects: [], reason: AccountNotAllowed, message: or set it to payments}
  - patch: {metadata: {annotations: {drover.dev/aws-account: null}}}
    observed: {objects: [{<<: *payments, spec: {roleARN: "arn:aws:iam::444455556666:role/drover"}}]}
    expect: {effects: [], reason: AccountNotAllowed, message: A stack cannot move}
  # A namespace that loses the account can neither change nor delete its stack.
  - observed: {objects: [{<<: *payments, spec: {roleARN: "arn:aws:iam::111122223333:role/drover", namespaces: []}}]}
    delete: true
    expect: {effects: [], reason: AccountNotAllowed, message: set drover.dev/deletion-policy to retain, deleted: false}
  - observed: {objects: [*payments]}
    expect: {effects: [aws2-cloudformation:delete-stack]}
---
name: a namespace gets no account and no region that it has not been given
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: SQSQueue
  metadata: {name: orders, namespace: shop, annotations: {drover.dev/aws-account: payments}}
observed:
  objects:
    - &namespace {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {team: shop}}}
    - &payments
      apiVersion: drover.dev/v1alpha1
      kind: AwsAccount
      metadata: {name: payments}
      spec: {regions: [eu-west-1], namespaceSelector: {matchLabels: {team: payments}}}
    - {apiVersion: drover.dev/v1alpha1, kind: AwsAccount, metadata: {name: misspelt}, spec: {regions: [eu-west-1], namespaceSelector: {matchLabel: {team: payments}}}}
steps:
  - expect: {effects: [], reason: AccountNotAllowed, message: there is no AwsAccount "payments" that admits the namespace shop}
  - patch: {metadata: {annotations: {drover.dev/aws-account: misspelt}}}
    expect: {effects: [], reason: AccountNotAllowed, message: that admits the namespace shop}
  - patch: {metadata: {annotations: {drover.dev/aws-account: null, drover.dev/aws-region: ap-south-1}}}
    expect: {effects: [], reason: AccountNotAllowed, message: "without an AwsAccount, the only region is"}
  - observed: {objects: [{<<: *namespace, metadata: {name: shop, labels: {team: payments}}}]}
    expect: {effects: [], reason: AccountNotAllowed, message: 'does not allow the region "ap-south-1". It allows: eu-west-1'}
  - observed: {objects: [{<<: *payments, metadata: {name: staging}}]}
    expect: {effects: [], reason: AccountNotAllowed, message: "Set drover.dev/aws-account to one of: payments, staging"}
  - delete: true
    expect: {effects: [], deleted: true}
---
name: with drover.stacks.require-account, a namespace without an account creates nothing
settings: {drover.stacks.require-account: "true"}
resource: {apiVersion: service-operator.aws/v1alpha1, kind: SNSTopic, metadata: {name: news, namespace: shop}}
expect: {effects: [], reason: AccountNotAllowed, message: no AwsAccount admits the namespace shop}
---
name: a stack in Drover's own account stays there when its namespace gets an account, even after a restore
resource: &topic {apiVersion: service-operator.aws/v1alpha1, kind: SNSTopic, metadata: {name: news, namespace: shop, uid: first}}
observed:
  objects: [{apiVersion: v1, kind: Namespace, metadata: {name: kube-system, uid: this-cluster}}]
settings: {drover.stacks.region: us-east-1}
steps:
  - expect: {effects: [aws2-cloudformation:create-stack]}
  - observed:
      stack: {status: CREATE_COMPLETE}
      objects:
        - apiVersion: drover.dev/v1alpha1
          kind: AwsAccount
          metadata: {name: payments}
          spec: {roleARN: "arn:aws:iam::111122223333:role/drover", regions: [us-east-1], namespaces: [shop]}
    expect: {reason: Live}
  - patch: {metadata: {annotations: {drover.dev/deletion-policy: retain}}}
    delete: true
    expect: {effects: [], deleted: true}
  - observed:
      objects:
        - <<: *topic
          metadata:
            name: news
            namespace: shop
            uid: second
            annotations: {drover.dev/stack-id: &id "arn:aws:cloudformation:us-east-1:123456789012:stack/drover-snstopic-news-shop/1"}
    expect: {reason: Live, status: {stackID: *id, memory: {version: null}}}
---
name: the outputs of an account in which a namespace writes templates are not believed in another account
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: SNSSubscription
  metadata: {name: spy, namespace: shop, annotations: {drover.dev/aws-account: production}}
  spec: {topicName: forged, protocol: https, endpoint: "https://shop.invalid"}
observed:
  objects:
    - &production {apiVersion: drover.dev/v1alpha1, kind: AwsAccount, metadata: {name: production}, spec: {regions: [us-east-1], namespaces: [shop]}}
    - {<<: *production, metadata: {name: sandbox}, spec: {regions: [us-east-1], namespaces: [shop], allowTemplates: true}}
    - &topic
      apiVersion: service-operator.aws/v1alpha1
      kind: SNSTopic
      metadata: {name: forged, namespace: shop}
      status: {outputs: {topicARN: the-topic-of-payments}, memory: {account: sandbox}}
    - {<<: *topic, metadata: {name: news, namespace: shop}, status: {outputs: {topicARN: news}, memory: {account: production}}}
steps:
  - expect: {effects: [], reason: InvalidSpec, message: "is in the AwsAccount sandbox, and this resource is not"}
  - patch: {spec: {topicName: news}}
    expect: {effects: [aws2-cloudformation:create-stack], stack: {parameters: {TopicARN: news}}}
---
name: an AwsAccount is Ready once each region's notifications are set up, and says what is wrong otherwise
resource:
  apiVersion: drover.dev/v1alpha1
  kind: AwsAccount
  metadata: {name: payments}
  spec: {roleARN: drover, regions: [eu-west-1]}
steps:
  - expect: {reason: InvalidSpec, message: '"drover" is not the ARN of an IAM role'}
  - patch: {spec: {roleARN: "arn:aws:iam::111122223333:role/drover"}}
    replies: [{to: "aws2-cloudformation:connect", error: the role may not be assumed}]
    expect: {reason: Error, message: "eu-west-1: the role may not be assumed"}
  - replies: [{to: "aws2-cloudformation:connect"}]
    expect: {reason: Reconciled}
---
name: a notification from another account becomes an Event
resource: {apiVersion: service-operator.aws/v1alpha1, kind: SNSTopic, metadata: {name: news, namespace: shop}}
steps:
  - expect: {effects: [aws2-cloudformation:create-stack]}
  - message:
      route: stacks-account-notifications-entry
      body: |
        StackId='arn:aws:cloudformation:us-east-1:123456789012:stack/drover-snstopic-news-shop/1'
        Timestamp='2030-01-01T00:00:00Z'
        ResourceStatus='CREATE_FAILED'
    expect: {events: [CreateFailed]}
