# This walk has no node, so a cluster gets no further than its first Pod. That Pod shows the effect of each spec field.
capability: etcd
settings: ["--drover.etcd.backup-endpoints=*=127.0.0.1"]
setup: [../../../sandbox/node/storage-class.yaml]
copies: 2
objects:
  tls: &tls
    apiVersion: v1
    kind: Secret
    metadata: {name: tls}
    data: &certificates
      {peer.crt: "${crt}", peer.key: "${key}", peer-ca.crt: "${crt}", server.crt: "${crt}", server.key: "${key}", server-ca.crt: "${crt}",
       etcd-client.crt: "${crt}", etcd-client.key: "${key}", etcd-client-ca.crt: "${crt}", password: ZHVtbXk=}
  aws:
    apiVersion: v1
    kind: Secret
    metadata: {name: aws}
    stringData:
      credentials: "[default]\naws_access_key_id = dummy\naws_secret_access_key = canary-aws"
      config: "[default]\nregion = us-west-2"
  carts:
    apiVersion: &etcd etcd.database.coreos.com/v1beta2
    kind: EtcdCluster
    metadata: {name: carts, annotations: {drover.dev/deletion-policy: delete}}
    spec: {size: 1}
  backup:
    apiVersion: *etcd
    kind: EtcdBackup
    metadata: {name: backup}
    spec:
      etcdEndpoints: ["${etcd}"]
      storageType: S3
      s3: {path: "walks/${namespace}", awsSecret: aws, endpoint: "${s3}", forcePathStyle: true}
  restore:
    apiVersion: *etcd
    kind: EtcdRestore
    metadata: {name: carts, annotations: {drover.dev/depends-on: EtcdBackup/backup}}
    spec:
      etcdCluster: {name: carts}
      backupStorageType: S3
      s3: {path: "walks/${namespace}", awsSecret: aws, endpoint: "${s3}", forcePathStyle: true}
---
rests: [Starting, Restoring]
waits: [Error, MissingSecret, BackingOff, Failed]
shows: [status.path]
subjects:
  carts:
    needs: [tls]
    fields:
      spec.repository: {values: [a.example.com/etcd, b.example.com/etcd], is: later}
      spec.baseImage: {values: [a.example.com/etcd, b.example.com/etcd], is: later}
      spec.maintenance: {values: [true, false], is: later}
      spec.authSecret: &auth-secret {values: [tls, null, missing], is: later}
      spec.pod.labels: {values: [{team: a}, {team: b}, {etcd_node: a}], is: later}
      spec.pod.annotations: {values: [{team: a}, {team: b}], is: later}
      spec.pod.nodeSelector: {values: [{disk: ssd}, {disk: hdd}], is: later}
      spec.pod.affinity:
        values:
          - nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {}}]}
          - nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 2, preference: {}}]}
          - nodeAffinity: near
        is: later
      spec.pod.antiAffinity: {values: [true, false], is: later}
      spec.pod.tolerations: {values: [[{key: a, operator: Exists}], [{key: b, operator: Exists}], [{operator: Maybe}]], is: later}
      spec.pod.securityContext: {values: [{runAsUser: 1000}, {runAsUser: 2000}, {runAsUser: nobody}], is: later}
      spec.pod.resources: {values: [{limits: {memory: 1Gi}}, {limits: {memory: 2Gi}}, {limits: {memory: much}}], is: later}
      spec.pod.etcdEnv: {values: [[{name: A, value: a}], [{name: A, value: b}], [{value: nameless}]], is: later}
      spec.pod.persistentVolumeClaimSpec:
        values:
          - {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
          - {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}
          - {accessModes: [Sometimes]}
        is: later
      spec.pod.ephemeral: {values: [true, false], is: later}
      spec.pod.busyboxImage: {values: [first, second], is: later}
      spec.pod.DNSTimeoutInSecond: {values: [10, 20, -1], is: later}
      spec.pod.ClusterDomain: {values: [.cluster.local, .example.com, a b], is: later}
      spec.TLS.static.member.peerSecret: {values: [tls, null, missing], is: later}
      spec.TLS.static.member.serverSecret: {values: [tls, null, missing], is: later, with: {spec: {TLS: {static: {operatorSecret: tls}}}}}
      spec.TLS.static.operatorSecret: {values: [tls, null, missing], is: later, with: {spec: {TLS: {static: {member: {serverSecret: tls}}}}}}
      spec.backup: &refused {values: [{a: 1}], is: refused}
      spec.restore: *refused
      spec.selfHosted: *refused
  backup:
    needs: [aws, tls]
    fields:
      spec.etcdEndpoints: {values: [["${etcd}"], null, ["ftp://nowhere"]], is: later}
      spec.clientTLSSecret: {values: [tls, null, missing], is: later}
      spec.backupPolicy.timeoutInSecond: {values: [30, 40, -1], is: traceless}
      spec.backupPolicy.backupIntervalInSecond: {values: [3600, 0, -1], is: later}
      spec.backupPolicy.schedule: {values: ["@yearly", null, daily], is: later}
      spec.authSecret: *auth-secret
      spec.backupPolicy.maxBackups: {values: [1, 2, -1], is: traceless}
      spec.storageType: [S3, null, GCS]
      spec.s3.path: ["walks/${namespace}/a", "walks/${namespace}/b", walks]
      spec.s3.awsSecret: &aws-secret {values: [aws, null, missing], is: later}
      spec.s3.endpoint: &endpoint {values: ["${s3}", "${s3}/", "ftp://nowhere"], is: traceless, kept: true}
      spec.s3.forcePathStyle: &style {values: [true, false], is: traceless}
      spec.abs: *refused
      spec.gcs: *refused
      spec.oss: *refused
  restore:
    needs: [aws, backup, carts]
    fields:
      spec.etcdCluster.name: {values: [carts, null, other], is: later}
      spec.snapshot: {values: [null, null, newest], is: later}
      spec.backupStorageType: {values: [S3, null, GCS], is: later}
      spec.s3.path: {values: ["walks/${namespace}", null, walks/missing], is: later}
      spec.s3.awsSecret: *aws-secret
      spec.s3.endpoint: *endpoint
      spec.s3.forcePathStyle: *style
      spec.abs: *refused
      spec.gcs: *refused
      spec.oss: *refused
