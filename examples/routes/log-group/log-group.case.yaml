name: a LogGroup gets a stack
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: LogGroup
  metadata: {name: audit, namespace: shop}
  spec: {retentionInDays: 90}
expect:
  effects: [aws2-cloudformation:create-stack drover-loggroup-audit-shop]
  reason: Progressing
