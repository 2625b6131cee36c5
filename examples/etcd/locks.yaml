apiVersion: etcd.database.coreos.com/v1beta2
kind: EtcdCluster
metadata:
  name: locks
  namespace: drover-demo
spec:
  size: 3
  version: 3.5.16
