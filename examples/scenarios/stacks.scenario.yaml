# This scenario fails and retries the creation of an ElastiCache, does the same with an update, and deletes it.
# Beside it, a Stack is created, changed and deleted in a second account.
# Run it with ./drover sweep. docs/reference/sweep.md describes the format.
capability: stacks
settings:
  - --drover.stacks.attempts=1
  - --drover.stacks.retry-delay=500ms
  - --drover.stacks.poll=5s
  - --drover.stacks.requests-per-second=200
copies: 12
objects:
  cache:
    apiVersion: service-operator.aws/v1alpha1
    kind: ElastiCache
    metadata:
      name: carts
      annotations: {callbackURL: "${receiver}/cache"}
    spec: {engine: memcached, cacheNodeType: cache.t4g.small}
  account:
    apiVersion: drover.dev/v1alpha1
    kind: AwsAccount
    metadata: {name: "${namespace}"}
    spec: {roleARN: "arn:aws:iam::111122223333:role/drover", regions: [eu-west-1], namespaces: ["${namespace}"], allowTemplates: true}
  template:
    apiVersion: service-operator.aws/v1alpha1
    kind: CloudFormationTemplate
    metadata: {name: key}
    data:
      template: |
        Parameters: {Description: {Type: String}}
        Resources: {Key: {Type: "AWS::KMS::Key", Properties: {Description: !Ref Description}}}
        Outputs: {Description: {Value: !Ref Description}}
  stack:
    apiVersion: drover.dev/v1alpha1
    kind: Stack
    metadata:
      name: keys
      annotations: {drover.dev/aws-account: "${namespace}", drover.dev/deletion-policy: delete}
    spec: {template: {name: key}, parameters: {Description: first}, writeOutputsTo: {configMapName: keys}}
steps:
  - name: fail to create
    failStacks: {"drover-elasticache-carts-${namespace}": CREATE}
    create: [cache]
    until: {cache: RetriesExhausted}
  - name: create
    patch: {cache: {metadata: {annotations: {drover.dev/retry: once}}}}
    until: {cache: Ready}
  - name: fail to change
    failStacks: {"drover-elasticache-carts-${namespace}": UPDATE}
    create: [account, template, stack]
    patch: {cache: {spec: {numCacheNodes: 2}}}
    until: {cache: UpdateFailed, account: Ready, template: Ready, stack: Ready}
  - name: change
    patch: {cache: {spec: {numCacheNodes: 3}}, stack: {spec: {parameters: {Description: second}}}}
    until: {cache: Ready, stack: Ready}
  - {name: delete, delete: [cache, stack], until: {cache: Gone, stack: Gone}}
  - {name: delete what the stack needed, delete: [template, account], until: {template: Gone, account: Gone}}
