# Gives the sandbox's user "operator" the chart's roles. The extra rules grant only what the sample charts need,
# and the port forwarding with which Drover reaches etcd from outside the cluster.
capabilities: [releases, addons, stacks, clusters, applications, etcd]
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
