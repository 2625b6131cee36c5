# These routes make the choices that you are most likely to change. A custom route can replace each of them separately.
- route:
    id: cluster-choose-scaling
    description: >-
      Sets "scaling" to ScaleUp or ScaleDown. New nodes join first, so that the Pods of the removed nodes have somewhere
      to go.
    from:
      uri: direct:cluster-choose-scaling
      steps:
        - choice:
            when:
              - simple: ${variable.seen.nodesToAdd.size} > 0
                steps:
                  - setVariable: {name: scaling, constant: ScaleUp}
            otherwise:
              steps:
                - setVariable: {name: scaling, constant: ScaleDown}

- route:
    id: cluster-choose-master-change
    description: >-
      Sets "masterChange" to AddMaster or RemoveMaster. A new master joins before the one that it replaces leaves. A
      master that is down leaves first, because etcd takes no new member while one is down.
    from:
      uri: direct:cluster-choose-master-change
      steps:
        - choice:
            when:
              - simple: ${variable.masters.toRemoveAndDown.size} == 0 && ${variable.masters.toAdd.size} >= ${variable.masters.toRemove.size}
                steps:
                  - setVariable: {name: masterChange, constant: AddMaster}
            otherwise:
              steps:
                - setVariable: {name: masterChange, constant: RemoveMaster}

- route:
    id: cluster-upgrade-policy
    description: >-
      Sets "upgradeOrder" to a list of addresses, and "batchSize" to a number or a percentage of the nodes. The masters
      always come first, one at a time.
    from:
      uri: direct:cluster-upgrade-policy
      steps:
        - setVariable: {name: upgradeOrder, simple: "${variable.seen.outdatedHosts}"}
        - setVariable: {name: batchSize, constant: 10%}

- route:
    id: cluster-renewal-policy
    description: Sets "renew" to true on request, and once a day during the last 90 days until a renewal succeeds.
    from:
      uri: direct:cluster-renewal-policy
      steps:
        - choice:
            when:
              - simple: ${variable.certificates.renewalRequested}
                steps:
                  - setVariable: {name: renew, constant: "true"}
              - simple: ${variable.certificates.renewableDaysLeft} < 90 && ${variable.certificates.daysSinceRenewal} >= 1
                steps:
                  - setVariable: {name: renew, constant: "true"}

- route:
    id: cluster-retry-policy
    description: Sets "attempt". A failed Job is not repeated until the user asks, since it may have left the hosts half changed.
    from:
      uri: direct:cluster-retry-policy
      steps:
        - to: reconcile:attempt?failures=${variable.step.failures}&max=1&output=attempt

- route:
    id: cluster-prune-jobs
    description: Keeps the last Job and the two Jobs before it for their logs, and deletes the older Jobs.
    from:
      uri: direct:cluster-prune-jobs
      steps:
        - split:
            simple: ${variable.seen.earlierJobs}
            steps:
              - filter:
                  simple: ${exchangeProperty.CamelSplitIndex} >= 2
                  steps:
                    - to: job:delete?name=${body}

- route:
    id: cluster-interrupted
    description: Counts a Job that was deleted, evicted or killed as failed, since it may have left the hosts half changed.
    from:
      uri: direct:cluster-interrupted
      steps:
        - to: direct:cluster-failed
