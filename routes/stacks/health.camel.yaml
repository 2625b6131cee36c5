# These routes look at a stack that is as the spec asks, for what CloudFormation's status does not show.
- route:
    id: stack-check-drift
    description: Starts or reads CloudFormation's drift detection, and sets the condition Drifted.
    from:
      uri: direct:stack-check-drift
      steps:
        - setVariable:
            name: detection
            method: {ref: stackDrift, method: "runningDetection(${variable.seen})"}
        - choice:
            when:
              - simple: ${variable.detection} != null
                steps:
                  - to: aws2-cloudformation:describe-drift?stack=${variable.seen.id}&detection=${variable.detection}&output=detected
              - method: {ref: stackDrift, method: "isStale(${variable.seen})"}
                steps:
                  - to: aws2-cloudformation:detect-drift?stack=${variable.seen.id}&output=detected
        - setVariable:
            name: drift
            method: {ref: stackDrift, method: "observe(${variable.seen}, ${variable.step}, ${variable.detected})"}
        - to: reconcile:status?value=${variable.drift.status}
        - to: reconcile:requeue?retry=${variable.drift.retryAt}
        - to: reconcile:condition?condition=Drifted&value=${variable.drift.drifted}&message=${variable.drift.detail}
        - filter:
            simple: ${variable.drift.newError}
            steps:
              - to: reconcile:event?reason=DriftNotChecked&warning=true&message=${variable.drift.error}
        - filter:
            simple: ${variable.drift.newDifferences}
            steps:
              - to: reconcile:event?reason=Drifted&warning=true&message=${variable.drift.detail}
        - to: reconcile:observe?value=${variable.drift}
        - to: direct:stack-drift-policy

- route:
    id: stack-drift-policy
    description: Decides what drift means. A changed property leaves the resource Ready, and an AWS resource that is gone does not.
    from:
      uri: direct:stack-drift-policy
      steps:
        - choice:
            when:
              - simple: ${variable.state} in 'Undisturbed,Modified'
                steps:
                  - to: reconcile:ready?reason=Live&message=The stack is as the spec asks.
              - simple: ${variable.state} == 'Deleted'
                steps:
                  - to:
                      uri: reconcile:stalled
                      parameters:
                        reason: Drifted
                        message: >-
                          ${variable.observed.detail}. Restore what is gone and set drover.dev/retry. Or delete this resource under
                          the deletion policy delete, which also deletes the rest of its stack, and create it again.

- route:
    id: stack-check-confirmation
    description: Keeps a subscription from being Ready until its receiver has confirmed it.
    from:
      uri: direct:stack-check-confirmation
      steps:
        - to: aws2-cloudformation:describe-subscription?subscription=${variable.seen.subscriptionToConfirm}&output=subscription
        - to: reconcile:condition?condition=ConfirmationUnknown&value=${variable.subscription.unknown}&message=${variable.subscription.error}
        - filter:
            simple: ${variable.subscription.pending}
            steps:
              - to:
                  uri: reconcile:progressing
                  parameters:
                    reason: PendingConfirmation
                    message: SNS has asked the endpoint to confirm the subscription, and delivers nothing until it does
                    retry: "{{drover.stacks.poll}}"
