# These routes handle a resource that is being deleted under the deletion policy "delete". Drover removes the resource's
# finalizer once a reconcile reports ready.
- route:
    id: stack-tear-down
    description: Deletes the stack, and keeps the finalizer until CloudFormation reports DELETE_COMPLETE.
    from:
      uri: direct:stack-tear-down
      steps:
        - choice:
            when:
              # The status names a stack that the resource no longer owns. This happens to an adopted stack whose
              # namespace is no longer trusted.
              - simple: ${variable.state} == 'FOREIGN' && ${variable.seen.recorded}
                steps:
                  - to:
                      uri: reconcile:stalled
                      parameters:
                        reason: ForeignStack
                        message: ${variable.observed.detail} To leave it, set drover.dev/deletion-policy to retain.
              - simple: ${variable.state} == 'FOREIGN'
                steps:
                  - to: reconcile:ready?reason=NothingToDelete
              - simple: ${variable.state} == 'NONE'
                steps:
                  - to: direct:stack-unpublish
                  - to: reconcile:ready?reason=NothingToDelete
              - simple: ${variable.state} == 'DELETE_COMPLETE'
                steps:
                  - to: direct:stack-unpublish
                  - to: hook:after-stack-delete
                  - to: reconcile:ready?reason=Reconciled&message=Everything is as the spec asks.
              # A delete must wait for the operation in progress, with two exceptions: it can interrupt a create, and
              # REVIEW_IN_PROGRESS never ends by itself.
              - simple: ${variable.state} endsWith '_IN_PROGRESS' && ${variable.state} !in 'CREATE_IN_PROGRESS,REVIEW_IN_PROGRESS'
                steps:
                  - to: direct:stack-wait
            otherwise:
              steps:
                - to: direct:stack-attempt-delete

- route:
    id: stack-attempt-delete
    description: Deletes the stack. After a failed delete, it first waits until the retry policy allows an attempt.
    from:
      uri: direct:stack-attempt-delete
      steps:
        # Only DELETE_FAILED has a failed resource to look up. A delete also fails if another stack imports an output of
        # this stack, but CloudFormation then returns the stack to its previous status.
        - filter:
            simple: ${variable.state} == 'DELETE_FAILED'
            steps:
              - to: aws2-cloudformation:describe-failure?stack=${variable.seen.id}&output=failure
        - setVariable:
            name: failures
            method: {ref: stacks, method: "deleteFailures(${variable.seen}, ${variable.failure})"}
        - to: direct:stack-await-attempt
        - to: direct:stack-delete
        - to: direct:stack-wait
        - setVariable:
            name: deleteSent
            method: {ref: stacks, method: "deleteSent(${variable.seen})"}
        - to: reconcile:status?value=${variable.deleteSent}

- route:
    id: stack-delete
    description: Sends DeleteStack with the stack's ID, so that it cannot delete a later stack of the same name.
    from:
      uri: direct:stack-delete
      steps:
        - to: hook:before-stack-delete
        - to: aws2-cloudformation:delete-stack?stack=${variable.seen.id}

- route:
    id: stack-unpublish
    description: Deletes the resource's Service, ConfigMap and Secret, once its stack is gone.
    from:
      uri: direct:stack-unpublish
      steps:
        - setVariable:
            name: publishedRefs
            method: {ref: stacks, method: "publishedRefs(${variable.desired})"}
        - to: kube:get?refs=${variable.publishedRefs}&output=publishedObjects
        - split:
            method: {ref: stacks, method: "publishedObjects(${variable.desired}, ${variable.publishedObjects})"}
            steps:
              - to: kube:delete?object=${body}
