# Drover derives the names of new members from the uid. For "1" they end in b447b15e13, e9e543288f and be2f65ebf0.
name: shrinking removes a follower when etcd allows it, and only then deletes its Pod and its volume
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec: {size: 3, version: 3.5.21, pod: {persistentVolumeClaimSpec: {storageClassName: fast}}}
observed:
  members: [{name: locks-a, version: 3.5.21, leader: true}, {name: locks-b, version: 3.5.21}, {name: locks-c, version: 3.5.21}]
  objects:
    - &pod
      apiVersion: v1
      kind: Pod
      metadata: &a
        name: locks-a
        namespace: shop
        labels: {app: etcd, etcd_cluster: locks, drover.dev/uid: "1"}
        annotations: {drover.dev/cluster-state: existing}
    - {<<: *pod, metadata: &b {<<: *a, name: locks-b}}
    - {<<: *pod, metadata: &c {<<: *a, name: locks-c}}
    - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *a}
    - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *b}
    - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *c}
steps:
  - expect: {reason: Running}
  - patch: {spec: {size: 2}}
    observed: {members: [{name: locks-c, catchingUp: true}]}
    expect: {effects: [etcd:remove locks-b], reason: Scaling, status: {size: 3}}
  - observed: {members: [{name: locks-c}]}
    expect:
      effects: [etcd:remove locks-b, kube:delete Pod shop/locks-b]
      events: [Member Removed]
  - after: 5s
    expect: {effects: [kube:delete PersistentVolumeClaim shop/locks-b]}
  - after: 5s
    expect: {effects: [], reason: Running, status: {size: 2, members: {ready: [locks-a, locks-c]}}}
---
name: a cluster found with no volumes moves to one when the spec asks for it, and its leader hands over before it leaves
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec: {size: 1, version: 3.5.21}
observed:
  members: [{name: locks-a, version: 3.5.21, leader: true}]
  objects:
    - apiVersion: v1
      kind: Pod
      metadata:
        name: locks-a
        namespace: shop
        labels: {app: etcd, etcd_cluster: locks, drover.dev/uid: "1"}
        annotations: {drover.dev/cluster-state: existing}
steps:
  - expect: {reason: Running, events: [NoVolumes]}
  - patch: {spec: {pod: {persistentVolumeClaimSpec: {storageClassName: fast}}}}
    observed: {members: [{name: locks-a, leader: true, catchingUp: true}]}
    expect: {effects: [etcd:add locks-b447b15e13], reason: Scaling, status: {size: 1}}
  - observed: {members: [{name: locks-a, leader: true}]}
    expect: {effects: [etcd:add locks-b447b15e13, kube:create PersistentVolumeClaim shop/locks-b447b15e13, kube:create Pod shop/locks-b447b15e13]}
  - after: 5s
    expect:
      effects:
        - kube:patch PersistentVolumeClaim shop/locks-b447b15e13
        - etcd:promote locks-b447b15e13
        - kube:patch PersistentVolumeClaim shop/locks-b447b15e13
        - kube:apply PodDisruptionBudget shop/locks
        - etcd:move-leader locks-b447b15e13
      reason: Scaling
  - after: 5s
    expect: {effects: [etcd:remove locks-a, kube:apply PodDisruptionBudget shop/locks, kube:delete Pod shop/locks-a]}
  - after: 5s
    expect: {effects: [], reason: Running, status: {members: {ready: [locks-b447b15e13]}}}
---
name: a learner that cannot start costs no quorum, and is replaced after the timeout
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec: {size: 1, version: 3.5.21, pod: {persistentVolumeClaimSpec: {storageClassName: fast}}}
observed:
  members: [{name: locks-a, version: 3.5.21, leader: true}]
  objects:
    - apiVersion: v1
      kind: Pod
      metadata: &a
        name: locks-a
        namespace: shop
        labels: {app: etcd, etcd_cluster: locks, drover.dev/uid: "1"}
        annotations: {drover.dev/cluster-state: existing}
    - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *a}
steps:
  - patch: {spec: {size: 2}}
    expect: {events: [New Member Added]}
  - observed:
      objects:
        - apiVersion: v1
          kind: Pod
          metadata: {name: locks-b447b15e13, namespace: shop}
          status: {conditions: [{type: PodScheduled, status: "False", message: no node fits}]}
  - after: 4m
    expect: {effects: [], reason: Starting, message: "cannot be scheduled: no node fits", status: {members: {ready: [locks-a]}}}
  - after: 2m
    expect: {effects: [etcd:remove locks-b447b15e13, kube:delete Pod shop/locks-b447b15e13], events: [Replacing Dead Member]}
  - after: 5s
    expect: {effects: [kube:delete PersistentVolumeClaim shop/locks-b447b15e13]}
  - after: 5s
    expect: {effects: [etcd:add locks-e9e543288f, kube:create PersistentVolumeClaim shop/locks-e9e543288f, kube:create Pod shop/locks-e9e543288f]}
---
name: a pause, a foreign member and an alarm each leave the cluster as it is
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec: {size: 1, version: 3.5.21, pod: {persistentVolumeClaimSpec: {storageClassName: fast}}}
observed:
  members: [{name: locks-a, version: 3.5.21, leader: true}]
  objects:
    - &pod
      apiVersion: v1
      kind: Pod
      metadata: &a
        name: locks-a
        namespace: shop
        labels: {app: etcd, etcd_cluster: locks, drover.dev/uid: "1"}
        annotations: {drover.dev/cluster-state: existing}
    - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *a}
steps:
  - expect: {reason: Running}
  - patch: {spec: {paused: true}}
    observed: {missingObjects: [*pod]}
    expect: {effects: [], reason: Paused, status: {controlPaused: true, members: {unready: [locks-a]}}}
  - patch: {spec: {paused: false}}
    expect: {effects: [kube:create Pod shop/locks-a], status: {controlPaused: false}}
  - observed: {members: [{name: locks-a, leader: true, alarm: NOSPACE}]}
    expect: {effects: [], reason: Alarm, message: etcd has raised NOSPACE}
  - patch: {spec: {size: 3}}
    observed: {members: [{name: locks-a, leader: true}, {name: visitor, version: 3.5.21, learner: true}]}
    expect: {effects: [], reason: ForeignMember, message: "http://visitor."}
  - after: 1h
    expect: {effects: [], reason: ForeignMember}
