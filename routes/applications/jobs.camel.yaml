# These routes start an application's Job in the target cluster and handle its outcome. Drover watches the Job, so each
# change to it triggers a reconcile of the application.
- route:
    id: application-launch
    description: >-
      Deletes the last Job, stores the new attempt, and creates the attempt's Secret and its Job from
      application-job.template.yaml.
    from:
      uri: direct:application-launch
      steps:
        - to: direct:application-call-hooks
        - setVariable:
            name: job
            method: {ref: applications, method: "job(${variable.desired}, ${variable.step}, ${variable.action}, ${variable.request})"}
        - to: helm:preview?request=${variable.request}&action=${variable.action}&cluster=${variable.kubeconfig}&archive=${variable.desired.chartPayload}
        # Helm forgets the release's earlier revisions on an uninstall, so their objects must go first.
        - filter:
            simple: ${variable.action} == 'uninstall' && ${variable.step.mayHaveLeftovers}
            steps:
              - to: helm:prune?request=${variable.request}&cluster=${variable.kubeconfig}
        - to: direct:application-delete-job
        - to: reconcile:status?value=${variable.job.planned}
        - to: reconcile:checkpoint
        - doTry:
            steps:
              - to: kube:apply?cluster=${variable.kubeconfig}&object=${variable.job.secret}
              - to: job:start?cluster=${variable.kubeconfig}&namespace=${variable.job.secret.namespace}&name=${variable.job.name}&manifest=${variable.job.manifest}&pullSecret={{drover.jobs.pull-secret}}
              - to: reconcile:status?value=${variable.job.started}
              - to: reconcile:progressing?reason=Progressing&message=created Job ${variable.job.name}&retry=0s
            doCatch:
              - exception: [dev.drover.component.model.RequestRefusedException]
                steps:
                  - to: direct:target-refused

- route:
    id: application-announce
    description: >-
      Calls the hooks and reports the outcome of a Job that has ended. The next reconcile finds what is left to do.
    from:
      uri: direct:application-announce
      steps:
        - to: direct:application-call-hooks
        - filter:
            simple: ${variable.state} in 'Installed,Upgraded,RolledBack' && ${variable.step.mayHaveLeftovers}
            steps:
              - to: helm:prune?request=${variable.request}&cluster=${variable.kubeconfig}
        - choice:
            when:
              - simple: ${variable.state} == 'RolledBack'
                steps:
                  - to: reconcile:event?reason=RolledBack&message=${variable.observed.detail}
                  - to: reconcile:progressing?reason=Progressing&message=${variable.observed.detail}&retry=0s
              - simple: ${variable.state} != 'Failed'
                steps:
                  - to: reconcile:event?reason=JobSucceeded&message=${variable.observed.detail}
                  - to: reconcile:progressing?reason=Progressing&message=${variable.observed.detail}&retry=0s
              - simple: ${variable.release.failures.cause} == 'Release'
                steps:
                  - to: reconcile:failed?reason=JobFailed&message=${variable.observed.detail}&retry=0s
              - simple: ${variable.release.failures.permanent}
                steps:
                  - to: reconcile:progressing?reason=Progressing&message=${variable.observed.detail}&retry=0s
            otherwise:
              steps:
                - to: reconcile:event?reason=Interrupted&warning=true&message=${variable.observed.detail}. It is run again.
                - to: reconcile:progressing?reason=Progressing&message=${variable.observed.detail}&retry=0s

- route:
    id: application-stop
    description: Deletes a Job that waits for objects which the spec no longer asks for. Helm then marks its revision as failed.
    from:
      uri: direct:application-stop
      steps:
        - to: direct:application-delete-job
        - setVariable:
            name: step
            method: {ref: applications, method: "stopped(${variable.desired}, ${variable.step}, ${variable.jobStatus})"}
        - to: reconcile:progressing?reason=Progressing&message=${variable.step.detail}&retry=0s

- route:
    id: application-back-off
    description: Reports why the last Job did not succeed, and waits until the next attempt is due.
    from:
      uri: direct:application-back-off
      steps:
        - choice:
            when:
              - simple: ${variable.release.failures.cause} == 'Release'
                steps:
                  - to: reconcile:failed?reason=JobFailed&message=${variable.observed.detail}. The next Job starts by itself.&retry=${variable.observed.retryAt}
            otherwise:
              steps:
                - to: reconcile:failed?reason=JobInterrupted&message=${variable.observed.detail}. The next Job starts by itself.&retry=${variable.observed.retryAt}

- route:
    id: application-report-exhausted
    description: Stalls the application with its last failure, and tells the user how to continue.
    from:
      uri: direct:application-report-exhausted
      steps:
        - to: reconcile:status?field=phase&value=Failed
        - choice:
            when:
              - simple: ${variable.release.failures.cause} in 'Spec,Approval'
                steps:
                  - to: direct:release-report
              - simple: ${variable.deleting}
                steps:
                  - to: reconcile:stalled?reason=JobFailed&message=${variable.attempt.detail}. Set drover.dev/retry, or drover.dev/deletion-policy to retain.
            otherwise:
              steps:
                - to: reconcile:stalled?reason=JobFailed&message=${variable.attempt.detail}. Fix the spec or set drover.dev/retry.

- route:
    id: application-draining
    description: >-
      Waits for the Pod of a finished Job to end, so that two Helm processes never work on one release. If the retry
      budget is spent, it reports the last failure instead.
    from:
      uri: direct:application-draining
      steps:
        - to: direct:release-retry-policy
        - choice:
            when:
              - simple: ${variable.target.overdue}
                steps:
                  - to: direct:target-give-up
              - simple: ${variable.attempt[state]} == 'RetriesExhausted'
                steps:
                  - to: direct:application-report-exhausted
            otherwise:
              steps:
                - to: reconcile:progressing?reason=Progressing&message=${variable.observed.detail}

- route:
    id: application-unlock
    description: >-
      Marks the pending revision of a killed Helm process as failed, so that Helm can upgrade or uninstall the release.
    from:
      uri: direct:application-unlock
      steps:
        - to: direct:application-call-hooks
        - to: kube:apply?cluster=${variable.kubeconfig}&object=${variable.step.edits}
        - to: reconcile:event?reason=Unlocked&warning=true&message=the release was left pending by a Job that was cut short
        - to: direct:application-draining
        - to: reconcile:requeue?retry=0s
