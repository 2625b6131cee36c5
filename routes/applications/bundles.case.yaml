name: a bundle keeps its resources for each matching cluster, and removes a resource only once its replacement is Ready
settings: {drover.applications.attempts: "1"}
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSAppBundle
  metadata: {name: base, namespace: shop}
  spec:
    providers: [ssh]
    packagemanager: {name: team, namespace: web}
    applications: [{name: logs, namespace: web, chart: &chart {chartName: logs, repository: {url: "https://charts.example.com"}}}]
observed:
  objects:
    - apiVersion: v1
      kind: Secret
      metadata: {name: edge-kubeconfig, namespace: shop}
      stringData: {value: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"}
    - {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSCluster, metadata: {name: edge, namespace: shop}, spec: {provider: ssh}}
    - {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSCluster, metadata: {name: cloud, namespace: shop}, spec: {provider: aws}}
    - {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSCluster, metadata: {name: vault, namespace: bank}, spec: {provider: ssh}}
steps:
  - expect:
      effects: [kube:apply SDSPackageManager shop/team-edge, kube:apply SDSApplication shop/logs-team-edge]
      reason: Progressing
      status: {phase: Installing}
  - reconcile: SDSCluster/edge
  - reconcile: SDSPackageManager/team-edge
  - reconcile: SDSApplication/logs-team-edge
  - {reconcile: SDSApplication/logs-team-edge, observed: {job: {state: Succeeded}}}
  - expect: {effects: [], reason: Implemented, status: {phase: Implemented, ready: true}}
  # A typo removes nothing.
  - patch: {spec: {providers: [shh]}}
    expect: {effects: [], reason: InvalidSpec, message: shh}
  - patch: {spec: {providers: [ssh], applications: [{name: logs, namespace: web, packageManager: {name: taem}, chart: *chart}]}}
    expect: {effects: [], reason: InvalidSpec, message: taem}
  - patch: {spec: {applications: [{name: traces, namespace: web, chart: *chart}]}}
    expect: {effects: [kube:apply SDSApplication shop/traces-team-edge], reason: Progressing, message: "you delete them: SDSApplication logs-team-edge"}
  - reconcile: &new SDSApplication/traces-team-edge
  - {reconcile: *new, observed: {job: {state: Failed, log: "Error: no such chart"}}}
  - expect: {effects: [], reason: ResourceStalled, message: no such chart, status: {phase: Failed}}
  - patch: {metadata: {annotations: {drover.dev/retry: "1"}}}
  - reconcile: SDSPackageManager/team-edge
  - {reconcile: *new, expect: {job: {new: true}}}
  - {reconcile: *new, observed: {job: {state: Succeeded}}}
  - expect: {effects: [kube:delete SDSApplication shop/logs-team-edge]}
  - reconcile: SDSApplication/logs-team-edge
    expect: {job: {env: {VERB: uninstall, RELEASE: logs-team-edge}}}
---
name: a bundle touches only its own resources, and finds them when it is created again
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSAppBundle
  metadata: {name: base, namespace: shop}
  spec: &spec {providers: [ssh], packagemanager: {name: team, namespace: web}}
observed:
  objects:
    - {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSCluster, metadata: &edge {name: edge, namespace: shop}, spec: {provider: ssh}}
    - {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSCluster, metadata: {name: lab, namespace: shop}, spec: {provider: ssh}}
    - &theirs
      apiVersion: cma.sds.samsung.com/v1alpha1
      kind: SDSPackageManager
      metadata: {name: team-lab, namespace: shop}
      spec: {cluster: {name: lab}, namespace: theirs}
steps:
  - expect:
      effects: [kube:apply SDSPackageManager shop/team-edge]
      reason: ForeignResource
      message: SDSPackageManager team-lab is not this resource's
  - reconcile: SDSAppBundle/rival
    observed:
      objects:
        - apiVersion: cma.sds.samsung.com/v1alpha1
          kind: SDSAppBundle
          metadata: {name: rival, namespace: shop, annotations: {drover.dev/adopt: "true"}}
          spec: {providers: [shh], packagemanager: {name: team, namespace: other}}
        - {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSCluster, metadata: *edge, spec: {provider: shh}}
    expect: {effects: [], reason: ForeignResource, message: team-edge}
  # The cluster's provider may only be misspelt.
  - expect: {effects: []}
  - patch: {metadata: {annotations: {drover.dev/deletion-policy: retain}}}
    delete: true
    expect: {effects: [], deleted: true}
  - observed:
      objects:
        - {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSAppBundle, metadata: {name: base, namespace: shop, uid: second}, spec: *spec}
        - {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSCluster, metadata: *edge, spec: {provider: ssh}}
    expect: {message: SDSPackageManager team-lab is not this resource's}
  - delete: true
    expect: {effects: [kube:delete SDSPackageManager shop/team-edge]}
  - expect: {objects: [*theirs], deleted: true}
---
name: bundles share a package manager, which stays until the last of them is deleted
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSAppBundle
  metadata: {name: one, namespace: shop}
  spec: &shared {packagemanager: {name: shared, namespace: tools}}
observed:
  objects:
    - {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSCluster, metadata: {name: edge, namespace: shop}}
    - {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSAppBundle, metadata: {name: two, namespace: shop}, spec: *shared}
steps:
  - expect: {effects: [kube:apply SDSPackageManager shop/shared-edge]}
  - {reconcile: SDSAppBundle/two, expect: {effects: [], reason: Implemented}}
  - delete: true
    expect: {effects: [kube:modify SDSPackageManager shop/shared-edge], deleted: true}
  - {reconcile: SDSAppBundle/two, expect: {reason: Progressing, message: SDSPackageManager shared-edge}}
  - reconcile: SDSAppBundle/two
    observed:
      objects:
        - apiVersion: cma.sds.samsung.com/v1alpha1
          kind: SDSPackageManager
          metadata: {name: shared-edge, namespace: shop, finalizers: [drover.dev/finalizer]}
    delete: true
    expect: {effects: [kube:delete SDSPackageManager shop/shared-edge], reason: Progressing, deleted: false}
  - reconcile: SDSAppBundle/two
    observed:
      objects:
        - apiVersion: cma.sds.samsung.com/v1alpha1
          kind: SDSPackageManager
          metadata: {name: shared-edge, namespace: shop}
          status: {conditions: [{type: Stalled, status: "True", message: the target refuses}]}
    expect: {reason: ResourceStalled, message: the target refuses}
