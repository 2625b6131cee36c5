name: a PodBudget gets its quota
resource:
  apiVersion: example.com/v1
  kind: PodBudget
  metadata: {name: team, namespace: shop}
  spec: {pods: 20}
expect:
  effects: [kube:apply]
  reason: Enforced
  objects:
    - apiVersion: v1
      kind: ResourceQuota
      metadata: {name: team, namespace: shop}
      spec: {hard: {pods: "20"}}
