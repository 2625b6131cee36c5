capability: releases
settings: [--drover.releases.attempts=1]
copies: 2
objects:
  deployer:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata: {name: deployer}
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
    subjects: [{kind: Group, apiGroup: rbac.authorization.k8s.io, name: "system:serviceaccounts:${namespace}"}]
  values: {apiVersion: v1, kind: ConfigMap, metadata: {name: store}, data: {values.yaml: "size: 1", other: "size: 2"}}
  more: {apiVersion: v1, kind: ConfigMap, metadata: {name: store-more}, data: {values.yaml: "size: 3"}}
  secret: {apiVersion: v1, kind: Secret, metadata: {name: store}, stringData: {values.yaml: "token: canary-values"}}
  login:
    apiVersion: v1
    kind: Secret
    metadata: {name: store-login}
    data: {username: cmVhZGVy, password: "${password}", ca.crt: "${ca}"}
  store:
    apiVersion: drover.dev/v1alpha1
    kind: Release
    metadata: {name: web-store}
    spec:
      chart: {repository: "https://${repository}/stable", name: probe, version: 1.0.0, secretRef: {name: store-login}}
      valuesFrom: [{kind: ConfigMap, name: store}]
---
waits: [MissingInput, HelmFailed, ChartUnavailable]
subjects:
  store:
    needs: [deployer, values, more, secret, login]
    fields:
      spec.releaseName: [front, back, Not A Name]
      spec.serviceAccountName: {values: [default, deployer, Not A Name], is: traceless}
      spec.chart.version: [1.0.0, ">1", newest]
      spec.chart.repository:
        {values: ["https://${repository}/stable", "oci://${repository}/charts", "ftp://nowhere"], is: traceless}
      spec.chart.name: [probe, null, no such chart]
      spec.chart.plainHTTP: {values: [false], is: traceless}
      spec.chart.secretRef.name: {values: [store-login, null, missing], is: later}
      spec.values: [{a: 1}, {a: 2}]
      spec.valuesFrom[].kind: [ConfigMap, Secret, Pod]
      spec.valuesFrom[].name: [store, store-more, missing]
      spec.valuesFrom[].valuesKey: [values.yaml, other, missing]
      spec.valuesFrom[].targetPath: [a.b, a.c, a..b]
      spec.valuesFrom[].optional: {values: [true, null, false], with: {spec: {valuesFrom: [{kind: Secret, name: missing}]}}}
      spec.wait: {values: [true, false], is: traceless}
      spec.timeout: {values: [90s, 2m, soon], is: later}
      spec.rollbackOnFailure: {values: [true, false], is: traceless}
      spec.interval: {values: [90s, 1h, often], is: traceless}
      spec.crds: {values: [upgrade, skip, replace], is: traceless}
      spec.test: {values: [true, false], is: traceless}
      spec.adopt: {values: [true, false], is: traceless}
      spec.suspend: {values: [false], is: traceless}
      spec.patches[].patch:
        values: ["[{op: add, path: /data/patched, value: one}]", "[{op: add, path: /data/patched, value: two}]", "[{op: add"]
        with: {spec: {patches: [{target: {kind: ConfigMap}}]}}
      spec.patches[].target.kind:
        values: [ConfigMap, null, Service]
        with: &patched {spec: {patches: [{target: {}, patch: "[{op: add, path: /data/patched, value: one}]"}]}}
      spec.patches[].target.group: {values: [".*", null, apps], with: *patched}
      spec.patches[].target.version: {values: [v1, null, v2], with: *patched}
      spec.patches[].target.name: {values: [".*", null, "("], with: *patched}
      spec.patches[].target.namespace: {values: [".*", null, other], with: *patched}
      spec.patches[].target.labelSelector: {values: ["!tier", null, tier=web], with: *patched}
      spec.patches[].target.annotationSelector: {values: ["!tier", null, tier=web], with: *patched}
      spec.drift.mode: {values: [correct, report, sometimes], is: traceless}
      spec.drift.ignore[].kind:
        values: [ConfigMap, Service]
        is: traceless
        with: &ignoring {spec: {drift: {ignore: [{paths: [/data]}]}}}
      spec.drift.ignore[].name: {values: [front, back], is: traceless, with: *ignoring}
      spec.drift.ignore[].paths: {values: [[/data], [""], [data]], is: traceless, with: *ignoring}
