apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: etcdrestores.etcd.database.coreos.com
spec:
  group: etcd.database.coreos.com
  scope: Namespaced
  names:
    kind: EtcdRestore
    listKind: EtcdRestoreList
    plural: etcdrestores
    singular: etcdrestore
    categories: [drover]
  versions:
    - name: v1beta2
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
          description: Replaces the data of the EtcdCluster of the same name with a snapshot, once.
          properties:
            spec:
              type: object
              properties:
                etcdCluster:
                  type: object
                  properties:
                    name: {type: string, description: "The name of the EtcdCluster, which must also be this resource's own name."}
                backupStorageType: {type: string, description: "The storage type, which must be S3."}
                snapshot: {type: string, description: "With the value latest, s3.path is the path of a periodic backup, and its newest snapshot is restored."}
                s3:
                  type: object
                  properties:
                    path: {type: string, description: "Where the snapshot is, as BUCKET/KEY."}
                    awsSecret: {type: string, description: "The name of a Secret with an AWS credentials file and an AWS config file, under the keys credentials and config. No other credentials are used."}
                    endpoint: {type: string, description: "The URL of an S3-compatible store. The default is AWS."}
                    forcePathStyle: {type: boolean, description: "Whether the bucket's name goes into the URL's path instead of its host."}
                abs: {type: object, x-kubernetes-preserve-unknown-fields: true, description: "This storage type is not supported."}
                gcs: {type: object, x-kubernetes-preserve-unknown-fields: true, description: "This storage type is not supported."}
                oss: {type: object, x-kubernetes-preserve-unknown-fields: true, description: "This storage type is not supported."}
            status:
              type: object
              default: {observedGeneration: -1}
              properties:
                succeeded: {type: boolean, description: Whether the cluster serves the snapshot's data.}
                reason: {type: string, description: "Why the restore has failed or is waiting."}
                path: {type: string, description: "The snapshot that was last verified, as BUCKET/KEY."}
                memory:
                  type: object
                  description: The state that Drover stores between reconciles. Do not edit it.
                  x-kubernetes-preserve-unknown-fields: true
                webhooks:
                  type: object
                  description: The webhooks that the receiver at callbackURL has not accepted yet.
                  x-kubernetes-preserve-unknown-fields: true
                outbox:
                  type: object
                  description: The messages that custom routes have handed to the outbox and that are not delivered yet, by queue.
                  x-kubernetes-preserve-unknown-fields: true
                stalledItems:
                  type: array
                  description: The stalls for which the hook after-stall has been called.
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true}
                observedGeneration: {type: integer, format: int64, description: "The generation of the resource that the conditions describe."}
                lastHandledRetry: {type: string, description: The last value of drover.dev/retry that was acted on.}
                conditions:
                  type: array
                  description: The conditions Ready, Reconciling and Stalled.
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true}
