name: a resource that stalls is published
settings: {transitions.topic: "arn:aws:sns:us-east-1:123456789012:transitions"}
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: SQSQueue
  metadata: {name: orders, namespace: shop}
observed:
  stack: {status: CREATE_COMPLETE, foreign: true}
expect:
  effects:
    - outbox:transitions
    - to: aws2-sns:arn:aws:sns:us-east-1:123456789012:transitions
      body: {kind: SQSQueue, name: orders, state: Stalled, reason: ForeignStack}
---
name: a resource that was already stalled is not published again
settings: {transitions.topic: "arn:aws:sns:us-east-1:123456789012:transitions"}
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: SQSQueue
  metadata: {name: orders, namespace: shop}
  status:
    conditions: [{type: Ready, status: "False", reason: ForeignStack}]
observed:
  stack: {status: CREATE_COMPLETE, foreign: true}
expect:
  effects: []
