# These defaults for spec.pod let the members run in a namespace with the Pod Security level restricted and with a quota. A
# field of the resource's own spec.pod replaces the whole field here.
apiVersion: etcd.database.coreos.com/v1beta2
kind: EtcdCluster
spec:
  pod:
    # The members' volumes belong to this user, so do not change it while a cluster runs with it.
    securityContext:
      runAsNonRoot: true
      runAsUser: 65532
      runAsGroup: 65532
      fsGroup: 65532
      fsGroupChangePolicy: OnRootMismatch
      seccompProfile: {type: RuntimeDefault}
    resources:
      requests: {cpu: 100m, memory: 128Mi}
      limits: {cpu: "2", memory: 4Gi}
