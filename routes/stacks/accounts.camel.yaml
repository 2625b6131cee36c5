# These routes choose the AWS account and the region of a resource's stack, and reconcile the AwsAccounts themselves.
- route:
    id: stack-choose-account
    description: Sets "awsAccount", in which all later calls to AWS are made. It ends the reconcile if there is none.
    from:
      uri: direct:stack-choose-account
      steps:
        - filter:
            method: {ref: awsAccounts, method: "needsList(${body})"}
            steps:
              - to: kube:list?type=awsaccounts.drover.dev&output=accounts
        - setVariable:
            name: accountRefs
            method: {ref: awsAccounts, method: "references(${body}, ${variable.accounts})"}
        - to: kube:get?refs=${variable.accountRefs}&output=accountObjects
        - setVariable:
            name: grant
            method: {ref: awsAccounts, method: "grant(${body}, ${variable.accounts}, ${variable.accountObjects})"}
        - filter:
            simple: ${variable.grant.refusal} != null
            steps:
              - to: direct:stack-refuse-account
              - stop: {}
        - setVariable: {name: awsAccount, simple: "${variable.grant.target}"}

- route:
    id: stack-refuse-account
    description: Reports that the resource may not use the account or the region. Its stack stays as it is.
    from:
      uri: direct:stack-refuse-account
      steps:
        - choice:
            when:
              - simple: ${variable.deleting} && ${variable.grant.hasStack}
                steps:
                  - to:
                      uri: reconcile:stalled
                      parameters:
                        reason: AccountNotAllowed
                        message: ${variable.grant.refusal} To leave the stack, set drover.dev/deletion-policy to retain.
              - simple: ${variable.deleting}
                steps:
                  - to: reconcile:ready?reason=NothingToDelete
            otherwise:
              steps:
                - to: reconcile:stalled?reason=AccountNotAllowed&message=${variable.grant.refusal}

- route:
    id: awsaccount-entry
    description: Checks an AwsAccount, and sets up the notifications of each of its regions.
    from:
      uri: reconcile:awsaccounts.drover.dev?finalizer=false
      steps:
        - setVariable:
            name: validationError
            method: {ref: awsAccounts, method: "validationError(${body})"}
        - filter:
            simple: ${variable.validationError} != null
            steps:
              - to: reconcile:stalled?reason=InvalidSpec&message=${variable.validationError}
              - stop: {}
        - split:
            simple: ${body[spec][regions]}
            steps:
              - to: reconcile:item?output=region
              - setVariable:
                  name: target
                  method: {ref: awsAccounts, method: "target(${body}, ${variable.region})"}
              - to: aws2-cloudformation:connect?account=${variable.target}
