apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: banners.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Banner, plural: banners}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [text, zones]
              properties:
                text: {type: string}
                zones:
                  type: array
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      labels: {type: object, additionalProperties: {type: string}}
                rollout: {type: object, x-kubernetes-preserve-unknown-fields: true}
            status: {type: object, x-kubernetes-preserve-unknown-fields: true, default: {observedGeneration: -1}}
