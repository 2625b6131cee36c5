apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: etcdbackups.etcd.database.coreos.com
spec:
  group: etcd.database.coreos.com
  scope: Namespaced
  names:
    kind: EtcdBackup
    listKind: EtcdBackupList
    plural: etcdbackups
    singular: etcdbackup
    categories: [drover]
  versions:
    - name: v1beta2
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Last, type: date, jsonPath: .status.lastSuccessDate}
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
        - {name: Message, type: string, priority: 1, jsonPath: '.status.conditions[?(@.type=="Ready")].message'}
      schema:
        openAPIV3Schema:
          type: object
          description: Saves a snapshot of an etcd to S3, once, at an interval or on a schedule.
          properties:
            spec:
              type: object
              properties:
                etcdEndpoints: {type: array, description: URLs of Services or members in this namespace. The member with the highest revision is used., items: {type: string}}
                clientTLSSecret: {type: string, description: "A Secret with etcd-client.crt, etcd-client.key and etcd-client-ca.crt."}
                authSecret: {type: string, description: "A Secret with the password, and optionally the username, of a user with the role root. It is needed if etcd has authentication on."}
                backupPolicy:
                  type: object
                  properties:
                    timeoutInSecond: {type: integer, format: int64, description: "How many seconds a snapshot may take. The default is 60, and one more for each MiB of the database."}
                    backupIntervalInSecond: {type: integer, format: int64, description: "The seconds between snapshots. With 0, a single snapshot is taken."}
                    schedule: {type: string, description: "A cron schedule in UTC, such as 30 2 * * *, in place of backupIntervalInSecond."}
                    maxBackups: {type: integer, format: int64, description: "How many snapshots of a series are kept. With 0, all are kept."}
                storageType: {type: string, description: "The storage type, which must be S3."}
                s3:
                  type: object
                  properties:
                    path: {type: string, description: "Where to save the snapshot, as BUCKET/KEY."}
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
                succeeded: {type: boolean, description: "Whether the last attempt succeeded."}
                Reason: {type: string, description: "Why the last attempt did not succeed."}
                etcdVersion: {type: string, description: "The etcd version of the member that the last snapshot was taken from."}
                etcdRevision: {type: integer, format: int64, description: The last snapshot has at least this revision.}
                lastSuccessDate: {type: string, description: "When the last snapshot was taken."}
                path: {type: string, description: "Where the last snapshot is, in the form that an EtcdRestore takes as spec.s3.path."}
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
                  description: The conditions Ready, Reconciling and Stalled. Overdue is present while it is true.
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true}
