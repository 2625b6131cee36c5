# This scenario installs a Release, upgrades it, corrects drift, rolls back a failed upgrade, and uninstalls it.
# Run it with ./drover sweep. docs/reference/sweep.md describes the format.
capability: releases
settings: [--drover.releases.attempts=2, --drover.releases.retry-delay=1s, --drover.helm.timeout=20s]
copies: 4
objects:
  deployer:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata: {name: deployer}
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
    subjects: [{kind: ServiceAccount, name: default, namespace: "${namespace}"}]
  values:
    {apiVersion: v1, kind: Secret, metadata: {name: values}, stringData: {values.yaml: "replicas: 2"}}
  shop:
    apiVersion: drover.dev/v1alpha1
    kind: Release
    metadata: {name: shop}
    spec:
      chart: {repository: "${charts}", name: greeter, version: "0.1.x"}
      valuesFrom: [{kind: Secret, name: values}]
      rollbackOnFailure: true
steps:
  - {name: create, create: [deployer, values, shop], until: {shop: Ready}}
  - name: change
    patch: {shop: {spec: {values: {greeting: welcome}}}}
    until: {shop: Ready}
  - {name: drift, lose: [configmaps], until: {shop: Ready}}
  - name: fail
    patch: {shop: {spec: {values: {labels: {tier: not a label}}}}}
    until: {shop: RetriesExhausted}
  - name: recover
    patch: {shop: {spec: {values: {labels: {tier: web}}}}}
    until: {shop: Ready}
  - {name: delete, delete: [shop], until: {shop: Gone}}
