- route:
    id: release-call-hooks
    description: Sets "request", and calls the hook for this action or outcome. These hooks apply to every kind of release.
    from:
      uri: direct:release-call-hooks
      steps:
        - setVariable: {name: request, simple: "${variable.release.request}"}
        - choice:
            when:
              - simple: ${variable.action} == 'install'
                steps:
                  - to: hook:before-release-install
              - simple: ${variable.action} == 'upgrade'
                steps:
                  - to: hook:before-release-upgrade
              - simple: ${variable.action} == 'rollback'
                steps:
                  - to: hook:before-release-rollback
              - simple: ${variable.action} == 'uninstall'
                steps:
                  - to: hook:before-release-uninstall
              - simple: ${variable.action} == 'correct'
                steps:
                  # The condition stays while the hook holds the correction, or if the correction fails.
                  - to: reconcile:condition?condition=Drifted&value=true&message=${variable.observed.detail}
                  - to: hook:before-release-correct
              - simple: ${variable.state} == 'Installed'
                steps:
                  - to: hook:after-release-install
              - simple: ${variable.state} == 'Upgraded'
                steps:
                  - to: hook:after-release-upgrade
              - simple: ${variable.state} == 'RolledBack'
                steps:
                  - to: hook:after-release-rollback
              - simple: ${variable.state} == 'Uninstalled'
                steps:
                  - to: hook:after-release-uninstall
              - simple: ${variable.state} == 'Failed'
                steps:
                  - to: hook:after-release-failure
