# These routes reconcile an EtcdBackup. docs/reference/kinds/etcd-backups.md describes its states.
- route:
    id: etcd-backup-entry
    description: Starts a reconcile of an EtcdBackup. Snapshots outlive the resource, so it needs no finalizer.
    from:
      uri: reconcile:etcdbackups.etcd.database.coreos.com
      parameters:
        finalizer: false
        formerFinalizer: backup-operator-periodic
      steps:
        - to: direct:etcd-backup-converge

- route:
    id: etcd-backup-converge
    description: Takes the one action that the backup's state calls for.
    from:
      uri: direct:etcd-backup-converge
      steps:
        - to: kube:get?refs=${bean:etcdBackups.references}&output=found
        - to: snapshot:status?output=transfer
        - setVariable:
            name: step
            method: {ref: etcdBackups, method: "step(${body}, ${variable.intent}, ${variable.found}, ${variable.transfer}, ${variable.now})"}
        - to: reconcile:observe?value=${variable.step}
        - setVariable:
            name: overdue
            method: {ref: etcdBackups, method: "overdue(${body}, ${variable.step}, ${variable.now})"}
        - to: reconcile:condition?condition=Overdue&value=${variable.overdue}&message=the next snapshot is well past its time
        - choice:
            when:
              - simple: ${variable.state} == 'InSync' || ${variable.state} == 'Deleted'
                steps:
                  - to: reconcile:ready?reason=BackedUp&message=${variable.observed.detail}
              - simple: ${variable.state} == 'Scheduled'
                steps:
                  - to: reconcile:ready?reason=BackedUp&message=${variable.observed.detail}&retry=${variable.observed.retryAt}
              - simple: ${variable.state} == 'NotBackedUp'
                steps:
                  - to: direct:etcd-backup-save
              - simple: ${variable.state} == 'InProgress'
                steps:
                  - to: reconcile:progressing?reason=Saving&message=${variable.observed.detail}
              - simple: ${variable.state} == 'Saved'
                steps:
                  - to: hook:after-etcd-backup
                  - to: reconcile:progressing?reason=Saved&message=${variable.observed.detail}&retry=0s
              - simple: ${variable.state} == 'Unpruned'
                steps:
                  - to: direct:etcd-backup-prune
              - simple: ${variable.state} == 'Failed'
                steps:
                  - to: reconcile:failed?reason=BackupFailed&message=${variable.observed.detail}&retry=0s
              - simple: ${variable.state} == 'LastAttemptFailed'
                steps:
                  - to: direct:etcd-backup-retry
              - simple: ${variable.state} == 'Invalid'
                steps:
                  - to: reconcile:stalled?reason=InvalidSpec&message=${variable.observed.detail}
              - simple: ${variable.state} == 'MissingSecret'
                steps:
                  - to: reconcile:stalled?reason=MissingSecret&message=${variable.observed.detail}
        # A hold or an error ends the reconcile before this step, so the next reconcile finds the same state again.
        - to: reconcile:status?value=${variable.step.status}

- route:
    id: etcd-backup-save
    description: Calls the hook before-etcd-backup, and starts copying a snapshot to S3 in the background.
    from:
      uri: direct:etcd-backup-save
      steps:
        - to: hook:before-etcd-backup
        - to: snapshot:save?request=${variable.step.request}&id=${variable.step.id}
        - to: reconcile:progressing?reason=Saving&message=${variable.step.detail}

- route:
    id: etcd-backup-retry
    description: Retries a failed backup, waits or stalls, as the retry policy decides.
    from:
      uri: direct:etcd-backup-retry
      steps:
        - to: direct:etcd-backup-retry-policy
        - to: reconcile:observe?value=${variable.attempt}
        - choice:
            when:
              - simple: ${variable.state} == 'Allowed'
                steps:
                  - to: direct:etcd-backup-save
              - simple: ${variable.state} == 'BackingOff'
                steps:
                  - to: reconcile:failed?reason=BackupFailed&message=${variable.observed.detail}&retry=${variable.observed.retryAt}
              - simple: ${variable.state} == 'RetriesExhausted'
                steps:
                  - to: reconcile:stalled?reason=BackupFailed&message=${variable.observed.detail}. Edit the spec, or set drover.dev/retry.

- route:
    id: etcd-backup-retry-policy
    description: Sets the variable "attempt". A backup is retried without limit, and a series never waits longer than its interval.
    from:
      uri: direct:etcd-backup-retry-policy
      steps:
        - choice:
            when:
              - simple: ${variable.step.intervalSeconds} > 0 && ${variable.step.intervalSeconds} < 300
                steps:
                  - to: reconcile:attempt?failures=${variable.step.failures}&backoff=5s..${variable.step.intervalSeconds}s&output=attempt
            otherwise:
              steps:
                - to: reconcile:attempt?failures=${variable.step.failures}&backoff=5s..5m&output=attempt

- route:
    id: etcd-backup-prune
    description: Deletes the oldest snapshots of the series beyond maxBackups. Snapshots of another cluster or of a higher revision are kept.
    from:
      uri: direct:etcd-backup-prune
      steps:
        - doTry:
            steps:
              - to: snapshot:list?at=${variable.step.request.to}&output=keys
              - setVariable:
                  name: path
                  method: {ref: etcdBackups, method: "latest(${body}, ${variable.step.request})"}
              - to: snapshot:describe?at=${variable.path}&output=latest
              - split:
                  method: {ref: etcdBackups, method: "surplus(${body}, ${variable.step.request}, ${variable.keys}, ${variable.latest})"}
                  stopOnException: true
                  steps:
                    - to: snapshot:describe?at=${body}&output=older
                    - filter:
                        method: {ref: etcdBackups, method: "supersedes(${variable.latest}, ${variable.older})"}
                        steps:
                          - to: snapshot:delete?at=${body}
            # Credentials that may not delete must not stop the backups. Pruning is tried again after the next snapshot.
            doCatch:
              - exception: [dev.drover.component.model.DroverException]
                steps:
                  - to: reconcile:event?reason=RetentionFailed&warning=true&message=${exception.message}
        - to: reconcile:ready?reason=BackedUp&message=${variable.observed.detail}&retry=${variable.observed.retryAt}
