name: a failed upgrade is rolled back each time, until no attempt is left
settings: {drover.applications.attempts: "2"}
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
  - patch: {spec: {values: "replicas: 2", rollbackOnFailure: true}}
    expect: {job: {env: {VERB: upgrade}}}
  - observed: &failure {job: {state: Failed, log: "Error: the Pods do not start", release: failed}}
    expect: {job: {new: true, env: {VERB: rollback, REVISION: "1"}}}
  - observed: {job: {state: Succeeded}}
    expect:
      events: [RolledBack]
      reason: JobFailed
      message: "the Pods do not start; it was rolled back, and revision 3 with chart version 1.0.0 runs. The next Job starts by itself"
      status: {phase: Upgrading, revision: 3, chartVersion: 1.0.0}
  - after: 5s
    expect: {job: {new: true, env: {VERB: upgrade}}}
  - observed: *failure
    expect: {job: {new: true, env: {VERB: rollback, REVISION: "3"}}}
  - observed: {job: {state: Succeeded}}
    expect: {reason: JobFailed, message: Fix the spec, status: {phase: Failed, ready: false, log: "Error: the Pods do not start"}}
  # An application that has stalled does not depend on its target.
  - {after: 1d, observed: {target: {state: Down}}, expect: {effects: [], reason: JobFailed}}
---
name: an upgrade that was interrupted is run again, and a rollback that fails is not rolled back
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
  - patch: {spec: {values: "replicas: 2", rollbackOnFailure: true}}
  - observed: {job: {state: Evicted, release: pending-upgrade}}
    expect: {reason: JobInterrupted, job: {new: false}}
  - after: 5s
    expect: {job: {new: true, env: {VERB: upgrade}}}
  - observed: {job: {state: Failed, release: failed}}
    expect: {job: {new: true, env: {VERB: rollback}}}
  - observed: {job: {state: Failed}}
    expect: {reason: JobFailed, job: {new: false}}
  - after: 20s
    observed: {remoteApiServer: {refusals: [{request: create jobs, message: exceeded quota}]}}
    expect: {reason: RefusedByTarget}
  - observed: {remoteApiServer: {}}
    expect: {job: {new: true, env: {VERB: upgrade}}}
---
name: a rollback that is evicted runs again though no attempt is left, and its log is never shown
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
  - patch: {spec: {values: "replicas: 2", rollbackOnFailure: true}}
    expect: {job: {env: {VERB: upgrade}}}
  - observed: {job: {state: Failed, log: "Error: the Pods do not start", release: failed}}
    expect: {job: {new: true, env: {VERB: rollback}}}
  - observed: {job: {state: Evicted}}
    expect: {events: [Interrupted], reason: JobInterrupted, message: the Pods do not start, job: {new: false}}
  - after: 10s
    expect: {job: {new: true, env: {VERB: rollback, REVISION: "1"}}}
  - delete: true
    observed: {job: {state: Failed, log: "Error: refusing an-old-password"}}
    expect: {status: {log: null}, job: {env: {VERB: uninstall}}}
