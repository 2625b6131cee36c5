---
# This document is empty.
---
apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: listed}, data: {day: 2020-01-01, time: 12:30:45, nothing: }}
---
apiVersion: v1
kind: Secret
metadata:
  name: both
  annotations:
  creationTimestamp: null
  labels:
    twice: first
    twice: second
data: {pin: MTIzNA==, empty: ""}
stringData: {pin: "5678"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: {{ .Release.Namespace }}-aggregated, namespace: {{ .Release.Namespace }}}
aggregationRule:
  clusterRoleSelectors: [matchLabels: {rbac.authorization.k8s.io/aggregate-to-view: "true"}]
rules: []
---
apiVersion: v1
kind: Service
metadata: {name: dns}
spec:
  clusterIP: ""
  type: NodePort
  ports:
    - {name: udp, port: 53, protocol: UDP, nodePort: null}
    - {name: tcp, port: 53, targetPort: 0, nodePort: 0}
status: {loadBalancer: {}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], storageClassName: "", resources: {requests: {storage: 1024Mi}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: database
  labels: &labels {app: database}
spec:
  replicas: 0
  selector: {matchLabels: *labels}
  updateStrategy: {}
  template:
    metadata:
      labels: {<<: *labels, tier: back}
      annotations: {unset: }
    spec:
      automountServiceAccountToken: no
      hostNetwork: off
      terminationGracePeriodSeconds: 3e1
      serviceAccount: default
      nodeSelector: {spot: }
      affinity:
      tolerations: []
      securityContext: {fsGroup: 1_000}
      volumes: [{name: both, secret: {secretName: both, defaultMode: 0440}}, {name: scratch}]
      containers:
        - name: app
          image: database:1
          args:
          command: [run, null]
          env: [{name: EMPTY, value: ""}, {name: UNSET, value: }]
          resources: {requests: {cpu: 1000m, memory: 0.5Gi}, limits: {cpu: 2}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: hook
  annotations: {helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-succeeded}
