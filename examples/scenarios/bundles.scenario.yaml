# This scenario rolls a change through two stages, rolls a failed change back, and deletes everything.
# Run it with ./drover sweep. docs/reference/sweep.md describes the format.
capability: applications
settings: [--drover.applications.probe-interval=5s, --drover.applications.attempts=2, --drover.applications.retry-delay=1s]
copies: 8
objects:
  kubeconfig:
    {apiVersion: v1, kind: Secret, metadata: {name: far}, data: {value: "${kubeconfig}"}}
  test:
    apiVersion: &sds cma.sds.samsung.com/v1alpha1
    kind: SDSCluster
    metadata: {name: test, labels: {ring: test}}
    spec: {kubeconfigSecretRef: {name: far}}
  prod:
    apiVersion: *sds
    kind: SDSCluster
    metadata: {name: prod}
    spec: {kubeconfigSecretRef: {name: far}}
  fleet:
    apiVersion: *sds
    kind: SDSAppBundle
    metadata: {name: fleet}
    spec:
      packagemanager: {name: team, namespace: "${namespace}"}
      rollout: {stages: [{name: test, selector: {matchLabels: {ring: test}}}], rollbackOnFailure: true}
      applications: [{name: web, namespace: "${namespace}", chart: &chart {chartPayload: "${chart}"}}]
steps:
  - {name: create, create: [kubeconfig, test, prod, fleet], until: {fleet: Ready}}
  - name: change
    patch: {fleet: {spec: {applications: [{name: web, namespace: "${namespace}", chart: *chart, values: "replicas: 2"}]}}}
    until: {fleet: Ready}
  # The application stalls at once on a source of values that it may not read.
  - name: fail
    patch: {fleet: {spec: {applications: [{name: web, namespace: "${namespace}", chart: *chart, valuesFrom: [{kind: Secret, name: far, valuesKey: value}]}]}}}
    until: {fleet: RolledBack}
  - name: delete
    delete: [kubeconfig, test, prod, fleet]
    until: {fleet: Gone, test: Gone, prod: Gone}
