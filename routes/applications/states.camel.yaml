# These routes reconcile an SDSApplication. The shared routes in routes/helm/ choose an action for its release. The
# routes here carry out that action with a Job, and report it with the reasons that applications use.
- route:
    id: application-entry
    description: >-
      Starts a reconcile of an SDSApplication. One hung target cluster can block at most four of the workers for long.
    from:
      uri: reconcile:sdsapplications.cma.sds.samsung.com?concurrency=16&timeout=1m&finishWork=true&afterRun=direct:application-webhook-payload
      steps:
        - to: direct:application-converge

- route:
    id: application-converge
    description: Carries out the action that the shared release routes have chosen, or else reports the state.
    from:
      uri: direct:application-converge
      steps:
        - to: direct:application-observe
        - choice:
            when:
              - simple: ${variable.action} in 'install,upgrade,rollback,uninstall'
                steps:
                  - to: direct:application-launch
              - simple: ${variable.action} == 'unlock'
                steps:
                  - to: direct:application-unlock
              - simple: ${variable.action} == 'cancel'
                steps:
                  - to: direct:application-stop
              - simple: ${variable.action} == 'correct'
                steps:
                  - to: direct:application-correct
              - simple: ${variable.action} == 'announce'
                steps:
                  - to: direct:application-announce

              # An application reports these release states with other reasons than release-report would use.
              - simple: ${variable.state} == 'Deployed'
                steps:
                  - to: reconcile:ready?reason=Implemented&message=${variable.observed.detail}
              - simple: ${variable.state} in 'Drifted,Contested'
                steps:
                  - to: reconcile:ready?reason=Implemented&message=${variable.step.detail}
                  - to: direct:release-report-drift
              - simple: ${variable.state} == 'NotInstalled'
                steps:
                  - to: reconcile:ready?reason=NothingToDelete
              - simple: ${variable.state} == 'Locked'
                steps:
                  - to: reconcile:progressing?reason=Progressing&message=${variable.observed.detail}&retry=${variable.observed.retryAt}
              - simple: ${variable.state} == 'BackingOff'
                steps:
                  - to: direct:application-back-off
              - simple: ${variable.state} == 'RetriesExhausted'
                steps:
                  - to: direct:application-report-exhausted

              # These states belong to the application itself, and not to its release.
              - simple: ${variable.state} == 'Inherited'
                steps:
                  - to: reconcile:ready?reason=Inherited&message=The original operator installed it. Drover leaves it alone until drover.dev/adopt is "true".
              - simple: ${variable.state} == 'Recovered'
                steps:
                  - to: reconcile:event?reason=Recovered&message=found the release ${variable.observed.detail}, which an earlier resource of this name made
                  - to: reconcile:progressing?reason=Progressing&message=found the release ${variable.observed.detail}&retry=0s
              - simple: ${variable.state} == 'Waiting'
                steps:
                  - to: reconcile:progressing?reason=Waiting&message=${variable.observed.detail}
              - simple: ${variable.state} == 'Draining'
                steps:
                  - to: direct:application-draining
              - simple: ${variable.state} == 'TestsFailed'
                steps:
                  - to: kube:apply?cluster=${variable.kubeconfig}&object=${variable.step.edits}
                  - to: reconcile:progressing?reason=Progressing&message=${variable.observed.detail}&retry=0s
              - simple: ${variable.state} == 'Invalid'
                steps:
                  - to: reconcile:stalled?reason=InvalidSpec&message=${variable.observed.detail}
              - simple: ${variable.state} == 'Unconfigured'
                steps:
                  - to: reconcile:stalled?reason=NotConfigured&message=no Job can start until Drover's setting drover.applications.image is set
            otherwise:
              steps:
                - to: direct:release-report
        # A hold or an error ends the reconcile before this step, so the next reconcile finds the same state again.
        # application-launch sets the variable "job", and does its own clean-up and status writes.
        - filter:
            simple: ${variable.job} == null
            steps:
              - to: direct:application-clean-up-attempt
              - setVariable:
                  name: status
                  method: {ref: applications, method: "status(${variable.desired}, ${variable.step}, ${variable.release})"}
              - to: reconcile:status?value=${variable.status}

- route:
    id: application-correct
    description: Undoes drift. A release that was uninstalled or upgraded by hand needs a Job, which the next reconcile starts.
    from:
      uri: direct:application-correct
      steps:
        - to: direct:application-call-hooks
        - choice:
            when:
              - simple: ${variable.release.drift.releaseChanged}
                steps:
                  - to: direct:release-count-correction
                  - setVariable: {name: step, method: {ref: applications, method: "outdated(${variable.desired}, ${variable.step})"}}
                  - to: reconcile:progressing?reason=Progressing&message=${variable.observed.detail}
            otherwise:
              steps:
                - to: direct:release-correct
                - to: reconcile:ready?reason=Implemented&message=${variable.step.detail}
