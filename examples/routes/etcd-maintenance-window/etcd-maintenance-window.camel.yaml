# Defragments and restarts etcd members only from 02:00 to 04:59 UTC. The recovery from NOSPACE goes ahead at any time,
# because etcd takes no writes until it is done. To hold that too, add a route from hook:before-etcd-space-recovery.
- route:
    id: etcd-window-for-defragmentation
    from:
      uri: hook:before-etcd-defragment
      steps:
        - to: direct:etcd-await-window

- route:
    id: etcd-window-for-restarts
    from:
      uri: hook:before-etcd-member-restart
      steps:
        - to: direct:etcd-await-window

- route:
    id: etcd-await-window
    from:
      uri: direct:etcd-await-window
      steps:
        - setVariable: {name: time, simple: "${variable.now.toEpochMilli}"}
        - filter:
            simple: ${date-with-timezone:variable.time:UTC:HH} !in '02,03,04'
            steps:
              - to: reconcile:hold?reason=OutsideWindow&message=${variable.step.member} is maintained from 02:00 to 05:00 UTC&retry=30s
