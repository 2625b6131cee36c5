# No add-on is uninstalled until someone makes a ConfigMap named uninstall-NAME in its namespace.
- route:
    id: approve-uninstall
    description: Holds each uninstall until it is approved.
    from:
      uri: hook:before-addon-uninstall
      steps:
        # Reading the ConfigMap also wakes the Hotplug when it appears.
        - to:
            uri: kube:get
            parameters:
              type: configmaps
              namespace: ${variable.addon.namespace}
              name: uninstall-${variable.addon.name}
              output: approval
        - filter:
            simple: ${variable.approval} == null
            steps:
              - to:
                  uri: reconcile:hold
                  parameters:
                    reason: AwaitingApproval
                    message: create the ConfigMap uninstall-${variable.addon.name} to approve the uninstall
                    retry: 10m
