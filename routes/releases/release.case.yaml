name: a Release shows what is deployed, and is uninstalled with its resource
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: shop, namespace: team}
  spec:
    chart: {repository: "https://charts.example.com", name: shop, version: "1.0.0"}
    values: {replicas: 2}
steps:
  - expect: {effects: [helm:install team/shop], values: {replicas: 2}, status: {revision: null}}
  - observed: &done {helm: {state: Succeeded}}
    expect: {reason: Running, status: {chartVersion: 1.0.0, revision: 1}}
  - patch: {spec: {chart: {version: 1.1.0}}}
    expect: {effects: [helm:upgrade], status: {chartVersion: 1.0.0, revision: 1}}
  - observed: *done
    expect: {status: {chartVersion: 1.1.0, revision: 2}}
  - delete: true
    expect: {effects: [helm:uninstall team/shop], deleted: false}
  - observed: *done
    expect: {deleted: true}
---
name: a Release reaches nothing outside its namespace, and none of Drover's archives
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: shop, namespace: team}
  spec:
    chart: {repository: "https://charts.example.com", name: shop, version: "1.0.0"}
    valuesFrom: [{kind: Secret, name: shop, namespace: other}]
steps:
  - expect: {effects: [], reason: InvalidSpec, message: not in other}
  - patch: {spec: {valuesFrom: null, chart: {secretRef: {name: login, namespace: other}}}}
    expect: {effects: [], reason: InvalidSpec, message: not in other}
  - patch: {spec: {chart: {secretRef: null}, serviceAccountName: other/admin}}
    expect: {effects: [], reason: InvalidSpec, message: serviceAccountName}
  - patch: {spec: {serviceAccountName: "", chart: {archive: shop-1.0.0.tgz, repository: null, name: null, version: null}}}
    expect: {effects: [], reason: InvalidSpec, message: chart.archive}
---
name: a Release that says retain leaves its release installed
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: shop, namespace: team}
  spec:
    chart: {repository: "https://charts.example.com", name: shop, version: "1.0.0"}
observed:
  releases: [{name: shop, chart: shop, version: 1.0.0}]
steps:
  - patch: {metadata: {annotations: {drover.dev/deletion-policy: retain}}}
    expect: {reason: Running}
  - delete: true
    expect: {effects: [], deleted: true}
