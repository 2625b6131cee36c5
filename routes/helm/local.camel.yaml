# Carries out actions in Drover's own cluster. These routes start a Helm process and do not wait for it. When the process
# exits, that triggers the resource's next reconcile.
- route:
    id: release-act
    description: Carries out the action in Drover's own cluster. If there is no action, it reports the state.
    from:
      uri: direct:release-act
      steps:
        - choice:
            when:
              - simple: ${variable.action} == null
                steps:
                  - to: direct:release-report
              - simple: ${variable.action} == 'announce'
                steps:
                  - to: direct:release-announce
              - simple: ${variable.action} in 'install,upgrade,rollback,uninstall,test'
                steps:
                  - to: direct:release-run-helm
              - simple: ${variable.action} == 'correct'
                steps:
                  - to: direct:release-correct
                  - to: reconcile:ready?reason=Running&message=release is running
              - simple: ${variable.action} == 'unlock'
                steps:
                  - to: helm:unlock?request=${variable.request}
                  - to: reconcile:event?reason=Unlocked&warning=true&message=the release was left pending by a Helm process that is gone
                  - to: reconcile:progressing?reason=Progressing&message=repairing the release&retry=0s
              - simple: ${variable.action} == 'adopt'
                steps:
                  - to: helm:adopt?request=${variable.request}
                  - to: reconcile:event?reason=Adopted&message=took over release ${variable.release.namespace}/${variable.release.name}
                  - to: reconcile:progressing?reason=Progressing&message=taking over the release&retry=0s
              - simple: ${variable.action} == 'cancel'
                steps:
                  - to: helm:cancel?request=${variable.request}
                  - to: reconcile:progressing?reason=Progressing&message=cancelling the last operation&retry=0s

- route:
    id: release-run-helm
    description: Queues the Helm command for the action, with the flags of release-helm-policy.
    from:
      uri: direct:release-run-helm
      steps:
        - to: direct:release-helm-policy
        - choice:
            when:
              - simple: ${variable.action} == 'install'
                steps:
                  - to: helm:install?request=${variable.request}&flags=${variable.helmFlags}&createNamespace=${variable.createNamespace}
              - simple: ${variable.action} == 'upgrade'
                steps:
                  - to: helm:upgrade?request=${variable.request}&flags=${variable.helmFlags}
              - simple: ${variable.action} == 'rollback'
                steps:
                  - to: helm:rollback?request=${variable.request}&flags=${variable.helmFlags}
              - simple: ${variable.action} == 'test'
                steps:
                  - to: helm:test?request=${variable.request}
              - simple: ${variable.action} == 'uninstall'
                steps:
                  # Helm forgets the release's earlier revisions on an uninstall, so their objects must go first.
                  - to: helm:prune?request=${variable.request}
                  - to: helm:uninstall?request=${variable.request}&flags=${variable.helmFlags}
        # If Helm is still running at the next reconcile, that one says what Helm is waiting for.
        - to: reconcile:progressing?reason=Progressing&message=helm ${variable.action} is in progress&retry=5s

- route:
    id: release-announce
    description: Records the Event for a Helm process that has ended. After a failure, the next reconcile rolls back, backs off or stalls.
    from:
      uri: direct:release-announce
      steps:
        - filter:
            simple: ${variable.state} in 'Installed,Upgraded,RolledBack'
            steps:
              - to: helm:prune?request=${variable.request}
        - filter:
            simple: ${variable.history.warning} != ''
            steps:
              - to: reconcile:event?reason=ForeignCrd&warning=true&message=${variable.history.warning}
        - choice:
            when:
              - simple: ${variable.state} == 'Installed'
                steps:
                  - to: reconcile:event?reason=Installed&message=helm install success; ${variable.observed.detail}
                  - to: reconcile:ready?reason=Running&message=helm install success
              - simple: ${variable.state} == 'Upgraded'
                steps:
                  - to: reconcile:event?reason=Upgraded&message=upgrade success; ${variable.observed.detail}
                  - to: reconcile:ready?reason=Running&message=upgrade success
              - simple: ${variable.state} == 'Uninstalled'
                steps:
                  - to: reconcile:event?reason=Uninstalled&message=helm uninstall success
                  - to: reconcile:ready?reason=Uninstalled&message=helm uninstall success
              - simple: ${variable.state} == 'RolledBack'
                steps:
                  - to: reconcile:event?reason=RolledBack&message=${variable.observed.detail}
                  - to: reconcile:failed?reason=HelmFailed&message=${variable.observed.detail}&retry=0s
              - simple: ${variable.state} == 'Failed'
                steps:
                  - to: reconcile:event?reason=Failed&warning=true&message=${variable.observed.detail}
                  - to: reconcile:failed?reason=HelmFailed&message=${variable.observed.detail}&retry=0s
