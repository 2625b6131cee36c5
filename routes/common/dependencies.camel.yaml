# Every reconcile of every kind calls direct:before-run first. If this route reports a hold, a stall, progress or a
# failure, the kind's own route is not called.
- route:
    id: dependencies-check
    description: Holds a resource until its dependencies are Ready, and holds its deletion until no other resource depends on it.
    from:
      uri: direct:before-run
      steps:
        - to: reconcile:dependencies?output=dependencies
        - to: reconcile:observe?value=${variable.dependencies}
        # A change to any object that was read triggers a reconcile, so the holds do not need to poll.
        - choice:
            when:
              - simple: ${variable.state} in 'Missing,Unready' && ${variable.working}
                steps:
                  - to: reconcile:hold-new-work?reason=DependencyNotReady&message=waiting for ${variable.observed.detail} to be Ready
              - simple: ${variable.state} == 'Missing'
                steps:
                  - to: reconcile:hold?reason=DependencyMissing&message=drover.dev/depends-on names ${variable.observed.detail}, which does not exist&retry=1h
              - simple: ${variable.state} == 'Unready'
                steps:
                  - to: reconcile:hold?reason=DependencyNotReady&message=waiting for ${variable.observed.detail} to be Ready&retry=1h
              - simple: ${variable.state} == 'Needed'
                steps:
                  - to: reconcile:hold?reason=StillNeeded&message=waiting for the deletion of ${variable.observed.detail}&retry=1h
              - simple: ${variable.state} == 'Cycle'
                steps:
                  - to: reconcile:stalled?reason=DependencyCycle&message=${variable.observed.detail} is a cycle. Take a step out of drover.dev/depends-on.
              - simple: ${variable.state} == 'Invalid'
                steps:
                  - to: reconcile:stalled?reason=InvalidAnnotation&message=in drover.dev/depends-on, ${variable.observed.detail}
              - simple: ${variable.state} == 'KindNotServed'
                steps:
                  # The kind's CRD may be about to be installed, and no watch tells when it is.
                  - to: reconcile:stalled?reason=InvalidAnnotation&message=in drover.dev/depends-on, ${variable.observed.detail}&retry=15s
