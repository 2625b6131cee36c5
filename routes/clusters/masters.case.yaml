name: a new master joins before the one that it replaces leaves, unless that one is down
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop}
  spec:
    cluster:
      externalLoadBalancer: lb.example.com
      masterList: &first [ip: 192.0.2.1, ip: 192.0.2.2, ip: 192.0.2.3]
      etcdList: *first
      nodeList: [ip: 192.0.2.1]
observed:
  remoteObjects:
    - {apiVersion: v1, kind: Node, metadata: {name: one}, status: {addresses: [address: 192.0.2.1], conditions: [{type: Ready, status: "True"}]}}
    - {apiVersion: v1, kind: Node, metadata: {name: two}, status: {addresses: [address: 192.0.2.2], conditions: [{type: Ready, status: Unknown}]}}
steps:
  - expect: {reason: Creating}
  - observed: &succeeded {job: {state: Succeeded}}
    callback:
      success: true
      kubeconfig: "{clusters: [cluster: {server: 'https://lb.example.com'}], users: [user: {token: t}], contexts: [context: {}]}"
  - patch: {spec: {cluster: {masterList: &second [ip: 192.0.2.2, ip: 192.0.2.3, ip: 192.0.2.4]}}}
    expect: {effects: [], reason: EditRefused, message: "Set etcdList to [192.0.2.2,192.0.2.3,192.0.2.4]"}
  - patch: {spec: {cluster: {etcdList: *second}}}
    expect: {effects: [], reason: EditRefused, message: 192.0.2.1 cannot change its role}
  - patch: {spec: {cluster: {nodeList: []}}}
    expect:
      reason: Scaling
      job:
        env: {OPERATION: adding-master, MASTER_HOSTS: &four "192.0.2.1,192.0.2.2,192.0.2.3,192.0.2.4", ETCD_HOSTS: *four}
        spec: {template: {spec: {containers: [{command: [provision-masters], args: [192.0.2.4]}]}}}
  - observed: *succeeded
    expect:
      job:
        env: {OPERATION: removing-master, MASTER_HOSTS: "192.0.2.2,192.0.2.3,192.0.2.4,192.0.2.1"}
        spec: {template: {spec: {containers: [args: [192.0.2.1]]}}}
  - observed: *succeeded
    expect: {reason: Running, job: {new: false}}
  - patch: {spec: {cluster: {masterList: &third [ip: 192.0.2.3, ip: 192.0.2.4, ip: 192.0.2.5], etcdList: *third}}}
    expect: {job: {env: {OPERATION: removing-master}, spec: {template: {spec: {containers: [args: [192.0.2.2]]}}}}}
  - observed: *succeeded
    expect: {job: {env: {OPERATION: adding-master}}}
---
name: a master that failed to join is taken out of etcd if the spec drops it, and reset if the cluster is deleted
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop}
  spec: {cluster: {externalLoadBalancer: lb.example.com, masterList: [ip: 192.0.2.1]}}
steps:
  - expect: {reason: Creating}
  - observed: {job: {state: Succeeded}}
    callback:
      success: true
      kubeconfig: "{clusters: [cluster: {server: 'https://lb.example.com'}], users: [user: {token: t}], contexts: [context: {}]}"
  # The only master has no Node that is Ready, and still cannot leave first.
  - patch: {spec: {cluster: {masterList: [ip: 192.0.2.2]}}}
    expect: {job: {env: {OPERATION: adding-master}}}
  - observed: {job: {state: Failed}}
    expect: {reason: OperationFailed, message: job for 192.0.2.2 failed}
  - patch: {spec: {cluster: {masterList: [ip: 192.0.2.3]}}}
    expect: {job: {env: {OPERATION: removing-master}, spec: {template: {spec: {containers: [args: [192.0.2.2]]}}}}}
  - observed: {job: {state: Succeeded}}
    expect: {job: {env: {OPERATION: adding-master, MASTER_HOSTS: "192.0.2.1,192.0.2.3"}}}
  - observed: {job: {state: Failed}}
  - delete: true
    expect: {job: {env: {OPERATION: terminating, MASTER_HOSTS: "192.0.2.1,192.0.2.3"}}}
