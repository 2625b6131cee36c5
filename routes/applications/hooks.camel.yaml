- route:
    id: application-call-hooks
    description: Calls the hook that all releases share for this action or outcome, and then the hook for applications.
    from:
      uri: direct:application-call-hooks
      steps:
        - to: direct:release-call-hooks
        - choice:
            when:
              - simple: ${variable.action} == 'install'
                steps:
                  - to: hook:before-application-install
              - simple: ${variable.action} == 'upgrade'
                steps:
                  - to: hook:before-application-upgrade
              - simple: ${variable.action} == 'uninstall'
                steps:
                  - to: hook:before-application-uninstall
              - simple: ${variable.action} == 'unlock'
                steps:
                  - to: hook:before-application-unlock
              - simple: ${variable.state} in 'Installed,Upgraded'
                steps:
                  - to: hook:after-application-ready
              - simple: ${variable.state} == 'Uninstalled'
                steps:
                  - to: hook:after-application-uninstall
              - simple: ${variable.state} == 'Failed' && ${variable.release?.failures?.cause} == 'Release'
                steps:
                  - to: hook:after-application-failure
