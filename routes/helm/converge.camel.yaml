# Manages the one release of a resource in Drover's own cluster, for the kind Release and for custom kinds.
- route:
    id: release-converge
    description: Manages the release that the variable "desired" describes. It stores its state in status.release.
    from:
      uri: direct:release-converge
      steps:
        - to: direct:release-observe
        - filter:
            simple: ${variable.state} == 'Forbidden'
            steps:
              - to: direct:release-forbidden
              - stop: {}
        # Before Helm first runs, check that the CRD keeps status.release, or the count of failures would be lost. A
        # resource that needs no release skips the check, so that such a CRD cannot block its deletion.
        - filter:
            simple: ${body?.[status]?.[release]} == null && ${variable.state} != 'NotInstalled'
            steps:
              - to: reconcile:status?field=release&value=${variable.release.progress}
              - to: reconcile:checkpoint?field=release
        - filter:
            simple: ${variable.attempts} == null
            steps:
              - setVariable: {name: attempts, constant: "{{drover.addons.attempts}}"}
              - setVariable: {name: backoff, constant: "{{drover.addons.retry-delay}}..5m"}
        - setVariable: {name: releaseCluster, constant: own}
        - to: direct:release-inspect
        - to: direct:release-decide
        - to: direct:release-check-loop
        - to: direct:release-call-hooks
        - to: direct:release-act
        # The next reconcile finds the release deployed, and begins to watch its objects.
        - filter:
            simple: ${variable.state} in 'Installed,Upgraded'
            steps:
              - to: reconcile:requeue?retry=0s
        # A hold or an error ends the reconcile before this step, so the next reconcile finds the same state again.
        - to: reconcile:status?field=release&value=${variable.release.progress}

- route:
    id: release-observe
    description: Reads the release, its inputs and the newest version in its range, and sets "release".
    from:
      uri: direct:release-observe
      steps:
        - doTry:
            steps:
              - setVariable:
                  name: desiredRelease
                  method: {ref: releases, method: "read(${body}, ${variable.desired}, ${variable.values})"}
            doCatch:
              - exception: [dev.drover.component.model.DroverException]
                steps:
                  - to: reconcile:stalled?reason=InvalidSpec
                  - stop: {}
        - to: helm:status?release=${variable.desiredRelease.query}&output=history
        - to: kube:get?refs=${variable.desiredRelease.references}&output=found
        - setVariable:
            name: versionQuery
            method: {ref: releases, method: "versionQuery(${variable.desiredRelease}, ${variable.history}, ${variable.found})"}
        - to: direct:release-resolve
        - setVariable:
            name: release
            method:
              ref: releases
              method: observe(${body}, ${variable.desiredRelease}, ${variable.history}, ${variable.found}, ${variable.newest}, ${variable.intent})
        - to: reconcile:observe?value=${variable.release}

- route:
    id: release-resolve
    description: Sets "newest" to the newest version in the chart's range, if the variable "versionQuery" is set.
    from:
      uri: direct:release-resolve
      steps:
        - filter:
            simple: ${variable.versionQuery} != null
            steps:
              - to: helm:resolve?query=${variable.versionQuery}&output=newest

- route:
    id: release-forbidden
    description: Reports that the release's ServiceAccount may not read the release. It lets a deletion through if nothing would be left.
    from:
      uri: direct:release-forbidden
      steps:
        - filter:
            simple: ${variable.deleting}
            steps:
              - to: kube:get?type=namespaces&name=${variable.release.namespace}&fresh=true&output=namespace
        - choice:
            when:
              - simple: ${variable.deleting} && ${body?.[status]?.[release]} == null
                steps:
                  - to: reconcile:ready?reason=Off&message=it has never installed anything
              # The deletion of a namespace removes its role bindings, and also the release's objects in it.
              - simple: ${variable.namespace?.deleting} == true
                steps:
                  - to: reconcile:event?reason=LeftBehind&warning=true&message=the release is not uninstalled, as its namespace is terminating and its ServiceAccount has lost its permissions
                  - to: reconcile:ready?reason=Off&message=its namespace is terminating
            otherwise:
              steps:
                - to:
                    uri: reconcile:failed
                    parameters:
                      reason: Forbidden
                      message: >-
                        ${variable.observed.detail}. Drover must be allowed to impersonate the ServiceAccount in
                        serviceAccountName, and that account needs permissions for Secrets and for the chart's objects,
                        for example from a RoleBinding to the ClusterRole admin.
