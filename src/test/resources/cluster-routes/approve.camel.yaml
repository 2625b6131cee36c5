- route:
    id: approve-cluster
    from:
      uri: hook:before-cluster-create
      steps:
        - filter:
            simple: ${body[metadata][name]} == 'needs-approval' && ${body.annotation('drover.dev/approved')} == ''
            steps:
              - to: reconcile:hold?reason=NeedsApproval
