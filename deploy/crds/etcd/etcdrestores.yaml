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
          description: Replaces the data of the EtcdCluster of its name with a snapshot, once.
          properties:
            spec:
              type: object
              properties:
                etcdCluster:
                  type: object
                  properties:
                    name: {type: string, description: It must be this resource's own name.}
                backupStorageType: {type: string, description: S3.}
                s3:
                  type: object
                  properties:
                    path: {type: string, description: BUCKET/KEY.}
                    awsSecret: {type: string, description: A Secret with the AWS files credentials and config. No other credentials are used.}
                    endpoint: {type: string, description: The URL of another store with an S3 API.}
                    forcePathStyle: {type: boolean, description: Whether the bucket goes into the path and not the host.}
                abs: {type: object, x-kubernetes-preserve-unknown-fields: true, description: Not supported.}
                gcs: {type: object, x-kubernetes-preserve-unknown-fields: true, description: Not supported.}
                oss: {type: object, x-kubernetes-preserve-unknown-fields: true, description: Not supported.}
            status:
              type: object
              default: {observedGeneration: -1}
              properties:
                succeeded: {type: boolean, description: Whether the cluster serves the snapshot's data.}
                reason: {type: string, description: Why it does not.}
                memory:
                  type: object
                  description: What Drover remembers between runs. Do not edit it.
                  x-kubernetes-preserve-unknown-fields: true
                webhooks:
                  type: object
                  description: The webhooks that the receiver at callbackURL has not taken yet.
                  x-kubernetes-preserve-unknown-fields: true
                observedGeneration: {type: integer, format: int64, description: The generation that the conditions speak of.}
                lastHandledRetry: {type: string, description: The last value of drover.dev/retry that was acted on.}
                conditions:
                  type: array
                  description: Ready, Reconciling and Stalled.
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true}
