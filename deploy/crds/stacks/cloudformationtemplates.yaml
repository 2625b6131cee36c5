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
          description: A custom CloudFormation template for a stack kind. It works only in drover.stacks.trusted-namespaces.
          properties:
            data:
              type: object
              properties:
                key: {type: string, description: "The last part of the S3 key of the template's copy. The default is this object's name."}
                template: {type: string, description: "The template, as YAML or JSON."}
                cloudFormationTemplateName: {type: string, description: "Ignored."}
                cloudFormationTemplateNamespace: {type: string, description: "Ignored."}
                rollbackCount: {type: integer, description: "Ignored."}
            output:
              type: object
              description: The result of the upload, written by Drover.
              properties:
                url: {type: string, description: "The URL of the template's copy in S3. It is empty without drover.stacks.bucket."}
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
                resourceStatusReason: {type: string, description: "Why the template is invalid, or why the upload failed."}
                stackID: {type: string, description: "Not used."}
                upload:
                  type: object
                  description: The bucket, key and digest of the copy that Drover uploaded to S3.
                  x-kubernetes-preserve-unknown-fields: true
                webhooks:
                  type: object
                  description: The outbox, which holds the webhooks that the receiver at callbackURL has not accepted yet.
                  x-kubernetes-preserve-unknown-fields: true
                outbox:
                  type: object
                  description: The messages that custom routes have handed to the outbox and that are not delivered yet, by queue.
                  x-kubernetes-preserve-unknown-fields: true
                stalledItems:
                  type: array
                  description: The stalls for which the hook after-stall has been called.
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true}
                observedGeneration: {type: integer, format: int64, description: "The generation that the conditions describe."}
                lastHandledRetry: {type: string, description: "The last value of drover.dev/retry that Drover has acted on."}
                conditions:
                  type: array
                  description: The conditions Ready, Reconciling and Stalled.
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true}
