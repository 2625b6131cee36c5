# Reconciles a Release. The routes that every Helm release shares, in routes/helm/, do the work.
- route:
    id: release-entry
    description: Starts a reconcile of a Release, and shows what is deployed in its status.
    from:
      uri: reconcile:releases.drover.dev?finishWork=true
      steps:
        - setVariable: {name: desired, method: {ref: tenantReleases, method: "desired(${body})"}}
        - setVariable: {name: values, constant: "{}"}
        - setVariable: {name: attempts, constant: "{{drover.releases.attempts}}"}
        - setVariable: {name: backoff, constant: "{{drover.releases.retry-delay}}..5m"}
        - to: direct:release-converge
        - setVariable:
            name: deployed
            method: {ref: tenantReleases, method: "status(${body}, ${variable.desiredRelease}, ${variable.release})"}
        - to: reconcile:status?value=${variable.deployed}
