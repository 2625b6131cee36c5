name: drift is detected on a schedule and on request, and only a resource that is gone makes it not Ready
# Each stack has its own times of day for detection. The case starts between two of them.
now: "2026-01-01T04:30:00Z"
resource: {apiVersion: service-operator.aws/v1alpha1, kind: DynamoDB, metadata: {name: orders, namespace: shop}, spec: {hashAttribute: {name: id}}}
steps:
  - expect: {effects: [aws2-cloudformation:create-stack]}
  - observed: {stack: {status: CREATE_COMPLETE}}
  - patch: {metadata: {annotations: {drover.dev/detect-drift: "1"}}}
    expect: {effects: [], reason: Live, status: {memory: {drift: {detection: detection}}}}
  - after: 5s
    observed:
      stack: &modified
        drift: [{resource: DynamoDBTable, type: "AWS::DynamoDB::Table", property: /ProvisionedThroughput/ReadCapacityUnits, expected: "5", actual: "50"}]
    expect:
      effects: []
      reason: Live
      conditions: {Drifted: "True"}
      message: The stack is as the spec asks.
      eventCounts: {Drifted: 1}
      status: {memory: {drift: {differences: "DynamoDBTable.ProvisionedThroughput.ReadCapacityUnits is 50, not 5"}}}
  - after: 9h
    observed: {stack: {drift: [{resource: DynamoDBTable, type: "AWS::DynamoDB::Table"}]}}
    expect: {reason: Live}
  - after: 5s
    expect: &gone {effects: [], reason: Drifted, message: "DynamoDBTable (AWS::DynamoDB::Table) is gone", conditions: {Ready: "False"}}
  # A detection that fails does not show that the table is back.
  - after: 9h
    observed: {stack: {driftError: access denied}}
    expect: {<<: *gone, events: [DriftNotChecked]}
  - patch: {metadata: {annotations: {drover.dev/retry: "1"}}}
    observed: {stack: {drift: []}}
  - after: 5s
    expect: {effects: [], reason: Live, conditions: {Drifted: null}}
---
name: with an interval of 0 nothing is detected unasked, and a role that may not detect drift leaves the resource Ready
settings: {drover.stacks.drift-interval: "0"}
resource: {apiVersion: service-operator.aws/v1alpha1, kind: SNSTopic, metadata: {name: news, namespace: shop}}
steps:
  - expect: {effects: [aws2-cloudformation:create-stack]}
  - observed: {stack: {status: CREATE_COMPLETE, driftError: access denied}}
  - after: 48h
    expect: {reason: Live, eventCounts: {DriftNotChecked: 0}}
  - patch: {metadata: {annotations: {drover.dev/detect-drift: "1"}}}
    expect: {reason: Live, eventCounts: {DriftNotChecked: 1}}
---
name: a subscription by e-mail is not Ready until it is confirmed
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: SNSSubscription
  metadata: {name: mail, namespace: shop}
  spec: {topicName: news, protocol: email, endpoint: ops@example.com, filterPolicy: {size: [{numeric: [">", 5]}]}}
observed:
  objects: [{apiVersion: service-operator.aws/v1alpha1, kind: SNSTopic, metadata: {name: news, namespace: shop}, status: {outputs: {topicARN: the-topic}}}]
steps:
  - expect: {stack: {parameters: {FilterPolicy: '{"size":[{"numeric":[">",5]}]}'}}}
  - observed: {stack: {status: CREATE_COMPLETE, outputs: {SubscriptionARN: the-arn}, unconfirmed: true}}
    expect: {reason: PendingConfirmation}
  - observed: {stack: {unconfirmed: false}}
    expect: {reason: Live}
