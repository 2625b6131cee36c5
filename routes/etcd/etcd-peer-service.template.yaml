# Gives each member its name in DNS, which it needs before it can be ready.
apiVersion: v1
kind: Service
metadata:
  name: ${cluster}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app: etcd, etcd_cluster: "${cluster}"}
  ports:
    - {name: client, port: 2379, targetPort: 2379, protocol: TCP}
    - {name: peer, port: 2380, targetPort: 2380, protocol: TCP}
