apiVersion: v1
kind: Namespace
metadata:
  name: drover-demo-team
---
# Drover installs the Release below as this account, and so with no more than its permissions.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: deployer
  namespace: drover-demo-team
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: deployer
  namespace: drover-demo-team
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: admin
subjects:
  - kind: ServiceAccount
    name: deployer
    namespace: drover-demo-team
---
apiVersion: drover.dev/v1alpha1
kind: Release
metadata:
  name: greeter
  namespace: drover-demo-team
spec:
  serviceAccountName: deployer
  chart:
    # The demo replaces this URL with that of its own repository, which serves examples/charts.
    repository: https://charts.example.com
    name: greeter
    version: 0.1.x
  values:
    greeting: Hello from the team
