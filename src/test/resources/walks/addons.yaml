capability: addons
settings: [--drover.addons.attempts=1]
objects:
  values: {apiVersion: v1, kind: ConfigMap, metadata: {name: values}, data: {values.yaml: "size: 1", other: "size: 2"}}
  more: {apiVersion: v1, kind: ConfigMap, metadata: {name: more}, data: {values.yaml: "size: 3"}}
  secret: {apiVersion: v1, kind: Secret, metadata: {name: values}, stringData: {values.yaml: "token: canary-values"}}
  login: &login
    apiVersion: v1
    kind: Secret
    metadata: {name: login}
    data: {username: cmVhZGVy, password: "${password}", ca.crt: "${ca}"}
  common:
    apiVersion: hotplug.kubecube.io/v1
    kind: Hotplug
    metadata: {name: common, annotations: {drover.dev/deletion-policy: delete}}
    spec:
      component:
        - name: front
          namespace: ${namespace}
          status: enabled
          pkgName: probe-1.0.0.tgz
          valuesFrom: [{kind: ConfigMap, name: values}]
        - {name: audit, status: enabled}
---
waits: [MissingInput, HelmFailed]
subjects:
  common:
    needs: [values, more, secret, login]
    fields:
      spec.component[].name: [front, back, Not A Name]
      spec.component[].namespace:
        values: ["${namespace}", "${namespace}-b", Not A Name]
        with: {spec: {component: [{name: front, status: enabled, pkgName: probe-1.0.0.tgz}]}}
      spec.component[].status: [enabled, disabled, on and off]
      spec.component[].pkgName: [probe-1.0.0.tgz, probe-2.0.0.tgz, ../probe-1.0.0.tgz]
      spec.component[].env: ["a: 1", "a: 2", "a: [1"]
      spec.component[].chart.version:
        values: [1.0.0, ">1", newest]
        with: &remote
          spec:
            component:
              - name: front
                namespace: ${namespace}
                status: enabled
                chart: {repository: "https://${repository}/stable", name: probe, version: 1.0.0, secretRef: {name: login}}
      spec.component[].chart.repository:
        {values: ["https://${repository}/stable", "oci://${repository}/charts", "ftp://nowhere"], is: traceless, with: *remote}
      spec.component[].chart.name: {values: [probe, null, no such chart], with: *remote}
      spec.component[].chart.plainHTTP: {values: [false], is: traceless, with: *remote}
      spec.component[].chart.secretRef.name: {values: [login, null, missing], is: later, with: *remote}
      spec.component[].chart.secretRef.namespace: {values: ["${namespace}", null, missing], is: later, with: *remote}
      spec.component[].valuesFrom[].kind: [ConfigMap, Secret, Pod]
      spec.component[].valuesFrom[].name: [values, more, missing]
      spec.component[].valuesFrom[].namespace: ["${namespace}", null, missing]
      spec.component[].valuesFrom[].valuesKey: [values.yaml, other, missing]
      spec.component[].valuesFrom[].targetPath: [a.b, a.c, a..b]
      spec.component[].valuesFrom[].optional:
        values: [true, null, false]
        with:
          spec:
            component:
              - {name: front, namespace: "${namespace}", status: enabled, pkgName: probe-1.0.0.tgz, valuesFrom: [{kind: Secret, name: missing}]}
      spec.component[].dependsOn: {values: [[audit], [], [missing]], is: traceless}
      spec.component[].wait: {values: [true, false], is: traceless}
      spec.component[].timeout: {values: [90s, 2m, soon], is: later}
      spec.component[].rollbackOnFailure: {values: [true, false], is: traceless}
      spec.component[].values: [{a: 1}, {a: 2}]
      spec.component[].interval: {values: [90s, 1h, often], is: traceless}
      spec.component[].crds: {values: [upgrade, skip, replace], is: traceless}
      spec.component[].test: {values: [true, false], is: traceless}
      spec.component[].adopt: {values: [true, false], is: traceless}
      spec.component[].suspend: {values: [false], is: traceless}
      spec.component[].patches[].patch:
        values: ["[{op: add, path: /data/patched, value: one}]", "[{op: add, path: /data/patched, value: two}]", "[{op: add"]
        with: {spec: {component: [{name: front, namespace: "${namespace}", status: enabled, pkgName: probe-1.0.0.tgz, patches: [{target: {kind: ConfigMap}}]}]}}
      spec.component[].patches[].target.kind:
        values: [ConfigMap, null, Service]
        with: &patched {spec: {component: [{name: front, namespace: "${namespace}", status: enabled, pkgName: probe-1.0.0.tgz, patches: [{target: {}, patch: "[{op: add, path: /data/patched, value: one}]"}]}]}}
      spec.component[].patches[].target.group: {values: [".*", null, apps], with: *patched}
      spec.component[].patches[].target.version: {values: [v1, null, v2], with: *patched}
      spec.component[].patches[].target.name: {values: [".*", null, "("], with: *patched}
      spec.component[].patches[].target.namespace: {values: [".*", null, other], with: *patched}
      spec.component[].patches[].target.labelSelector: {values: ["!tier", null, tier=web], with: *patched}
      spec.component[].patches[].target.annotationSelector: {values: ["!tier", null, tier=web], with: *patched}
      spec.component[].drift.mode: {values: [correct, report, sometimes], is: traceless}
      spec.component[].drift.ignore[].kind:
        values: [ConfigMap, Service]
        is: traceless
        with: &ignoring {spec: {component: [{name: front, namespace: "${namespace}", status: enabled, pkgName: probe-1.0.0.tgz, drift: {ignore: [{paths: [/data]}]}}]}}
      spec.component[].drift.ignore[].name: {values: [front, back], is: traceless, with: *ignoring}
      spec.component[].drift.ignore[].paths: {values: [[/data], [""], [data]], is: traceless, with: *ignoring}
