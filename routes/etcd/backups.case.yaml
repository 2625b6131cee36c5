name: a single backup waits for its Secret and a valid spec, and then runs once until a retry or a new path
now: "2030-01-01T00:00:00Z"
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdBackup
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec:
    etcdEndpoints: ["http://locks-client:2379"]
    storageType: S3
    s3: {path: backups/locks, awsSecret: aws}
steps:
  - expect: {effects: [], reason: MissingSecret, message: the Secret "aws" does not exist, status: {succeeded: false}}
  - observed:
      objects: [{apiVersion: v1, kind: Secret, metadata: {name: aws, namespace: shop}, stringData: {credentials: "[default]"}}]
    patch: {spec: {storageType: ABS}}
    expect: {effects: [], reason: InvalidSpec, message: Drover has only S3}
  - patch: {spec: {storageType: S3}}
    expect: {effects: [snapshot:save backups/locks], reason: Saving}
  - after: 10s
    expect: {effects: [], reason: Saving}
  - observed: &saved {transfer: {clusterId: a1, revision: 7, version: 3.5.21}}
    expect:
      effects: []
      reason: BackedUp
      status: {succeeded: true, Reason: "", path: backups/locks, etcdRevision: 7, etcdVersion: 3.5.21, lastSuccessDate: "2030-01-01T00:00:10Z"}
  - after: 30d
    patch: {spec: {backupPolicy: {timeoutInSecond: 600}}}
    expect: {effects: [], reason: BackedUp}
  - patch: {metadata: {annotations: {drover.dev/retry: "1"}}}
    expect: {effects: [snapshot:save backups/locks]}
  - observed: *saved
    expect: {effects: [], reason: BackedUp}
  - patch: {spec: {s3: {path: backups/other}}}
    expect: {effects: [snapshot:save backups/other]}
---
name: a failed backup is retried after a wait that doubles, but a backup that must not overwrite its key stalls
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdBackup
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec:
    etcdEndpoints: ["http://locks-client:2379"]
    storageType: S3
    s3: {path: backups/locks, awsSecret: aws}
observed:
  objects: [{apiVersion: v1, kind: Secret, metadata: {name: aws, namespace: shop}, stringData: {credentials: "[default]"}}]
steps:
  - expect: {effects: [snapshot:save]}
  - observed: &failed {transfer: {error: etcd does not answer}}
    expect: {effects: [], reason: BackupFailed, message: etcd does not answer, status: {succeeded: false, Reason: etcd does not answer}}
  - after: 4s
    expect: {effects: [], reason: BackupFailed}
  - after: 1s
    expect: {effects: [snapshot:save]}
  - observed: *failed
  - after: 9s
    expect: {effects: [], reason: BackupFailed}
  - after: 1s
    expect: {effects: [snapshot:save]}
  - observed: {transfer: {error: the key holds a higher revision, refused: true}}
    expect: {effects: [], reason: BackupFailed, message: "the key holds a higher revision. Edit the spec, or set drover.dev/retry"}
  - after: 30d
    expect: {effects: [], reason: BackupFailed}
  - patch: {spec: {s3: {path: backups/other}}}
    expect: {effects: [snapshot:save backups/other]}
---
name: a series that has failed waits no longer than its interval
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdBackup
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec:
    etcdEndpoints: ["http://locks-client:2379"]
    storageType: S3
    s3: {path: backups/locks, awsSecret: aws}
    backupPolicy: {backupIntervalInSecond: 7}
observed:
  objects: [{apiVersion: v1, kind: Secret, metadata: {name: aws, namespace: shop}, stringData: {credentials: "[default]"}}]
steps:
  - expect: {effects: [snapshot:save]}
  - observed: &failed {transfer: {error: etcd does not answer}}
  - after: 5s
    expect: {effects: [snapshot:save]}
  - observed: *failed
  - after: 6s
    expect: {effects: [], reason: BackupFailed}
  - after: 1s
    expect: {effects: [snapshot:save]}
---
name: a single backup that failed in etcd-operator waits for a retry
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdBackup
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec:
    etcdEndpoints: ["http://locks-client:2379"]
    storageType: S3
    s3: {path: backups/locks, awsSecret: aws}
  status: {succeeded: false, Reason: failed to save snapshot}
observed:
  objects: [{apiVersion: v1, kind: Secret, metadata: {name: aws, namespace: shop}, stringData: {credentials: "[default]"}}]
steps:
  - expect: {effects: [], reason: BackupFailed, message: failed to save snapshot}
  - patch: {metadata: {annotations: {drover.dev/retry: "1"}}}
    expect: {effects: [snapshot:save backups/locks]}
