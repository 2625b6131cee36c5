# These routes determine the state of an SDSApplication. They read its target cluster only while there is work to do
# there, and now and then to look for drift.
- route:
    id: application-observe
    description: >-
      Works out what the application asks for, and decides from its stored state. Before any action, it reads the target
      cluster and decides again.
    from:
      uri: direct:application-observe
      steps:
        - setVariable:
            name: resource
            method: {ref: applications, method: "read(${body})"}
        - to: kube:get?refs=${variable.resource.references}&output=found
        - setVariable:
            name: dependencies
            method: {ref: applications, method: "dependencies(${variable.resource}, ${variable.found})"}
        - to: reconcile:status?field=dependsOn&value=${variable.dependencies}
        - setVariable:
            name: desired
            method: {ref: applications, method: "plan(${variable.resource}, ${variable.found}, ${variable.intent})"}
        - filter:
            simple: ${variable.desired.versionQuery} != null
            steps:
              - to: helm:resolve?query=${variable.desired.versionQuery}&output=newest
              - setVariable:
                  name: desired
                  method: {ref: applications, method: "planWithNewest(${variable.resource}, ${variable.found}, ${variable.intent}, ${variable.newest})"}
        - setVariable: {name: attempts, constant: "{{drover.applications.attempts}}"}
        - setVariable: {name: backoff, constant: "{{drover.applications.retry-delay}}..5m"}
        - filter:
            simple: ${variable.desired.needsTarget} == false
            steps:
              - to: direct:application-decide
        - filter:
            simple: ${variable.desired.needsTarget} || ${variable.action} in 'install,upgrade,rollback,uninstall'
            steps:
              - to: direct:application-read-target
              - to: direct:application-decide

- route:
    id: application-read-target
    description: Reads the last Job from the target cluster and, unless that Job is active, the release.
    from:
      uri: direct:application-read-target
      steps:
        - to: reconcile:status?value=${variable.desired.status}
        - setVariable: {name: clusterName, simple: "${variable.resource.cluster}"}
        - to: direct:target-require
        - setVariable: {name: releaseCluster, simple: "${variable.kubeconfig}"}
        - to: job:observe?cluster=${variable.kubeconfig}&namespace=${variable.desired.jobNamespace}&name=${variable.desired.job}&timeout=${variable.desired.jobTimeout}&output=jobStatus
        - filter:
            method: {ref: applications, method: "needsRelease(${variable.desired}, ${variable.jobStatus})"}
            steps:
              - to: kube:list?cluster=${variable.kubeconfig}&type=secrets&namespace=${variable.desired.releaseNamespace}&selector=${variable.desired.releaseSelector}&output=revisions

- route:
    id: application-decide
    description: Determines the state from what has been read so far, and lets release-decide choose the action.
    from:
      uri: direct:application-decide
      steps:
        - setVariable:
            name: step
            method: {ref: applications, method: "step(${variable.desired}, ${variable.jobStatus}, ${variable.revisions})"}
        - filter:
            simple: ${variable.step.needsLog}
            steps:
              - to: direct:application-read-log
        - setVariable: {name: release, simple: "${variable.step.release}"}
        - to: reconcile:observe?value=${variable.step}
        - removeVariable: {name: action}
        - filter:
            simple: ${variable.state} == 'Managed'
            steps:
              - to: direct:application-inspect
              - to: direct:release-decide

- route:
    id: application-inspect
    description: Looks at the release's objects. While the target cluster cannot be reached, the drift that was last seen stands.
    from:
      uri: direct:application-inspect
      steps:
        - filter:
            simple: ${variable.release.mayHaveDrifted} && ${variable.releaseCluster} == null
            steps:
              - to: kube:get?type=sdsclusters.cma.sds.samsung.com&name=${variable.resource.cluster}&output=sdsCluster
              - to: direct:target-observe
              - filter:
                  simple: ${variable.state} == 'Up'
                  steps:
                    - setVariable: {name: releaseCluster, simple: "${variable.kubeconfig}"}
        - choice:
            when:
              - simple: ${variable.releaseCluster} != null
                steps:
                  - to: direct:release-inspect
              - simple: ${variable.release.mayHaveDrifted}
                steps:
                  - setVariable: {name: release, method: {ref: releases, method: "withDrift(${variable.release}, ${variable.driftReport})"}}

- route:
    id: application-read-log
    description: Takes Helm's error from the log of a failed Job. The log may instead show an outage, or the chart's CRDs.
    from:
      uri: direct:application-read-log
      steps:
        # If the log cannot be read because its node does not answer, the failure must still be reported.
        - doTry:
            steps:
              - to: job:log?cluster=${variable.kubeconfig}&namespace=${variable.desired.jobNamespace}&name=${variable.desired.job}&lines=400&output=log
              # Only the Job's Secret has the values that a hook has added, which must be masked in the log.
              - to: kube:get?cluster=${variable.kubeconfig}&type=secrets&namespace=${variable.desired.jobNamespace}&name=${variable.desired.jobSecret[0].name}&output=jobSecret
            doCatch:
              - exception: [dev.drover.component.model.DroverException]
                steps:
                  - to: reconcile:event?reason=NoLog&warning=true
        - setVariable:
            name: step
            method: {ref: applications, method: "failure(${variable.desired}, ${variable.step}, ${variable.jobStatus}, ${variable.log}, ${variable.jobSecret})"}
        - removeVariable: {name: log}
        - removeVariable: {name: jobSecret}
        - filter:
            simple: ${variable.step.crds} != null
            steps:
              - to: direct:application-apply-crds

- route:
    id: application-apply-crds
    description: Applies the CRDs that a Job has reported in its log. The next Job then goes on to run Helm.
    from:
      uri: direct:application-apply-crds
      steps:
        - to: helm:apply-crds?request=${variable.step.release.request}&crds=${variable.step.crds.line}&cluster=${variable.kubeconfig}&output=crds
        - filter:
            simple: ${variable.crds.warning} != ''
            steps:
              - to: reconcile:event?reason=ForeignCrd&warning=true&message=${variable.crds.warning}
        - setVariable:
            name: step
            method: {ref: applications, method: "afterCrds(${variable.desired}, ${variable.step}, ${variable.jobStatus}, ${variable.crds})"}
