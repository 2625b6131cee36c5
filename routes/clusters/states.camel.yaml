# These routes are the state machine of a KubernetesCluster. docs/reference/kinds/clusters.md describes the states.
- route:
    id: cluster-entry
    description: Starts a reconcile of a KubernetesCluster.
    from:
      uri: reconcile:kubernetesclusters.ecs.yun.com
      parameters:
        formerFinalizer: kubernetescluster.ecs.yun.com/
        finalizerEvent: SetFinalizers
      steps:
        - to: direct:cluster-converge

- route:
    id: cluster-converge
    description: Takes the one action that the cluster's state calls for.
    from:
      uri: direct:cluster-converge
      steps:
        - to: direct:cluster-observe
        - to: direct:cluster-record-hosts
        - to: direct:cluster-clean-up-jobs
        - choice:
            when:
              - simple: ${variable.state} == 'InSync'
                steps:
                  - to: direct:cluster-running
              - simple: ${variable.state} == 'Inherited'
                steps:
                  - to: direct:cluster-take-over
              - simple: ${variable.state} == 'Recovered'
                steps:
                  - to: kube:patch?patch=${variable.step.annotations}
                  - to: reconcile:event?reason=Recovered&message=found the cluster that an earlier resource of this name built
                  - to: reconcile:progressing?reason=Progressing&message=found the cluster&retry=0s

              # These states take one operation from its start to its outcome.
              - simple: ${variable.state} == 'OutOfSync'
                steps:
                  - to: direct:cluster-precheck
                  - to: direct:cluster-plan
                  - to: direct:cluster-launch
              - simple: ${variable.state} == 'Launching'
                steps:
                  - to: direct:cluster-launch
              - simple: ${variable.state} == 'InProgress'
                steps:
                  - to: reconcile:progressing?reason=${variable.step.status.phase}&message=${variable.observed.detail}&retry=${variable.observed.retryAt}
              - simple: ${variable.state} == 'Succeeded'
                steps:
                  - to: direct:cluster-succeeded
              - simple: ${variable.state} == 'Interrupted'
                steps:
                  - to: direct:cluster-interrupted
              - simple: ${variable.state} == 'Failed'
                steps:
                  - to: direct:cluster-failed
              - simple: ${variable.state} == 'RenewalFailed'
                steps:
                  - to: direct:cluster-renewal-failed

              # In these states the cluster waits for a Pod to end or for a Secret.
              - simple: ${variable.state} == 'Draining'
                steps:
                  - to: reconcile:progressing?reason=Draining&message=${variable.observed.detail}
              - simple: ${variable.state} == 'Waiting'
                steps:
                  - to: reconcile:progressing?reason=Waiting&message=${variable.observed.detail}

              # These states end a deletion. The finalizer is removed once a reconcile reports Ready.
              - simple: ${variable.state} == 'Terminated'
                steps:
                  - to: direct:cluster-delete-objects
                  - to: reconcile:ready?reason=Reconciled&message=Everything is as the spec asks.
              - simple: ${variable.state} == 'NamespaceTerminating'
                steps:
                  - to:
                      uri: reconcile:failed
                      parameters:
                        reason: NamespaceTerminating
                        message: ${variable.observed.detail}. Drover lets go at ${variable.observed.retryAt}.
                        retry: ${variable.observed.retryAt}
              - simple: ${variable.state} == 'Orphaned'
                steps:
                  - to: reconcile:event?reason=HostsLeft&warning=true&message=${variable.observed.detail}
                  - to: reconcile:ready?reason=Reconciled&message=Everything is as the spec asks.

              # These states need the user to act, except BackingOff, in which the retry policy allows another attempt.
              - simple: ${variable.state} == 'BackingOff' || ${variable.state} == 'RetriesExhausted'
                steps:
                  - to: direct:cluster-report-failure
              - simple: ${variable.state} == 'Invalid'
                steps:
                  - to: reconcile:stalled?reason=InvalidSpec&message=${variable.observed.detail}
              - simple: ${variable.state} == 'Unsupported'
                steps:
                  - to: reconcile:stalled?reason=Unsupported&message=${variable.observed.detail}
              - simple: ${variable.state} == 'Refused'
                steps:
                  - to: reconcile:stalled?reason=EditRefused&message=${variable.observed.detail}
              - simple: ${variable.state} == 'Unconfigured'
                steps:
                  - to: reconcile:stalled?reason=NotConfigured&message=no Job can start until Drover's setting ${variable.observed.detail} is set
              - simple: ${variable.state} == 'Foreign'
                steps:
                  - to:
                      uri: reconcile:stalled
                      parameters:
                        reason: ForeignSecret
                        message: >-
                          ${variable.observed.detail} is not this cluster's. If an earlier resource of this name left it,
                          restore that resource's masterList. To build a new cluster, remove the Secret or set
                          drover.dev/adopt to "true".
        # A hold or an error ends the reconcile before this step, so the next reconcile finds the same state again.
        # cluster-launch sets the variable "job" and writes its own status.
        - filter:
            simple: ${variable.job} == null
            steps:
              - to: reconcile:status?value=${variable.step.status}
