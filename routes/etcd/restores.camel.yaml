# These routes reconcile an EtcdRestore, which verifies its snapshot and approves the attempt. The routes of the
# EtcdCluster then start a seed member from the snapshot.
- route:
    id: etcd-restore-entry
    description: Starts a reconcile of an EtcdRestore.
    from:
      uri: reconcile:etcdrestores.etcd.database.coreos.com
      parameters:
        finalizer: false
      steps:
        - to: direct:etcd-restore-converge

- route:
    id: etcd-restore-converge
    description: Takes the one action that the restore's state calls for.
    from:
      uri: direct:etcd-restore-converge
      steps:
        - to: kube:get?refs=${bean:etcdRestores.references}&output=found
        - to: snapshot:status?output=transfer
        - setVariable:
            name: step
            method: {ref: etcdRestores, method: "step(${body}, ${variable.found}, ${variable.transfer})"}
        - to: reconcile:observe?value=${variable.step}
        - filter:
            simple: ${variable.step.obsoleteUrlSecret} != null
            steps:
              - to: kube:delete?object=${variable.step.obsoleteUrlSecret}
        - choice:
            when:
              - simple: ${variable.state} == 'Unverified'
                steps:
                  - to: snapshot:verify?at=${variable.step.snapshot}&id=${variable.step.id}
                  - to: reconcile:progressing?reason=Verifying&message=${variable.observed.detail}
              - simple: ${variable.state} == 'LatestUnverified'
                steps:
                  - to: direct:etcd-restore-verify-latest
              - simple: ${variable.state} == 'Verified'
                steps:
                  - to: direct:etcd-restore-approve
              - simple: ${variable.state} == 'Verifying' || ${variable.state} == 'Restoring' || ${variable.state} == 'AwaitingCluster'
                steps:
                  - to: reconcile:progressing?reason=${variable.state}&message=${variable.observed.detail}
              - simple: ${variable.state} == 'Restored'
                steps:
                  - to: hook:after-etcd-restore
                  - to: reconcile:ready?reason=Restored&message=${variable.observed.detail}&retry=0s
              - simple: ${variable.state} == 'InSync'
                steps:
                  - to: reconcile:ready?reason=Restored&message=${variable.observed.detail}
              - simple: ${variable.state} == 'AlreadyRestored'
                steps:
                  - to: reconcile:ready?reason=AlreadyRestored&message=${variable.observed.detail}. Set drover.dev/retry to a new value to restore it again.
              - simple: ${variable.state} == 'Unconfirmed'
                steps:
                  - to: reconcile:stalled?reason=RestoreUnconfirmed&message=${variable.observed.detail}. Set drover.dev/retry to replace its data.
              - simple: ${variable.state} == 'Failed'
                steps:
                  - to: reconcile:stalled?reason=RestoreFailed&message=${variable.observed.detail}. Edit the spec, or set drover.dev/retry.
              - simple: ${variable.state} == 'Invalid'
                steps:
                  - to: reconcile:stalled?reason=InvalidSpec&message=${variable.observed.detail}
              - simple: ${variable.state} == 'MissingSecret'
                steps:
                  - to: reconcile:stalled?reason=MissingSecret&message=${variable.observed.detail}
        # A hold or an error ends the reconcile before this step, so the attempt is not approved.
        - to: reconcile:status?value=${variable.step.status}

- route:
    id: etcd-restore-verify-latest
    description: Finds the newest snapshot of a series, and starts to check it.
    from:
      uri: direct:etcd-restore-verify-latest
      steps:
        - to: snapshot:list?at=${variable.step.snapshot}&output=keys
        - setVariable:
            name: newest
            method: {ref: etcdRestores, method: "newest(${variable.step.snapshot}, ${variable.keys})"}
        - choice:
            when:
              - simple: ${variable.newest} != null
                steps:
                  - to: snapshot:verify?at=${variable.newest}&id=${variable.step.id}
                  - to: reconcile:progressing?reason=Verifying&message=checking ${variable.newest}
            otherwise:
              steps:
                # Waiting for a first snapshot would replace the cluster's data at a time that nobody has chosen.
                - setVariable:
                    name: step
                    method: {ref: etcdRestores, method: "withoutSnapshot(${body})"}
                - to: reconcile:stalled?reason=RestoreFailed&message=${variable.step.detail}. Edit the spec, or set drover.dev/retry.

- route:
    id: etcd-restore-approve
    description: Calls the hook before-etcd-restore, and stores a signed URL of the snapshot in a Secret, so that the seed member needs no AWS credentials.
    from:
      uri: direct:etcd-restore-approve
      steps:
        - to: hook:before-etcd-restore
        - to: snapshot:link?at=${variable.step.snapshot}&output=signedUrl
        - setVariable:
            name: secret
            method: {ref: etcdRestores, method: "secret(${body}, ${variable.signedUrl})"}
        - to: kube:apply?object=${variable.secret}
        - filter:
            simple: ${variable.step.revisionsGoBack}
            steps:
              - to:
                  uri: reconcile:event
                  parameters:
                    reason: RevisionsGoBack
                    warning: true
                    message: etcd before 3.4.27 and 3.5.10 cannot move the revision ahead in a restore. Restart the clients that watch, or they miss events.
        - to: reconcile:progressing?reason=Restoring&message=${variable.observed.detail}
