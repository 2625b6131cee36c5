apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: loggroups.service-operator.aws}
spec:
  group: service-operator.aws
  scope: Namespaced
  names: {kind: LogGroup, plural: loggroups, categories: [drover]}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
