name: a text reaches the second zone after the first has soaked
resource:
  apiVersion: example.com/v1
  kind: Banner
  metadata: {name: sale, namespace: shop}
  spec:
    text: Welcome
    zones: [{name: west, labels: {ring: test}}, {name: east}]
    rollout: {stages: [{name: test, selector: {matchLabels: {ring: test}}, soak: 10m}]}
steps:
  - expect: {effects: [kube:apply ConfigMap shop/sale-west], reason: Soaking}
  - after: 10m
    expect: {effects: [kube:apply ConfigMap shop/sale-east], reason: RolledOut, status: {rollout: {ready: 2/2}}}
  - delete: true
    expect: {effects: [kube:delete ConfigMap shop/sale-east, kube:delete ConfigMap shop/sale-west], deleted: true}