---
name: a series keeps its schedule and its newest snapshots, goes on if it may not delete, and stops when it is deleted
now: "2030-01-01T00:00:00Z"
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdBackup
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec:
    etcdEndpoints: ["http://locks-client:2379"]
    storageType: S3
    s3: {path: backups/locks, awsSecret: aws}
    backupPolicy: {backupIntervalInSecond: 3600, maxBackups: 2}
observed:
  objects: [{apiVersion: v1, kind: Secret, metadata: {name: aws, namespace: shop}, stringData: {credentials: "[default]"}}]
steps:
  - expect: {effects: [snapshot:save]}
  - observed: {transfer: {clusterId: a1, revision: 10}}
    expect: {effects: [], reason: BackedUp, status: {path: "backups/locks_v10_2030-01-01-00:00:00"}}
  - after: 59m
    expect: {effects: [], reason: BackedUp}
  - after: 1m
    expect: {effects: [snapshot:save]}
  - observed: {transfer: {clusterId: a1, revision: 20}}
    expect: {effects: []}
  - after: 1h
  - observed: {transfer: {clusterId: a1, revision: 30}}
    expect: {effects: ["snapshot:delete backups/locks_v10_2030-01-01-00:00:00"], reason: BackedUp}
  - after: 1h
  - observed: {transfer: {clusterId: a1, revision: 40}}
    replies: [{to: "snapshot:delete", error: Access Denied}]
    expect: {reason: BackedUp, events: [RetentionFailed], status: {succeeded: true, etcdRevision: 40}}
  - after: 1h
    expect: {effects: [snapshot:save]}
  - observed: {transfer: {clusterId: a1, revision: 50}}
    replies: [{to: "snapshot:delete"}]
    expect:
      effects: ["snapshot:delete backups/locks_v30_2030-01-01-02:00:00", "snapshot:delete backups/locks_v20_2030-01-01-01:00:00"]
  - after: 1h
    patch: {metadata: {finalizers: [example.com/keep]}}
    delete: true
    expect: {effects: []}
---
name: a series keeps snapshots that have no metadata, are from before its revision went back, or are of another cluster
now: "2030-01-01T00:00:00Z"
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdBackup
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec:
    etcdEndpoints: ["http://locks-client:2379"]
    storageType: S3
    s3: {path: backups/locks, awsSecret: aws}
    backupPolicy: {backupIntervalInSecond: 3600, maxBackups: 1}
observed:
  objects: [{apiVersion: v1, kind: Secret, metadata: {name: aws, namespace: shop}, stringData: {credentials: "[default]"}}]
  snapshots: [{path: "backups/locks_v1_2020-01-01-00:00:00"}, {path: "backups/locks-other_v1_2030-01-01-00:00:00"}]
steps:
  - expect: {effects: [snapshot:save]}
  - observed: {transfer: {clusterId: a1, revision: 100}}
    expect: {effects: [], reason: BackedUp}
  # The cluster was started empty, with the same ID. Its revision then passes the revision of the good snapshot.
  - after: 1h
  - observed: {transfer: {clusterId: a1, revision: 1}}
    expect: {effects: [], status: {etcdRevision: 1}}
  - after: 1h
  - observed: {transfer: {clusterId: a1, revision: 200}}
    expect: {effects: ["snapshot:delete backups/locks_v1_2030-01-01-01:00:00"]}
  - after: 1h
  - observed: {transfer: {clusterId: b2, revision: 300}}
    expect: {effects: [], status: {etcdRevision: 300}}
  - after: 1h
  - observed: {transfer: {clusterId: b2, revision: 400}}
    expect: {effects: ["snapshot:delete backups/locks_v300_2030-01-01-03:00:00"]}
  - after: 1h
    observed: {snapshots: [{path: "backups/locks_v350_2030-01-01-03:30:00"}]}
  - observed: {transfer: {clusterId: b2, revision: 500}}
    expect: {effects: ["snapshot:delete backups/locks_v400_2030-01-01-04:00:00"]}
---
name: a series with a cron schedule starts at once, then keeps to the schedule, and says when it is overdue
now: "2030-01-01T00:00:00Z"
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdBackup
  metadata: {name: locks, namespace: shop, uid: "1"}
  spec:
    etcdEndpoints: ["http://locks-client:2379"]
    backupPolicy: {schedule: 30 2 * * *}
    storageType: S3
    s3: {path: backups/locks, awsSecret: aws}
observed:
  objects: [{apiVersion: v1, kind: Secret, metadata: {name: aws, namespace: shop}, stringData: {credentials: "[default]"}}]
steps:
  - expect: {effects: [snapshot:save]}
  - observed: &saved {transfer: {clusterId: a1, revision: 7, version: 3.5.21}}
  - after: 2h29m
    expect: {effects: [], reason: BackedUp}
  - after: 1m
    expect: {effects: [snapshot:save]}
  - after: 61m
    expect: {conditions: {Overdue: "True"}}
  - observed: *saved
    expect: {conditions: {Ready: "True", Overdue: null}}
