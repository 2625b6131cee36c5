# Throttles a release in Drover's own cluster when each Helm operation causes the next, as when a chart rewrites its own
# values. The route release-loop-policy, in policy.camel.yaml, sets the limits.
- route:
    id: release-check-loop
    description: Counts the request, and unsets "action" if it would continue a loop. The state is then Looping or Throttled.
    from:
      uri: direct:release-check-loop
      steps:
        - choice:
            when:
              - simple: ${variable.action} in 'install,upgrade,uninstall'
                steps:
                  - to: direct:release-loop-policy
                  - setVariable:
                      name: release
                      method:
                        ref: releases
                        method: countRequest(${variable.release}, ${variable.now}, ${variable.loopRequests}, ${variable.loopBackoff})
                  - filter:
                      simple: ${variable.release.retryAt} != null
                      steps:
                        - removeVariable: {name: action}
                        - to: reconcile:observe?value=${variable.release}
              - simple: ${variable.state} in 'BackingOff,RetriesExhausted'
                steps:
                  - setVariable: {name: release, method: {ref: releases, method: "resetStreak(${variable.release})"}}

- route:
    id: release-throttle
    description: Reports a throttled release, and records one Warning Event for each wait.
    from:
      uri: direct:release-throttle
      steps:
        - setVariable:
            name: hookRoutes
            method:
              ref: hooks
              method: routesOn(${exchange}, '-(addon|release)-')
        - setVariable:
            name: warning
            simple: >-
              ${variable.observed.detail}, so the next waits until ${variable.observed.retryAt}.
              Routes on hooks that may have changed it: ${variable.hookRoutes}.
              Stop what changes it, and set drover.dev/retry to go on at once.
        - filter:
            simple: ${variable.state} == 'Looping'
            steps:
              - to: reconcile:event?reason=Throttled&warning=true&message=${variable.warning}
        - to: reconcile:progressing?reason=Throttled&message=${variable.warning}&retry=${variable.observed.retryAt}
