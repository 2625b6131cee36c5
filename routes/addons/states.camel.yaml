# Handles one component, which is in the variable "addon". These routes cover the component's own states. The states of
# its release are in routes/helm/.
- route:
    id: addon-converge
    description: Handles the component's own state if it has one, and otherwise acts on the state of its release.
    from:
      uri: direct:addon-converge
      steps:
        - to: direct:addon-observe
        - filter:
            simple: ${variable.state} == 'Managed'
            steps:
              - to: direct:addon-decide
        - choice:
            when:
              - simple: ${variable.seen.hasOwnState} == false
                steps:
                  - filter:
                      simple: ${variable.action} != null
                      steps:
                        - to: direct:addon-call-hooks
                  - to: direct:release-act
              - simple: ${variable.state} == 'Inherited' && ${variable.release.options.suspend}
                steps:
                  - to: reconcile:ready?reason=Running&message=release is running
              - simple: ${variable.state} == 'Inherited'
                steps:
                  - setVariable: {name: action, constant: adopt}
                  - to: direct:addon-call-hooks
                  - to: direct:release-act

              # These states need no action.
              - simple: ${variable.state} == 'Audit'
                steps:
                  - to: reconcile:ready?reason=Audit&message=audit is ${variable.observed.detail}
              - simple: ${variable.state} == 'Retained'
                steps:
                  - to: reconcile:event?reason=Retained&message=no longer listed, and left installed as ${variable.observed.detail}
                  - to: reconcile:ready?reason=Retained

              # These states wait for something else.
              - simple: ${variable.state} == 'Blocked'
                steps:
                  - to: reconcile:progressing?reason=Progressing&message=waiting for ${variable.observed.detail}
              - simple: ${variable.state} == 'AwaitingOverride'
                steps:
                  - to:
                      uri: reconcile:progressing
                      parameters:
                        reason: AwaitingOverride
                        message: common was created again, so the install waits for its override until ${variable.observed.retryAt}
                        retry: ${variable.observed.retryAt}
              - simple: ${variable.state} == 'SuccessorIncomplete'
                steps:
                  - to: reconcile:failed?reason=MissingInput&message=${variable.observed.detail}

              # These states stall until the user acts.
              - simple: ${variable.state} in 'Invalid,DependencyConflict'
                steps:
                  - to: reconcile:stalled?reason=InvalidSpec&message=${variable.observed.detail}
              - simple: ${variable.state} == 'OverrideRemoved'
                steps:
                  - to:
                      uri: reconcile:stalled
                      parameters:
                        reason: Retained
                        message: >-
                          the override {{drover.addons.cluster-name}} no longer enables it, and its release is kept.
                          Enable it again, or set its status to disabled in the override to uninstall it.
              - simple: ${variable.state} == 'Unconfirmed'
                steps:
                  - to:
                      uri: reconcile:stalled
                      parameters:
                        reason: TakeoverNeedsAdopt
                        message: >-
                          ${variable.observed.detail}.
                          Correct drover.addons.cluster-name, or set drover.dev/adopt to "true" to go ahead.
        # A hold or an error ends the item before this step, so the next reconcile finds the same state again.
        - setVariable: {name: record, method: {ref: addons, method: "record(${variable.seen}, ${variable.release})"}}
        - to: reconcile:keep?value=${variable.record}

- route:
    id: addon-observe
    description: Reads the release and the Secrets and ConfigMaps that the component names, and determines the state.
    from:
      uri: direct:addon-observe
      steps:
        - filter:
            simple: ${variable.addon.needsHelm}
            steps:
              - to: helm:status?release=${variable.addon.query}&output=history
              - to: kube:get?refs=${variable.addon.references}&output=found
              - setVariable: {name: versionQuery, method: {ref: addons, method: "versionQuery(${variable.addon}, ${variable.found})"}}
              - to: direct:release-resolve
        - setVariable:
            name: seen
            method: {ref: addons, method: "observe(${variable.addon}, ${variable.history}, ${variable.found}, ${variable.newest})"}
        - setVariable: {name: release, simple: "${variable.seen.release}"}
        - to: reconcile:observe?value=${variable.seen}

- route:
    id: addon-decide
    description: Asks release-decide for the action, and defers it while the component waits for other components or is throttled.
    from:
      uri: direct:addon-decide
      steps:
        - setVariable: {name: attempts, constant: "{{drover.addons.attempts}}"}
        - setVariable: {name: backoff, constant: "{{drover.addons.retry-delay}}..5m"}
        - setVariable: {name: releaseCluster, constant: own}
        - to: direct:release-inspect
        - to: direct:release-decide
        - filter:
            simple: ${variable.action} in 'install,upgrade,uninstall'
            steps:
              - setVariable:
                  name: seen
                  method:
                    ref: addons
                    method: checkPreconditions(${variable.addon}, ${variable.seen}, ${variable.history}, ${variable.found}, ${variable.otherItems})
        - choice:
            when:
              - simple: ${variable.seen.hasOwnState}
                steps:
                  - to: reconcile:observe?value=${variable.seen}
            otherwise:
              steps:
                - to: direct:release-check-loop
