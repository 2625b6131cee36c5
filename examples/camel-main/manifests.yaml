apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: greetings.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Greeting, plural: greetings}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec: {type: object, required: [who], properties: {who: {type: string}}}
            status: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
# Bind this ClusterRole to the application's ServiceAccount.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: greetings}
rules:
  - {apiGroups: [example.com], resources: [greetings, greetings/status], verbs: [get, list, watch, patch]}
  # Under deletion-policy: retain, Drover repeats the delete with the propagation policy Orphan, which keeps the ConfigMap.
  - {apiGroups: [example.com], resources: [greetings], verbs: [delete]}
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch, create, patch]}
  - {apiGroups: [""], resources: [events], verbs: [create]}
---
# Bind this one with a RoleBinding, in the application's own namespace only.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: greetings-election}
rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, list, watch, create, patch]}
