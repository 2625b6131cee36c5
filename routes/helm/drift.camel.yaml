# Looks at a release's objects, and handles their drift. The caller sets "releaseCluster" to the word own, or to the
# kubeconfig of a target cluster. The policies are in policy.camel.yaml.
- route:
    id: release-inspect
    description: Adds to "release" its drift if it is deployed, or what Helm is waiting for if an operation takes long.
    from:
      uri: direct:release-inspect
      steps:
        - choice:
            when:
              - simple: ${variable.release.mayHaveDrifted}
                steps:
                  - to:
                      uri: helm:drift
                      parameters:
                        request: ${variable.release.request}
                        cluster: ${variable.releaseCluster}
                        revision: ${variable.release?.deployed?.revision}
                        output: driftReport
                  - setVariable: {name: release, method: {ref: releases, method: "withDrift(${variable.release}, ${variable.driftReport})"}}
              - simple: ${variable.release.waitsLong}
                steps:
                  - to: helm:progress?request=${variable.release.request}&cluster=${variable.releaseCluster}&output=operationProgress
                  - setVariable: {name: release, method: {ref: releases, method: "withProgress(${variable.release}, ${variable.operationProgress})"}}

- route:
    id: release-decide-drift
    description: Asks release-drift-policy whether to correct the drift. The state becomes Contested if correcting it would be a fight.
    from:
      uri: direct:release-decide-drift
      steps:
        - filter:
            simple: ${variable.release.drift.correctable} && ${variable.release.options.suspend} == false && ${variable.intent.suspend} == false
            steps:
              - to: direct:release-drift-policy
        - filter:
            simple: ${variable.action} == 'correct'
            steps:
              - to: direct:release-fight-policy
              - setVariable:
                  name: release
                  method:
                    ref: releases
                    method: withoutContested(${variable.release}, ${variable.now}, ${variable.fightCorrections}, ${variable.fightWindow})
              - to: reconcile:observe?value=${variable.release}
        - filter:
            simple: ${variable.state} == 'Contested'
            steps:
              - removeVariable: {name: action}

- route:
    id: release-correct
    description: Applies the drifted objects again, and records an Event that says what had changed.
    from:
      uri: direct:release-correct
      steps:
        - doTry:
            steps:
              - to: helm:correct?request=${variable.request}&objects=${variable.release.drift.names}&cluster=${variable.releaseCluster}
              - to: direct:release-count-correction
            doCatch:
              - exception: [dev.drover.component.model.DroverException]
                steps:
                  - to: reconcile:failed?reason=Drifted&message=${variable.observed.detail}. It cannot be corrected. ${exception.message}

- route:
    id: release-count-correction
    description: Records a correction. The next reconcile checks that it has held.
    from:
      uri: direct:release-count-correction
      steps:
        - to: reconcile:event?reason=DriftCorrected&warning=true&message=${variable.observed.detail}
        - setVariable: {name: release, method: {ref: releases, method: "countCorrection(${variable.release}, ${variable.now})"}}
        - to: reconcile:requeue?retry=0s

- route:
    id: release-report-drift
    description: Reports drift that is not corrected. A changed field leaves the resource Ready, and a missing object does not.
    from:
      uri: direct:release-report-drift
      steps:
        - to: reconcile:condition?condition=Drifted&value=true&message=${variable.observed.detail}
        - filter:
            simple: ${variable.release.drift.unreported} && ${variable.state} == 'Drifted'
            steps:
              - to: reconcile:event?reason=Drifted&warning=true&message=${variable.observed.detail}
        - choice:
            when:
              - simple: ${variable.state} == 'Contested'
                steps:
                  - to:
                      uri: reconcile:stalled
                      parameters:
                        reason: DriftContested
                        message: >-
                          ${variable.observed.detail}. Something undoes each correction, so Drover has stopped.
                          Add the field to drift.ignore, or stop what changes it and set drover.dev/retry.
              - simple: ${variable.release.drift.missing}
                steps:
                  - to: reconcile:stalled?reason=Drifted&message=${variable.observed.detail}. Set drover.dev/retry to correct that once, or drift.mode to correct.
