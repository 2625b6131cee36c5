# What follows a Helm process. Each outcome is a state until its route has run to the end, so a crash repeats it.
- route:
    id: addon-installed
    description: Tells of an install that succeeded.
    from:
      uri: direct:addon-installed
      steps:
        - to: hook:after-addon-install
        - to: reconcile:event?reason=Installed&message=helm install success
        - to: reconcile:ready?reason=Installed&message=helm install success

- route:
    id: addon-upgraded
    description: Tells of an upgrade that succeeded.
    from:
      uri: direct:addon-upgraded
      steps:
        - to: hook:after-addon-upgrade
        - to: reconcile:event?reason=Upgraded&message=upgrade success
        - to: reconcile:ready?reason=Upgraded&message=upgrade success

- route:
    id: addon-uninstalled
    description: Tells of an uninstall that succeeded.
    from:
      uri: direct:addon-uninstalled
      steps:
        - to: hook:after-addon-uninstall
        - to: reconcile:event?reason=Uninstalled&message=helm uninstall success
        - to: reconcile:ready?reason=Uninstalled&message=helm uninstall success

- route:
    id: addon-rolled-back
    description: Tells of a rollback that succeeded. The component has still failed.
    from:
      uri: direct:addon-rolled-back
      steps:
        - to: hook:after-addon-rollback
        - to: reconcile:event?reason=RolledBack&message=rolled back to the last revision that was deployed
        - to: reconcile:failed?reason=HelmFailed&message=${variable.seen.detail}&retry=0s

- route:
    id: addon-failed
    description: Tells of a Helm process that failed. The next run rolls back, backs off or stalls.
    from:
      uri: direct:addon-failed
      steps:
        - to: hook:after-addon-failure
        - to: reconcile:event?reason=Failed&warning=true&message=${variable.seen.detail}
        - to: reconcile:failed?reason=HelmFailed&message=${variable.seen.detail}&retry=0s
