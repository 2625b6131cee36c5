# This scenario backs up an EtcdCluster on a schedule, restores the latest snapshot, and deletes everything.
# Run it with ./drover sweep. docs/reference/sweep.md describes the format.
capability: etcd
pods: true
copies: 3
objects:
  aws:
    apiVersion: v1
    kind: Secret
    metadata: {name: aws}
    stringData: {credentials: "[default]\naws_access_key_id = dummy\naws_secret_access_key = dummy"}
  locks:
    apiVersion: etcd.database.coreos.com/v1beta2
    kind: EtcdCluster
    metadata: {name: locks, annotations: {drover.dev/deletion-policy: delete}}
    spec: {size: 1, version: "${etcdVersion}"}
  backup:
    apiVersion: etcd.database.coreos.com/v1beta2
    kind: EtcdBackup
    metadata: {name: locks}
    spec:
      etcdEndpoints: ["http://locks-client:2379"]
      backupPolicy: {schedule: "@yearly", maxBackups: 2}
      storageType: S3
      s3: &store {path: "snapshots/${namespace}", awsSecret: aws, endpoint: "${snapshotStore}", forcePathStyle: true}
  restore:
    apiVersion: etcd.database.coreos.com/v1beta2
    kind: EtcdRestore
    metadata: {name: locks}
    spec: {etcdCluster: {name: locks}, snapshot: latest, backupStorageType: S3, s3: *store}
steps:
  - {name: create, create: [aws, locks], until: {locks: Ready}}
  - {name: back up, create: [backup], until: {backup: Ready}}
  # A restore that ran twice would show as a further volume.
  - {name: restore, create: [restore], until: {restore: Ready, locks: Ready}}
  - {name: delete, delete: [restore, backup, locks], until: {restore: Gone, backup: Gone, locks: Gone}}
