apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: hotplugs.hotplug.kubecube.io
spec:
  group: hotplug.kubecube.io
  scope: Cluster
  names:
    kind: Hotplug
    listKind: HotplugList
    plural: hotplugs
    singular: hotplug
    categories: [kubecube, drover]
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Phase, type: string, jsonPath: .status.phase}
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Versions, type: string, jsonPath: .status.versions}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
        - {name: Message, type: string, priority: 1, jsonPath: '.status.conditions[?(@.type=="Ready")].message'}
      schema:
        openAPIV3Schema:
          type: object
          description: >-
            A list of Helm add-ons. The Hotplug named common lists them, and the Hotplug named after this cluster
            overrides their fields. Any other Hotplug is ignored.
          properties:
            apiVersion: {type: string}
            kind: {type: string}
            metadata: {type: object}
            spec:
              type: object
              properties:
                component:
                  type: array
                  description: The add-ons. In an override, each field that is set replaces the same field in common.
                  # Each component has a message in the status, so a longer list might not fit into etcd.
                  maxItems: 250
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                        description: The name of the release. A component named audit has no release, and only sets its key in KubeCube's feature ConfigMap.
                      namespace:
                        type: string
                        description: The namespace of the release, which is created if it is missing. The default is the namespace named default.
                      status:
                        type: string
                        description: Either enabled or disabled, in upper or lower case. Any other value is reported and changes nothing.
                      pkgName:
                        type: string
                        description: The file name of a chart archive in Drover's charts folder. Set this or chart.
                      env:
                        type: string
                        description: >-
                          Helm values as YAML text, in which {{.cluster}} is the cluster's name. An override's
                          values are merged into the values in common.
                      values:
                        type: object
                        description: Helm values as an object. They take precedence over env. A null removes a default of the chart.
                        x-kubernetes-preserve-unknown-fields: true
                      chart:
                        type: object
                        description: A chart in a Helm repository or an OCI registry. Set this or pkgName.
                        properties:
                          repository:
                            type: string
                            description: An https://, http:// or oci:// URL, without the chart's name.
                          name:
                            type: string
                            description: The chart's name.
                          version:
                            type: string
                            description: A version, or a range such as ">=1.4.0 <2.0.0".
                          plainHTTP:
                            type: boolean
                            description: Whether an OCI registry is reached without TLS.
                          secretRef:
                            type: object
                            description: >-
                              A Secret with any of the keys username and password, .dockerconfigjson, ca.crt,
                              and tls.crt and tls.key.
                            properties:
                              name: {type: string}
                              namespace:
                                type: string
                                description: The object's namespace. The default is the component's namespace.
                      valuesFrom:
                        type: array
                        description: Values from Secrets and ConfigMaps. Later entries win, and env and values take precedence over all of them.
                        items:
                          type: object
                          properties:
                            kind:
                              type: string
                              description: Secret, ConfigMap, or the kind of a resource that has outputs, such as a stack.
                            name: {type: string}
                            namespace:
                              type: string
                              description: The object's namespace. The default is the component's namespace.
                            valuesKey:
                              type: string
                              description: The key to read. The default is values.yaml.
                            targetPath:
                              type: string
                              description: >-
                                Puts the key's content, as one string, at this path, such as auth.password.
                                A dot inside a key takes a backslash before it.
                            optional:
                              type: boolean
                              description: Whether the object or the key may be missing.
                      dependsOn:
                        type: array
                        description: Components that are installed before this component, and uninstalled after it.
                        items: {type: string}
                      wait:
                        type: boolean
                        description: Whether an operation succeeds only once the release's objects are ready.
                      timeout:
                        type: string
                        description: How long Helm waits for each hook and for the objects, such as 90s or 10m.
                      rollbackOnFailure:
                        type: boolean
                        description: Whether an upgrade that fails is rolled back.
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
              # This default lets kstatus tell an object that Drover has not seen yet from an object that is ready.
              default: {observedGeneration: -1}
              properties:
                phase:
                  type: string
                  description: The phase is fail if any component failed, otherwise pending if any is unfinished, and otherwise success.
                results:
                  type: array
                  description: The result of each component, in the order of common.
                  items:
                    type: object
                    properties:
                      name: {type: string}
                      status:
                        type: string
                        description: The component's status field, after the override is merged.
                      result:
                        type: string
                        description: One of success, pending and fail.
                      message: {type: string}
                      chartVersion: {type: string, description: The version of the deployed chart.}
                      revision: {type: integer, description: The number of the deployed Helm revision.}
                versions:
                  type: string
                  description: The chart version and the revision of the first few components, for kubectl get.
                cluster:
                  type: string
                  description: The cluster name under which Drover last ran.
                releases:
                  type: array
                  description: The state that Drover stores for each release.
                  items:
                    type: object
                    properties:
                      name: {type: string}
                      namespace: {type: string}
                      revision:
                        type: integer
                        description: The last revision that was reported.
                      dependsOn:
                        type: array
                        items: {type: string}
                      takeover:
                        type: string
                        description: Set to Inherited, Unconfirmed or Retained while a change to the release would need drover.dev/adopt.
                      failedAt:
                        type: string
                        description: When the last Helm process whose failure was counted ended.
                      failedRevision:
                        type: integer
                        description: The last failed revision that was counted.
                      failures:
                        type: object
                        description: The failures of the current request, by cause, and the message of the last failure.
                        x-kubernetes-preserve-unknown-fields: true
                      setback:
                        type: object
                        description: The failures as Drover 0.1 stored them. The first reconcile moves them to the field failures.
                        x-kubernetes-preserve-unknown-fields: true
                      enabledByOverride:
                        type: boolean
                        description: Whether the release is there only because the override enabled it.
                      suspended:
                        type: boolean
                        description: Whether the component had the field suspend when it was last listed.
                      known:
                        type: object
                        description: The deployed revision, the newest version in the chart's range, and the release's drift.
                        x-kubernetes-preserve-unknown-fields: true
                      streak:
                        type: object
                        description: The different requests that have gone to Helm in a row. Drover counts them to throttle a loop.
                        properties:
                          requests: {type: integer}
                          digest:
                            type: string
                            description: The digest of the last request.
                          heldUntil:
                            type: string
                            description: When the next request may go to Helm.
                webhooks:
                  type: object
                  description: The webhooks that the receiver at callbackURL has not accepted yet.
                  x-kubernetes-preserve-unknown-fields: true
                outbox:
                  type: object
                  description: The messages that custom routes have handed to the outbox and that are not delivered yet, by queue.
                  x-kubernetes-preserve-unknown-fields: true
                itemStatuses:
                  type: array
                  description: The state, the reason and the message of each component, for drover status and the status page.
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true}
                stalledItems:
                  type: array
                  description: The stalls for which the hook after-stall has been called.
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true}
                observedGeneration:
                  type: integer
                  format: int64
                  description: The generation that the conditions describe.
                lastHandledRetry:
                  type: string
                  description: The last value of drover.dev/retry that was acted on.
                conditions:
                  type: array
                  description: The conditions Ready, Reconciling and Stalled, and Drifted while a release has drifted.
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type, status]
                    properties:
                      type: {type: string}
                      status: {type: string}
                      reason: {type: string}
                      message: {type: string}
                      observedGeneration: {type: integer, format: int64}
                      lastTransitionTime: {type: string, format: date-time}
