apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: sdsappbundles.cma.sds.samsung.com
spec:
  group: cma.sds.samsung.com
  scope: Namespaced
  names:
    kind: SDSAppBundle
    listKind: SDSAppBundleList
    plural: sdsappbundles
    singular: sdsappbundle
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
        - {name: Stage, type: string, jsonPath: .status.rollout.stage}
        - {name: Clusters, type: string, jsonPath: .status.rollout.ready}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
        - {name: Message, type: string, priority: 1, jsonPath: '.status.conditions[?(@.type=="Ready")].message'}
      schema:
        openAPIV3Schema:
          type: object
          description: A package manager and applications that every matching SDSCluster of this namespace gets.
          properties:
            spec:
              type: object
              properties:
                name: {type: string, description: Not used.}
                namespace: {type: string, description: Not used. The bundle creates its resources in its own namespace.}
                k8sversion: {type: string, description: Accepted and not used.}
                providers: {type: array, description: The providers of the SDSClusters to install in. An empty list matches all SDSClusters., items: {type: string}}
                clusterSelector:
                  type: object
                  description: The labels of the SDSClusters to install in. A cluster must also match providers. The default is all.
                  properties:
                    matchLabels: {type: object, description: The labels that a cluster must have., additionalProperties: {type: string}}
                    matchExpressions:
                      type: array
                      description: Further conditions, which must all hold.
                      items:
                        type: object
                        properties:
                          key: {type: string, description: The label.}
                          operator: {type: string, description: "In, NotIn, Exists or DoesNotExist."}
                          values: {type: array, description: The values for In and NotIn., items: {type: string}}
                rollout:
                  type: object
                  description: How a change reaches the clusters. By default it reaches one cluster, and then the rest.
                  properties:
                    stages:
                      type: array
                      description: The stages, in order. The clusters that are in no stage come last.
                      items:
                        type: object
                        properties:
                          name: {type: string, description: The name of the stage.}
                          selector:
                            type: object
                            description: The labels of the SDSClusters in this stage.
                            properties:
                              matchLabels: {type: object, description: The labels that a cluster must have., additionalProperties: {type: string}}
                              matchExpressions:
                                type: array
                                description: Further conditions, which must all hold.
                                items:
                                  type: object
                                  properties:
                                    key: {type: string, description: The label.}
                                    operator: {type: string, description: "In, NotIn, Exists or DoesNotExist."}
                                    values: {type: array, description: The values for In and NotIn., items: {type: string}}
                          maxConcurrent:
                            x-kubernetes-int-or-string: true
                            description: How many clusters of the stage may change at once, as a count or a percentage. The default is all.
                          soak: {type: string, description: "How long the stage must stay Ready before the next one starts, such as 30m."}
                          approval: {type: boolean, description: Whether the stage waits for drover.dev/approve-change.}
                    rollbackOnFailure: {type: boolean, description: "Whether the clusters go back to the last spec that reached them all, when the change fails in one."}
                packagemanager:
                  type: object
                  description: The spec of an SDSPackageManager. The bundle fills in the cluster.
                  properties:
                    name: {type: string, description: "The prefix of the names of the bundle's package managers."}
                    namespace: {type: string, description: "The namespace of the ServiceAccount and the Jobs in the target cluster. The account always has full permissions there."}
                    cluster:
                      type: object
                      description: Not used. The bundle fills in each matching SDSCluster.
                      properties:
                        name: {type: string, description: Not used.}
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
                applications:
                  type: array
                  description: Specs of SDSApplications. The bundle fills in the cluster, and the package manager if a spec names none.
                  items:
                    type: object
                    properties:
                      name: {type: string, description: "The name of the entry. Each cluster gets an application named NAME-PACKAGEMANAGER-CLUSTER."}
                      releaseName: {type: string, description: "The release's name, which is the same in every cluster. The default is the application's name."}
                      overrides:
                        type: array
                        description: Values for some clusters. They take precedence over all other values, and a later entry over an earlier one.
                        items:
                          type: object
                          properties:
                            selector:
                              type: object
                              description: The labels of the SDSClusters that get these values.
                              properties:
                                matchLabels: {type: object, description: The labels that a cluster must have., additionalProperties: {type: string}}
                                matchExpressions:
                                  type: array
                                  description: Further conditions, which must all hold.
                                  items:
                                    type: object
                                    properties:
                                      key: {type: string, description: The label.}
                                      operator: {type: string, description: "In, NotIn, Exists or DoesNotExist."}
                                      values: {type: array, description: The values for In and NotIn., items: {type: string}}
                            values: {type: string, description: Values in YAML.}
                      namespace: {type: string, description: The release's namespace in the target cluster. The default is "default".}
                      cluster:
                        type: object
                        description: Not used. The bundle fills in each matching SDSCluster.
                        properties:
                          name: {type: string, description: Not used.}
                      packageManager:
                        type: object
                        description: The SDSPackageManager to use. Drover looks for NAME-CLUSTER first, and then for NAME.
                        properties:
                          name: {type: string}
                      chart:
                        type: object
                        properties:
                          chartName: {type: string, description: The chart in the repository.}
                          version: {type: string, description: "A version, or a range that Drover follows. If it is not set, each Job installs the newest version."}
                          chartPayload: {type: string, description: "A packaged chart in base64, in place of a repository."}
                          repository:
                            type: object
                            properties:
                              name: {type: string, description: Not used.}
                              url: {type: string, description: "An https://, http:// or oci:// URL that the target's Pods can reach."}
                              plainHTTP: {type: boolean, description: Whether the OCI registry has no TLS.}
                              secretRef:
                                type: object
                                description: "A Secret with username and password, .dockerconfigjson, ca.crt, or tls.crt and tls.key."
                                properties:
                                  name: {type: string}
                      values: {type: string, description: "Values in YAML, as for helm install -f. They override valuesFrom. {{.cluster}} stands for the name of the SDSCluster."}
                      valuesObject:
                        type: object
                        description: Helm values as an object. They take precedence over values. A null removes a default of the chart.
                        x-kubernetes-preserve-unknown-fields: true
                      valuesFrom:
                        type: array
                        description: Sources of values in this namespace. A later source overrides an earlier source.
                        items:
                          type: object
                          properties:
                            kind: {type: string, description: "Secret, ConfigMap, or a kind with outputs such as ElastiCache."}
                            name: {type: string}
                            valuesKey: {type: string, description: "The key or the output to read. For a Secret or a ConfigMap, the default is values.yaml."}
                            targetPath: {type: string, description: "The path of the value to set, such as redis.host. Without a path, the text is read as a values file."}
                            optional: {type: boolean, description: Whether to continue if the source is missing.}
                      bootstrap: {type: boolean, description: "Whether the Job runs on the host's network and tolerates nodes that are not Ready. A network plug-in needs this."}
                      rollbackOnFailure: {type: boolean, description: Whether a failed upgrade is rolled back to the last deployed revision.}
                      timeout: {type: string, description: "How long Helm waits for each hook and for the objects, such as 90s or 10m. The default is drover.applications.timeout."}
                      interval: {type: string, description: "How often a version range is looked up, such as 90s or 1h. The default is 10m."}
                      crds:
                        type: string
                        description: What happens to the CRDs in the chart's crds/ folders. The default is upgrade.
                        enum: [upgrade, create, skip]
                      patches:
                        type: array
                        description: Patches for the objects that the chart renders, applied in order.
                        maxItems: 50
                        items:
                          type: object
                          properties:
                            patch: {type: string, description: "A strategic-merge patch or a JSON patch, as YAML text."}
                            target:
                              type: object
                              description: The objects to patch. The default is the object that a strategic-merge patch names.
                              properties:
                                group: {type: string, description: The API group.}
                                version: {type: string, description: The API version.}
                                kind: {type: string, description: The kind.}
                                name: {type: string, description: "The name, or a regular expression for it."}
                                namespace: {type: string, description: "The namespace, if the chart writes one into the object."}
                                labelSelector: {type: string, description: A label selector.}
                                annotationSelector: {type: string, description: A selector for annotations.}
                      test: {type: boolean, description: Whether the chart's tests run after each install and upgrade. A failed test fails the operation.}
                      drift:
                        type: object
                        description: How Drover handles changes by hand to the release's objects.
                        properties:
                          mode:
                            type: string
                            description: Whether drift is corrected, only reported, or not looked for. The default is report.
                            enum: [correct, report, disabled]
                          ignore:
                            type: array
                            description: The fields that may differ from the chart.
                            items:
                              type: object
                              properties:
                                kind: {type: string, description: The kind of the objects. The default is every kind.}
                                name: {type: string, description: The name of the object. The default is every name.}
                                paths:
                                  type: array
                                  description: JSON pointers, such as /spec/replicas. The empty pointer stands for the whole object.
                                  items: {type: string}
                      suspend: {type: boolean, description: "Whether Drover leaves the release as it is, even when the resource is deleted."}
                      adopt: {type: boolean, description: Whether Drover may take over a release of this name that another tool made.}
            status:
              type: object
              default: {observedGeneration: -1}
              properties:
                phase: {type: string, description: "Pending, Installing, Implemented or Failed."}
                ready: {type: boolean, description: Whether the phase is Implemented.}
                rollout:
                  type: object
                  description: The current stage, the count of clusters that are Ready with the spec, and each cluster's state and versions.
                  x-kubernetes-preserve-unknown-fields: true
                rolloutProgress:
                  type: object
                  description: What Drover must remember about the rollout, with a compressed copy of the last spec that reached every cluster.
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
                observedGeneration: {type: integer, format: int64, description: The generation that the conditions describe.}
                lastHandledRetry: {type: string, description: The last value of drover.dev/retry that Drover has acted on.}
                conditions:
                  type: array
                  description: The conditions Ready, Reconciling and Stalled.
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true}
