# Drover installs this CRD before the route starts, and upgrades it when you edit this file.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: @PLURAL@.@GROUP@
spec:
  group: "@GROUP@"
  scope: @SCOPE@
  names: {kind: "@KIND@", plural: "@PLURAL@", singular: "@SINGULAR@"}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
        - {name: Message, type: string, priority: 1, jsonPath: '.status.conditions[?(@.type=="Ready")].message'}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [greeting]
              properties:
                greeting: {type: string, description: The text that the ConfigMap gets.}
            status:
              type: object
              # Drover stores its conditions, retry counts and undelivered messages here.
              x-kubernetes-preserve-unknown-fields: true
              # This default lets kstatus tell an object that Drover has not seen yet from an object that is ready.
              default: {observedGeneration: -1}
