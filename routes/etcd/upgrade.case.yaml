# Drover derives the names of new members from the uid. For "1" they end in b447b15e13, e9e543288f and be2f65ebf0.
name: an upgrade changes one image at a time, with the leader last, and never skips or goes back a minor version
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec: {size: 3, version: 3.4.16, pod: {persistentVolumeClaimSpec: {storageClassName: fast}}}
observed:
  members: [{name: locks-a, version: 3.4.16, leader: true}, {name: locks-b, version: 3.4.16}, {name: locks-c, version: 3.4.16}]
  objects:
    - &pod
      apiVersion: v1
      kind: Pod
      metadata: &a
        name: locks-a
        namespace: shop
        labels: {app: etcd, etcd_cluster: locks, drover.dev/uid: "1"}
        annotations: {drover.dev/cluster-state: existing}
      spec: {containers: [{name: etcd, image: "quay.io/coreos/etcd:v3.4.16"}]}
    - {<<: *pod, metadata: &b {<<: *a, name: locks-b}}
    - {<<: *pod, metadata: &c {<<: *a, name: locks-c}}
    - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *a}
    - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *b}
    - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *c}
steps:
  - expect: {reason: Running}
  - patch: {spec: {version: 3.6.4}}
    expect: {effects: [], reason: VersionRefused, message: Go to 3.5 first}
  - patch: {spec: {version: 3.5.21}}
    expect:
      effects: [kube:patch Pod shop/locks-b]
      reason: Upgrading
      events: [Member Upgraded]
      status: {currentVersion: 3.4.16, targetVersion: 3.5.21}
      objects: [{<<: *pod, metadata: *b, spec: {containers: [{image: "quay.io/coreos/etcd:v3.5.21"}]}}]
  - after: 5s
    expect: {effects: [kube:patch PersistentVolumeClaim shop/locks-b, kube:patch Pod shop/locks-c]}
  - after: 5s
    expect: {effects: [kube:patch PersistentVolumeClaim shop/locks-c, kube:patch Pod shop/locks-a]}
  - after: 5s
    expect: {reason: Running, status: {currentVersion: 3.5.21, targetVersion: ""}}
  - patch: {spec: {version: 3.4.16}}
    expect: {effects: [], reason: VersionRefused, message: cannot go back a minor version}
  - patch: {spec: {version: 3.6.4}}
    expect: {effects: [], reason: VersionRefused, message: Go to 3.5.26 or later first}
---
name: a member that does not come back with the new image stops the upgrade, and is not replaced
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
      spec: {containers: [{name: etcd, image: "quay.io/coreos/etcd:v3.5.21"}]}
    - {<<: *pod, metadata: &b {<<: *a, name: locks-b}}
    - {<<: *pod, metadata: &c {<<: *a, name: locks-c}}
    - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *a}
    - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *b}
    - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *c}
steps:
  - expect: {reason: Running}
  - patch: {spec: {version: 3.5.99}}
    expect: {effects: [kube:patch Pod shop/locks-b]}
  - observed:
      members: [{name: locks-b, down: true}]
      objects: [{apiVersion: v1, kind: Pod, metadata: *b, status: {conditions: [{type: Ready, status: "False"}]}}]
    expect: {reason: Starting}
  - after: 6m
    expect: {effects: [], reason: UpgradeFailed, message: Correct spec.version, status: {members: {ready: [locks-a, locks-c]}}}
  - patch: {spec: {version: 3.5.21}}
    expect: {effects: [kube:patch Pod shop/locks-b], objects: [{<<: *pod, metadata: *b}]}
  - observed:
      members: [{name: locks-b}]
      objects: [{apiVersion: v1, kind: Pod, metadata: *b, status: {conditions: [{type: Ready, status: "True"}]}}]
    expect: {reason: Running, status: {currentVersion: 3.5.21}}
---
name: a mistyped version can be corrected although it has cost a cluster of one member its quorum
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
      spec: {containers: [{name: etcd, image: "quay.io/coreos/etcd:v3.5.21"}]}
    - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *a}
steps:
  - patch: {spec: {version: 3.5.99}}
    expect: {events: [Member Upgraded]}
  - observed:
      members: [{name: locks-a, leader: true, down: true}]
      objects:
        - apiVersion: v1
          kind: Pod
          metadata: *a
          status: {containerStatuses: [{name: etcd, image: "etcd:v3.5.99", state: {waiting: {reason: ErrImagePull}}}]}
    expect: {reason: NoQuorum, message: "its Pod cannot pull etcd:v3.5.99"}
  - patch: {spec: {version: 3.5.21}}
    expect: {effects: [kube:patch Pod shop/locks-a], objects: [*pod]}
---
name: a Pod of etcd-operator is taken over with no restart, and is created again on its volume for an upgrade
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec: {size: 1, version: 3.4.16, pod: {persistentVolumeClaimSpec: {storageClassName: fast}}}
  status: {phase: Running, members: {ready: [locks-a]}}
observed:
  members: [{name: locks-a, version: 3.4.16, leader: true}]
  objects:
    - apiVersion: v1
      kind: Pod
      metadata: &a
        name: locks-a
        namespace: shop
        labels: {app: etcd, etcd_cluster: locks}
        annotations: {etcd.version: 3.4.16}
        ownerReferences: [{apiVersion: etcd.database.coreos.com/v1beta2, kind: EtcdCluster, name: locks, uid: "1"}]
    - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *a}
