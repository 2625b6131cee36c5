# These routes reconcile a CloudFormationTemplate, which holds a custom template. Stacks take the template's text from
# the resource itself. They use the copy in S3 only if the text is too large to send inline.
- route:
    id: template-converge
    description: Validates a custom template, deletes an outdated copy in S3, and publishes the current text.
    from:
      uri: direct:template-converge
      steps:
        - to: kube:list?type=awsaccounts.drover.dev&output=accounts
        - setVariable:
            name: accountRefs
            method: {ref: awsAccounts, method: "references(${body}, ${variable.accounts})"}
        - to: kube:get?refs=${variable.accountRefs}&output=accountObjects
        - setVariable:
            name: template
            method: {ref: stacks, method: "template(${body}, ${variable.intent}, ${variable.accounts}, ${variable.accountObjects})"}
        - filter:
            simple: ${variable.template.outdatedUpload} != null
            steps:
              - to: hook:before-template-delete
              - to: aws2-cloudformation:delete-template?upload=${variable.template.outdatedUpload}
        - choice:
            when:
              - simple: ${variable.deleting}
                steps:
                  - to: reconcile:ready?reason=Removed
              - simple: ${variable.template.validationError} != null
                steps:
                  - to: reconcile:status?field=resourceStatus&value=UPLOAD_FAILED
                  - to: reconcile:status?field=resourceStatusReason&value=${variable.template.validationError}
                  - to: reconcile:stalled?reason=InvalidSpec&message=${variable.template.validationError}
            otherwise:
              steps:
                - to: direct:template-publish

- route:
    id: template-publish
    description: Uploads the template if S3 lacks its current text, and writes the copy's URL to output.url.
    from:
      uri: direct:template-publish
      steps:
        - filter:
            simple: ${variable.template.uncheckedUpload} != null
            steps:
              - to: aws2-cloudformation:get-template-copy?upload=${variable.template.uncheckedUpload}&output=copy
              - setVariable:
                  name: template
                  method: {ref: stacks, method: "withCopy(${variable.template}, ${variable.copy}, ${variable.intent})"}
        - filter:
            simple: ${variable.template.ownershipError} != null
            steps:
              - to: reconcile:stalled?reason=ForeignTemplate&message=${variable.template.ownershipError}
              - stop: {}
        - filter:
            simple: ${variable.template.pendingUpload} != null
            steps:
              - to: hook:before-template-upload
              # The key is stored before the upload, so that a crash cannot leave an untracked object in S3.
              - to: reconcile:status?value=${variable.template.uploadingStatus}
              - to: reconcile:checkpoint
              - doTry:
                  steps:
                    - to: aws2-cloudformation:put-template?upload=${variable.template.pendingUpload}&text=${body[data][template]}&labels=${variable.intent.identity.labels}
                  doCatch:
                    - exception: [dev.drover.component.model.DroverException]
                      steps:
                        - to: reconcile:status?field=resourceStatus&value=UPLOAD_FAILED
                        - to: reconcile:status?field=resourceStatusReason&value=${exception.message}
                        - to: reconcile:failed?reason=UploadFailed
                        - stop: {}
        - to: kube:patch?patch=${variable.template.outputPatch}
        - to: reconcile:status?value=${variable.template.uploadedStatus}
