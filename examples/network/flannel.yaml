# This file installs a network plug-in in the cluster from ../clusters, whose nodes are not Ready without one. It needs
# the SDSCluster from ../applications. The demo skips this file, since the chart and its images come from the internet.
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
  # The chart copies Flannel's CNI program into /opt/cni/bin, but Debian's containerd looks only in /usr/lib/cni. This
  # patch runs the chart's init container a second time for that folder, so that hosts of both kinds find the program.
  # Remove it if /usr is read-only on your hosts.
  patches:
    - target: {kind: DaemonSet, name: kube-flannel-ds}
      patch: |
        - {op: test, path: /spec/template/spec/initContainers/0/name, value: install-cni-plugin}
        - {op: copy, from: /spec/template/spec/initContainers/0, path: /spec/template/spec/initContainers/0}
        - {op: replace, path: /spec/template/spec/initContainers/0/name, value: install-cni-plugin-for-debian}
        - {op: replace, path: /spec/template/spec/initContainers/0/volumeMounts/0/name, value: debian-cni-plugin}
        - op: add
          path: /spec/template/spec/volumes/-
          value: {name: debian-cni-plugin, hostPath: {path: /usr/lib/cni, type: DirectoryOrCreate}}
