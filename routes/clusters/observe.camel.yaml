# These routes determine the state of a KubernetesCluster, and let the routes of policy.camel.yaml make their choices.
- route:
    id: cluster-observe
    description: Reads the cluster's Job and Secrets, and determines the state.
    from:
      uri: direct:cluster-observe
      steps:
        - setVariable:
            name: resource
            method: {ref: clusters, method: "read(${body})"}
        - to: job:observe?name=${variable.resource.job}&output=jobStatus
        - filter:
            method: {ref: clusters, method: "jobEndedWithoutCallback(${variable.resource}, ${variable.jobStatus})"}
            steps:
              - to: kube:get?fresh=true&output=latest
              - setVariable:
                  name: resource
                  method: {ref: clusters, method: "withCallbackOf(${variable.resource}, ${variable.latest})"}
        - to: kube:get?refs=${variable.resource.references}&output=found
        - filter:
            simple: ${variable.deleting}
            steps:
              - to: kube:get?type=namespaces&name=${body[metadata][namespace]}&fresh=true&output=namespace
        - setVariable:
            name: seen
            method: {ref: clusters, method: "observe(${variable.resource}, ${variable.found}, ${variable.jobStatus}, ${variable.intent})"}
        - to: direct:cluster-observe-health
        - setVariable:
            name: step
            method: {ref: clusters, method: "step(${variable.seen}, ${variable.namespace})"}
        - to: reconcile:observe?value=${variable.step}
        - filter:
            simple: ${variable.state} == 'LastAttemptFailed'
            steps:
              - to: direct:cluster-retry-policy
              - to: reconcile:observe?value=${variable.attempt}
        - filter:
            simple: ${variable.state} == 'Allowed'
            steps:
              - setVariable:
                  name: step
                  method: {ref: clusters, method: "retry(${variable.seen}, ${variable.namespace})"}
              - to: reconcile:observe?value=${variable.step}
        - to: direct:cluster-choose-operation

- route:
    id: cluster-choose-operation
    description: Asks the policy for the next operation, in the states that leave a choice.
    from:
      uri: direct:cluster-choose-operation
      steps:
        - choice:
            when:
              - simple: ${variable.state} == 'NodesDiffer'
                steps:
                  - to: direct:cluster-choose-scaling
                  - setVariable:
                      name: step
                      method: {ref: clusters, method: "scale(${variable.seen}, ${variable.scaling})"}
                  - to: reconcile:observe?value=${variable.step}
              - simple: ${variable.state} == 'MastersDiffer'
                steps:
                  - setVariable:
                      name: masters
                      method: {ref: clusterHealth, method: "masterChanges(${variable.seen}, ${variable.nodes})"}
                  - to: direct:cluster-choose-master-change
                  - setVariable:
                      name: step
                      method: {ref: clusters, method: "changeMaster(${variable.seen}, ${variable.masters}, ${variable.masterChange})"}
                  - to: reconcile:observe?value=${variable.step}
              - simple: ${variable.state} == 'HostsOutdated'
                steps:
                  - to: direct:cluster-upgrade-policy
                  - setVariable:
                      name: step
                      method: {ref: clusters, method: "upgrade(${variable.seen}, ${variable.upgradeOrder}, ${variable.batchSize})"}
                  - to: reconcile:observe?value=${variable.step}
              - simple: ${variable.state} == 'InSync'
                steps:
                  - to: direct:cluster-consider-renewal

- route:
    id: cluster-consider-renewal
    description: >-
      Starts a renewal if the policy asks for one. The cluster works without it for now, so a renewal that cannot start
      only sets a condition.
    from:
      uri: direct:cluster-consider-renewal
      steps:
        - to: direct:cluster-renewal-policy
        - filter:
            simple: ${variable.renew} == true
            steps:
              - setVariable:
                  name: renewal
                  method: {ref: clusters, method: "renew(${variable.seen})"}
              - choice:
                  when:
                    - simple: ${variable.renewal.state} in 'OutOfSync,Launching,Draining'
                      steps:
                        - setVariable: {name: step, simple: "${variable.renewal}"}
                        - to: reconcile:observe?value=${variable.step}
                  otherwise:
                    steps:
                      - to:
                          uri: reconcile:condition
                          parameters:
                            condition: RenewalFailed
                            value: true
                            message: "no Job can start in the state ${variable.renewal.state}: ${variable.renewal.detail}"
