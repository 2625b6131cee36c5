# While a first member starts, Drover adds a term to the selector that no Pod meets.
apiVersion: v1
kind: Service
metadata:
  name: ${cluster}-client
spec:
  selector: {app: etcd, etcd_cluster: "${cluster}"}
  ports:
    - {name: client, port: 2379, targetPort: 2379, protocol: TCP}
