# The four callbacks. One is only stored here; the run that the write wakes acts on it. So any replica can take one.
- route:
    id: cluster-callback
    description: Judges a Job's report against the current attempt, and stores it before it answers.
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
            name: ruling
            method: {ref: clusterApi, method: "judge(${variable.callback}, ${variable.cluster})"}
        - choice:
            when:
              - simple: ${variable.ruling.is} == 'Acceptable' && ${variable.callback.bringsHostKeys} == true
                steps:
                  - to: direct:cluster-store-host-keys
              - simple: ${variable.ruling.is} == 'Acceptable'
                steps:
                  - to: direct:cluster-store-callback
        - to: direct:cluster-answer

- route:
    id: cluster-store-host-keys
    description: Keeps the host keys that a Job has seen, for the Jobs that follow.
    from:
      uri: direct:cluster-store-host-keys
      steps:
        - setVariable:
            name: file
            method: {ref: clusters, method: "open(${variable.cluster})"}
        - setVariable:
            name: hostKeys
            method: {ref: clusterApi, method: "hostKeysPatch(${variable.callback}, ${variable.cluster})"}
        - to: kube:modify?type=secrets&namespace=${variable.target.namespace}&name=${variable.file.jobSecretName}&patch=${variable.hostKeys}

- route:
    id: cluster-store-callback
    description: Stores the kubeconfig and then the result. After a conflict the callback is judged again.
    from:
      uri: direct:cluster-store-callback
      steps:
        - choice:
            when:
              - simple: ${variable.callback.success} == false
                steps:
                  - to: direct:cluster-fetch-job-secret
              - simple: ${variable.callback.bringsKubeconfig}
                steps:
                  - setVariable:
                      name: file
                      method: {ref: clusters, method: "open(${variable.cluster})"}
                  - setVariable:
                      name: kubeconfig
                      method: {ref: clusterApi, method: "kubeconfigPatch(${variable.callback}, ${variable.cluster})"}
                  - to: kube:modify?type=secrets&namespace=${variable.target.namespace}&name=${variable.file.kubeconfigName}&patch=${variable.kubeconfig}
        - to:
            uri: kube:modify
            parameters:
              type: kubernetesclusters.ecs.yun.com
              namespace: ${variable.target.namespace}
              name: ${variable.target.name}
              status: true
              using: direct:cluster-result
              output: cluster
        - setVariable:
            name: ruling
            method: {ref: clusterApi, method: "judge(${variable.callback}, ${variable.cluster})"}

- route:
    id: cluster-result
    description: Answers with the patch for status.callback, if the cluster in the body accepts the callback.
    from:
      uri: direct:cluster-result
      steps:
        - setBody:
            method: {ref: clusterApi, method: "resultPatch(${variable.callback}, ${body}, ${variable.jobSecret})"}

- route:
    id: cluster-answer
    description: Turns the ruling on a callback or a request into the reply.
    from:
      uri: direct:cluster-answer
      steps:
        - choice:
            when:
              - simple: ${variable.ruling.is} == 'Acceptable' || ${variable.ruling.is} == 'Repeat'
                steps:
                  - to: api:reply
              - simple: ${variable.ruling.is} == 'Unknown'
                steps:
                  - to: api:reply?status=404&message=There is no cluster ${variable.target.key}.
              - simple: ${variable.ruling.is} == 'BadToken'
                steps:
                  - to: api:reply?status=401&message=The bearer token is not the CALLBACK_TOKEN of the cluster's current attempt.
            otherwise:
              steps:
                - to: api:reply?status=409&message=${variable.ruling.detail}

- route:
    id: cluster-fetch
    description: Reads the cluster that a request names, past the cache, since another replica may have just written it.
    from:
      uri: direct:cluster-fetch
      steps:
        - to: kube:get?type=kubernetesclusters.ecs.yun.com&namespace=${variable.target.namespace}&name=${variable.target.name}&fresh=true&output=cluster

- route:
    id: cluster-fetch-job-secret
    description: Reads the Secret whose texts are masked in whatever the Job says.
    from:
      uri: direct:cluster-fetch-job-secret
      steps:
        - setVariable:
            name: file
            method: {ref: clusters, method: "open(${variable.cluster})"}
        - to: kube:get?type=secrets&namespace=${variable.target.namespace}&name=${variable.file.jobSecretName}&fresh=true&output=jobSecret
