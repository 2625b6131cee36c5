# etcd 3.4 has no /livez and no /readyz.
- {op: remove, path: /spec/containers/0/livenessProbe}
- {op: remove, path: /spec/containers/0/readinessProbe}
- {op: remove, path: /spec/containers/0/startupProbe}
