name: a frozen cluster is not upgraded
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: carts, namespace: shop, uid: "1", annotations: {example.com/frozen: "true"}}
  spec: {size: 1, version: 3.5.21}
observed:
  members:
    - {name: carts-a, version: 3.4.16, leader: true}
  objects:
    - apiVersion: v1
      kind: Pod
      metadata:
        name: carts-a
        namespace: shop
        labels: {app: etcd, etcd_cluster: carts, drover.dev/uid: "1"}
        annotations: {drover.dev/cluster-state: existing}
      status: {phase: Running, podIP: 192.0.2.1, conditions: [{type: Ready, status: "True"}]}
expect:
  effects: ["kube:apply", "kube:apply", "kube:apply"]
  reason: Frozen
