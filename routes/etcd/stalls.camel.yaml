- route:
    id: etcd-stall
    description: Reports a state that only the user can fix. The members keep running as they are.
    from:
      uri: direct:etcd-stall
      steps:
        - choice:
            when:
              - simple: ${variable.state} == 'QuorumLost'
                steps:
                  - to: direct:etcd-quorum-lost
              - simple: ${variable.state} == 'DeletedWithoutVolumes'
                steps:
                  - to:
                      uri: reconcile:stalled
                      parameters:
                        reason: DataWouldBeLost
                        message: the members have no volumes, so stopping them would lose the data. Set drover.dev/deletion-policy to delete to let it go, or to retain to keep them running.
              - simple: ${variable.state} == 'NoStorageClass'
                steps:
                  - to:
                      uri: reconcile:stalled
                      parameters:
                        reason: NoStorageClass
                        message: there is no default storage class for the members' volumes. Set spec.pod.persistentVolumeClaimSpec, or set spec.pod.ephemeral to true if the data may go with the Pods.
              - simple: ${variable.state} == 'Invalid'
                steps:
                  - to: reconcile:stalled?reason=InvalidSpec&message=${variable.observed.detail}
              - simple: ${variable.state} == 'MissingSecret'
                steps:
                  - to: reconcile:stalled?reason=MissingSecret&message=${variable.observed.detail}
              - simple: ${variable.state} == 'VersionRefused'
                steps:
                  - to: reconcile:stalled?reason=VersionRefused&message=${variable.observed.detail}
              - simple: ${variable.state} == 'UpgradeFailed'
                steps:
                  - to: reconcile:stalled?reason=UpgradeFailed&message=${variable.observed.detail}. No other member is touched. Correct spec.version.
              - simple: ${variable.state} == 'RollFailed'
                steps:
                  - to: reconcile:stalled?reason=RollFailed&message=${variable.observed.detail}. No other member is touched. Correct spec.pod.
              - simple: ${variable.state} == 'QuotaTooSmall'
                steps:
                  - to: reconcile:stalled?reason=QuotaTooSmall&message=${variable.observed.detail}.
              - simple: ${variable.state} == 'OutOfSpace'
                steps:
                  - to: reconcile:stalled?reason=Alarm&message=${variable.observed.detail}.
              - simple: ${variable.state} == 'AlarmRaised'
                steps:
                  - to: reconcile:stalled?reason=Alarm&message=etcd has raised ${variable.observed.detail}, and takes no writes. Fix the cause, then run etcdctl alarm disarm.
              - simple: ${variable.state} == 'ForeignMember'
                steps:
                  - to: reconcile:stalled?reason=ForeignMember&message=the member at ${variable.observed.detail} is no Pod of this cluster. Remove it with etcdctl.
              - simple: ${variable.state} == 'Foreign'
                steps:
                  - to:
                      uri: reconcile:stalled
                      parameters:
                        reason: ForeignData
                        message: nothing shows that an EtcdCluster made ${variable.observed.detail}, with this cluster's labels. Set drover.dev/adopt to "true" to run on that data, or delete it.

- route:
    id: etcd-quorum-lost
    description: Reports a lost quorum, with the manifest that restores the newest snapshot if a backup has taken one.
    from:
      uri: direct:etcd-quorum-lost
      steps:
        - to: kube:list?type=etcdbackups.etcd.database.coreos.com&output=backups
        - setVariable:
            name: proposal
            method: {ref: etcdClusters, method: "proposeRestore(${body}, ${variable.backups})"}
        - choice:
            when:
              - simple: ${variable.proposal} != null
                steps:
                  - to: hook:after-etcd-quorum-loss
                  - to:
                      uri: reconcile:stalled
                      parameters:
                        reason: QuorumLost
                        message: "${variable.observed.detail}. To go back to the snapshot of ${variable.proposal.takenAt}, delete any EtcdRestore of this name and apply: ${variable.proposal.text}"
            otherwise:
              steps:
                - to:
                    uri: reconcile:stalled
                    parameters:
                      reason: QuorumLost
                      message: ${variable.observed.detail}. The cluster is never started empty. Apply an EtcdRestore, or delete the cluster and its volumes and apply it again.
