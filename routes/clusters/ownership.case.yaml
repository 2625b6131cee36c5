name: a resource that is created again finds its cluster and runs no Job, and a resource with other masters leaves that cluster alone
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop, uid: first}
  spec: &spec {cluster: {masterList: [ip: 192.0.2.1], nodeList: [ip: 192.0.2.2]}}
steps:
  - expect: {reason: Creating}
  - callback: {knownHosts: 192.0.2.1 its-key}
    expect: {reply: {status: 200}, reason: Creating}
  - observed: {job: {state: Succeeded}}
    callback:
      success: true
      kubeconfig: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"
  - &retain
    patch: {metadata: {annotations: {drover.dev/deletion-policy: retain}}}
    delete: true
    expect: {effects: [], deleted: true}
  - observed:
      objects: [{apiVersion: ecs.yun.com/v1, kind: KubernetesCluster, metadata: {name: edge, namespace: shop, uid: second}, spec: *spec}]
    expect: {reason: Running, events: [Recovered], status: {phase: Running}, job: {new: false}}
  - *retain
  - observed:
      objects:
        - apiVersion: ecs.yun.com/v1
          kind: KubernetesCluster
          metadata: {name: edge, namespace: shop, uid: third}
          spec: {cluster: {masterList: [ip: 192.0.2.7]}}
    expect: {effects: [], reason: ForeignSecret, message: restore that resource's masterList}
  - delete: true
    expect: {effects: [], deleted: true}
  # This manifest may be older than the last scaling, and to follow it would reset a node.
  - observed:
      objects:
        - apiVersion: ecs.yun.com/v1
          kind: KubernetesCluster
          metadata: {name: edge, namespace: shop, uid: fourth}
          spec: {cluster: {masterList: [ip: 192.0.2.1]}}
    expect: {reason: OperationFailed, message: "nodeList differed from the applied [192.0.2.2]", job: {new: false}}
  - delete: true
    expect: {job: {env: {OPERATION: terminating, CLUSTER_UID: first, NODE_HOSTS: 192.0.2.2, KNOWN_HOSTS: 192.0.2.1 its-key}}}
---
name: a resource that is created again after a failed Job waits for a retry
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop, uid: first}
  spec: &spec {cluster: {masterList: [ip: 192.0.2.1]}}
steps:
  - expect: {reason: Creating}
  - observed: {job: {state: Failed}}
    callback: {success: false, message: no route to host}
  - patch: {metadata: {annotations: {drover.dev/deletion-policy: retain}}}
    delete: true
    expect: {effects: [], deleted: true}
  - observed:
      objects: [{apiVersion: ecs.yun.com/v1, kind: KubernetesCluster, metadata: {name: edge, namespace: shop, uid: second}, spec: *spec}]
    expect: {reason: OperationFailed, message: no route to host, job: {new: false}}
  - patch: {metadata: {annotations: {drover.dev/retry: "1"}}}
    expect: {job: {new: true, env: {OPERATION: creating, CLUSTER_UID: first}}}
---
name: a running cluster of gosoon/kubernetes-operator is taken over with no Job, and its annotation loses the password
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata:
    name: edge
    namespace: shop
    finalizers: [kubernetescluster.ecs.yun.com/edge]
    annotations:
      app.kubernetes.io/operation: create-finished
      app.kubernetes.io/spec: '{"cluster": {"masterList": [{"ip": "192.0.2.1"}], "authConfig": {"password": "open-sesame"}}}'
  spec: {cluster: {masterList: [ip: 192.0.2.1], authConfig: {password: open-sesame}}}
  status: {phase: Running, jobName: create-old-job-1a2b3}
observed:
  objects: [&original {apiVersion: v1, kind: ConfigMap, metadata: {name: shop-edge-kubeconfig, namespace: shop}, data: {kubeconfig: old}}]
steps:
  - expect:
      reason: Running
      events: [Adopted]
      status: {phase: Running, jobName: create-old-job-1a2b3}
      job: null
      objects:
        - *original
        - {apiVersion: v1, kind: Secret, metadata: {name: shop-edge-kubeconfig, namespace: shop}, data: {kubeconfig: b2xk}}
        - apiVersion: ecs.yun.com/v1
          kind: KubernetesCluster
          metadata:
            name: edge
            namespace: shop
            finalizers: [kubernetescluster.ecs.yun.com/edge]
            annotations: {app.kubernetes.io/spec: '{"addons":{},"cluster":{"masterList":[{"ip":"192.0.2.1"}]}}'}
  - delete: true
    expect: {job: {env: {OPERATION: terminating, MASTER_HOSTS: 192.0.2.1, SSH_PASSWORD: open-sesame}}}
  - observed: {job: {state: Succeeded}}
    expect: {deleted: true}
---
name: a cluster that gosoon/kubernetes-operator left edited, in mid-operation or deleted gets no Job until a retry
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata:
    name: edited
    namespace: shop
    annotations: &applied
      app.kubernetes.io/operation: create-finished
      app.kubernetes.io/spec: '{"cluster": {"masterList": [{"ip": "192.0.2.1"}], "nodeList": [{"ip": "192.0.2.2"}]}}'
  spec: {cluster: {masterList: [ip: 192.0.2.1]}}
  status: {phase: Running}
observed:
  objects:
    - apiVersion: ecs.yun.com/v1
      kind: KubernetesCluster
      metadata: {name: halfway, namespace: shop, annotations: {app.kubernetes.io/operation: creating}}
      spec: {cluster: {masterList: [ip: 192.0.2.5]}}
      status: {phase: Creating, jobName: create-old-job-4c5d6}
    - apiVersion: ecs.yun.com/v1
      kind: KubernetesCluster
      metadata:
        name: deleted
        namespace: shop
        annotations: *applied
        finalizers: [kubernetescluster.ecs.yun.com/deleted]
        deletionTimestamp: "2020-01-01T00:00:00Z"
      spec: {cluster: {masterList: [ip: 192.0.2.1], nodeList: [ip: 192.0.2.2]}}
      status: {phase: Running}
steps:
  - reconcile: KubernetesCluster/halfway
    expect: {reason: OperationFailed, message: it was Creating when Drover took it over, job: null}
  - reconcile: KubernetesCluster/deleted
    expect: {reason: OperationFailed, message: deleted before Drover took it over, job: null, deleted: false}
  - expect: {reason: OperationFailed, message: "nodeList differed from the applied [192.0.2.2]", job: null}
  - patch: {spec: {cluster: {region: north}}}
    expect: {reason: OperationFailed, job: null}
  - patch: {metadata: {annotations: {drover.dev/retry: "1"}}}
    expect: {job: {env: {OPERATION: scaling-down, NODE_HOSTS: 192.0.2.2}}}
---
name: a cluster with stored state from a later Drover starts no Job
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop}
  spec: {cluster: {masterList: [ip: 192.0.2.1]}}
  status: {memory: &memory {version: 4, unknown: kept}}
expect: {reason: NewerState, status: {memory: *memory}, job: null}
