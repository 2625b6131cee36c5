# These routes handle a live stack. They update it through a change set.
- route:
    id: stack-live
    description: Compares a live stack with the spec, and takes the next step of an update.
    from:
      uri: direct:stack-live
      steps:
        - filter:
            simple: ${variable.seen.changeSet} != null
            steps:
              - to: aws2-cloudformation:describe-change-set?stack=${variable.seen.id}&changeSet=${variable.seen.changeSet}&output=changeSet
        - filter:
            simple: ${variable.seen.updateRolledBack}
            steps:
              - to: aws2-cloudformation:describe-failure?stack=${variable.seen.id}&output=failure
        - setVariable:
            name: step
            method: {ref: stacks, method: "live(${variable.seen}, ${variable.changeSet}, ${variable.failure})"}
        - to: reconcile:observe?value=${variable.step}
        - choice:
            when:
              - simple: ${variable.state} == 'InSync'
                steps:
                  - to: reconcile:ready?reason=Live&message=The stack is as the spec asks.
              - simple: ${variable.state} == 'Created' && ${variable.seen.inSync}
                steps:
                  - to: hook:after-stack-create
                  - to: reconcile:ready?reason=Live&message=The stack is as the spec asks.
              - simple: ${variable.state} == 'Created'
                steps:
                  - to: hook:after-stack-create
                  - to: direct:stack-requeue

              - simple: ${variable.state} == 'Outdated'
                steps:
                  - setVariable: {name: request, simple: "${variable.step.request}"}
                  - to: hook:before-stack-change-set
                  - to: aws2-cloudformation:connect?kind=${variable.desired.type}&output=topic
                  - to: aws2-cloudformation:create-change-set?request=${variable.request}&topic=${variable.topic}
                  - to: reconcile:progressing?reason=Progressing&message=preparing a change set&retry=1s
              # CloudFormation sends no notification when a change set is ready, so this branch polls.
              - simple: ${variable.state} == 'InProgress'
                steps:
                  - to: reconcile:progressing?reason=Progressing&message=preparing a change set&retry=2s
              - simple: ${variable.state} == 'ChangeSetReady'
                steps:
                  - setVariable: {name: change, simple: "${variable.step.change}"}
                  - to: direct:stack-require-approval
                  - to: hook:before-stack-update
                  - to: reconcile:status?value=${variable.step.status}
                  - to: reconcile:checkpoint
                  - to: aws2-cloudformation:execute-change-set?stack=${variable.seen.id}&changeSet=${variable.seen.changeSet}&keepRetained=${variable.seen.keepsRetained}
                  - to: reconcile:progressing?reason=Progressing&message=CloudFormation is at work on the stack&retry=5s
              - simple: ${variable.state} == 'Unchanged'
                steps:
                  - to: aws2-cloudformation:delete-change-set?stack=${variable.seen.id}&changeSet=${variable.seen.changeSet}
                  - to: direct:stack-requeue
              - simple: ${variable.state} == 'Unknown'
                steps:
                  - to: direct:stack-requeue

              - simple: ${variable.state} == 'Updated'
                steps:
                  - to: hook:after-stack-update
                  - to: direct:stack-requeue
              - simple: ${variable.state} == 'RolledBack'
                steps:
                  - to: hook:after-stack-rollback
                  - to: direct:stack-requeue
              - simple: ${variable.state} == 'Refused'
                steps:
                  - to: reconcile:stalled?reason=UpdateFailed&message=${variable.observed.detail}. Change the spec or set drover.dev/retry.
            otherwise:
              steps:
                - to: direct:stack-unresolved
        # A hold or an error ends the reconcile before this step, so the next reconcile finds the same state again.
        - to: reconcile:status?value=${variable.step.status}
        - filter:
            simple: ${variable.state} in 'InSync,Created' && ${variable.seen.importing} == false
            steps:
              - to: direct:stack-check-drift
              - filter:
                  simple: ${variable.seen.subscriptionToConfirm} != null
                  steps:
                    - to: direct:stack-check-confirmation

- route:
    id: stack-require-approval
    description: Decides which updates wait for drover.dev/approve-change, from the risks in the variable change.
    from:
      uri: direct:stack-require-approval
      steps:
        - filter:
            simple: ${variable.change.risky} && ${variable.change.approved} == false
            steps:
              - to: reconcile:stalled?reason=ApprovalNeeded&message=${variable.change.message}
              - stop: {}

- route:
    id: stack-requeue
    description: Triggers another reconcile at once, since the spec may have changed during the last operation.
    from:
      uri: direct:stack-requeue
      steps:
        - to: reconcile:progressing?reason=Progressing&message=comparing the stack with the spec&retry=0s
