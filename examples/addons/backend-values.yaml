# Values that the component "backend" reads through valuesFrom. A change here upgrades it.
apiVersion: v1
kind: Namespace
metadata:
  name: drover-demo
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: backend-values
  namespace: drover-demo
data:
  values.yaml: |
    replicas: 2
