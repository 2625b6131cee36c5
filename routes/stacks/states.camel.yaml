# This file holds the state table of all stack kinds. The variable "state" is the stack's status in CloudFormation, or
# one of three values that Drover adds: NONE (there is no stack yet), NOT_FOUND (AWS does not know the recorded stack
# ID) and FOREIGN (the resource does not own the stack).
- route:
    id: stack-converge
    description: Observes the stack, and takes the action for its status.
    from:
      uri: direct:stack-converge
      steps:
        - to: direct:stack-observe
        # Hooks read the stack's status from "status", because later steps overwrite the variable "state".
        - setVariable: {name: status, simple: "${variable.seen.state}"}
        - to: direct:stack-keep-shared
        - to: reconcile:observe?value=${variable.seen}
        - choice:
            when:
              - simple: ${variable.state} == 'NOT_FOUND'
                steps:
                  - to: direct:stack-not-found
              - simple: ${variable.deleting}
                steps:
                  - to: direct:stack-tear-down
              - simple: ${variable.state} == 'FOREIGN'
                steps:
                  - to: reconcile:stalled?reason=ForeignStack&message=${variable.observed.detail}
              - simple: ${variable.state} == 'NONE'
                steps:
                  - to: direct:stack-absent

              - simple: ${variable.state} in 'CREATE_COMPLETE,UPDATE_COMPLETE,UPDATE_ROLLBACK_COMPLETE,IMPORT_COMPLETE,IMPORT_ROLLBACK_COMPLETE'
                steps:
                  - to: direct:stack-publish
                  - to: direct:stack-live
              # A failed create may have left resources in use if another tool sent it, or if rollback is disabled. Only
              # ROLLBACK_COMPLETE shows that such a stack is safe to delete.
              - simple: ${variable.state} in 'ROLLBACK_FAILED,CREATE_FAILED' && ${variable.seen.mayHoldResources}
                steps:
                  - to:
                      uri: reconcile:stalled
                      parameters:
                        reason: StackStuck
                        message: ${variable.observed.detail}, and may hold resources that are in use. Finish its create or delete it in the console.
              # A stack has these statuses only if it has never been live, so it holds no data.
              - simple: ${variable.state} in 'ROLLBACK_COMPLETE,ROLLBACK_FAILED,CREATE_FAILED'
                steps:
                  - to: direct:stack-clear-failed-create
              - simple: ${variable.state} == 'DELETE_COMPLETE'
                steps:
                  - to: direct:stack-gone

              - simple: ${variable.state} == 'DELETE_FAILED' && ${variable.intent.retry} && ${variable.seen.failedCreate}
                steps:
                  - to: direct:stack-delete
                  - to: direct:stack-wait
              - simple: ${variable.state} == 'UPDATE_ROLLBACK_FAILED' && ${variable.intent.retry}
                steps:
                  - to: hook:before-stack-repair
                  - to: aws2-cloudformation:continue-update-rollback?stack=${variable.seen.id}
                  - to: direct:stack-wait
              - simple: ${variable.state} == 'UPDATE_FAILED' && ${variable.intent.retry}
                steps:
                  - to: hook:before-stack-repair
                  - to: aws2-cloudformation:rollback-stack?stack=${variable.seen.id}
                  - to: direct:stack-wait
              - simple: ${variable.state} == 'DELETE_FAILED' && ${variable.seen.failedCreate} == false
                steps:
                  - to: reconcile:stalled?reason=StackStuck&message=${variable.observed.detail}. Drover did not start this; settle it in the console.
              - simple: ${variable.state} in 'DELETE_FAILED,UPDATE_ROLLBACK_FAILED,UPDATE_FAILED'
                steps:
                  - to:
                      uri: reconcile:stalled
                      parameters:
                        reason: StackStuck
                        message: ${variable.observed.detail}. Remove the cause, then set drover.dev/retry or fix the stack in the console.
              - simple: ${variable.state} in 'IMPORT_ROLLBACK_FAILED,REVIEW_IN_PROGRESS'
                steps:
                  - to: reconcile:stalled?reason=StackStuck&message=${variable.observed.detail}. Drover did not start this; settle it in the console.

              - simple: ${variable.state} in 'CREATE_IN_PROGRESS,UPDATE_IN_PROGRESS,UPDATE_COMPLETE_CLEANUP_IN_PROGRESS,DELETE_IN_PROGRESS,IMPORT_IN_PROGRESS'
                steps:
                  - to: direct:stack-wait
              - simple: ${variable.state} in 'ROLLBACK_IN_PROGRESS,UPDATE_ROLLBACK_IN_PROGRESS,UPDATE_ROLLBACK_COMPLETE_CLEANUP_IN_PROGRESS,IMPORT_ROLLBACK_IN_PROGRESS'
                steps:
                  - to: direct:stack-wait

