apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: levers.workshop.drover.test}
spec:
  group: workshop.drover.test
  scope: Namespaced
  names: {plural: levers, kind: Lever}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            length: {type: integer}
