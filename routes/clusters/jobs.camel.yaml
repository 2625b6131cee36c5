# These routes start and clean up the Jobs of a cluster. An attempt is stored before its Job is created, so a crash
# never leads to a second Job for the same attempt.
- route:
    id: cluster-precheck
    description: >-
      Writes the phase in which the cluster waits for its Job, and calls the operation's hook. The spec is already
      validated. The precheck of an upgrade changes nothing, and has no hook.
    from:
      uri: direct:cluster-precheck
      steps:
        - to: reconcile:status?value=${variable.step.status}
        - to: reconcile:checkpoint
        - choice:
            when:
              - simple: ${variable.step.does} == 'Create'
                steps:
                  - to: hook:before-cluster-create
              - simple: ${variable.step.does} == 'ScaleUp'
                steps:
                  - to: hook:before-cluster-scale-up
              - simple: ${variable.step.does} == 'ScaleDown'
                steps:
                  - to: hook:before-cluster-scale-down
              - simple: ${variable.step.does} == 'Delete'
                steps:
                  - to: hook:before-cluster-delete
              - simple: ${variable.step.does} == 'UpgradeMaster'
                steps:
                  - to: hook:before-cluster-upgrade-control-plane
              - simple: ${variable.step.does} == 'UpgradeNodes'
                steps:
                  - to: hook:before-cluster-upgrade-nodes
              - simple: ${variable.step.does} == 'AddMaster'
                steps:
                  - to: hook:before-cluster-master-add
              - simple: ${variable.step.does} == 'RemoveMaster'
                steps:
                  - to: hook:before-cluster-master-remove
              - simple: ${variable.step.does} == 'Renew'
                steps:
                  - to: hook:before-cluster-renew

- route:
    id: cluster-plan
    description: Puts a new callback token and the SSH credentials into the Job's Secret, and stores the attempt.
    from:
      uri: direct:cluster-plan
      steps:
        - setVariable:
            name: jobPlan
            method: {ref: clusters, method: "launch(${variable.seen}, ${variable.step}, ${uuid(random)})"}
        - to: kube:modify?type=secrets&name=${variable.resource.jobSecretName}&patch=${variable.jobPlan.secret}
        - to: reconcile:status?value=${variable.jobPlan.status}
        - to: reconcile:checkpoint
        - filter:
            simple: ${variable.seen.inlineCredentials}
            steps:
              - to:
                  uri: reconcile:event
                  parameters:
                    reason: InlineCredentials
                    warning: true
                    message: whoever reads this resource sees its key or password. Move them to a Secret, and name it in authConfig.secretRef.

- route:
    id: cluster-launch
    description: Creates the attempt's Job from cluster-job.template.yaml.
    from:
      uri: direct:cluster-launch
      steps:
        - setVariable:
            name: job
            method: {ref: clusters, method: "job(${variable.seen}, ${variable.jobPlan})"}
        - to: kube:patch?patch=${variable.job.annotations}
        - doTry:
            steps:
              - to: job:start?name=${variable.job.status.jobName}&manifest=${variable.job.manifest}&pullSecret={{drover.jobs.pull-secret}}
              - to: reconcile:status?value=${variable.job.status}
              - to: reconcile:event?reason=${variable.job.event}Success&message=created Job ${variable.job.status.jobName}
              - to: reconcile:progressing?reason=${variable.job.status.phase}&message=created Job ${variable.job.status.jobName}&retry=0s
            doCatch:
              - exception: [dev.drover.component.model.DroverException]
                steps:
                  - to: reconcile:failed?reason=${variable.job.event}Failed

- route:
    id: cluster-record-hosts
    description: >-
      Records the hosts in the Job's Secret, so that a resource which is created again finds them. It also marks a
      Secret with an SSH password as this cluster's login.
    from:
      uri: direct:cluster-record-hosts
      steps:
        - to: kube:modify?type=secrets&name=${variable.resource.jobSecretName}&patch=${variable.seen.recordPatch}
        - filter:
            simple: ${variable.seen.unclaimedPasswordSecret} != ''
            steps:
              - to: kube:patch?type=secrets&name=${variable.seen.unclaimedPasswordSecret}&patch=${variable.seen.passwordSecretPatch}

- route:
    id: cluster-clean-up-jobs
    description: Suspends a Job that is still active after its attempt has ended, and prunes the earlier Jobs.
    from:
      uri: direct:cluster-clean-up-jobs
      steps:
        - choice:
            when:
              - simple: ${variable.seen.jobExpired}
                steps:
                  - to:
                      uri: kube:patch
                      parameters:
                        type: jobs.batch
                        name: ${variable.resource.job}
                        patch: "spec: {suspend: true}"
              - simple: ${variable.seen.stopJobAt} != null
                steps:
                  - to: reconcile:requeue?retry=${variable.seen.stopJobAt}
        - to: direct:cluster-prune-jobs

- route:
    id: cluster-delete-objects
    description: Deletes the cluster's Jobs and Secrets, once nothing needs them.
    from:
      uri: direct:cluster-delete-objects
      steps:
        - split:
            simple: ${variable.seen.ownedObjects}
            steps:
              - to: kube:delete?object=${body}
