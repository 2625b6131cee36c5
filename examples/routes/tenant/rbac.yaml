apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: drover-tenants}
rules:
  - {apiGroups: ["*"], resources: ["*"], verbs: ["*"]}
