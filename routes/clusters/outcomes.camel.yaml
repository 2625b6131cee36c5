# These routes handle the outcome of a Job. The cluster stays in the outcome's state until the route has run to its end,
# so the route is repeated after a crash.
- route:
    id: cluster-succeeded
    description: >-
      Calls the hooks and emits the Event for a successful operation. The next reconcile finds what is left to do.
    from:
      uri: direct:cluster-succeeded
      steps:
        - choice:
            when:
              - simple: ${variable.step.does} == 'Delete'
                steps:
                  - to: hook:after-cluster-delete
              # An upgrade takes many Jobs, and the hook follows only the last.
              - simple: ${variable.step.status.phase} != 'Upgrading'
                steps:
                  - to: direct:cluster-copy-kubeconfig
                  - to: hook:after-cluster-ready
        - to: kube:patch?patch=${variable.step.annotations}
        - to: reconcile:event?reason=JobSucceeded&message=${variable.observed.detail}
        - to: reconcile:progressing?reason=Progressing&message=${variable.observed.detail}&retry=0s

- route:
    id: cluster-failed
    description: Reports a failed Job. If the retry policy allows another attempt, a later reconcile starts it.
    from:
      uri: direct:cluster-failed
      steps:
        - to: direct:cluster-record-failure
        - to: direct:cluster-retry-policy
        - to: reconcile:observe?value=${variable.attempt}
        - to: direct:cluster-report-failure
        - to: reconcile:requeue?retry=0s

- route:
    id: cluster-renewal-failed
    description: Reports a failed renewal. The cluster stays Ready, and cluster-renewal-policy decides on the next attempt.
    from:
      uri: direct:cluster-renewal-failed
      steps:
        - to: direct:cluster-record-failure
        - to: reconcile:event?reason=RenewalFailed&warning=true&message=${variable.observed.detail}
        - to: reconcile:progressing?reason=Progressing&message=${variable.observed.detail}&retry=0s

- route:
    id: cluster-record-failure
    description: Adds the end of the Job's log to the status, and calls the hook.
    from:
      uri: direct:cluster-record-failure
      steps:
        # If the log cannot be read because its node does not answer, the failure must still be reported.
        - doTry:
            steps:
              - to: job:log?name=${variable.resource.job}&lines=60&output=log
            doCatch:
              - exception: [dev.drover.component.model.DroverException]
                steps:
                  - to: reconcile:event?reason=NoLog&warning=true
        - setVariable:
            name: step
            method: {ref: clusters, method: "withLog(${variable.seen}, ${variable.step}, ${variable.log})"}
        - removeVariable: {name: log}
        - to: hook:after-cluster-failure
        - to: kube:patch?patch=${variable.step.annotations}

- route:
    id: cluster-report-failure
    description: Reports the failure. It waits for the next attempt, or stalls and tells the user how to continue.
    from:
      uri: direct:cluster-report-failure
      steps:
        - choice:
            when:
              - simple: ${variable.state} != 'RetriesExhausted'
                steps:
                  - to: reconcile:failed?reason=OperationFailed&message=${variable.observed.detail}&retry=${variable.observed.retryAt}
              - simple: ${variable.deleting}
                steps:
                  - to:
                      uri: reconcile:stalled
                      parameters:
                        reason: OperationFailed
                        message: >-
                          ${variable.observed.detail}. Set drover.dev/retry to reset the hosts,
                          or drover.dev/deletion-policy to retain to leave them as they are.
            otherwise:
              steps:
                - to: reconcile:stalled?reason=OperationFailed&message=${variable.observed.detail}. Fix the spec or set drover.dev/retry.

- route:
    id: cluster-running
    description: Reports a cluster that matches its spec as Ready.
    from:
      uri: direct:cluster-running
      steps:
        - to: kube:patch?patch=${variable.step.annotations}
        - to: direct:cluster-copy-kubeconfig
        - filter:
            simple: ${variable.observed.detail} != ''
            steps:
              - to:
                  uri: reconcile:event
                  parameters:
                    reason: NodesLeft
                    warning: true
                    message: a Job failed on ${variable.observed.detail}, which the spec no longer lists. They are left as they are.
        - choice:
            when:
              - simple: ${variable.seen.hasKubeconfig}
                steps:
                  - to: reconcile:ready?reason=Running&message=the kubeconfig is in the Secret ${variable.resource.kubeconfigName}
            otherwise:
              steps:
                - to: reconcile:ready?reason=RunningWithoutKubeconfig&message=the Secret ${variable.resource.kubeconfigName} is missing

- route:
    id: cluster-copy-kubeconfig
    description: >-
      Copies the kubeconfig to the ConfigMap that gosoon/kubernetes-operator used, if the setting asks for that.
    from:
      uri: direct:cluster-copy-kubeconfig
      steps:
        - filter:
            simple: "{{drover.clusters.kubeconfig-config-map}} == true && ${variable.seen.hasKubeconfig}"
            steps:
              - setVariable:
                  name: copy
                  method: {ref: clusters, method: "kubeconfigCopy(${variable.seen})"}
              - to: kube:modify?type=configmaps&name=${variable.resource.kubeconfigName}&patch=${variable.copy}

- route:
    id: cluster-take-over
    description: Takes over a cluster that gosoon/kubernetes-operator built, without running a Job.
    from:
      uri: direct:cluster-take-over
      steps:
        - setVariable:
            name: inherited
            method: {ref: clusters, method: "inheritedKubeconfig(${variable.seen})"}
        - to: kube:modify?type=secrets&name=${variable.resource.kubeconfigName}&patch=${variable.inherited}
        - to: kube:patch?patch=${variable.step.annotations}
        - to: reconcile:event?reason=Adopted&message=took over the cluster as it is
        - to: reconcile:progressing?reason=Progressing&message=taking over the cluster&retry=0s
