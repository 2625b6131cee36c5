apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: stacks.drover.dev
spec:
  group: drover.dev
  scope: Namespaced
  names:
    kind: Stack
    listKind: StackList
    plural: stacks
    singular: stack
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
          description: A CloudFormation stack from any template. The stack stays when this object is deleted, unless drover.dev/deletion-policy is delete.
          required: [spec]
          properties:
            spec:
              type: object
              required: [template]
              properties:
                template:
                  type: object
                  description: The CloudFormationTemplate.
                  required: [name]
                  properties:
                    name: {type: string, minLength: 1, description: "Its name."}
                    namespace: {type: string, description: "Its namespace. The default is this object's. Another must be trusted, and share the template."}
                parameters:
                  type: object
                  description: The values of the template's parameters. Each is a text, a number, a boolean or a list of those.
                  x-kubernetes-preserve-unknown-fields: true
                parametersFrom:
                  type: array
                  description: Parameters whose values come from other objects of this namespace.
                  items:
                    type: object
                    required: [parameter, kind, name]
                    properties:
                      parameter: {type: string, description: "The template's parameter. One that comes from a Secret must be NoEcho."}
                      kind: {type: string, description: "Secret, ConfigMap, Stack, or another stack kind such as SQSQueue."}
                      name: {type: string, description: "The object's name."}
                      valuesKey: {type: string, description: "The key or the output to read. The default is the parameter's name."}
                capabilities:
                  type: array
                  description: The capabilities that the template needs. An administrator must have allowed them.
                  items: {type: string, enum: [CAPABILITY_IAM, CAPABILITY_NAMED_IAM, CAPABILITY_AUTO_EXPAND]}
                tags:
                  type: object
                  description: Tags of the stack, which CloudFormation passes on to each AWS resource that takes tags.
                  additionalProperties: {type: string}
                writeOutputsTo:
                  type: object
                  description: The objects of this namespace that Drover writes all outputs to.
                  properties:
                    secretName:
                      type: string
                      description: The name of a Secret.
                      pattern: &name "^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$"
                      maxLength: 253
                    configMapName: {type: string, description: "The name of a ConfigMap.", pattern: *name, maxLength: 253}
            status:
              type: object
              default: {observedGeneration: -1}
              properties:
                resourceStatus: {type: string, description: "The stack's status in CloudFormation."}
                resourceStatusReason: {type: string, description: "The reason for the stack's status, or the cause of its failure."}
                stackID: {type: string, description: "The stack's ARN."}
                consoleURL: {type: string, description: "The URL of the stack's page in the AWS console."}
                outputs:
                  type: object
                  description: The stack's outputs, which releases and other stacks can read.
                  additionalProperties: {type: string}
                outputsWrittenTo: {type: array, description: "The Secret and the ConfigMap that hold the outputs.", items: {type: string}}
                memory:
                  type: object
                  description: The state that Drover stores between reconciles. docs/internals/stored-formats.md has the format.
                  x-kubernetes-preserve-unknown-fields: true
                dependsOn: {type: array, description: "The resources that the spec refers to. Their deletion waits until this resource is gone.", items: {type: string}}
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
