# Reports the states of a release that need no action.
- route:
    id: release-report
    description: Reports a state that needs no action.
    from:
      uri: direct:release-report
      steps:
        - choice:
            when:
              - simple: ${variable.state} == 'Deployed'
                steps:
                  - to: reconcile:ready?reason=Running&message=${variable.observed.detail}
              - simple: ${variable.state} in 'Drifted,Contested'
                steps:
                  - to: reconcile:ready?reason=Running&message=release is running
                  - to: direct:release-report-drift
              - simple: ${variable.state} == 'NotInstalled'
                steps:
                  - to: reconcile:ready?reason=Off&message=${variable.observed.detail}
              - simple: ${variable.state} in 'InProgress,Superseded,Resolving'
                steps:
                  - to: reconcile:progressing?reason=Progressing&message=${variable.observed.detail}&retry=${variable.observed.retryAt}
              - simple: ${variable.state} == 'Locked'
                steps:
                  - to: reconcile:progressing?reason=Locked&message=${variable.observed.detail}&retry=${variable.observed.retryAt}
              - simple: ${variable.state} in 'Looping,Throttled'
                steps:
                  - to: direct:release-throttle
              - simple: ${variable.state} == 'BackingOff'
                steps:
                  - to: reconcile:failed?reason=HelmFailed&message=${variable.observed.detail}&retry=${variable.observed.retryAt}
              - simple: ${variable.state} == 'MissingInput'
                steps:
                  - to: reconcile:failed?reason=MissingInput&message=${variable.observed.detail}
              - simple: ${variable.state} == 'Unreadable'
                steps:
                  - to: reconcile:failed?reason=Unreadable&message=helm get values fail, ${variable.observed.detail}
              - simple: ${variable.state} == 'RetriesExhausted' && ${variable.release.failures.cause} == 'Spec'
                steps:
                  - to: reconcile:stalled?reason=InvalidSpec&message=${variable.observed.detail}
              - simple: ${variable.state} == 'RetriesExhausted' && ${variable.release.failures.cause} == 'Approval'
                steps:
                  - to: reconcile:stalled?reason=ApprovalNeeded&message=${variable.observed.detail}
              - simple: ${variable.state} == 'RetriesExhausted'
                steps:
                  - to: reconcile:stalled?reason=RetriesExhausted&message=${variable.observed.detail}. No attempts are left; fix the spec or set drover.dev/retry.
              - simple: ${variable.state} == 'Foreign'
                steps:
                  - to: reconcile:stalled?reason=ForeignRelease&message=${variable.observed.detail}
