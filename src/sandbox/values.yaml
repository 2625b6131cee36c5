# Gives the sandbox's user "operator" the chart's roles, and only as much more as the sample charts need.
capabilities: [addons, stacks, clusters, applications]
aws:
  region: us-east-1
rbac:
  subjects:
    - {kind: User, name: operator}
  extraRules:
    - {apiGroups: [""], resources: [configmaps], verbs: [delete]}
    - {apiGroups: [""], resources: [pods], verbs: [list, watch]}
    - {apiGroups: [apps], resources: [deployments, replicasets], verbs: [get, list, watch, create, patch, delete]}
