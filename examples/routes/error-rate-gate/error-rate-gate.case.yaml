name: the stage prod starts only on a low error rate
settings: {prometheus.url: "http://prometheus:9090"}
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSAppBundle
  metadata: {name: web, namespace: shop}
  spec: {packagemanager: {name: pm, namespace: web}, rollout: {stages: [name: prod]}}
observed:
  objects:
    - apiVersion: cma.sds.samsung.com/v1alpha1
      kind: SDSCluster
      metadata: {name: north, namespace: shop}
      status: {conditions: [{type: Ready, status: "True"}]}
steps:
  - replies: [{to: http, body: '{"data": {"result": [{"value": [0, "0.2"]}]}}'}]
    expect: {effects: [], reason: ErrorRate, message: is 0.2}
  - replies: [{to: http, body: '{"data": {"result": []}}'}]
    expect: {effects: [], reason: ErrorRate, message: is unknown}
  - replies: [{to: http, error: Connection refused}]
    expect: {effects: [], reason: HookFailed}
  - replies: [{to: http, body: '{"data": {"result": [{"value": [0, "0.001"]}]}}'}]
    expect: {effects: [kube:apply SDSPackageManager shop/pm-north]}
