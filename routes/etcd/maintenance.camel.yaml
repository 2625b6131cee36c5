# These routes keep a cluster's Pods, volumes and databases in shape. They run only while every member is healthy.
- route:
    id: etcd-maintain
    description: Takes the one step of maintenance that the state calls for. It passes any other state to etcd-stall.
    from:
      uri: direct:etcd-maintain
      steps:
        - choice:
            when:
              - simple: ${variable.state} == 'StalePod'
                steps:
                  - to: direct:etcd-restart-member
              - simple: ${variable.state} == 'StalePodWithoutVolume'
                steps:
                  - to: hook:before-etcd-member-restart
                  - setVariable: {name: step, simple: "${variable.step.addSuccessor}"}
                  - to: direct:etcd-add-member
              - simple: ${variable.state} == 'VolumesTooSmall'
                steps:
                  - to: direct:etcd-expand-volumes
              - simple: ${variable.state} == 'VolumesExpanding'
                steps:
                  - to: reconcile:progressing?reason=Expanding&message=waiting for the new capacity of ${variable.observed.detail}
              - simple: ${variable.state} == 'Fragmented'
                steps:
                  - to: hook:before-etcd-defragment
                  - to: direct:etcd-defragment-member
                  - to: reconcile:ready?reason=Running&message=defragmented ${variable.step.member}&retry=1s
              - simple: ${variable.state} == 'NoSpaceUncompacted' || ${variable.state} == 'NoSpaceFragmented' || ${variable.state} == 'NoSpaceResolved'
                steps:
                  - to: direct:etcd-recover-space
            otherwise:
              steps:
                - to: direct:etcd-stall

- route:
    id: etcd-restart-member
    description: Deletes a member's stale Pod. A later reconcile starts the member on its volume, with the new settings.
    from:
      uri: direct:etcd-restart-member
      steps:
        - to: hook:before-etcd-member-restart
        # The record comes first, so that a member which the new settings keep down is not taken for dead.
        - to: direct:etcd-record-step
        - to: direct:etcd-delete-objects
        - to: reconcile:event?reason=Member Restarted&message=Member ${variable.step.member} restarted with new settings
        - to: reconcile:progressing?reason=Rolling&message=restarting ${variable.step.member}&retry=1s

- route:
    id: etcd-expand-volumes
    description: Raises the size of the members' volumes, if their storage class allows that.
    from:
      uri: direct:etcd-expand-volumes
      steps:
        - to: kube:list?type=storageclasses.storage.k8s.io&output=classes
        - choice:
            when:
              - method: {ref: etcdClusters, method: "expandable(${variable.step}, ${variable.classes})"}
                steps:
                  - to: hook:before-etcd-volume-expand
                  - to: direct:etcd-patch-objects
                  - to: reconcile:event?reason=VolumesExpanded&message=asked to expand ${variable.observed.detail}
                  - to: reconcile:progressing?reason=Expanding&message=expanding ${variable.observed.detail}&retry=1s
            otherwise:
              steps:
                - to:
                    uri: reconcile:stalled
                    parameters:
                      reason: VolumesNotExpandable
                      message: the storage class cannot expand ${variable.observed.detail}. Put the size back, or delete these claims one at a time, and Drover moves each member to a larger volume.

- route:
    id: etcd-recover-space
    description: Takes the next step out of the alarm NOSPACE. It compacts the history, defragments each member, and then clears the alarm.
    from:
      uri: direct:etcd-recover-space
      steps:
        - to: hook:before-etcd-space-recovery
        - choice:
            when:
              - simple: ${variable.state} == 'NoSpaceUncompacted'
                steps:
                  - to: etcd:compact?change=${variable.step.change}
                  - to: reconcile:event?reason=HistoryCompacted&warning=true&message=etcd has raised NOSPACE, so its history was discarded; ${variable.observed.detail}
              - simple: ${variable.state} == 'NoSpaceFragmented'
                steps:
                  - to: direct:etcd-defragment-member
              - simple: ${variable.state} == 'NoSpaceResolved'
                steps:
                  - to: etcd:disarm?change=${variable.step.change}
                  - to: reconcile:event?reason=SpaceRecovered&message=etcd takes writes again; ${variable.observed.detail}
        - to: direct:etcd-record-step
        - to: reconcile:progressing?reason=RecoveringSpace&message=freeing space after the alarm NOSPACE&retry=0s

- route:
    id: etcd-defragment-member
    description: Defragments one member, and waits until that is done.
    from:
      uri: direct:etcd-defragment-member
      steps:
        - to: etcd:defragment?change=${variable.step.change}
        - to: reconcile:event?reason=Member Defragmented&message=Member ${variable.step.member} defragmented; ${variable.observed.detail}

- route:
    id: etcd-record-step
    description: Stores which member is restarting, or how far the recovery from NOSPACE has come.
    from:
      uri: direct:etcd-record-step
      steps:
        - setVariable:
            name: memory
            method: {ref: etcdClusters, method: "withStepRecorded(${variable.seen}, ${variable.now})"}
        - to: reconcile:status?field=memory&value=${variable.memory}
        - to: reconcile:checkpoint
