# These resources run both Jobs in a namespace that has no pull secret of its own.
{apiVersion: v1, kind: Namespace, metadata: {name: private, labels: {pod-security.kubernetes.io/enforce: restricted}}}
---
{apiVersion: v1, kind: Secret, metadata: {name: ssh, namespace: private}, stringData: {password: not-a-real-password}}
---
# This address is the node's, which has no SSH server.
apiVersion: ecs.yun.com/v1
kind: KubernetesCluster
metadata: {name: edge, namespace: private}
spec:
  cluster: {masterList: [ip: 10.244.0.1], authConfig: {secretRef: {name: ssh}}}
---
{apiVersion: v1, kind: Secret, metadata: {name: far-kubeconfig, namespace: private}, data: {value: "${kubeconfig}"}}
---
{apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSCluster, metadata: {name: far, namespace: private}, spec: {}}
---
apiVersion: cma.sds.samsung.com/v1alpha1
kind: SDSPackageManager
metadata: {name: team, namespace: private}
spec: {cluster: {name: far}, namespace: private}
---
apiVersion: cma.sds.samsung.com/v1alpha1
kind: SDSApplication
metadata: {name: store, namespace: private}
spec: {cluster: {name: far}, packageManager: {name: team}, namespace: private, chart: {chartPayload: "${chart}"}}
