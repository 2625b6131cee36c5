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
        values: [1.0.0, 2.0.0, ">1"]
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
