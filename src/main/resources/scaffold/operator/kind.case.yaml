name: the ConfigMap of a new @KIND@ is created, follows the spec, and is deleted with the resource
resource:
  apiVersion: @GROUP@/v1alpha1
  kind: "@KIND@"
  metadata: {name: first@RESOURCE_NAMESPACE@}
  spec: {greeting: Hello}
steps:
  - expect:
      conditions: {Ready: "True"}
      objects:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: @CHILD_NAME@, namespace: default}, data: {greeting: Hello}}
  - patch: {spec: {greeting: 'Say "hello": C:\new'}}
    expect:
      objects:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: @CHILD_NAME@, namespace: default}, data: {greeting: 'Say "hello": C:\new'}}
  - delete: true
    expect:
      effects: [kube:delete]
      missingObjects:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: @CHILD_NAME@, namespace: default}}
      deleted: true
