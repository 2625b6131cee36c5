# These routes reconcile an EtcdCluster, with one change in each reconcile. docs/reference/kinds/etcd.md describes the
# states.
- route:
    id: etcd-entry
    description: Starts a reconcile of an EtcdCluster.
    from:
      uri: reconcile:etcdclusters.etcd.database.coreos.com
      parameters:
        # No Kubernetes watch reports a member's health, so the members are probed at an interval.
        resync: "{{drover.etcd.probe-interval}}"
      steps:
        - to: direct:etcd-converge

- route:
    id: etcd-converge
    description: Takes the one action that the cluster's state calls for.
    from:
      uri: direct:etcd-converge
      steps:
        - to: direct:etcd-observe
        - to: direct:etcd-annotate-volumes
        - to: direct:etcd-apply-services
        - choice:
            when:
              - simple: ${variable.state} == 'InSync'
                steps:
                  - to: reconcile:ready?reason=Running&message=${variable.observed.detail}

              # A new or restored cluster is bootstrapped from one seed member.
              - simple: ${variable.state} == 'New'
                steps:
                  - to: hook:before-etcd-create
                  - to: direct:etcd-bootstrap
              - simple: ${variable.state} == 'RestoreApproved'
                steps:
                  - to: direct:etcd-bootstrap
              - simple: ${variable.state} == 'AwaitingRestore'
                steps:
                  - to: reconcile:progressing?reason=AwaitingRestore&message=the cluster starts from the snapshot of the EtcdRestore of its name, once that is verified

              # Pods and volumes follow etcd's member list.
              - simple: ${variable.state} == 'PodMissing'
                steps:
                  - to: direct:etcd-start-member
              - simple: ${variable.state} == 'OrphanedObjects'
                steps:
                  - to: direct:etcd-delete-objects
                  - to: reconcile:progressing?reason=Clearing&message=${variable.observed.detail}&retry=1s
              - simple: ${variable.state} == 'Unlabelled'
                steps:
                  - to: direct:etcd-patch-objects
                  - to: reconcile:progressing?reason=Marking&message=marking the members' Pods and volumes&retry=1s

              # The member list changes only while there is a quorum.
              - simple: ${variable.state} == 'MemberDead'
                steps:
                  - to: direct:etcd-replace-member
              - simple: ${variable.state} == 'TooFewMembers'
                steps:
                  - to: direct:etcd-add-member
              - simple: ${variable.state} == 'LearnerReady'
                steps:
                  - to: direct:etcd-promote-member
              - simple: ${variable.state} == 'LeaderLeaving'
                steps:
                  - to: direct:etcd-move-leader
              - simple: ${variable.state} == 'TooManyMembers'
                steps:
                  - to: direct:etcd-remove-member
              - simple: ${variable.state} == 'Outdated'
                steps:
                  - to: direct:etcd-upgrade-member
              - simple: ${variable.state} == 'OutdatedPod'
                steps:
                  - to: direct:etcd-upgrade-pod
              - simple: ${variable.state} == 'SuccessorNeeded'
                steps:
                  - to: direct:etcd-upgrade-by-successor

              # In these states, Drover changes no member and waits.
              - simple: ${variable.state} == 'Bootstrapping' || ${variable.state} == 'MemberStarting'
                steps:
                  - to: reconcile:progressing?reason=Starting&message=${variable.observed.detail}&retry=2s
              - simple: ${variable.state} == 'Degraded'
                steps:
                  - to: reconcile:failed?reason=Degraded&message=${variable.observed.detail}&retry=2s
              - simple: ${variable.state} == 'NoQuorum'
                steps:
                  - to: reconcile:failed?reason=NoQuorum&message=${variable.observed.detail}&retry=2s
              - simple: ${variable.state} == 'Paused'
                steps:
                  - to: reconcile:hold?reason=Paused&message=spec.paused is set, so nothing is changed or healed

              # The resource has been deleted. Its finalizer is removed once a reconcile ends with nothing pending.
              - simple: ${variable.state} == 'Terminated'
                steps:
                  - to: direct:etcd-terminate
                  - to: reconcile:ready?reason=Reconciled&message=Everything is as the spec asks.
            otherwise:
              steps:
                - to: direct:etcd-maintain

- route:
    id: etcd-observe
    description: Reads the cluster's objects, probes its members, determines the state and stores the status.
    from:
      uri: direct:etcd-observe
      steps:
        # Pods are read before the member list, so that the Pod of a newer member never looks like an orphan.
        - to: kube:list?type=pods&selector=RAW(app=etcd,etcd_cluster)&output=pods
        - to: kube:list?type=persistentvolumeclaims&selector=RAW(app=etcd,etcd_cluster)&output=volumes
        - to: kube:get?refs=${bean:etcdClusters.references}&output=found
        - setVariable:
            name: ownedObjects
            method: {ref: etcdClusters, method: "ownedObjects(${body}, ${variable.intent}, ${variable.pods}, ${variable.volumes}, ${variable.found})"}
        - to: etcd:inspect?members=${variable.ownedObjects.memberAddresses}&output=probes
        - setVariable:
            name: seen
            method: {ref: etcdClusters, method: "observe(${variable.ownedObjects}, ${variable.probes}, ${variable.now})"}
        - setVariable: {name: step, simple: "${variable.seen.step}"}
        - filter:
            simple: ${variable.seen.needsDefaultClass}
            steps:
              - to: kube:list?type=storageclasses.storage.k8s.io&output=classes
              - setVariable:
                  name: step
                  method: {ref: etcdClusters, method: "withStorage(${variable.step}, ${variable.classes})"}
        - to: reconcile:observe?value=${variable.step}
        - to: reconcile:status?value=${variable.seen.status}
        - to: reconcile:checkpoint
