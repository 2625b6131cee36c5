# This scenario creates an EtcdCluster, scales it up, loses a volume and deletes the cluster.
# Run it with ./drover sweep. docs/reference/sweep.md describes the format.
capability: etcd
settings: [--drover.etcd.probe-interval=2s]
pods: true
copies: 3
once: ["etcd:add", "etcd:remove"]
objects:
  carts:
    apiVersion: etcd.database.coreos.com/v1beta2
    kind: EtcdCluster
    metadata: {name: carts, annotations: {drover.dev/deletion-policy: delete}}
    spec:
      size: 1
      version: ${etcdVersion}
      pod:
        persistentVolumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
steps:
  - {name: create, create: [carts], until: {carts: Ready}}
  - name: change
    patch: {carts: {spec: {size: 2}}}
    until: {carts: Ready}
  - {name: lose a volume and recover, lose: [persistentvolumeclaims], until: {carts: Ready}}
  - {name: delete, delete: [carts], until: {carts: Gone}}
