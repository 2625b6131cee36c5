# The output of "drover rbac", and a last rule for the objects of the Helm chart. Bind it to Drover's ServiceAccount.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "drover-routes-tenant"}
rules:
  - {apiGroups: [""], resources: ["configmaps"], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: ["events"], verbs: [create]}
  - {apiGroups: [""], resources: ["namespaces"], verbs: [get, list, watch, create, patch, delete]}
  - {apiGroups: [""], resources: ["resourcequotas"], verbs: [get, list, watch, create, patch, delete]}
  - {apiGroups: [""], resources: ["secrets"], verbs: [get, list, watch, create, update, patch, delete]}
  - {apiGroups: ["apiextensions.k8s.io"], resources: ["customresourcedefinitions"], resourceNames: ["tenants.example.com"], verbs: [get, create, patch]}
  - {apiGroups: ["example.com"], resources: ["tenants"], verbs: [get, list, watch, patch, delete]}
  - {apiGroups: ["example.com"], resources: ["tenants/status"], verbs: [patch]}
  - {apiGroups: ["rbac.authorization.k8s.io"], resources: ["clusterroles"], resourceNames: ["admin", "edit", "view"], verbs: [bind]}
  - {apiGroups: ["rbac.authorization.k8s.io"], resources: ["rolebindings"], verbs: [get, list, watch, create, patch, delete]}
  - {apiGroups: [""], resources: ["configmaps"], verbs: [create, update, patch, delete]}
