apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
healthzPort: 0
# Its port is relayed to the machine's loopback, so only the API server's certificate may get in.
authentication:
  anonymous: {enabled: false}
  webhook: {enabled: false}
  x509: {clientCAFile: /run/node/tls.crt}
authorization: {mode: AlwaysAllow}
cgroupDriver: cgroupfs
failCgroupV1: false
failSwapOn: false
makeIPTablesUtilChains: false
protectKernelDefaults: true # Fail, and do not write a sysctl of the machine's.
oomScoreAdj: 0
maxOpenFiles: 4096
volumePluginDir: /var/lib/flex
resolvConf: ""
clusterDNS: [10.244.0.1]
clusterDomain: cluster.local
syncFrequency: 5s # How soon a ConfigMap's edit reaches a Pod.
imageGCHighThresholdPercent: 100 # The images cannot be pulled again.
evictionHard: {memory.available: 100Mi}
nodeStatusUpdateFrequency: 2s
