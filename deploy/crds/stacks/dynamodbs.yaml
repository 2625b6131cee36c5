apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: dynamodbs.service-operator.aws
spec:
  group: service-operator.aws
  scope: Namespaced
  names:
    kind: DynamoDB
    listKind: DynamoDBList
    plural: dynamodbs
    singular: dynamodb
    shortNames: [ddb, ddbs, dynamo, dynamotable, dynamotables]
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
          description: A DynamoDB table, which has the name of this object. Its stack stays when this object is deleted, unless drover.dev/deletion-policy is delete.
          properties:
            spec:
              type: object
              properties:
                hashAttribute:
                  type: object
                  description: The partition key.
                  properties:
                    name: {type: string, description: "The attribute's name."}
                    type: {type: string, description: "S (the default), N or B."}
                rangeAttribute:
                  type: object
                  description: The sort key, if any.
                  properties:
                    name: {type: string, description: "The attribute's name."}
                    type: {type: string, description: "S (the default), N or B."}
                readCapacityUnits: {type: integer, description: "The provisioned read capacity. The default is 5."}
                writeCapacityUnits: {type: integer, description: "The provisioned write capacity. The default is 5."}
                tableName: {type: string, description: "The table's name in AWS. The default is this object's name."}
                billingMode: {type: string, description: "PROVISIONED (the default), or PAY_PER_REQUEST for on-demand billing, which needs no capacity units."}
                timeToLiveAttribute: {type: string, description: "The attribute with the time at which DynamoDB deletes an item."}
                pointInTimeRecovery: {type: boolean, description: "Whether the table has continuous backups. The default is false."}
                deletionProtection: {type: boolean, description: "Whether AWS refuses to delete the table. The default is false."}
                attributeDefinitions:
                  type: array
                  description: The attributes that indexes use as keys, apart from the table's own keys.
                  items:
                    type: object
                    required: [attributeName, attributeType]
                    properties:
                      attributeName: {type: string, description: "The attribute's name."}
                      attributeType: {type: string, enum: [S, "N", B], description: "S, N or B."}
                globalSecondaryIndexes:
                  type: array
                  description: The global secondary indexes. AWS adds or removes only one in each update.
                  items:
                    type: object
                    required: [indexName, keySchema, projection]
                    properties:
                      indexName: {type: string, description: "The index's name."}
                      keySchema:
                        type: array
                        description: The index's partition key, and then its sort key if it has one.
                        items:
                          type: object
                          required: [attributeName, keyType]
                          properties:
                            attributeName: {type: string, description: "One of the table's keys, or of attributeDefinitions."}
                            keyType: {type: string, enum: [HASH, RANGE], description: "HASH for the partition key, or RANGE for the sort key."}
                      projection:
                        type: object
                        description: The attributes that are copied into the index.
                        properties:
                          projectionType: {type: string, enum: [ALL, KEYS_ONLY, INCLUDE], description: "ALL, KEYS_ONLY or INCLUDE."}
                          nonKeyAttributes: {type: array, items: {type: string}, description: "The attributes to copy for INCLUDE."}
                      provisionedThroughput:
                        type: object
                        description: The index's capacity, which it needs unless billingMode is PAY_PER_REQUEST.
                        properties:
                          readCapacityUnits: {type: integer, minimum: 1, description: "The provisioned read capacity."}
                          writeCapacityUnits: {type: integer, minimum: 1, description: "The provisioned write capacity."}
                localSecondaryIndexes:
                  type: array
                  description: The local secondary indexes, which AWS takes only when it creates the table.
                  items:
                    type: object
                    required: [indexName, keySchema, projection]
                    properties:
                      indexName: {type: string, description: "The index's name."}
                      keySchema:
                        type: array
                        description: The index's partition key, and then its sort key if it has one.
                        items:
                          type: object
                          required: [attributeName, keyType]
                          properties:
                            attributeName: {type: string, description: "One of the table's keys, or of attributeDefinitions."}
                            keyType: {type: string, enum: [HASH, RANGE], description: "HASH for the partition key, or RANGE for the sort key."}
                      projection:
                        type: object
                        description: The attributes that are copied into the index.
                        properties:
                          projectionType: {type: string, enum: [ALL, KEYS_ONLY, INCLUDE], description: "ALL, KEYS_ONLY or INCLUDE."}
                          nonKeyAttributes: {type: array, items: {type: string}, description: "The attributes to copy for INCLUDE."}
                tags:
                  type: object
                  description: Tags of the stack, which CloudFormation passes on to each AWS resource that takes tags.
                  additionalProperties: {type: string}
                cloudFormationTemplateName: {type: string, description: "The name of a CloudFormationTemplate to use in place of the built-in template."}
                cloudFormationTemplateNamespace: {type: string, description: "The namespace of that CloudFormationTemplate. The default is drover.stacks.default-namespace."}
                rollbackCount: {type: integer, description: "Drover increments this for each create that was rolled back. It is not used for retries."}
            output:
              type: object
              description: The stack's outputs, written by Drover.
              properties:
                tableName: {type: string}
                tableARN: {type: string}
            additionalResources:
              type: object
              description: The names of the Services and ConfigMaps that Drover manages for this resource.
              properties:
                services: {type: array, items: {type: string}}
                configMaps: {type: array, items: {type: string}}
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
                  description: A copy of output that only Drover can write. References from other resources read this copy.
                  additionalProperties: {type: string}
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
