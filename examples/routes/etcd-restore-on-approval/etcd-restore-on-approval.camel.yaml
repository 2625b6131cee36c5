# Restores the newest snapshot of an EtcdCluster that has lost its quorum, once someone has approved that. Each loss has
# its own ID, so an old approval restores nothing. manifests.yaml has the permission that this route needs.
- route:
    id: etcd-restore-on-approval
    from:
      uri: hook:after-etcd-quorum-loss
      steps:
        - filter:
            simple: ${body.annotation('example.com/approve-restore')} != ${variable.proposal.id}
            steps:
              - to:
                  uri: reconcile:stalled
                  parameters:
                    reason: QuorumLost
                    message: to go back to the snapshot of ${variable.proposal.takenAt}, annotate with example.com/approve-restore=${variable.proposal.id}
              - stop: {}
        - to: kube:get?type=etcdrestores.etcd.database.coreos.com&name=${body.name}&output=existing
        - choice:
            when:
              - simple: ${variable.existing} == null
                steps:
                  - to: kube:create?object=${variable.proposal.manifest}
              # An EtcdRestore runs only once, so the one from an earlier loss must make way.
              - simple: ${variable.existing.annotation('drover.dev/retry')} != ${variable.proposal.id}
                steps:
                  - to: kube:delete?object=${variable.existing}
        # The cluster stays stalled, and so keeps its alert, in case the restore fails.
        - to: reconcile:stalled?reason=QuorumLost&message=the restore is approved, and the EtcdRestore ${body.name} shows its progress
