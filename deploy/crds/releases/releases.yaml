apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: releases.drover.dev
spec:
  group: drover.dev
  scope: Namespaced
  names:
    kind: Release
    listKind: ReleaseList
    plural: releases
    singular: release
    categories: [drover]
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Chart, type: string, jsonPath: .spec.chart.name}
        - {name: Version, type: string, jsonPath: .status.chartVersion}
        - {name: Revision, type: integer, jsonPath: .status.revision}
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
        - {name: Message, type: string, priority: 1, jsonPath: '.status.conditions[?(@.type=="Ready")].message'}
      schema:
        openAPIV3Schema:
          type: object
          description: A Helm release in this namespace, which Drover manages with the permissions of one of its ServiceAccounts.
          required: [spec]
          # A deletion needs the release's name, the account and the timeout, so the API server checks those three.
          x-kubernetes-validations:
            - rule: has(self.spec.releaseName) || size(self.metadata.name) <= 53
              message: Helm allows 53 characters in a release's name. Shorten the name, or set spec.releaseName.
            - rule: >-
                (has(self.spec.releaseName) ? self.spec.releaseName : self.metadata.name) ==
                (has(oldSelf.spec.releaseName) ? oldSelf.spec.releaseName : oldSelf.metadata.name)
              message: spec.releaseName cannot change, because Helm cannot rename a release. Create another Release.
          properties:
            metadata: {type: object}
            spec:
              type: object
              required: [chart]
              properties:
                releaseName:
                  type: string
                  description: The name of the Helm release. The default is the resource's name. It cannot change.
                  maxLength: 53
                  pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'
                serviceAccountName:
                  type: string
                  description: The ServiceAccount in this namespace that Helm and Drover act as. The default is the account named default.
                  maxLength: 253
                  pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'
                chart:
                  type: object
                  description: A chart in a Helm repository or an OCI registry.
                  required: [repository, name, version]
                  properties:
                    repository: {type: string, description: "An https://, http:// or oci:// URL, without the chart's name."}
                    name: {type: string, description: The chart's name.}
                    version: {type: string, description: 'A version, or a range such as ">=1.4.0 <2.0.0".'}
                    plainHTTP: {type: boolean, description: Whether an OCI registry is reached without TLS.}
                    secretRef:
                      type: object
                      description: "A Secret in this namespace with username and password, .dockerconfigjson, ca.crt, or tls.crt and tls.key."
                      properties:
                        name: {type: string}
                values:
                  type: object
                  description: Helm values as an object. They take precedence over valuesFrom. A null removes a default of the chart.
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
                wait: {type: boolean, description: Whether an operation succeeds only once the release's objects are ready. The default is true.}
                timeout:
                  type: string
                  description: How long Helm waits for each hook and for the objects, such as 90s or 10m. The default is drover.helm.timeout.
                  pattern: '^([1-9][0-9]?h([0-9]{1,2}m)?([0-9]{1,2}s)?|[1-9][0-9]{0,2}m([0-9]{1,2}s)?|[1-9][0-9]{0,4}s)$'
                rollbackOnFailure: {type: boolean, description: Whether a failed upgrade is rolled back to the last deployed revision.}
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
                      description: Whether drift is corrected, only reported, or not looked for. The default is correct.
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
                chartVersion: {type: string, description: The version of the deployed chart.}
                appVersion: {type: string, description: The version of the application in the deployed chart.}
                revision: {type: integer, description: The number of the deployed Helm revision.}
                release:
                  type: object
                  description: The state that Drover stores between reconciles. docs/internals/stored-formats.md has the format.
                  x-kubernetes-preserve-unknown-fields: true
                dependsOn: {type: array, description: The resources whose outputs the values use. Their deletion waits for this resource., items: {type: string}}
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
                  description: The conditions Ready, Reconciling and Stalled, and Drifted while the release has drifted.
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true}