- route:
    id: stack-observe
    description: Resolves what the resource asks for into "desired", and describes its stack into "seen".
    from:
      uri: direct:stack-observe
      steps:
        - to: direct:stack-choose-account
        - filter:
            method: {ref: stacks, method: "needsSiblings(${body})"}
            steps:
              - to: kube:list?output=siblings
        - setVariable:
            name: references
            method: {ref: stacks, method: "references(${body}, ${variable.siblings}, ${variable.grant})"}
        - to: kube:get?refs=${variable.references}&output=found
        - setVariable:
            name: dependencies
            method: {ref: stacks, method: "dependencies(${body}, ${variable.grant})"}
        - to: reconcile:status?value=${variable.dependencies}
        - setVariable:
            name: desired
            method: {ref: stacks, method: "plan(${body}, ${variable.siblings}, ${variable.found}, ${variable.intent}, ${variable.grant})"}
        # The next two steps come before the call to AWS. The index lets a notification find the resource even if it
        # arrives during this reconcile, and the stored state must be written even if AWS does not answer.
        - to: reconcile:index?value=${variable.desired.stackName}
        - to: reconcile:status?field=memory&value=${variable.desired.memory}
        - to: aws2-cloudformation:describe-stack?stack=${variable.desired.stackIdOrName}&unlessBusy=true&output=stack
        # Waiting for a busy account here would take a worker away from the other accounts.
        - filter:
            simple: ${variable.stack.state} == 'BUSY'
            steps:
              - to: reconcile:requeue?retry=${variable.stack.retryAt}
              - to: reconcile:skip
        - setVariable:
            name: seen
            method: {ref: stacks, method: "observe(${variable.desired}, ${variable.stack})"}
        - to: reconcile:status?value=${variable.seen.status}
        - filter:
            simple: ${variable.seen.needsTemplate}
            steps:
              - to: aws2-cloudformation:get-template?stack=${variable.seen.id}&output=deployed
              - setVariable:
                  name: seen
                  method: {ref: stacks, method: "withTemplate(${variable.seen}, ${variable.deployed})"}

- route:
    id: stack-wait
    description: Waits for a notification. In case it is lost, the resource is reconciled after drover.stacks.poll.
    from:
      uri: direct:stack-wait
      steps:
        - to: reconcile:progressing?reason=Progressing&message=CloudFormation is at work on the stack&retry={{drover.stacks.poll}}

- route:
    id: stack-not-found
    description: Stalls if AWS does not know the stack's ID. Only the user can confirm that the stack is gone.
    from:
      uri: direct:stack-not-found
      steps:
        - choice:
            when:
              - simple: ${variable.desired.inOtherRegion}
                steps:
                  - to:
                      uri: reconcile:stalled
                      parameters:
                        reason: StackNotFound
                        message: >-
                          the stack ${variable.desired.stackIdOrName} is in another region. Set drover.stacks.region to that one.
                          For a second stack here, delete this resource under retain and create it without drover.dev/stack-id.
              # The retry annotation is ignored here, because a restored resource may carry an old value that was meant
              # for another failure.
              - simple: ${variable.desired.idFromAnnotation}
                steps:
                  - to:
                      uri: reconcile:stalled
                      parameters:
                        reason: StackNotFound
                        message: >-
                          AWS does not know the stack ${variable.desired.stackIdOrName}. Check the account.
                          If it is gone for good, remove the annotation drover.dev/stack-id.
              - simple: ${variable.intent.retry}
                steps:
                  - to: direct:stack-forget
            otherwise:
              steps:
                - to:
                    uri: reconcile:stalled
                    parameters:
                      reason: StackNotFound
                      message: >-
                        AWS does not know the stack ${variable.desired.stackIdOrName}. Check the account.
                        If it is gone for good, set drover.dev/retry.
