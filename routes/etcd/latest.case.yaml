name: a restore of the latest snapshot takes the newest of its series, and is not repeated for a newer one
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdRestore
  metadata: &metadata {name: locks, namespace: shop, uid: "10"}
  spec: &spec {etcdCluster: {name: locks}, snapshot: latest, backupStorageType: S3, s3: {path: backups/locks, awsSecret: aws}}
observed:
  objects:
    - {apiVersion: v1, kind: Secret, metadata: {name: aws, namespace: shop}, stringData: {credentials: "[default]"}}
    - apiVersion: etcd.database.coreos.com/v1beta2
      kind: EtcdCluster
      metadata: {name: locks, namespace: shop, uid: "1"}
      spec: {size: 1, pod: {ephemeral: true}}
steps:
  - reconcile: EtcdCluster/locks
  - expect: {effects: [], reason: RestoreFailed, message: the series backups/locks has no snapshot}
  - observed:
      snapshots:
        - {path: "backups/locks_v9_2030-01-01-00:00:00"}
        - {path: "backups/locks_v10_2030-01-02-00:00:00"}
        - {path: "backups/locks2_v11_2030-01-03-00:00:00"}
    expect: {effects: [], reason: RestoreFailed}
  - patch: {metadata: {annotations: {drover.dev/retry: "1"}}}
    expect: {effects: ["snapshot:verify backups/locks_v10_2030-01-02-00:00:00"]}
  - observed: {transfer: {revision: 10}}
    expect: {reason: Restoring, status: {path: "backups/locks_v10_2030-01-02-00:00:00"}}
  - reconcile: EtcdCluster/locks
  - reconcile: EtcdCluster/locks
  - reconcile: EtcdCluster/locks
  - reconcile: EtcdCluster/locks
  - expect: {reason: Restored}
  - delete: true
  - observed:
      snapshots: [{path: "backups/locks_v12_2030-01-04-00:00:00"}]
      objects: [{apiVersion: etcd.database.coreos.com/v1beta2, kind: EtcdRestore, metadata: {<<: *metadata, uid: "11"}, spec: *spec}]
    expect: {effects: [], reason: AlreadyRestored}
---
name: the message of a lost quorum has the manifest for the newest snapshot of this cluster, and of no other
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec: {size: 1, pod: {ephemeral: true}}
  status: {phase: Running, members: {ready: [locks-a]}}
observed:
  objects:
    - &backup
      apiVersion: etcd.database.coreos.com/v1beta2
      kind: EtcdBackup
      metadata: {name: hourly, namespace: shop}
      spec: &spec {etcdEndpoints: ["http://locks-client:2379"], storageType: S3, s3: {path: backups/locks, awsSecret: aws}}
      status: {path: "backups/locks_v7_2030-01-01-00:00:00", lastSuccessDate: "2030-01-01T00:00:00Z"}
    - <<: *backup
      metadata: {name: older, namespace: shop}
      status: {path: backups/locks, lastSuccessDate: "2029-01-01T00:00:00Z"}
    - <<: *backup
      metadata: {name: other, namespace: shop}
      spec: {<<: *spec, etcdEndpoints: ["http://locks-client.bank.svc:2379"]}
      status: {path: backups/locks, lastSuccessDate: "2031-01-01T00:00:00Z"}
expect:
  reason: QuorumLost
  message: '"s3":{"awsSecret":"aws","path":"backups/locks_v7_2030-01-01-00:00:00"}'
