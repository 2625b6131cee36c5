# The Pods of these cases set no quota, so their members have etcd's default of 2Gi.
name: members are defragmented one at a time, with the leader last, once enough can be won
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
        annotations: {drover.dev/cluster-state: existing, drover.dev/default-version: 3.5.21, drover.dev/default-maintenance: "true"}
      spec: {containers: [{name: etcd, image: "quay.io/coreos/etcd:v3.5.21"}]}
    - &volume {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *a, spec: {storageClassName: fast, resources: {requests: {storage: 1Gi}}}}
    - {<<: *pod, metadata: &b {<<: *a, name: locks-b}}
    - {<<: *volume, metadata: *b}
    - {<<: *pod, metadata: &c {<<: *a, name: locks-c}}
    - {<<: *volume, metadata: *c}
steps:
  - expect: {reason: Running}
  - observed: {members: [{name: locks-b, databaseMiB: 1000, reclaimableMiB: 400}, {name: locks-c, databaseMiB: 120, reclaimableMiB: 100}]}
    expect: {effects: [], status: {database: 1000Mi/2Gi}}
  - observed:
      members:
        - {name: locks-a, leader: true, databaseMiB: 1000, reclaimableMiB: 900}
        - {name: locks-b, databaseMiB: 1800, reclaimableMiB: 300}
        - {name: locks-c, down: true}
    expect: {effects: [], reason: Degraded}
  - observed: {members: [{name: locks-c}]}
    expect: {effects: [etcd:defragment locks-b], reason: Running, events: [Member Defragmented]}
  - after: 1s
    expect: {effects: [etcd:defragment locks-a]}
  - after: 1s
    expect: {effects: [], reason: Running, status: {database: 1500Mi/2Gi}}
---
name: NOSPACE is repaired by a compaction and a defragmentation of every member, whatever it reports as free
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
        annotations: {drover.dev/cluster-state: existing, drover.dev/default-version: 3.5.21, drover.dev/default-maintenance: "true"}
      spec: {containers: [{name: etcd, image: "quay.io/coreos/etcd:v3.5.21"}]}
    - &volume {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *a, spec: {storageClassName: fast, resources: {requests: {storage: 1Gi}}}}
    - {<<: *pod, metadata: &b {<<: *a, name: locks-b}}
    - {<<: *volume, metadata: *b}
    - {<<: *pod, metadata: &c {<<: *a, name: locks-c}}
    - {<<: *volume, metadata: *c}
steps:
  - expect: {reason: Running}
  - observed: {members: [{name: locks-b, alarm: NOSPACE, databaseMiB: 2048, reclaimableMiB: 2000}]}
    expect:
      effects: [etcd:compact, etcd:defragment locks-b, etcd:defragment locks-c, etcd:defragment locks-a, etcd:disarm]
      events: [HistoryCompacted, SpaceRecovered]
      reason: Running
---
name: if the repair of NOSPACE frees too little, the alarm stays and the message says how much room is needed
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec: {size: 1, version: 3.5.21, pod: {persistentVolumeClaimSpec: {resources: {requests: {storage: 1Gi}}}}}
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
        annotations: {drover.dev/cluster-state: existing, drover.dev/default-version: 3.5.21, drover.dev/default-maintenance: "true"}
      spec: {containers: [{name: etcd, image: "quay.io/coreos/etcd:v3.5.21"}]}
    - &volume {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *a, spec: {storageClassName: fast, resources: {requests: {storage: 1Gi}}}}
steps:
  - expect: {reason: Running}
  - observed: {members: [{name: locks-a, leader: true, alarm: NOSPACE, databaseMiB: 2048, reclaimableMiB: 48}]}
    expect:
      effects: [etcd:compact, etcd:defragment locks-a]
      reason: Alarm
      message: The database is at 2000Mi/2Gi. Raise the storage in spec.pod.persistentVolumeClaimSpec to at least 5512Mi
  - after: 1h
    expect: {effects: [], reason: Alarm}
---
name: a corrupt database is left as it is
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec: {size: 1, version: 3.5.21, pod: {persistentVolumeClaimSpec: {resources: {requests: {storage: 1Gi}}}}}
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
        annotations: {drover.dev/cluster-state: existing, drover.dev/default-version: 3.5.21, drover.dev/default-maintenance: "true"}
      spec: {containers: [{name: etcd, image: "quay.io/coreos/etcd:v3.5.21"}]}
    - &volume {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *a, spec: {storageClassName: fast, resources: {requests: {storage: 1Gi}}}}
steps:
  - expect: {reason: Running}
  - observed: {members: [{name: locks-a, leader: true, alarm: CORRUPT, databaseMiB: 2048, reclaimableMiB: 2000}]}
    expect: {effects: [], reason: Alarm, message: CORRUPT}
---
name: a version of etcd that a defragmentation may damage is not defragmented
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec: {size: 1, version: 3.5.5, pod: {ephemeral: true}}
steps:
  - after: 1s
  - after: 5s
  - after: 5s
  - observed: {members: [{name: locks-b447b15e13, leader: true, databaseMiB: 2000, reclaimableMiB: 1900}]}
    expect: {effects: [], reason: Running}
  - observed: {members: [{name: locks-b447b15e13, leader: true, alarm: NOSPACE, databaseMiB: 2048, reclaimableMiB: 1900}]}
    expect: {effects: [], reason: Alarm, message: Set spec.version to 3.5.6 or later}
---
name: an inherited cluster is maintained only on request, and gets no quota that its database does not fit in
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec: {size: 1, version: 3.5.21, pod: {persistentVolumeClaimSpec: {resources: {requests: {storage: 1Gi}}}}}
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
    - &volume {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *a, spec: {storageClassName: fast, resources: {requests: {storage: 1Gi}}}}
steps:
  - expect: {reason: Running}
  - observed: {members: [{name: locks-a, leader: true, alarm: NOSPACE, databaseMiB: 2048, reclaimableMiB: 1748}]}
    expect: {effects: [], reason: Alarm, message: Set spec.maintenance to true}
  - patch: {spec: {maintenance: true}}
    expect:
      effects: [etcd:compact, etcd:defragment locks-a, etcd:disarm]
      reason: QuotaTooSmall
      message: the database of 300Mi would get a quota of 256Mi
  - observed: {members: [{name: locks-a, leader: true, databaseMiB: 100}]}
    expect: {effects: [kube:delete Pod shop/locks-a]}
  - after: 5s
  - after: 5s
    expect: {reason: Running, status: {database: 100Mi/256Mi}}
