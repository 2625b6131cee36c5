# Runs Drover's own image as a Camel K Integration. docs/getting-started/install.md gives the steps to install it, and
# says how this file has been tested.
apiVersion: camel.apache.org/v1
kind: Integration
metadata:
  name: drover
  labels:
    app.kubernetes.io/name: drover # drover explain finds the Pods by this label.
spec:
  # The Integration lists no sources, because Camel K would then build an image of its own.
  replicas: 2
  serviceAccountName: drover
  traits:
    container:
      image: drover:0.1.0-SNAPSHOT
      port: 8080
      servicePort: 8080
      requestCPU: 100m
      requestMemory: 384Mi
      limitMemory: 1Gi
      allowPrivilegeEscalation: false
      capabilitiesDrop: [ALL]
      runAsNonRoot: true
      seccompProfileType: RuntimeDefault
    environment:
      vars:
        - DROVER_CAPABILITIES=releases,addons,clusters,applications,etcd
        - DROVER_ROUTES_DIR=/etc/drover/routes
        - DROVER_CLUSTERS_CALLBACKURL=http://drover.drover.svc:8080
    mount:
      resources:
        - configmap:drover-routes@/etc/drover/routes
      # Drover reloads the routes itself. Camel K's hot reload would restart the Pods.
      hotReload: false
    owner:
      targetLabels: [app.kubernetes.io/name]
    service:
      # Camel K creates a Service by itself only if it finds an HTTP consumer in the sources.
      enabled: true
      auto: false
      type: ClusterIP
    health:
      # The paths are given because Camel K's defaults are those of Quarkus.
      enabled: true
      startupProbeEnabled: true
      startupProbe: /readyz
      startupPeriod: 2
      startupFailureThreshold: 150
      readinessProbeEnabled: true
      readinessProbe: /readyz
      livenessProbeEnabled: true
      livenessProbe: /livez
      livenessPeriod: 20
      livenessTimeout: 15
    pdb:
      enabled: true
      maxUnavailable: "1"
