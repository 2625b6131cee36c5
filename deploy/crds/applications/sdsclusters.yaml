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
          description: Another cluster to install applications in.
          properties:
            spec:
              type: object
              properties:
                provider: {type: string, description: "aws, azure, vmware or ssh. Bundles choose their clusters by it."}
                kubeconfigSecretRef:
                  type: object
                  description: >-
                    A Secret in this namespace. Without it, that of the KubernetesCluster of this name is used, or else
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
                dependsOn: {type: array, description: What the spec refers to. It outlasts this resource., items: {type: string}}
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
