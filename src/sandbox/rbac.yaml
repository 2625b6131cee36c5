# Gives the sandbox's user "operator" the roles of deploy/rbac.yaml, and only as much more as the sample charts need.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: sample-charts}
rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [delete]}
  - {apiGroups: [""], resources: [pods], verbs: [list, watch]}
  - {apiGroups: [apps], resources: [deployments, replicasets], verbs: [get, list, watch, create, patch, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: operator-crds}
subjects: [{kind: User, name: operator}]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: drover-crds}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: operator-addons}
subjects: [{kind: User, name: operator}]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: drover-addons}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: operator-addons-releases}
subjects: [{kind: User, name: operator}]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: drover-addons-releases}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: operator-sample-charts}
subjects: [{kind: User, name: operator}]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: sample-charts}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: operator-stacks}
subjects: [{kind: User, name: operator}]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: drover-stacks}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: operator-clusters}
subjects: [{kind: User, name: operator}]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: drover-clusters}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: operator-api}
subjects: [{kind: User, name: operator}]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: drover-api}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: operator-applications}
subjects: [{kind: User, name: operator}]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: drover-applications}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: operator-own, namespace: default}
subjects: [{kind: User, name: operator}]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: drover-own}
