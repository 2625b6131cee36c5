apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: tenants.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Tenant, plural: tenants}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns:
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Owner, type: string, jsonPath: .spec.owner}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            # The name becomes part of a namespace's name, and the name of a Helm release.
            metadata: {type: object, properties: {name: {type: string, maxLength: 53, pattern: "^[-a-z0-9]+$"}}}
            spec:
              type: object
              required: [owner, pods]
              properties:
                owner: {type: string}
                pods: {type: integer, minimum: 0}
                members:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name, role]
                    properties:
                      name: {type: string, minLength: 1}
                      role: {type: string, enum: [view, edit, admin]}
            status: {type: object, x-kubernetes-preserve-unknown-fields: true, default: {observedGeneration: -1}}
