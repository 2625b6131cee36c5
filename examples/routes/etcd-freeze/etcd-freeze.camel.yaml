# Holds etcd's upgrades while the cluster has the annotation example.com/frozen. Healing and scaling go on.
- route:
    id: etcd-freeze
    from:
      uri: hook:before-etcd-member-upgrade
      steps:
        - filter:
            simple: ${body[metadata][annotations]?[example.com/frozen]} != null
            steps:
              - to: reconcile:hold?reason=Frozen&message=${variable.step.member} is upgraded once example.com/frozen is removed
