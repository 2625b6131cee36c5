# Bind this ClusterRole to Drover's ServiceAccount.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: drover-etcd-restores}
rules:
  - {apiGroups: [etcd.database.coreos.com], resources: [etcdrestores], verbs: [create]}
