# A whole operator: each PodBudget keeps a ResourceQuota of its name. Apply manifests.yaml first.
- route:
    id: pod-budgets
    description: Keeps the ResourceQuota of a PodBudget.
    from:
      # Kubernetes deletes the quota with its owner, so no finalizer is needed.
      uri: reconcile:podbudgets.example.com?finalizer=false
      steps:
        - setVariable:
            name: quota
            # A name and a number, as the CRD ensures, so neither can change the YAML around it.
            simple: |
              apiVersion: v1
              kind: ResourceQuota
              metadata:
                name: "${body[metadata][name]}"
              spec:
                hard:
                  pods: "${body[spec][pods]}"
        - to: kube:apply?object=${variable.quota}
        - to: reconcile:ready?reason=Enforced&message=at most ${body[spec][pods]} Pods
