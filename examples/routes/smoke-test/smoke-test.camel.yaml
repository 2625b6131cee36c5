# Adds the kind SmokeTest, which owns one test Job and reruns it if it is interrupted. Apply manifests.yaml first.
- route:
    id: smoke-test
    from:
      uri: reconcile:smoketests.example.com?finalizer=false
      steps:
        - setVariable: {name: name, simple: "smoke-${body[metadata][uid]}"}
        - to: job:observe?name=${variable.name}&timeout=5m&output=job
        - to: reconcile:observe?value=${variable.job}
        - choice:
            when:
              - simple: ${variable.state} == 'Absent'
                steps:
                  - setVariable:
                      name: manifest
                      constant: |
                        {apiVersion: batch/v1, kind: Job, spec: {backoffLimit: 0, activeDeadlineSeconds: 300, template: {spec: {
                          restartPolicy: Never, containers: [{name: test, image: docker.io/library/busybox, command: [wget, -qO-, "http://web"]}]}}}}
                  - to: job:start?name=${variable.name}&manifest=${variable.manifest}
                  - to: reconcile:progressing?reason=Testing&retry=0s
              - simple: ${variable.state} in 'Pending,Running'
                steps: [to: "reconcile:progressing?reason=Testing&message=the Job ${variable.observed.detail}&retry=${variable.observed.retryAt}"]
              - simple: ${variable.state} == 'Succeeded'
                steps: [to: "reconcile:ready?reason=TestPassed"]
              - simple: ${variable.state} == 'Interrupted'
                steps: [to: "job:delete?name=${variable.name}", to: "reconcile:progressing?reason=Testing&retry=0s"]
              - simple: ${variable.state} in 'Failed,DeadlineExceeded'
                steps:
                  - to: job:log?name=${variable.name}&lines=1&output=log
                  - to: reconcile:stalled?reason=TestFailed&message=the Job ${variable.observed.detail}. ${variable.log}
