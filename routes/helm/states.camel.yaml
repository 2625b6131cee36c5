# The state machine that every Helm release shares. docs/reference/releases.md describes it. It reads the variable
# "release" and sets the variable "action". The caller carries out the action, with a Helm process or with a Job.
- route:
    id: release-decide
    description: Chooses the action for the release's state. A state that needs no action leaves "action" unset.
    from:
      uri: direct:release-decide
      steps:
        - to: reconcile:observe?value=${variable.release}
        - removeVariable: {name: action}
        # The condition goes, unless release-report-drift sets it for this release or for another of the resource.
        - to: reconcile:condition?condition=Drifted&value=false
        - choice:
            when:
              - simple: ${variable.state} in 'Absent,InstallFailed'
                steps:
                  - setVariable: {name: action, constant: install}
                  - to: direct:release-check-budget
              - simple: ${variable.state} == 'Outdated'
                steps:
                  - setVariable: {name: action, constant: upgrade}
                  - to: direct:release-check-budget
              - simple: ${variable.state} == 'Broken'
                steps:
                  - to: direct:release-repair
              - simple: ${variable.state} == 'Untested'
                steps:
                  - setVariable: {name: action, constant: test}
                  - to: direct:release-check-budget
              - simple: ${variable.state} == 'Drifted'
                steps:
                  - to: direct:release-decide-drift
              - simple: ${variable.state} == 'Unwanted'
                steps:
                  - setVariable: {name: action, constant: uninstall}
                  - to: direct:release-check-budget
              - simple: ${variable.state} == 'StaleLock'
                steps:
                  - setVariable: {name: action, constant: unlock}
              - simple: ${variable.state} == 'Withdrawn'
                steps:
                  - setVariable: {name: action, constant: cancel}
              - simple: ${variable.state} == 'Superseded' && ${variable.release.options.suspend} == false && ${variable.intent.suspend} == false
                steps:
                  - setVariable: {name: action, constant: cancel}
              - simple: ${variable.state} == 'Foreign' && ${variable.release.adoptable}
                steps:
                  - filter:
                      simple: ${variable.adopt} || ${variable.release.options.adopt}
                      steps:
                        - setVariable: {name: action, constant: adopt}
              - simple: ${variable.state} in 'Installed,Upgraded,RolledBack,Uninstalled,Failed'
                steps:
                  - setVariable: {name: action, constant: announce}
        - filter:
            simple: ${variable.action} != null && ${variable.release.options.suspend} && ${variable.action} !in 'announce,cancel'
            steps:
              - to: reconcile:hold?reason=Suspended&message=the action ${variable.action} is held back. Remove the field suspend to go on.&retry=1h

- route:
    id: release-repair
    description: Rolls a failed upgrade back if the policy says so, and otherwise tries the upgrade again.
    from:
      uri: direct:release-repair
      steps:
        - setVariable: {name: action, constant: upgrade}
        # An upgrade that was only interrupted may be healthy, so it is run again.
        - filter:
            simple: ${variable.release.canRollBack} && ${variable.release?.failures?.cause} != 'Interruption'
            steps:
              - to: direct:release-rollback-policy
        - choice:
            when:
              - simple: ${variable.action} == 'upgrade'
                steps:
                  - to: direct:release-check-budget
              # A rollback spends no attempt. It still backs off after an outage, which may have stopped the last
              # rollback too.
              - simple: ${variable.release.failures.cause} == 'Environment'
                steps:
                  - to: reconcile:attempt?failures=${variable.release.failures}&backoff=${variable.backoff}&output=attempt
                  - to: direct:release-obey-retry-policy

- route:
    id: release-check-budget
    description: Asks the retry policy whether the action may be taken.
    from:
      uri: direct:release-check-budget
      steps:
        - to: direct:release-retry-policy
        - to: direct:release-obey-retry-policy

- route:
    id: release-obey-retry-policy
    description: Unsets "action" unless "attempt" allows it now. The state is then BackingOff or RetriesExhausted.
    from:
      uri: direct:release-obey-retry-policy
      steps:
        - filter:
            simple: ${variable.attempt[state]} != 'Allowed'
            steps:
              - removeVariable: {name: action}
              - to: reconcile:observe?value=${variable.attempt}
