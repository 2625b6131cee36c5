name: drift is only reported by default, and a retry corrects it without a Job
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
  - expect: {job: {env: {VERB: install}}}
  - observed: {job: {state: Succeeded}}
    expect: {reason: Implemented, status: {revision: 1, chartVersion: 1.0.0}}
  - observed: {drift: {changed: [Deployment web/cart]}}
    expect: {effects: [], events: [Drifted], reason: Implemented, status: {phase: Implemented}}
  - observed: {drift: {missing: [Service web/cart]}}
    expect: {effects: [], reason: Drifted, message: Service web/cart, status: {phase: Failed, ready: false}}
  # The drift that was last seen stands while the target is down.
  - observed: {target: {state: Down}}
    expect: {effects: [], reason: Drifted}
  - observed: {target: {state: Up}}
  - patch: {metadata: {annotations: {drover.dev/retry: "1"}}}
    expect: {effects: [helm:correct], events: [DriftCorrected], reason: Implemented, status: {phase: Implemented}, job: {new: false}}
---
name: the drift mode correct restores an object without a Job, and an uninstalled release with one
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSApplication
  metadata: {name: cart, namespace: shop}
  spec:
    cluster: {name: edge}
    packageManager: {name: team}
    namespace: web
    chart: {chartName: cart, version: 1.0.0, repository: {url: "https://charts.example.com"}}
    drift: {mode: correct}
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
  - expect: {job: {env: {VERB: install}}}
  - observed: {job: {state: Succeeded}}
  - observed: {drift: {missing: [Service web/cart]}}
    expect: {effects: [helm:correct], events: [DriftCorrected], reason: Implemented, job: {new: false}}
  - observed: {drift: {uninstalled: true}}
    expect: {events: [DriftCorrected], job: {new: true, env: {VERSION: 1.0.0}}}
  - observed: {drift: {}, job: {state: Succeeded}}
    expect: {reason: Implemented}
