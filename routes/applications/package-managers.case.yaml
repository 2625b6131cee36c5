name: a package manager gets the permissions that its spec names, and loses the permissions that the spec drops
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSPackageManager
  metadata: {name: team, namespace: shop}
  spec: {cluster: {name: edge}, namespace: tools, permissions: {namespaces: [web]}}
observed:
  objects:
    - apiVersion: v1
      kind: Secret
      metadata: {name: edge-kubeconfig, namespace: shop}
      stringData: {value: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"}
    - {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSCluster, metadata: {name: edge, namespace: shop}}
  remoteApiServer: {refusals: [{request: create serviceaccounts, message: exceeded quota}]}
steps:
  - expect: {effects: [], reason: Waiting, message: SDSCluster edge, status: {phase: Pending}}
  - reconcile: SDSCluster/edge
  - expect: {reason: RefusedByTarget, message: exceeded quota, status: {phase: Failed}}
  - after: 1m
    observed: {remoteApiServer: {}}
    expect:
      reason: Implemented
      message: may do anything in tools, web
      status: {phase: Implemented, ready: true}
      remoteObjects:
        - &account {apiVersion: v1, kind: ServiceAccount, metadata: {name: drover-team-733c3454, namespace: tools}}
        - &web
          apiVersion: rbac.authorization.k8s.io/v1
          kind: RoleBinding
          metadata: {name: drover-team-733c3454, namespace: web}
          roleRef: {kind: ClusterRole, name: cluster-admin}
          subjects: [{kind: ServiceAccount, name: drover-team-733c3454, namespace: tools}]
      missingRemoteObjects: [&everywhere {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: drover-team-733c3454}}]
  - observed: {missingRemoteObjects: [*web]}
    expect: {effects: [], reason: Implemented}
  - patch: {metadata: {annotations: {drover.dev/retry: "1"}}}
    expect: {remoteObjects: [*web]}
  - patch: {spec: {permissions: {clusterWide: true}}}
    expect: {reason: Implemented, remoteObjects: [*everywhere], missingRemoteObjects: [*web]}
  - patch: {spec: {cluster: {name: other}}}
    expect: {effects: [], reason: InvalidSpec, message: Restore it to edge, status: {phase: Failed}}
  - delete: true
    expect:
      deleted: true
      missingRemoteObjects: [*account, *everywhere]
      remoteObjects: [{apiVersion: v1, kind: Namespace, metadata: {name: tools}}, {apiVersion: v1, kind: Namespace, metadata: {name: web}}]
---
name: a package manager that is created again keeps its account, and leaves the account of another management cluster alone
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSPackageManager
  metadata: {name: team, namespace: shop}
  spec: &spec {cluster: {name: edge}, namespace: web}
observed:
  objects:
    - {apiVersion: v1, kind: Namespace, metadata: {name: kube-system, uid: this-cluster}}
    - apiVersion: v1
      kind: Secret
      metadata: {name: edge-kubeconfig, namespace: shop}
      stringData: {value: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"}
    - {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSCluster, metadata: {name: edge, namespace: shop}}
steps:
  - reconcile: SDSCluster/edge
  - expect: {reason: Implemented}
  - &retain
    patch: {metadata: {annotations: {drover.dev/deletion-policy: retain}}}
    delete: true
    expect: {effects: [], deleted: true}
  - observed:
      objects: [{apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSPackageManager, metadata: {name: team, namespace: shop, uid: second}, spec: *spec}]
    expect: {effects: [], reason: Implemented}
  - *retain
  - observed:
      objects: [{apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSPackageManager, metadata: {name: team, namespace: shop, uid: third}, spec: *spec}]
      remoteObjects: &theirs
        - apiVersion: v1
          kind: ServiceAccount
          metadata: &marked {name: drover-team-733c3454, namespace: web, labels: {drover.dev/uid: theirs, drover.dev/cluster-id: other-cluster}}
        - {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: *marked}
    expect: {effects: [], reason: ForeignAccount, message: adds other-cluster to the setting drover.former-cluster-ids}
  - delete: true
    expect: {effects: [], remoteObjects: *theirs, deleted: true}
---
name: a package manager that has made nothing is deleted without its target
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSPackageManager
  metadata: {name: team, namespace: shop}
  spec: {cluster: {name: edge}, namespace: web}
steps:
  - expect: {reason: Waiting, message: which does not exist}
  - delete: true
    expect: {effects: [], deleted: true}
---
name: the policy retain on an SDSCluster that is down lets a deletion through
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSPackageManager
  metadata: {name: team, namespace: shop}
  spec: {cluster: {name: edge}, namespace: tools, permissions: {namespaces: [web]}}
observed:
  objects:
    - apiVersion: v1
      kind: Secret
      metadata: {name: edge-kubeconfig, namespace: shop}
      stringData: {value: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"}
    - {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSCluster, metadata: {name: edge, namespace: shop}}
steps:
  - reconcile: SDSCluster/edge
  - expect: {reason: Implemented}
  - observed: {target: {state: Down, detail: no connection}}
    delete: true
    expect: {effects: [], reason: TargetUnreachable, deleted: false}
  - reconcile: SDSCluster/edge
    patch: {metadata: {annotations: {drover.dev/deletion-policy: retain}}}
  - expect: {effects: [], events: [LeftBehind], deleted: true}
---
name: state that a later Drover has stored is left as it is
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSPackageManager
  metadata: {name: team, namespace: shop}
  spec: {cluster: {name: edge}, namespace: web}
  status: {memory: &memory {version: 2, unknown: kept}}
expect: {effects: [], reason: NewerState, status: {memory: *memory}}
---
name: with a kubeconfig that is confined to a namespace, the account gets the role admin, and no namespace is created
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSPackageManager
  metadata: {name: team, namespace: shop}
  spec: {cluster: {name: edge}, namespace: web}
observed:
  objects:
    - apiVersion: v1
      kind: Secret
      metadata: {name: edge-kubeconfig, namespace: shop}
      stringData: {value: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {namespace: web}]}"}
    - {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSCluster, metadata: {name: edge, namespace: shop}}
  target: {namespace: web}
  remoteApiServer: {refusals: [{request: list clusterrolebindings, message: forbidden}, {request: create namespaces, message: forbidden}]}
steps:
  - reconcile: SDSCluster/edge
  - expect:
      reason: Implemented
      remoteObjects:
        - {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: drover-team-733c3454, namespace: web}, roleRef: {name: admin}}
  # The target cluster refuses any other namespace, and that must not block the deletion.
  - patch: {spec: {permissions: {namespaces: [theirs]}}}
    expect: {reason: RefusedByTarget}
  - delete: true
    expect: {effects: [kube:delete ServiceAccount web/drover-team-733c3454, kube:delete RoleBinding web/drover-team-733c3454], deleted: true}
