name: each add-on that stalls is posted once, and a message that the chat refuses is posted again
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common}
  spec: {component: [{name: logging, status: enabled, pkgName: logging-1.0.0.tgz}]}
observed:
  releases:
    - {name: logging, chart: logging, version: 1.0.0, foreign: true}
    - {name: tracing, chart: tracing, version: 1.0.0, foreign: true}
steps:
  - replies: [{to: "https://chat", status: 503}]
    expect: {effects: [outbox:chat, {method: POST}], events: [OutboxFailed]}
  # The second add-on stalls for the same reason, so the Hotplug's conditions keep their reason.
  - patch:
      spec:
        component:
          - {name: logging, status: enabled, pkgName: logging-1.0.0.tgz}
          - {name: tracing, status: enabled, pkgName: tracing-1.0.0.tgz}
    expect: {effects: [outbox:chat], status: {stalledItems: [{item: logging}, {item: tracing}]}}
  - after: 1s
    replies: [{to: "https://chat", status: 200}]
    expect: {effects: [{method: POST}, {method: POST}]}
  - expect: {effects: []}
---
name: a resource with a misspelt annotation is posted
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: SQSQueue
  metadata: {name: orders, namespace: shop, annotations: {drover.dev/deletion-policy: keep}}
expect:
  reason: InvalidAnnotation
  effects:
    - outbox:chat
    - method: POST
      body:
        text: >-
          SQSQueue shop orders has stalled: Annotation drover.dev/deletion-policy on SQSQueue shop/orders is "keep".
          Set it to "delete" or "retain"; until then nothing is done.
