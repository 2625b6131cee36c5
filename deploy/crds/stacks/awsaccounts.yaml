apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: awsaccounts.drover.dev
spec:
  group: drover.dev
  scope: Cluster
  names:
    kind: AwsAccount
    listKind: AwsAccountList
    plural: awsaccounts
    singular: awsaccount
    categories: [drover]
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Role, type: string, jsonPath: .spec.roleARN}
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
        - {name: Message, type: string, priority: 1, jsonPath: '.status.conditions[?(@.type=="Ready")].message'}
      schema:
        openAPIV3Schema:
          type: object
          description: An AWS account in which some namespaces may create stacks. Only administrators should be able to edit it.
          required: [spec]
          properties:
            spec:
              type: object
              required: [regions]
              properties:
                roleARN: {type: string, description: "The IAM role that Drover assumes. Without it, Drover uses its own credentials."}
                serviceRoleARN: {type: string, description: "The IAM role that CloudFormation assumes. Without it, CloudFormation acts as Drover's role in the account."}
                regions: {type: array, minItems: 1, maxItems: 50, items: {type: string}, description: "The regions that stacks may be in. The first is the default."}
                namespaces: {type: array, items: {type: string}, description: "The namespaces that may use the account."}
                namespaceSelector: {type: object, x-kubernetes-preserve-unknown-fields: true, description: "A label selector, with matchLabels or matchExpressions, for further namespaces. An empty selector matches all."}
                allowTemplates: {type: boolean, description: "Whether these namespaces may use templates of their own, and so do whatever the roles can. The default is false."}
                allowCapabilities: {type: array, items: {type: string, enum: [CAPABILITY_IAM, CAPABILITY_NAMED_IAM, CAPABILITY_AUTO_EXPAND]}, description: "The capabilities that these namespaces may ask for. The default is none."}
                allowImports: {type: array, items: {type: string}, description: "The names of the existing AWS resources that these namespaces may import. A star stands for any text. The default is none."}
            status:
              type: object
              default: {observedGeneration: -1}
              properties:
                itemStatuses:
                  type: array
                  description: The state, the reason and the message of each region, for drover status and the status page.
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true}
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
