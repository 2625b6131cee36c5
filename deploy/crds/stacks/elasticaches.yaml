apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: elasticaches.service-operator.aws
spec:
  group: service-operator.aws
  scope: Namespaced
  names:
    kind: ElastiCache
    listKind: ElastiCacheList
    plural: elasticaches
    singular: elasticache
    shortNames: [ec]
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
          description: An ElastiCache cluster for Redis or Memcached, which has the name of this object.
          properties:
            spec:
              type: object
              properties:
                engine: {type: string, description: "redis (the default) or memcached."}
                engineVersion: {type: string, description: "The engine's version, in quotes so that YAML reads 7.0 as a string. By default, AWS chooses the version."}
                cacheNodeType: {type: string, description: "The node type. The default is cache.m5.large."}
                numCacheNodes: {type: integer, description: "The number of nodes. The default is 1, and Redis allows no other number."}
                port: {type: integer, description: "The port of the cache. The default is the engine's standard port."}
                autoMinorVersionUpgrade: {type: boolean, description: "Whether AWS applies minor engine upgrades. The default is false."}
                azMode: {type: string, description: "single-az or cross-az, for Memcached."}
                cacheParameterGroupName: {type: string, description: "The name of an existing parameter group."}
                cacheSubnetGroupName: {type: string, description: "The name of an existing subnet group."}
                notificationTopicArn: {type: string, description: "The ARN of an SNS topic that receives ElastiCache's events for the cache."}
                preferredAvailabilityZone: {type: string, description: "The availability zone of the cache."}
                preferredAvailabilityZones: {type: string, description: "A comma-separated list with an availability zone for each node."}
                preferredMaintenanceWindow: {type: string, description: "The weekly maintenance window. By default, AWS chooses it."}
                snapshotWindow: {type: string, description: "The daily time range for snapshots, for Redis only. By default, AWS chooses the range."}
                vpcSecurityGroupIds: {type: string, description: "A comma-separated list of security group IDs."}
                snapshotRetentionLimit: {type: integer, minimum: 0, maximum: 35, description: "For how many days Redis keeps its daily snapshots. The default is 1 with a snapshotWindow, and otherwise 0."}
                snapshotName: {type: string, description: "A snapshot from which a new Redis cache gets its data."}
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
                redisEndpointAddress: {type: string}
                redisEndpointPort: {type: string}
                configurationEndpoint: {type: string}
                configurationEndpointPort: {type: string}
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
