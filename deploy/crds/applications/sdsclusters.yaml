apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: sdsclusters.cma.sds.samsung.com
spec:
  group: cma.sds.samsung.com
  scope: Namespaced
  names:
    kind: SDSCluster
    listKind: SDSClusterList
    plural: sdsclusters
    singular: sdscluster
    categories: [drover]
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Status, type: string, jsonPath: .status.phase}
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
        - {name: Message, type: string, priority: 1, jsonPath: '.status.conditions[?(@.type=="Ready")].message'}
      schema:
        openAPIV3Schema:
          type: object
          description: A target cluster in which applications are installed.
          properties:
            spec:
              type: object
              properties:
                provider: {type: string, description: "aws, azure, vmware or ssh. Bundles select their clusters by this field."}
                kubeconfigSecretRef:
                  type: object
                  description: >-
                    A Secret in this namespace. The default is the Secret of the KubernetesCluster of this name, or else
                    Cluster API's NAME-kubeconfig.
                  properties:
                    name: {type: string}
                    key: {type: string, description: "The default is kubeconfig, or else value."}
            status:
              type: object
              default: {observedGeneration: -1}
              properties:
                phase: {type: string, description: "Waiting, Ready, Failed or Deleting."}
                clusterID: {type: string, description: The UID of the target's namespace kube-system.}
                clusterBuilt: {type: boolean, description: Not used.}
                tillerInstalled: {type: boolean, description: Not used.}
                appsInstalled: {type: boolean, description: Not used.}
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
