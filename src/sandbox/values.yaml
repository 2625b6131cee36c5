# Gives the sandbox's user "operator" the chart's roles, and only as much more as the sample charts need,
# and as it takes to reach etcd from outside the cluster.
capabilities: [addons, stacks, clusters, applications, etcd]
aws:
  region: us-east-1
rbac:
  subjects:
    - {kind: User, name: operator}
  extraRules:
    - {apiGroups: [""], resources: [configmaps], verbs: [delete]}
    - {apiGroups: [""], resources: [pods], verbs: [list, watch]}
    - {apiGroups: [""], resources: [pods/portforward], verbs: [get, create]}
    - {apiGroups: [apps], resources: [deployments, replicasets], verbs: [get, list, watch, create, patch, delete]}
