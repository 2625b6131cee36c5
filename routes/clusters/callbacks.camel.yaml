# These routes take the callbacks of provisioner Jobs, for every operation. They only store a callback. The write
# triggers a reconcile, which acts on the result, so any replica can take any callback.
- route:
    id: cluster-callback
    description: Validates a Job's callback against the current attempt, and stores it before replying.
    from:
      uri: direct:cluster-callback
      steps:
        - to: api:read?output=request
        - setVariable:
            name: callback
            method: {ref: clusterApi, method: "callback(${variable.request})"}
        - setVariable: {name: target, simple: "${variable.callback.target}"}
        - to: direct:cluster-fetch
        - setVariable:
            name: validation
            method: {ref: clusterApi, method: "validateCallback(${variable.callback}, ${variable.cluster})"}
        - choice:
            when:
              - simple: ${variable.validation.result} == 'Acceptable' && ${variable.callback.hasHostKeys} == true
                steps:
                  - to: direct:cluster-store-host-keys
              - simple: ${variable.validation.result} == 'Acceptable'
                steps:
                  - to: direct:cluster-store-callback
        - to: direct:cluster-api-reply

- route:
    id: cluster-store-host-keys
    description: Stores the SSH host keys that a Job has seen, for later Jobs to check against.
    from:
      uri: direct:cluster-store-host-keys
      steps:
        - setVariable:
            name: resource
            method: {ref: clusters, method: "read(${variable.cluster})"}
        - setVariable:
            name: hostKeys
            method: {ref: clusterApi, method: "hostKeysPatch(${variable.callback}, ${variable.cluster})"}
        - to: kube:modify?type=secrets&namespace=${variable.target.namespace}&name=${variable.resource.jobSecretName}&patch=${variable.hostKeys}

- route:
    id: cluster-store-callback
    description: Stores the kubeconfig and then the result. After a write conflict, the callback is validated again.
    from:
      uri: direct:cluster-store-callback
      steps:
        - choice:
            when:
              - simple: ${variable.callback.success} == false
                steps:
                  - to: direct:cluster-fetch-job-secret
              - simple: ${variable.callback.hasKubeconfig}
                steps:
                  - setVariable:
                      name: resource
                      method: {ref: clusters, method: "read(${variable.cluster})"}
                  - setVariable:
                      name: kubeconfig
                      method: {ref: clusterApi, method: "kubeconfigPatch(${variable.callback}, ${variable.cluster})"}
                  - to: kube:modify?type=secrets&namespace=${variable.target.namespace}&name=${variable.resource.kubeconfigName}&patch=${variable.kubeconfig}&createFirst=true
        - to:
            uri: kube:modify
            parameters:
              type: kubernetesclusters.ecs.yun.com
              namespace: ${variable.target.namespace}
              name: ${variable.target.name}
              status: true
              using: direct:cluster-callback-patch
              output: cluster
        - setVariable:
            name: validation
            method: {ref: clusterApi, method: "validateCallback(${variable.callback}, ${variable.cluster})"}

- route:
    id: cluster-callback-patch
    description: Returns the patch for status.callback, if the cluster in the body accepts the callback.
    from:
      uri: direct:cluster-callback-patch
      steps:
        - setBody:
            method: {ref: clusterApi, method: "resultPatch(${variable.callback}, ${body}, ${variable.jobSecret})"}

- route:
    id: cluster-api-reply
    description: Turns the variable "validation" into the HTTP reply to a callback or a request.
    from:
      uri: direct:cluster-api-reply
      steps:
        - choice:
            when:
              - simple: ${variable.validation.result} == 'Acceptable' || ${variable.validation.result} == 'Repeat'
                steps:
                  - to: api:reply
              - simple: ${variable.validation.result} == 'Unknown'
                steps:
                  - to: api:reply?status=404&message=There is no cluster ${variable.target.key}.
              - simple: ${variable.validation.result} == 'BadToken'
                steps:
                  - to: api:reply?status=401&message=The bearer token is not the CALLBACK_TOKEN of the cluster's current attempt.
            otherwise:
              steps:
                - to: api:reply?status=409&message=${variable.validation.detail}

- route:
    id: cluster-fetch
    description: >-
      Reads the cluster that a request names. It bypasses the cache, since another replica may have just written the
      cluster.
    from:
      uri: direct:cluster-fetch
      steps:
        - to: kube:get?type=kubernetesclusters.ecs.yun.com&namespace=${variable.target.namespace}&name=${variable.target.name}&fresh=true&output=cluster

- route:
    id: cluster-fetch-job-secret
    description: Reads the Job's Secret, whose values must be masked in the Job's log and messages.
    from:
      uri: direct:cluster-fetch-job-secret
      steps:
        - setVariable:
            name: resource
            method: {ref: clusters, method: "read(${variable.cluster})"}
        - to: kube:get?type=secrets&namespace=${variable.target.namespace}&name=${variable.resource.jobSecretName}&fresh=true&output=jobSecret
