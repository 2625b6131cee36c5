# The probes of etcd 3.4.29, 3.5.11 and later. They need neither a certificate nor a login, and pass under the alarm NOSPACE.
# The port is 2381, unless spec.pod.etcdEnv sets ETCD_LISTEN_METRICS_URLS.
apiVersion: v1
kind: Pod
spec:
  containers:
    - name: etcd
      env:
        - {name: ETCD_LISTEN_METRICS_URLS, value: "http://0.0.0.0:${metricsPort}"}
      readinessProbe:
        httpGet: {path: /readyz, port: "${metricsPort}"}
        periodSeconds: 5
        timeoutSeconds: 5
      # A defragmentation blocks this probe too, so the member gets five minutes.
      livenessProbe:
        httpGet: {path: /livez, port: "${metricsPort}"}
        initialDelaySeconds: 60
        periodSeconds: 60
        timeoutSeconds: 10
        failureThreshold: 5
