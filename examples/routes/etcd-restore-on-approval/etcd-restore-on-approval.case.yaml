name: the newest snapshot is restored once this loss of the quorum is approved
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1", annotations: {example.com/approve-restore: earlier}}
  spec: {size: 1, pod: {ephemeral: true}}
  status: {phase: Running, members: {ready: [locks-a]}}
observed:
  objects:
    - apiVersion: etcd.database.coreos.com/v1beta2
      kind: EtcdBackup
      metadata: {name: hourly, namespace: shop}
      spec: {etcdEndpoints: ["http://locks-client:2379"], storageType: S3, s3: {path: backups/locks, awsSecret: aws}}
      status: {path: "backups/locks_v7_2030-01-01-00:00:00", lastSuccessDate: "2030-01-01T00:00:00Z"}
    - {apiVersion: etcd.database.coreos.com/v1beta2, kind: EtcdRestore, metadata: {name: locks, namespace: shop}, status: {succeeded: true}}
steps:
  - expect: {reason: QuorumLost, message: annotate with example.com/approve-restore=}
  - after: 1m
    expect: {effects: []}
  - approve: true
    expect: {effects: [kube:delete EtcdRestore shop/locks]}
  - after: 1s
    expect:
      effects: [kube:create EtcdRestore shop/locks]
      objects:
        - apiVersion: etcd.database.coreos.com/v1beta2
          kind: EtcdRestore
          metadata: {name: locks, namespace: shop}
          spec: {s3: {path: "backups/locks_v7_2030-01-01-00:00:00"}}
  - after: 1m
    expect: {effects: [], message: the restore is approved}
