# These routes serve the REST requests that change a cluster which exists. Each route only edits the resource, as kubectl
# would. The reconcile that the edit triggers does the rest.
- route:
    id: cluster-api-scale-up
    description: Replaces nodeList with the requested list, which may not drop any node.
    from:
      uri: direct:cluster-api-scale-up
      steps:
        - setVariable: {name: verb, constant: patch}
        - setVariable: {name: operation, constant: ScaleUp}
        - to: direct:cluster-api-authorize
        - to: direct:cluster-api-edit

- route:
    id: cluster-api-scale-down
    description: Replaces nodeList with the requested list.
    from:
      uri: direct:cluster-api-scale-down
      steps:
        - setVariable: {name: verb, constant: patch}
        - setVariable: {name: operation, constant: ScaleDown}
        - to: direct:cluster-api-authorize
        - to: direct:cluster-api-edit

- route:
    id: cluster-api-upgrade
    description: Sets kubeVersion.
    from:
      uri: direct:cluster-api-upgrade
      steps:
        - setVariable: {name: verb, constant: patch}
        - setVariable: {name: operation, constant: Upgrade}
        - to: direct:cluster-api-authorize
        - to: direct:cluster-api-edit

- route:
    id: cluster-api-masters
    description: Replaces masterList with the requested list.
    from:
      uri: direct:cluster-api-masters
      steps:
        - setVariable: {name: verb, constant: patch}
        - setVariable: {name: operation, constant: ChangeMasters}
        - to: direct:cluster-api-authorize
        - to: direct:cluster-api-edit

- route:
    id: cluster-api-renew
    description: Sets the annotation drover.dev/renew-certificates.
    from:
      uri: direct:cluster-api-renew
      steps:
        - setVariable: {name: verb, constant: patch}
        - setVariable: {name: operation, constant: Renew}
        - to: direct:cluster-api-authorize
        - to: direct:cluster-api-edit

- route:
    id: cluster-api-edit
    description: >-
      Patches exactly the version of the cluster that the request was validated against, so that only one of two
      concurrent requests is accepted.
    from:
      uri: direct:cluster-api-edit
      steps:
        - to: direct:cluster-fetch
        - to:
            uri: kube:modify
            parameters:
              type: kubernetesclusters.ecs.yun.com
              namespace: ${variable.target.namespace}
              name: ${variable.target.name}
              using: direct:cluster-api-patch
              output: cluster
        - setVariable:
            name: validation
            method: {ref: clusterApi, method: "validateRequest(${variable.clusterRequest}, ${variable.cluster}, ${variable.operation})"}
        - to: direct:cluster-api-reply

- route:
    id: cluster-api-patch
    description: Returns the patch for the cluster in the body, or an empty patch if the request is not acceptable.
    from:
      uri: direct:cluster-api-patch
      steps:
        - setBody:
            method: {ref: clusterApi, method: "patch(${variable.clusterRequest}, ${body}, ${variable.operation})"}
