# The policies that custom routes most often replace. The loop and Helm policies apply to releases in Drover's own
# cluster, and the others to every kind of release.
- route:
    id: release-retry-policy
    description: Sets "attempt" to whether Helm may run now. The caller passes the settings in "attempts" and "backoff".
    from:
      uri: direct:release-retry-policy
      steps:
        - to:
            uri: reconcile:attempt
            parameters:
              failures: ${variable.release.failures}
              max: ${variable.attempts}
              backoff: ${variable.backoff}
              free: Environment,Interruption
              output: attempt

- route:
    id: release-rollback-policy
    description: Sets "action" to rollback for a failed upgrade that should be rolled back.
    from:
      uri: direct:release-rollback-policy
      steps:
        - filter:
            simple: ${variable.release.options.rollbackOnFailure}
            steps:
              - setVariable: {name: action, constant: rollback}

- route:
    id: release-drift-policy
    description: Sets "action" to correct for drift that should be undone. Otherwise the drift is only reported.
    from:
      uri: direct:release-drift-policy
      steps:
        - filter:
            simple: ${variable.release.options.drift.mode} == 'correct' || ${variable.intent.retry}
            steps:
              - setVariable: {name: action, constant: correct}

- route:
    id: release-fight-policy
    description: Sets how many times in a row one object is corrected, and how far apart those corrections may be.
    from:
      uri: direct:release-fight-policy
      steps:
        - setVariable: {name: fightCorrections, constant: "5"}
        - setVariable: {name: fightWindow, constant: 10m}

- route:
    id: release-loop-policy
    description: Sets how many different requests in a row go to Helm at once, and how long each further request waits.
    from:
      uri: direct:release-loop-policy
      steps:
        # Five is half of the default Helm history, so the revisions from before a loop still exist when it is reported.
        - setVariable: {name: loopRequests, constant: "5"}
        # The first wait doubles with each further request, up to the longest.
        - setVariable: {name: loopBackoff, constant: 1m..1h}

- route:
    id: release-helm-policy
    description: Sets further flags for Helm, such as --no-hooks, and whether a missing namespace is created.
    from:
      uri: direct:release-helm-policy
      steps:
        - setVariable: {name: helmFlags, constant: ""}
        - setVariable: {name: createNamespace, constant: "true"}
