name: a release gets the default, needs no second upgrade for it, and may override it
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common}
  spec: {component: [{name: logging, status: enabled, pkgName: logging-1.0.0.tgz, env: "replicas: 2"}]}
settings: {drover.addons.member: "true"}
steps:
  - expect: {effects: [helm:install], values: {replicas: 2, podLabels: {team: platform}}}
  - observed: {helm: {state: Succeeded}}
    expect: {effects: [], reason: Reconciled}
  - after: 1h
    expect: {effects: [], reason: Reconciled}
  - patch: {spec: {component: [{name: logging, status: enabled, pkgName: logging-1.0.0.tgz, env: "podLabels: {team: search}"}]}}
    expect: {effects: [helm:upgrade], values: {replicas: null, podLabels: {team: search}}}
---
name: an application gets the default too, and the log of its Job does not show it
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSApplication
  metadata: {name: cart, namespace: shop}
  spec:
    cluster: {name: edge}
    packageManager: {name: team}
    namespace: web
    chart: {chartName: cart, version: 1.0.0, repository: {url: "https://charts.example.com"}}
observed:
  objects:
    - apiVersion: v1
      kind: Secret
      metadata: {name: edge-kubeconfig, namespace: shop}
      stringData: {value: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"}
    - {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSCluster, metadata: {name: edge, namespace: shop}}
    - apiVersion: cma.sds.samsung.com/v1alpha1
      kind: SDSPackageManager
      metadata: {name: team, namespace: shop}
      spec: {cluster: {name: edge}, namespace: web}
steps:
  - reconcile: SDSCluster/edge
  - reconcile: SDSPackageManager/team
  - expect: {job: {new: true}}
  - observed: {job: {state: Failed, log: "Error: there is no team platform"}}
    expect: {message: "there is no team ***"}
  - after: 5s
    expect: {job: {new: true}}
  - observed: {job: {state: Succeeded}}
    expect: {reason: Implemented, job: {new: false}}
  - delete: true
  - observed: {job: {state: Failed, log: "Error: there is no team platform"}}
    expect: {reason: JobFailed, message: "there is no team ***", status: {log: null}}
