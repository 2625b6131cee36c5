apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: s3buckets.service-operator.aws
spec:
  group: service-operator.aws
  scope: Namespaced
  names:
    kind: S3Bucket
    listKind: S3BucketList
    plural: s3buckets
    singular: s3bucket
    shortNames: [s3, bucket, buckets]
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
          description: An S3 bucket, which has the name of this object. Its stack stays when this object is deleted, unless drover.dev/deletion-policy is delete.
          properties:
            spec:
              type: object
              properties:
                versioning: {type: boolean, description: "Whether the bucket keeps old versions of objects. The default is false."}
                accessControl: {type: string, description: "A canned ACL. The default is Private."}
                logging:
                  type: object
                  description: Writes access logs to a second bucket, whose name is this bucket's name followed by logging.
                  properties:
                    enabled: {type: boolean, description: "Whether this feature is on. The default is false."}
                    prefix: {type: string, description: "The key prefix of the log files. The default is Archive."}
                website:
                  type: object
                  description: Serves the bucket as a static website that anyone can read.
                  properties:
                    enabled: {type: boolean, description: "Whether this feature is on. The default is false."}
                    indexPage: {type: string, description: "The index document. The default is index.html."}
                    errorPage: {type: string, description: "The error document. The default is 500.html."}
                kmsKeyID: {type: string, description: "The ID or ARN of a KMS key that encrypts new objects. By default, S3 uses keys of its own."}
                lifecycleRules:
                  type: array
                  description: Rules by which S3 moves or deletes objects.
                  items:
                    type: object
                    required: [status]
                    properties:
                      id: {type: string, description: "The rule's name."}
                      status: {type: string, enum: [Enabled, Disabled], description: "Enabled or Disabled."}
                      prefix: {type: string, description: "The key prefix of the objects. The default is all objects."}
                      expirationInDays: {type: integer, minimum: 1, description: "The age at which an object is deleted."}
                      noncurrentVersionExpiration:
                        type: object
                        description: Deletes the old versions of objects.
                        properties:
                          noncurrentDays: {type: integer, minimum: 1, description: "How many days a version stays after it was replaced."}
                      abortIncompleteMultipartUpload:
                        type: object
                        description: Deletes the parts of uploads that were not completed.
                        properties:
                          daysAfterInitiation: {type: integer, minimum: 1, description: "How many days an upload may take."}
                      transitions:
                        type: array
                        description: Moves to other storage classes.
                        items:
                          type: object
                          required: [storageClass, transitionInDays]
                          properties:
                            storageClass: {type: string, description: "A storage class, such as STANDARD_IA or GLACIER."}
                            transitionInDays: {type: integer, minimum: 0, description: "The age at which an object is moved."}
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
                bucketName: {type: string}
                bucketARN: {type: string}
                websiteURL: {type: string}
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
