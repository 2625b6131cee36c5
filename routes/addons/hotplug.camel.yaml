# Reconciles the Hotplug named "common", which lists the components. The Hotplug named after this cluster overrides
# their fields, and is in the variable "overlay".
- route:
    id: addons-entry
    description: Starts a reconcile when common, the override or anything that the last reconcile read has changed.
    from:
      uri: reconcile:hotplugs.hotplug.kubecube.io
      parameters:
        name: common
        overlay: "{{drover.addons.cluster-name}}"
        deletionPolicy: retain
        concurrency: 1
        finishWork: true
      steps:
        - to: direct:addons-reconcile

- route:
    id: addons-reconcile
    description: Plans, converges and reports the components. An override without common is reported as an error.
    from:
      uri: direct:addons-reconcile
      steps:
        - choice:
            when:
              - simple: ${body[metadata][name]} == 'common'
                steps:
                  - to: direct:addons-plan
                  - to: direct:addons-converge
                  - to: direct:addons-report
            otherwise:
              steps:
                - to: reconcile:status?value=${bean:addons.orphaned}
                - to: reconcile:failed?reason=CommonMissing&message=An override changes nothing by itself. Apply the Hotplug named common.

- route:
    id: addons-plan
    description: Merges common with the override, and stores the list of releases before any is installed.
    from:
      uri: direct:addons-plan
      steps:
        - to: kube:list?type=hotplugs.hotplug.kubecube.io&output=hotplugs
        - setVariable:
            name: plan
            method:
              ref: addons
              method: plan(${body}, ${variable.overlay}, ${variable.hotplugs}, ${variable.intent})
        - to: reconcile:status?value=${variable.plan.inventory}
        - to: reconcile:checkpoint

- route:
    id: addons-converge
    description: Handles the components in waves. A wave runs in parallel, after the waves with the components that it waits for.
    from:
      uri: direct:addons-converge
      steps:
        - split:
            simple: ${variable.plan.waves}
            steps:
              - to: reconcile:collect?output=otherItems
              - split:
                  simple: ${body}
                  parallelProcessing: true
                  synchronous: true
                  steps:
                    - to: reconcile:item?output=addon
                    - to: direct:addon-converge

- route:
    id: addons-report
    description: Sets the phase and the results in the status. On a pivot cluster, it also updates the feature ConfigMap.
    from:
      uri: direct:addons-report
      steps:
        - to: reconcile:collect?output=reports
        - setVariable:
            name: report
            method:
              ref: addons
              method: report(${variable.plan}, ${variable.reports})
        - to: reconcile:status?value=${variable.report.status}
        - filter:
            simple: ${variable.plan.unmatched} != ''
            steps:
              - to:
                  uri: reconcile:ready
                  parameters:
                    reason: Reconciled
                    message: >-
                      Everything is as common asks. No override is named {{drover.addons.cluster-name}};
                      ignored: ${variable.plan.unmatched}.
        # One more reconcile turns the message "helm install success" into "release is running". The Hotplug is Ready
        # only after that.
        - filter:
            simple: ${variable.report.changed}
            steps:
              - to: reconcile:progressing?reason=Confirming&message=Checking the releases once more.&retry=0s
        # Pending components may take long, so that reconcile does not wait for them. Its delay keeps reconciles few
        # while many components are installed.
        - filter:
            simple: ${variable.report.changedWhilePending}
            steps:
              - to: reconcile:requeue?retry=3s
        - filter:
            simple: "{{drover.addons.member}} == false"
            steps:
              - to:
                  uri: kube:modify
                  parameters:
                    type: configmaps
                    namespace: "{{drover.addons.feature-namespace}}"
                    name: kubecube-feature-config
                    using: direct:addons-features
                    createNamespace: true

- route:
    id: addons-features
    description: Takes the feature ConfigMap as the body, and returns the patch for it. It is called again after a conflict.
    from:
      uri: direct:addons-features
      steps:
        - setBody:
            method:
              ref: addons
              method: featurePatch(${body}, ${variable.report})
