# The probes of an etcd that has no /readyz, or whose ETCD_LISTEN_METRICS_URLS in spec.pod.etcdEnv has no http://0.0.0.0:PORT.
apiVersion: v1
kind: Pod
spec:
  containers:
    - name: etcd
      # A learner passes "endpoint status" but serves no client. "endpoint health" fails on an alarm, when reads still work.
      readinessProbe:
        exec: {command: [/usr/local/bin/etcdctl, "--endpoints=${clientScheme}://localhost:2379", member, list]}
        periodSeconds: 5
        timeoutSeconds: 5
      livenessProbe:
        exec: {command: [/usr/local/bin/etcdctl, "--endpoints=${clientScheme}://localhost:2379", endpoint, status]}
        initialDelaySeconds: 60
        periodSeconds: 60
        timeoutSeconds: 10
        failureThreshold: 5
