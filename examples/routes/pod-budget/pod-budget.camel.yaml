# Adds the kind PodBudget, as a complete operator in one route. Each PodBudget gets a ResourceQuota of the same name
# that limits the number of Pods. Apply manifests.yaml first, and bind its ClusterRole to Drover's ServiceAccount.
- route:
    id: pod-budgets
    description: Creates or updates the ResourceQuota of a PodBudget.
    from:
      # Kubernetes deletes the quota with its owner, so no finalizer is needed.
      uri: reconcile:podbudgets.example.com?finalizer=false
      steps:
        - to: template:fill?name=quota&output=quota
        - to: kube:apply?object=${variable.quota}
        - to: reconcile:ready?reason=Enforced&message=at most ${body[spec][pods]} Pods
