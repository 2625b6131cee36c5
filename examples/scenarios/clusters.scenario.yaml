# This scenario creates a KubernetesCluster, fails and retries a scale-up, scales down, upgrades and deletes the cluster.
# Run it with ./drover sweep. docs/reference/sweep.md describes the format.
capability: clusters
copies: 12
objects:
  login:
    {apiVersion: v1, kind: Secret, metadata: {name: edge-ssh}, stringData: {password: not-a-real-password}}
  edge:
    apiVersion: ecs.yun.com/v1
    kind: KubernetesCluster
    metadata: {name: edge}
    spec:
      cluster:
        kubeVersion: v1.33.4
        masterList: [ip: 192.0.2.10]
        nodeList: [ip: 192.0.2.21]
        authConfig: {secretRef: {name: edge-ssh}}
steps:
  - {name: create, create: [login, edge], until: {edge: Ready}}
  - name: fail
    failJobs: true
    patch: {edge: {spec: {cluster: {nodeList: [ip: 192.0.2.21, ip: 192.0.2.22]}}}}
    until: {edge: OperationFailed}
  - name: recover
    patch: {edge: {metadata: {annotations: {drover.dev/retry: once}}}}
    until: {edge: Ready}
  - name: change
    patch: {edge: {spec: {cluster: {nodeList: [ip: 192.0.2.22]}}}}
    until: {edge: Ready}
  - name: upgrade
    patch: {edge: {spec: {cluster: {kubeVersion: v1.34.3}}}}
    until: {edge: Ready}
  - {name: delete, delete: [edge, login], until: {edge: Gone}}
