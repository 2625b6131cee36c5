name: a defragmentation and a roll wait for the window, and the recovery from NOSPACE does not
now: 2030-01-15T12:00:00Z
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec: {size: 1, version: 3.5.21, pod: {persistentVolumeClaimSpec: {resources: {requests: {storage: 1Gi}}}}}
steps:
  - after: 1s
  - after: 5s
  - after: 5s
    expect: {reason: Running}
  - observed: {members: [{name: locks-b447b15e13, leader: true, databaseMiB: 200, reclaimableMiB: 150}]}
    expect: {effects: [], reason: OutsideWindow}
  - patch: {spec: {pod: {labels: {team: shop}}}}
    expect: {effects: [], reason: OutsideWindow}
  - observed: {members: [{name: locks-b447b15e13, leader: true, databaseMiB: 256, reclaimableMiB: 200, alarm: NOSPACE}]}
    expect: {events: [SpaceRecovered], reason: OutsideWindow}
  - after: 14h
    expect: {effects: [kube:delete Pod shop/locks-b447b15e13]}
