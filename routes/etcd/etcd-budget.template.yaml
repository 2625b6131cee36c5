# Keeps a drain from taking the quorum.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ${cluster}
spec:
  minAvailable: ${quorum}
  selector:
    matchLabels: {app: etcd, etcd_cluster: "${cluster}"}
