apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: network
spec:
  selector: {matchLabels: {app: network}}
  template:
    metadata: {labels: {app: network}}
    spec:
      hostNetwork: true
      tolerations: [operator: Exists]
      terminationGracePeriodSeconds: 1
      volumes: [{name: cni, hostPath: {path: /etc/cni/net.d}}]
      containers:
        - name: network
          image: sandbox.invalid/pause:1
          volumeMounts: [{name: cni, mountPath: /cni}]
          env: [{name: HOST, valueFrom: {fieldRef: {fieldPath: status.hostIP}}}]
          command:
            - sh
            - -c
            - |
              echo '{"cniVersion": "1.0.0", "name": "pods", "plugins": [{"type": "bridge", "isDefaultGateway": true, "ipMasq": true,
                "ipam": {"type": "host-local", "subnet": "10.245.'"${HOST##*.}"'.0/24"}}]}' >/cni/pods.conflist
              exec sleep 2147483647
