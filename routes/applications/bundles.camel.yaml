# These routes reconcile an SDSAppBundle. A bundle only creates, updates and deletes SDSPackageManagers and
# SDSApplications, which are then reconciled separately. The routes in routes/common/rollout.camel.yaml decide which
# clusters get a change when.
- route:
    id: bundle-entry
    description: Starts a reconcile of an SDSAppBundle.
    from:
      uri: reconcile:sdsappbundles.cma.sds.samsung.com?afterRun=direct:sds-webhook-payload
      steps:
        - to: direct:bundle-converge

- route:
    id: bundle-converge
    description: Works out a package manager and the applications for each cluster that matches. Only a `Valid` bundle changes anything.
    from:
      uri: direct:bundle-converge
      steps:
        - to: kube:list?type=sdsclusters.cma.sds.samsung.com&output=clusters
        - to: kube:list?type=sdspackagemanagers.cma.sds.samsung.com&output=managers
        - to: kube:list?type=sdsapplications.cma.sds.samsung.com&output=applications
        - setVariable:
            name: plan
            method: {ref: bundles, method: "plan(${body}, ${variable.clusters}, ${variable.managers}, ${variable.applications}, ${variable.intent})"}
        - to: reconcile:observe?value=${variable.plan}
        - choice:
            when:
              - simple: ${variable.state} == 'Invalid'
                steps:
                  - to: reconcile:status?value=${bean:bundles.status('Failed')}
                  - to: reconcile:stalled?reason=InvalidSpec&message=${variable.observed.detail}
              - simple: ${variable.deleting}
                steps:
                  - to: direct:bundle-hand-over
                  - to: direct:bundle-delete
              - simple: ${variable.state} == 'Valid'
                steps:
                  - to: direct:bundle-hand-over
                  - to: direct:bundle-roll-out

- route:
    id: bundle-hand-over
    description: Leaves each package manager that the bundle no longer wants to another bundle that shares it.
    from:
      uri: direct:bundle-hand-over
      steps:
        - to: kube:list?type=sdsappbundles.cma.sds.samsung.com&output=bundles
        - split:
            method:
              ref: bundles
              method: handOvers(${body}, ${variable.bundles}, ${variable.clusters}, ${variable.managers}, ${variable.intent})
            stopOnException: true
            steps:
              - to: kube:modify?type=sdspackagemanagers.cma.sds.samsung.com&name=${body[name]}&patch=${body[patch]}

- route:
    id: bundle-roll-out
    description: Compares each cluster's resources with the spec, and applies them where the rollout has come.
    from:
      uri: direct:bundle-roll-out
      steps:
        - setVariable: {name: targets, simple: "${variable.plan.targets}"}
        - to:
            uri: kube:observe-children
            parameters:
              objects: ${variable.plan.objects}
              types: sdspackagemanagers.cma.sds.samsung.com,sdsapplications.cma.sds.samsung.com
              groupBy: /spec/cluster/name
              output: children
        - filter:
            simple: ${variable.plan.stableObjects} != null
            steps:
              - to:
                  uri: kube:observe-children
                  parameters:
                    objects: ${variable.plan.stableObjects}
                    types: sdspackagemanagers.cma.sds.samsung.com,sdsapplications.cma.sds.samsung.com
                    groupBy: /spec/cluster/name
                    output: stableChildren
        - to: direct:rollout-observe
        - choice:
            when:
              - simple: ${variable.state} == 'Complete'
                steps:
                  - to: reconcile:status?value=${bean:bundles.status('Implemented')}
              - simple: ${variable.state} in 'Stalled,Foreign,Invalid,RollingBack,RolledBack'
                steps:
                  - to: reconcile:status?value=${bean:bundles.status('Failed')}
            otherwise:
              steps:
                - to: reconcile:status?value=${bean:bundles.status('Installing')}
        # A gate that holds the next stage ends the route, and must not hold up a cluster that joins or leaves.
        - to: direct:bundle-apply
        - to: direct:rollout-advance
        - to: direct:bundle-apply
        - filter:
            simple: ${variable.state} == 'Complete'
            steps:
              - to: reconcile:ready?reason=Implemented&message=${variable.observed.detail}${variable.plan.detail}${variable.kept}

- route:
    id: bundle-apply
    description: >-
      Applies the bundle's resources in the clusters that the rollout names. It deletes a cluster's unwanted resources once
      the desired resources of that cluster are Ready.
    from:
      uri: direct:bundle-apply
      steps:
        - filter:
            simple: ${variable.rollout.groups.size()} > 0
            steps:
              - to:
                  uri: kube:apply-children
                  parameters:
                    objects: ${variable.rollout.objects}
                    groups: ${variable.rollout.groups}
                    types: sdspackagemanagers.cma.sds.samsung.com,sdsapplications.cma.sds.samsung.com
                    groupBy: /spec/cluster/name
                    allowEmpty: true
                    output: applied

- route:
    id: bundle-delete
    description: Deletes the resources of a bundle that is being deleted, in all clusters at once.
    from:
      uri: direct:bundle-delete
      steps:
        - to: reconcile:status?value=${bean:bundles.status('Installing')}
        - to:
            uri: kube:apply-children
            parameters:
              objects: ${variable.plan.objects}
              types: sdspackagemanagers.cma.sds.samsung.com,sdsapplications.cma.sds.samsung.com
              allowEmpty: true
              output: applied
        - to: reconcile:observe?value=${variable.applied}
        - choice:
            when:
              - simple: ${variable.state} == 'Ready'
                steps:
                  - to: reconcile:status?value=${bean:bundles.status('Implemented')}
                  - to: reconcile:ready?reason=Implemented&message=its resources are deleted
              - simple: ${variable.state} == 'InProgress'
                steps:
                  - to: reconcile:progressing?reason=Progressing&message=waiting for ${variable.observed.detail}
              - simple: ${variable.state} == 'Stalled'
                steps:
                  - to: reconcile:status?value=${bean:bundles.status('Failed')}
                  - to: reconcile:stalled?reason=ResourceStalled&message=${variable.observed.detail}
