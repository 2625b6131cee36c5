# These routes delete the Jobs and Secrets that an application creates in its target cluster.
- route:
    id: application-clean-up-attempt
    description: >-
      Deletes a Job's Secret once its attempt is over. The Job is kept for its log, unless it blocks the next Job or the
      application is being deleted.
    from:
      uri: direct:application-clean-up-attempt
      steps:
        - choice:
            when:
              - simple: ${variable.state} == 'Draining'
                steps:
                  - to: job:delete?cluster=${variable.kubeconfig}&namespace=${variable.desired.jobNamespace}&name=${variable.desired.job}
              - simple: ${variable.state} == 'NotInstalled' && ${variable.jobStatus} != null
                steps:
                  - to: direct:application-delete-job
              - simple: ${variable.state} == 'Uninstalled'
                steps:
                  - to: direct:application-delete-job
              - simple: ${variable.desired.attemptOpen} && ${variable.step.jobRuns} == false
                steps:
                  - to: kube:delete?cluster=${variable.kubeconfig}&object=${variable.desired.jobSecret}

- route:
    id: application-delete-job
    description: Deletes the last Job and its Secret.
    from:
      uri: direct:application-delete-job
      steps:
        - to: job:delete?cluster=${variable.kubeconfig}&namespace=${variable.desired.jobNamespace}&name=${variable.desired.job}
        - to: kube:delete?cluster=${variable.kubeconfig}&object=${variable.desired.jobSecret}
