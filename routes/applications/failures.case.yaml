name: a failure of Helm is shown without secrets, and is repeated only after a change or a retry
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
    valuesFrom: [{kind: Secret, name: values}]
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
    - {apiVersion: v1, kind: Secret, metadata: &values {name: values, namespace: shop}, stringData: {values.yaml: "password: open-sesame"}}
steps:
  - reconcile: SDSCluster/edge
  - reconcile: SDSPackageManager/team
  - observed: {remoteApiServer: {refusals: [{request: create jobs, message: exceeded quota}]}}
    expect: {reason: RefusedByTarget, message: exceeded quota, status: {phase: Failed}, job: null}
  - after: 1m
    observed: {remoteApiServer: {}}
    expect: {status: {phase: Installing}, job: {new: true}}
  - observed: {job: {state: Failed, log: "Error: refusing open-sesame", release: failed}}
    expect:
      reason: JobFailed
      message: "helm install failed: refusing ***. Fix the spec or set drover.dev/retry."
      status: {phase: Failed, ready: false, log: "Error: refusing ***"}
  - after: 24h
    expect: {effects: [], reason: JobFailed}
  - patch: {metadata: {annotations: {drover.dev/retry: "1"}}}
    expect: {status: {phase: Installing, log: null}, job: {new: true}}
  # The password can no longer be masked, so the log is left out.
  - observed:
      job: {state: Failed, log: "Error: refusing open-sesame"}
      missingObjects: [{apiVersion: v1, kind: Secret, metadata: *values}]
    expect: {reason: Waiting, status: {phase: Pending, log: null}}
  - observed:
      objects: [{apiVersion: v1, kind: Secret, metadata: *values, stringData: {values.yaml: "password: another-one"}}]
    expect: {status: {phase: Installing, log: null}, job: {new: true}}
  - observed: {job: {state: Succeeded}}
    expect: {reason: Implemented}
  - delete: true
  - observed: {job: {state: Failed, log: "Error: refusing another-one"}}
    expect: {reason: JobFailed, message: "helm uninstall failed: refusing ***. Set drover.dev/retry, or", status: {log: null}, deleted: false}
  - patch: {metadata: {annotations: {drover.dev/deletion-policy: retain}}}
    expect: {effects: [], deleted: true}
---
name: a Job that is cut short or meets an outage is run again with a growing wait, and its release is unlocked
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
  - observed: {job: {state: Evicted, release: pending-install}}
    expect:
      events: [Interrupted, Unlocked]
      remoteObjects: [{apiVersion: v1, kind: Secret, metadata: {name: sh.helm.release.v1.cart.v1, namespace: web, labels: {status: failed}}}]
  - after: 5s
    expect: {job: {new: true}}
  - observed: {job: {state: Deleted}}
    expect: {reason: JobInterrupted, message: was cut short, job: null}
  - after: 10s
    expect: {job: {new: true}}
  - observed: {job: {state: Failed, log: "Error: Kubernetes cluster unreachable"}}
    expect: {reason: JobInterrupted, message: cluster unreachable, status: {phase: Installing}}
  - after: 19s
    expect: {effects: [], reason: JobInterrupted}
  - after: 1s
    expect: {job: {new: true}}
  - observed: {job: {state: Pending, reason: ContainerCreating, message: no network}}
  - after: 6m
    observed: {job: {state: DeadlineExceeded}}
    expect: {reason: JobInterrupted, message: "could not start: no network"}
  - after: 5m
    expect: {job: {new: true}}
  - observed:
      job: {state: Failed, reason: OOMKilled}
      remoteApiServer: {refusals: [{request: get pods/log, status: 500, message: the node does not answer}]}
    expect: {reason: JobFailed, message: ran out of memory, events: [NoLog]}
---
name: no second Helm starts while the Pod of a Job that passed its deadline is left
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
    timeout: 1m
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
  - expect: {job: {spec: {activeDeadlineSeconds: 780}}}
  - after: 13m
    observed: {job: {state: Running}}
    expect: {reason: JobFailed, message: passed its deadline, job: null}
  - patch: {spec: {timeout: 10m}}
    expect: {reason: Progressing, message: waiting for the Pod, job: null}
  - observed: {job: {state: Deleted}}
    expect: {job: {new: true}}
---
name: a revision that someone else has left pending gets as much time as a Job before it is unlocked
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSApplication
  metadata: {name: cart, namespace: shop}
  spec:
    cluster: {name: edge}
    packageManager: {name: team}
    namespace: web
    chart: {chartName: cart, version: 1.0.0, repository: {url: "https://charts.example.com"}}
    timeout: 1m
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
  - observed: {job: {state: Succeeded}}
  - patch: {spec: {values: "replicas: 2"}}
    observed:
      remoteObjects: [{apiVersion: v1, kind: Secret, metadata: {name: sh.helm.release.v1.cart.v1, namespace: web, labels: {status: pending-upgrade}}}]
    expect: {effects: [], reason: Progressing, message: another Helm process may be at work}
  - after: 2m
    expect: {events: [Unlocked], job: {new: true}}
---
name: the third Job that runs out of memory is the last, and a deletion that finds no release removes that Job
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSApplication
  metadata: {name: cart, namespace: shop}
  spec:
    cluster: {name: edge}
    packageManager: {name: team}
    namespace: web
    chart: {chartName: cart, version: 1.0.0, repository: {url: "https://charts.example.com"}}
    timeout: 1m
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
  - observed: &killed {job: {state: Failed, reason: OOMKilled}}
    expect: {reason: JobFailed, message: The next Job starts by itself, status: {phase: Installing}}
  - after: 5s
    expect: {job: {new: true}}
  - observed: *killed
  - after: 10s
    expect: {job: {new: true}}
  - observed: *killed
    expect: {reason: JobFailed, message: ran out of memory. Fix the spec, status: {phase: Failed}}
  - patch: {metadata: {annotations: {drover.dev/retry: "1"}}}
    expect: {job: {new: true}}
  - delete: true
    observed: {job: {state: Failed}}
    expect: {job: null, deleted: true}
---
name: a Job that fails while a dependency is not Ready is reported and cleaned up, and the next one waits
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSApplication
  metadata: {name: cart, namespace: shop, annotations: {drover.dev/depends-on: deployments.apps/database}}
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
    - {apiVersion: apps/v1, kind: Deployment, metadata: &database {name: database, namespace: shop}, spec: {replicas: 0}, status: {observedGeneration: 1, conditions: [{type: Available, status: "True"}]}}
steps:
  - reconcile: SDSCluster/edge
  - reconcile: SDSPackageManager/team
  - expect: {job: {new: true}}
  - observed: {objects: [{apiVersion: apps/v1, kind: Deployment, metadata: *database, spec: {replicas: 1}}]}
    expect: {effects: [], reason: Progressing}
  - observed: {job: {state: Failed}}
    expect: {effects: [kube:delete], events: [JobFailed]}
  - after: 1h
    expect: {effects: [], reason: DependencyNotReady}
