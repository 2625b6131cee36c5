apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: cloudformationtemplates.service-operator.aws
spec:
  group: service-operator.aws
  scope: Namespaced
  names:
    kind: CloudFormationTemplate
    listKind: CloudFormationTemplateList
    plural: cloudformationtemplates
    singular: cloudformationtemplate
    shortNames: [cft, cfts, cfn, cfns, cloudformation]
    categories: [drover]
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Status, type: string, jsonPath: .status.resourceStatus}
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
        - {name: Message, type: string, priority: 1, jsonPath: '.status.conditions[?(@.type=="Ready")].message'}
      schema:
        openAPIV3Schema:
          type: object
          description: A team's own template for one of the stack kinds.
          properties:
            data:
              type: object
              properties:
                key: {type: string, description: "The last part of its key in S3. The default is this object's name."}
                template: {type: string, description: "The template, as YAML or JSON."}
                cloudFormationTemplateName: {type: string, description: "Ignored."}
                cloudFormationTemplateNamespace: {type: string, description: "Ignored."}
                rollbackCount: {type: integer, description: "Ignored."}
            output:
              type: object
              description: Written by Drover.
              properties:
                url: {type: string, description: "Where the template is in S3, if it is uploaded."}
            additionalResources:
              type: object
              description: Not used.
              properties:
                services: {type: array, items: {type: string}}
                configMaps: {type: array, items: {type: string}}
            status:
              type: object
              default: {observedGeneration: -1}
              properties:
                resourceStatus: {type: string, description: "UPLOAD_COMPLETE, UPDATE_COMPLETE or UPLOAD_FAILED."}
                resourceStatusReason: {type: string, description: "Why it failed."}
                stackID: {type: string, description: "Not used."}
                upload:
                  type: object
                  description: The bucket, key and digest of what Drover uploaded.
                  x-kubernetes-preserve-unknown-fields: true
                webhooks:
                  type: object
                  description: The webhooks that the receiver at callbackURL has not taken yet.
                  x-kubernetes-preserve-unknown-fields: true
                observedGeneration: {type: integer, format: int64, description: "The generation that the conditions speak of."}
                lastHandledRetry: {type: string, description: "The last value of drover.dev/retry that was acted on."}
                conditions:
                  type: array
                  description: Ready, Reconciling and Stalled.
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true}
