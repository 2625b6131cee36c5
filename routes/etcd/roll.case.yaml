name: an edit of spec.pod restarts one member at a time, with the leader last, and only while all are healthy
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec: {size: 3, version: 3.5.21, pod: {persistentVolumeClaimSpec: {resources: {requests: {storage: 1Gi}}}}}
observed:
  members: [{name: locks-a, leader: true, version: 3.5.21}, {name: locks-b, version: 3.5.21}, {name: locks-c, version: 3.5.21}]
  objects:
    - &pod
      apiVersion: v1
      kind: Pod
      metadata: &a
        name: locks-a
        namespace: shop
        labels: {app: etcd, etcd_cluster: locks, drover.dev/uid: "1"}
        annotations: {drover.dev/cluster-state: existing}
      spec: {containers: [{name: etcd, image: "quay.io/coreos/etcd:v3.5.21"}]}
    - &volume {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *a, spec: {storageClassName: fast, resources: {requests: {storage: 1Gi}}}}
    - {<<: *pod, metadata: &b {<<: *a, name: locks-b}}
    - {<<: *volume, metadata: *b}
    - {<<: *pod, metadata: &c {<<: *a, name: locks-c}}
    - {<<: *volume, metadata: *c}
steps:
  - expect: {reason: Running}
  - observed: {members: [{name: locks-c, down: true}]}
    patch: {spec: {pod: {labels: {team: shop}}}}
    expect: {effects: [], reason: Degraded}
  - observed: {members: [{name: locks-c}]}
    expect: {effects: [kube:delete Pod shop/locks-b], reason: Rolling, events: [Member Restarted]}
  - after: 1s
    expect:
      effects: [kube:create Pod shop/locks-b]
      objects: [{apiVersion: v1, kind: Pod, metadata: {name: locks-b, namespace: shop, labels: {team: shop}}}]
  - after: 5s
    expect: {effects: [kube:delete Pod shop/locks-c]}
  - after: 1s
  - after: 5s
    expect: {effects: [kube:delete Pod shop/locks-a]}
  - after: 1s
  - after: 5s
    expect: {effects: [], reason: Running}
---
name: a member that new settings keep down stops the roll, keeps its volume, and starts once the spec is corrected
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec: {size: 3, version: 3.5.21, pod: {persistentVolumeClaimSpec: {resources: {requests: {storage: 1Gi}}}}}
observed:
  members: [{name: locks-a, leader: true, version: 3.5.21}, {name: locks-b, version: 3.5.21}, {name: locks-c, version: 3.5.21}]
  objects:
    - &pod
      apiVersion: v1
      kind: Pod
      metadata: &a
        name: locks-a
        namespace: shop
        labels: {app: etcd, etcd_cluster: locks, drover.dev/uid: "1"}
        annotations: {drover.dev/cluster-state: existing}
      spec: {containers: [{name: etcd, image: "quay.io/coreos/etcd:v3.5.21"}]}
    - &volume {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *a, spec: {storageClassName: fast, resources: {requests: {storage: 1Gi}}}}
    - {<<: *pod, metadata: &b {<<: *a, name: locks-b}}
    - {<<: *volume, metadata: *b}
    - {<<: *pod, metadata: &c {<<: *a, name: locks-c}}
    - {<<: *volume, metadata: *c}
steps:
  - expect: {reason: Running}
  - patch: {spec: {pod: {nodeSelector: {disk: none}}}}
    expect: {effects: [kube:delete Pod shop/locks-b]}
  - observed: {members: [{name: locks-b, down: true}]}
    expect: {effects: [kube:create Pod shop/locks-b], reason: Starting}
  - after: 1h
    expect: {effects: [], reason: RollFailed}
  - patch: {spec: {pod: {nodeSelector: null}}}
    expect: {effects: [kube:delete Pod shop/locks-b]}
  - observed: {members: [{name: locks-b}]}
    expect: {effects: [kube:create Pod shop/locks-b]}
  - after: 5s
    expect: {effects: [], reason: Running}
---
name: volumes grow after an edit, if their class allows it, and not because Drover finds them smaller than the spec
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec: {size: 1, version: 3.5.21, pod: {persistentVolumeClaimSpec: {resources: {requests: {storage: 2Gi}}}}}
observed:
  members: [{name: locks-a, leader: true, version: 3.5.21}]
  objects:
    - &pod
      apiVersion: v1
      kind: Pod
      metadata: &a
        name: locks-a
        namespace: shop
        labels: {app: etcd, etcd_cluster: locks, drover.dev/uid: "1"}
        annotations: {drover.dev/cluster-state: existing}
      spec: {containers: [{name: etcd, image: "quay.io/coreos/etcd:v3.5.21"}]}
    - &volume {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *a, spec: {storageClassName: fast, resources: {requests: {storage: 1Gi}}}, status: {capacity: {storage: 1Gi}}}
    - &class {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}}
steps:
  - expect: {reason: Running}
  - patch: {spec: {pod: {persistentVolumeClaimSpec: {resources: {requests: {storage: 3Gi}}}}}}
    expect: {effects: [], reason: VolumesNotExpandable, message: locks-a to 3Gi}
  - observed: {objects: [{<<: *class, allowVolumeExpansion: true}]}
    expect:
      effects: [kube:patch PersistentVolumeClaim shop/locks-a]
      objects: [&larger {<<: *volume, spec: {resources: {requests: {storage: 3Gi}}}}]
  - after: 1s
    expect: {effects: [], reason: Expanding, message: waiting for the new capacity of locks-a}
  - observed: {objects: [{<<: *larger, status: {capacity: {storage: 3Gi}}}]}
    expect: {reason: Running}
