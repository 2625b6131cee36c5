# The network plug-in of the cluster in ../clusters, whose nodes are not Ready until it has one. It needs the SDSCluster
# in ../applications. The demo leaves this out, since the chart and its images come from the internet.
apiVersion: cma.sds.samsung.com/v1alpha1
kind: SDSPackageManager
metadata:
  name: system-edge
  namespace: drover-demo
spec:
  cluster: {name: edge}
  namespace: kube-system
  permissions: {clusterWide: true}
---
apiVersion: cma.sds.samsung.com/v1alpha1
kind: SDSApplication
metadata:
  name: flannel
  namespace: drover-demo
spec:
  cluster: {name: edge}
  packageManager: {name: system}
  namespace: kube-flannel
  bootstrap: true
  chart:
    chartName: flannel
    repository: {url: "https://flannel-io.github.io/flannel"}
  values: |
    podCidr: 10.244.0.0/16
