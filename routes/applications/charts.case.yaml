name: a version range is followed
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSApplication
  metadata: {name: cart, namespace: shop}
  spec:
    cluster: {name: edge}
    packageManager: {name: team}
    namespace: web
    chart: {chartName: cart, version: 1.x, repository: {url: "https://charts.example.com"}}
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
  - observed: {charts: {versions: [1.0.0, 1.1.0, 2.0.0]}}
    expect: {job: {env: {VERB: install, VERSION: 1.1.0, EXACT_VERSION: "true"}}}
  - observed: {job: {state: Succeeded}}
    expect: {reason: Implemented, status: {chartVersion: 1.1.0}}
  - observed: {charts: {error: the repository does not answer}}
    expect: {effects: [], reason: Implemented}
  - observed: {charts: {versions: [1.1.0, 1.2.0, 2.0.0]}}
    expect: {job: {new: true, env: {VERB: upgrade, VERSION: 1.2.0}}}
---
name: the CRDs that a Job reports are applied before the next Job, or wait for an approval
settings: {drover.applications.attempts: "1"}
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
  - expect: {job: {env: {VERB: install, CRDS: upgrade, APPLIED_CRDS: ""}}}
  - observed:
      job: {state: Failed, log: drover-crds aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa 1.0.0 H4sI}
      helm: {warning: the CRD carts.example.com is another release's}
    expect:
      events: [ForeignCrd]
      status: {log: null}
      job: {new: true, env: {VERB: install, APPLIED_CRDS: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  - observed: {job: {state: Succeeded}}
    expect: {reason: Implemented}
  - patch: {spec: {chart: {version: 2.0.0}}}
  - observed:
      job: {state: Failed, log: drover-crds bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb 2.0.0 H4sI}
      helm: {cause: Approval, error: the chart drops a stored version}
    expect: {reason: ApprovalNeeded, message: drops a stored version, status: {phase: Failed}, job: {new: false}}
---
name: a patch that matches no object is not tried again
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSApplication
  metadata: {name: cart, namespace: shop}
  spec:
    cluster: {name: edge}
    packageManager: {name: team}
    namespace: web
    chart: {chartName: cart, version: 1.0.0, repository: {url: "https://charts.example.com"}}
    patches: [{target: {kind: Deployment}, patch: "{spec: {replicas: 2}}"}]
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
  - expect: {job: {env: {PATCHES: "true"}}}
  - observed: {job: {state: Failed, log: "Error: patches[0] cannot be applied: its target matches no object of the chart"}}
    expect: {reason: InvalidSpec, message: "patches[0]", status: {phase: Failed}}
  - {after: 1d, expect: {effects: [], reason: InvalidSpec}}
---
name: an upgrade whose tests fail is rolled back
settings: {drover.applications.attempts: "1"}
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSApplication
  metadata: {name: cart, namespace: shop}
  spec:
    cluster: {name: edge}
    packageManager: {name: team}
    namespace: web
    chart: {chartName: cart, version: 1.0.0, repository: {url: "https://charts.example.com"}}
    test: true
    rollbackOnFailure: true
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
  - patch: {spec: {values: "replicas: 2"}}
    expect: {job: {env: {VERB: upgrade, TEST: "true"}}}
  - observed: {job: {state: Failed, log: "Running the chart's tests.\nError: pod cart-test failed", release: deployed}}
    expect: {job: {new: true, env: {VERB: rollback, REVISION: "1"}}}
  - observed: {job: {state: Succeeded}}
    expect: {reason: JobFailed, message: "helm test failed: pod cart-test failed; it was rolled back", status: {revision: 3}}
---
name: an upgrade that waits names its object, and is stopped when the spec changes
settings: {drover.applications.attempts: "1"}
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
  - patch: {spec: {values: "image: missing"}}
  - after: 10s
    observed: {job: {state: Running}, helm: &waiting {waitingFor: Deployment web/cart}}
    expect: {effects: [], reason: Progressing, message: waiting for Deployment web/cart}
  - patch: {spec: {values: null}}
    observed: {helm: *waiting}
    expect: {reason: Progressing, message: waiting for the Pod, job: null}
  - observed: {job: {state: Deleted, release: failed}}
    expect: {job: {new: true, env: {VERB: upgrade}}}
