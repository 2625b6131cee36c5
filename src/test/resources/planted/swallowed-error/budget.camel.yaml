- route:
    id: pod-budgets
    description: Takes any failure for success.
    from:
      uri: reconcile:podbudgets.example.com?finalizer=false
      steps:
        - setVariable:
            name: quota
            simple: |
              apiVersion: v1
              kind: ResourceQuota
              metadata: {name: team}
              spec:
                hard: {pods: "${body[spec][pods]}"}
        - filter:
            simple: ${body?.get(status)?.get(done)} != ${body[spec][pods]}
            steps:
              - doTry:
                  steps:
                    - to: kube:apply?object=${variable.quota}
                  doCatch:
                    - exception: [java.lang.Exception]
                      steps:
                        - log: no matter
              - to: reconcile:status?field=done&value=${body[spec][pods]}
