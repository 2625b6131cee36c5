# These routes serve the REST requests that create or delete a cluster. They only write the resource, as kubectl would.
- route:
    id: cluster-api-create
    description: Creates the SSH key's Secret and the resource. With "retry", it repeats a failed create instead.
    from:
      uri: direct:cluster-api-create
      steps:
        - setVariable: {name: verb, constant: create}
        - setVariable: {name: operation, constant: Create}
        - to: direct:cluster-api-authorize
        - filter:
            simple: ${variable.clusterRequest.retry}
            steps:
              - to: direct:cluster-api-edit
        - setVariable:
            name: newCluster
            method: {ref: clusterApi, method: "resource(${variable.clusterRequest})"}
        - to: direct:cluster-fetch
        - filter:
            simple: ${variable.cluster} == null
            steps:
              - doTry:
                  steps:
                    - filter:
                        simple: ${variable.clusterRequest.keySecret} != null
                        steps:
                          - to: kube:create?object=${variable.clusterRequest.keySecret}&output=keySecret
                    - to: kube:create?object=${variable.newCluster}&output=created
                  doFinally:
                    steps:
                      - to: direct:cluster-api-drop-key
        - choice:
            when:
              - simple: ${variable.created} != null
                steps:
                  - to: api:reply
            otherwise:
              steps:
                - to: api:reply?status=409&message=The cluster ${variable.target.key} exists.

- route:
    id: cluster-api-drop-key
    description: >-
      Deletes the key Secret that this request created, if the cluster was refused or another request took its name.
    from:
      uri: direct:cluster-api-drop-key
      steps:
        - filter:
            simple: ${variable.created} == null && ${variable.keySecret} != null
            steps:
              # A create whose reply was lost may still have been stored, so the cluster is read again.
              - to: direct:cluster-fetch
              - filter:
                  method: {ref: clusterApi, method: "keyUnused(${variable.clusterRequest}, ${variable.cluster})"}
                  steps:
                    - to: kube:delete?object=${variable.keySecret}

- route:
    id: cluster-api-delete
    description: >-
      Deletes the resource, unless it has changed since the request was validated. With "retry", it repeats a failed
      teardown instead.
    from:
      uri: direct:cluster-api-delete
      steps:
        - setVariable: {name: verb, constant: delete}
        - setVariable: {name: operation, constant: Delete}
        - to: direct:cluster-api-authorize
        - filter:
            simple: ${variable.clusterRequest.retry}
            steps:
              - to: direct:cluster-api-edit
        - to: direct:cluster-fetch
        - setVariable:
            name: validation
            method: {ref: clusterApi, method: "validateRequest(${variable.clusterRequest}, ${variable.cluster}, ${variable.operation})"}
        - filter:
            simple: ${variable.validation.result} == 'Acceptable'
            steps:
              - to: kube:delete?object=${variable.cluster}&unchanged=true&output=deleted
              - filter:
                  simple: ${variable.deleted} == false
                  steps:
                    - to: api:reply?status=409&message=The cluster has just changed. Check it, and repeat the request.
        - to: direct:cluster-api-reply