steps:
  - expect:
      objects:
        - {apiVersion: v1, kind: Pod, metadata: {name: locks-a, namespace: shop, labels: {drover.dev/uid: "1"}}}
        - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: locks-a, namespace: shop, ownerReferences: []}}
  - after: 5s
    expect: {effects: [kube:apply, kube:apply, kube:apply], reason: Running}
  - patch: {spec: {version: 3.5.21}}
    expect: {effects: [kube:delete Pod shop/locks-a], reason: Upgrading}
  - after: 5s
    expect:
      effects: [kube:create Pod shop/locks-a]
      objects:
        - apiVersion: v1
          kind: Pod
          metadata: {name: locks-a, namespace: shop}
          spec: {containers: [{image: "quay.io/coreos/etcd:v3.4.16"}], volumes: [{persistentVolumeClaim: {claimName: locks-a}}]}
  - after: 5s
    expect: {effects: [kube:patch Pod shop/locks-a], events: [Member Upgraded]}
  - after: 5s
    # The Pod still has the probes of 3.4.
    expect: {reason: Rolling, status: {currentVersion: 3.5.21}}
  - after: 5s
    expect:
      objects: [{apiVersion: v1, kind: Pod, metadata: {name: locks-a, namespace: shop}, spec: {containers: [{readinessProbe: {httpGet: {path: /readyz}}}]}}]
  - after: 5s
    expect: {reason: Running, status: {currentVersion: 3.5.21, members: {ready: [locks-a]}}}
---
name: a member of etcd-operator with no volume keeps its Pod until a successor has its data
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec: {size: 1, version: 3.4.16}
  status: {phase: Running, members: {ready: [locks-a]}}
observed:
  members: [{name: locks-a, version: 3.4.16, leader: true}]
  objects:
    - apiVersion: v1
      kind: Pod
      metadata:
        name: locks-a
        namespace: shop
        labels: {app: etcd, etcd_cluster: locks}
        annotations: {etcd.version: 3.4.16}
        ownerReferences: [{apiVersion: etcd.database.coreos.com/v1beta2, kind: EtcdCluster, name: locks, uid: "1"}]
steps:
  - expect: {effects: [kube:patch Pod shop/locks-a], events: [NoVolumes]}
  - after: 5s
    expect: {reason: Running}
  - patch: {spec: {version: 3.5.21}}
    expect: {effects: [etcd:add locks-b447b15e13, kube:create Pod shop/locks-b447b15e13]}
  - after: 5s
    expect: {effects: [etcd:promote locks-b447b15e13, kube:apply PodDisruptionBudget shop/locks, etcd:move-leader locks-b447b15e13]}
  - after: 5s
    expect: {effects: [etcd:remove locks-a, kube:apply PodDisruptionBudget shop/locks, kube:delete Pod shop/locks-a]}
  - after: 5s
    expect: {effects: [kube:patch Pod shop/locks-b447b15e13], events: [Member Upgraded]}
  - after: 5s
    # The Pod still has the probes of 3.4.
    expect: {effects: [etcd:add locks-e9e543288f, kube:create Pod shop/locks-e9e543288f]}
  - after: 5s
  - after: 5s
  - after: 5s
    expect: {reason: Running, status: {currentVersion: 3.5.21, members: {ready: [locks-e9e543288f]}}}
---
name: an upgrade can be taken back while a member still runs the old minor version
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec: {size: 3, version: 3.4.16, pod: {persistentVolumeClaimSpec: {resources: {requests: {storage: 1Gi}}}}}
observed:
  members: [{name: locks-a, leader: true, version: 3.4.16}, {name: locks-b, version: 3.4.16}, {name: locks-c, version: 3.4.16}]
  objects:
    - &pod
      apiVersion: v1
      kind: Pod
      metadata: &a
        name: locks-a
        namespace: shop
        labels: {app: etcd, etcd_cluster: locks, drover.dev/uid: "1"}
        annotations: {drover.dev/cluster-state: existing}
      spec: {containers: [{name: etcd, image: "quay.io/coreos/etcd:v3.4.16"}]}
    - &volume {apiVersion: v1, kind: PersistentVolumeClaim, metadata: *a, spec: {storageClassName: fast, resources: {requests: {storage: 1Gi}}}}
    - {<<: *pod, metadata: &b {<<: *a, name: locks-b}}
    - {<<: *volume, metadata: *b}
    - {<<: *pod, metadata: &c {<<: *a, name: locks-c}}
    - {<<: *volume, metadata: *c}
steps:
  - expect: {reason: Running}
  - patch: {spec: {version: 3.5.21}}
    expect: {effects: [kube:patch Pod shop/locks-b]}
  - after: 5s
    patch: {spec: {version: 3.4.16}}
    expect: {effects: [kube:patch PersistentVolumeClaim shop/locks-b, kube:patch Pod shop/locks-b], message: from 3.5.21 to 3.4.16}
  - after: 5s
    expect: {reason: Running, status: {currentVersion: 3.4.16, targetVersion: ""}}
