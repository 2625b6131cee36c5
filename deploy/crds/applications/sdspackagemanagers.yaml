apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: sdspackagemanagers.cma.sds.samsung.com
spec:
  group: cma.sds.samsung.com
  scope: Namespaced
  names:
    kind: SDSPackageManager
    listKind: SDSPackageManagerList
    plural: sdspackagemanagers
    singular: sdspackagemanager
    categories: [drover]
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Cluster, type: string, jsonPath: .spec.cluster.name}
        - {name: Status, type: string, jsonPath: .status.phase}
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
        - {name: Message, type: string, priority: 1, jsonPath: '.status.conditions[?(@.type=="Ready")].message'}
      schema:
        openAPIV3Schema:
          type: object
          description: The ServiceAccount that Helm runs as in a target cluster, and its permissions.
          properties:
            spec:
              type: object
              properties:
                name: {type: string, description: Not used.}
                namespace: {type: string, description: "The namespace of the ServiceAccount and the Jobs in the target cluster. The account always has full permissions there."}
                cluster:
                  type: object
                  description: The SDSCluster in which the account is created.
                  properties:
                    name: {type: string}
                version: {type: string, description: Accepted and not used. The Helm image is drover.applications.image.}
                image: {type: string, description: Accepted and not used.}
                serviceAccount:
                  type: object
                  description: A ServiceAccount to use instead of a generated account. It is created if missing and never deleted.
                  properties:
                    name: {type: string}
                    namespace: {type: string, description: "If given, it must be spec.namespace."}
                permissions:
                  type: object
                  properties:
                    clusterWide: {type: boolean, description: Whether the Jobs have full permissions in the whole target cluster.}
                    namespaces: {type: array, description: The namespaces in which the Jobs have full permissions if clusterWide is not set., items: {type: string}}
            status:
              type: object
              default: {observedGeneration: -1}
              properties:
                phase: {type: string, description: "Pending, Installing, Implemented or Failed."}
                ready: {type: boolean, description: Whether the phase is Implemented.}
                memory:
                  type: object
                  description: The state that Drover stores between reconciles. docs/internals/stored-formats.md has the format.
                  x-kubernetes-preserve-unknown-fields: true
                dependsOn: {type: array, description: The resources that the spec refers to. Their deletion waits for this resource., items: {type: string}}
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
                observedGeneration: {type: integer, format: int64, description: The generation that the conditions describe.}
                lastHandledRetry: {type: string, description: The last value of drover.dev/retry that Drover has acted on.}
                conditions:
                  type: array
                  description: The conditions Ready, Reconciling and Stalled.
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true}
