# Runs Drover as a Camel K Integration. docs/getting-started/camel-k.md gives the steps.
# ./drover docs writes this file. For your own images and settings, add your values to the same command:
#   helm template drover deploy/chart --namespace=drover --set=camelK.enabled=true,routes.configMap=drover-routes
---
# Source: drover/templates/disruptionbudgets.yaml
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: drover
  namespace: "drover"
  labels:
    app.kubernetes.io/instance: drover
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: drover
    app.kubernetes.io/version: 0.1.0-SNAPSHOT
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: drover
      app.kubernetes.io/instance: "drover"
      drover.dev/shard: "default"

---
# Source: drover/templates/serviceaccount.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: drover
  namespace: "drover"
  labels:
    app.kubernetes.io/instance: drover
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: drover
    app.kubernetes.io/version: 0.1.0-SNAPSHOT

---
# Source: drover/templates/configmaps.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: drover-settings
  namespace: "drover"
  labels:
    app.kubernetes.io/instance: drover
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: drover
    app.kubernetes.io/version: 0.1.0-SNAPSHOT
data:
  application.yaml: |
    drover:
      name: drover
      capabilities: ["releases","addons","clusters","applications","etcd"]
      namespaces: []
      cluster-name: "drover"
      routes:
        dir: /etc/drover/routes
      helm:
        max-processes: 8
      addons:
        charts: /etc/drover/charts
      applications:
        image: "drover-helm:0.1.0-SNAPSHOT"
      clusters:
        image: "drover-provisioner:0.1.0-SNAPSHOT"
        callback-url: http://drover.drover.svc:8080
      traces:
        endpoint: ""
    ---
    {}

---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-addons
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
rules:
  - apiGroups:
    - hotplug.kubecube.io
    resources:
    - hotplugs
    verbs:
    - get
    - list
    - watch
    - patch
    - delete
  - apiGroups:
    - hotplug.kubecube.io
    resources:
    - hotplugs/status
    verbs:
    - patch
  - apiGroups:
    - ""
    resources:
    - events
    verbs:
    - create
  - apiGroups:
    - ""
    resources:
    - namespaces
    verbs:
    - get
    - create
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-addons-releases
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
rules:
  - apiGroups:
    - ""
    resources:
    - secrets
    verbs:
    - get
    - list
    - watch
    - create
    - update
    - patch
    - delete
  - apiGroups:
    - ""
    resources:
    - configmaps
    verbs:
    - get
    - list
    - watch
    - create
    - patch
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-api
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
rules:
  - apiGroups:
    - authentication.k8s.io
    resources:
    - tokenreviews
    verbs:
    - create
  - apiGroups:
    - authorization.k8s.io
    resources:
    - subjectaccessreviews
    verbs:
    - create
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-applications
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
rules:
  - apiGroups:
    - cma.sds.samsung.com
    resources:
    - '*'
    verbs:
    - get
    - list
    - watch
    - patch
    - delete
  - apiGroups:
    - cma.sds.samsung.com
    resources:
    - sdsapplications
    - sdspackagemanagers
    verbs:
    - create
  - apiGroups:
    - ""
    resources:
    - secrets
    verbs:
    - get
    - list
    - watch
    - create
    - patch
    - delete
  - apiGroups:
    - ""
    resources:
    - configmaps
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - namespaces
    verbs:
    - get
  - apiGroups:
    - ""
    resources:
    - events
    verbs:
    - create
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-clusters
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
rules:
  - apiGroups:
    - ecs.yun.com
    resources:
    - kubernetesclusters
    verbs:
    - get
    - list
    - watch
    - patch
    - create
    - delete
  - apiGroups:
    - ecs.yun.com
    resources:
    - kubernetesclusters/status
    verbs:
    - patch
  - apiGroups:
    - batch
    resources:
    - jobs
    verbs:
    - get
    - list
    - watch
    - create
    - patch
    - delete
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - pods/log
    - namespaces
    verbs:
    - get
  - apiGroups:
    - ""
    resources:
    - secrets
    verbs:
    - get
    - list
    - watch
    - create
    - patch
    - delete
  - apiGroups:
    - ""
    resources:
    - configmaps
    verbs:
    - get
    - list
    - watch
    - create
    - patch
  - apiGroups:
    - ""
    resources:
    - events
    verbs:
    - create
    - list
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-crds
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
rules:
  - apiGroups:
    - apiextensions.k8s.io
    resources:
    - customresourcedefinitions
    verbs:
    - create
  - apiGroups:
    - apiextensions.k8s.io
    resourceNames:
    - hotplugs.hotplug.kubecube.io
    - sdsappbundles.cma.sds.samsung.com
    - sdsapplications.cma.sds.samsung.com
    - sdsclusters.cma.sds.samsung.com
    - sdspackagemanagers.cma.sds.samsung.com
    - kubernetesclusters.ecs.yun.com
    - etcdbackups.etcd.database.coreos.com
    - etcdclusters.etcd.database.coreos.com
    - etcdrestores.etcd.database.coreos.com
    - releases.drover.dev
    resources:
    - customresourcedefinitions
    verbs:
    - get
    - patch
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-etcd
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
rules:
  - apiGroups:
    - etcd.database.coreos.com
    resources:
    - '*'
    verbs:
    - get
    - list
    - watch
    - patch
    - delete
  - apiGroups:
    - ""
    resources:
    - pods
    - persistentvolumeclaims
    verbs:
    - get
    - list
    - watch
    - create
    - patch
    - delete
  - apiGroups:
    - ""
    resources:
    - services
    verbs:
    - get
    - list
    - watch
    - create
    - patch
    - delete
  - apiGroups:
    - policy
    resources:
    - poddisruptionbudgets
    verbs:
    - get
    - list
    - watch
    - create
    - patch
    - delete
  - apiGroups:
    - ""
    resources:
    - secrets
    verbs:
    - get
    - list
    - watch
    - create
    - patch
    - delete
  - apiGroups:
    - ""
    resources:
    - events
    verbs:
    - create
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-etcd-storage
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
rules:
  - apiGroups:
    - storage.k8s.io
    resources:
    - storageclasses
    verbs:
    - get
    - list
    - watch
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-identity
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
rules:
  - apiGroups:
    - ""
    resourceNames:
    - kube-system
    resources:
    - namespaces
    verbs:
    - get
  - apiGroups:
    - apiextensions.k8s.io
    resources:
    - customresourcedefinitions
    verbs:
    - get
  - apiGroups:
    - coordination.k8s.io
    resources:
    - leases
    verbs:
    - get
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-own
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
rules:
  - apiGroups:
    - ""
    resources:
    - secrets
    verbs:
    - get
    - create
    - patch
  - apiGroups:
    - ""
    resources:
    - events
    verbs:
    - create
  - apiGroups:
    - coordination.k8s.io
    resources:
    - leases
    verbs:
    - get
    - list
    - watch
    - create
    - patch
  - apiGroups:
    - ""
    resources:
    - configmaps
    verbs:
    - get
    - list
    - watch
    - create
    - patch
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-releases
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
rules:
  - apiGroups:
    - drover.dev
    resources:
    - releases
    verbs:
    - get
    - list
    - watch
    - patch
    - delete
  - apiGroups:
    - drover.dev
    resources:
    - releases/status
    verbs:
    - patch
  - apiGroups:
    - ""
    resources:
    - serviceaccounts
    verbs:
    - impersonate
  - apiGroups:
    - ""
    resources:
    - secrets
    - configmaps
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - events
    verbs:
    - create
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-releases-namespaces
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
rules:
  - apiGroups:
    - ""
    resources:
    - namespaces
    verbs:
    - get
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-releases-edit
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
  - {apiGroups: [drover.dev], resources: [releases], verbs: ["get","list","watch","create","update","patch","delete","deletecollection"]}
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-releases-view
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - {apiGroups: [drover.dev], resources: [releases], verbs: ["get","list","watch"]}

---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: drover-addons
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
subjects: [{"kind":"ServiceAccount","name":"drover","namespace":"drover"}]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: drover-addons}
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: drover-addons-releases
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
subjects: [{"kind":"ServiceAccount","name":"drover","namespace":"drover"}]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: drover-addons-releases}
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: drover-api
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
subjects: [{"kind":"ServiceAccount","name":"drover","namespace":"drover"}]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: drover-api}
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: drover-applications
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
subjects: [{"kind":"ServiceAccount","name":"drover","namespace":"drover"}]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: drover-applications}
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: drover-clusters
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
subjects: [{"kind":"ServiceAccount","name":"drover","namespace":"drover"}]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: drover-clusters}
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: drover-crds
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
subjects: [{"kind":"ServiceAccount","name":"drover","namespace":"drover"}]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: drover-crds}
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: drover-etcd
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
subjects: [{"kind":"ServiceAccount","name":"drover","namespace":"drover"}]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: drover-etcd}
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: drover-etcd-storage
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
subjects: [{"kind":"ServiceAccount","name":"drover","namespace":"drover"}]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: drover-etcd-storage}
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: drover-identity
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
subjects: [{"kind":"ServiceAccount","name":"drover","namespace":"drover"}]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: drover-identity}
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: drover-releases
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
subjects: [{"kind":"ServiceAccount","name":"drover","namespace":"drover"}]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: drover-releases}
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: drover-releases-namespaces
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
subjects: [{"kind":"ServiceAccount","name":"drover","namespace":"drover"}]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: drover-releases-namespaces}
---
# Source: drover/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: drover-own
  namespace: "drover"
  labels:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/managed-by: Helm
subjects: [{"kind":"ServiceAccount","name":"drover","namespace":"drover"}]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: drover-own}
---
# Source: drover/templates/services.yaml
apiVersion: v1
kind: Service
metadata:
  name: drover
  namespace: "drover"
  labels:
    app.kubernetes.io/instance: drover
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: drover
    app.kubernetes.io/version: 0.1.0-SNAPSHOT
spec:
  type: ClusterIP
  selector:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
  ports:
    - {name: api, port: 8080, targetPort: api}
---
# Source: drover/templates/services.yaml
# The management port has a Service of its own, so that exposing the API does not expose this port too.
apiVersion: v1
kind: Service
metadata:
  name: drover-metrics
  namespace: "drover"
  labels:
    app.kubernetes.io/instance: drover
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: drover
    app.kubernetes.io/version: 0.1.0-SNAPSHOT
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: drover
    app.kubernetes.io/instance: "drover"
  ports:
    - {name: management, port: 8081, targetPort: management}

---
# Source: drover/templates/integrations.yaml
apiVersion: camel.apache.org/v1
kind: Integration
metadata:
  name: drover
  namespace: "drover"
  labels:
    app.kubernetes.io/instance: drover
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: drover
    app.kubernetes.io/version: 0.1.0-SNAPSHOT
    drover.dev/shard: default
spec:
  replicas: 2
  serviceAccountName: "drover"
  traits:
    container:
      image: drover:0.1.0-SNAPSHOT
      imagePullPolicy: IfNotPresent
      limitCPU: "4"
      limitMemory: 1Gi
      requestCPU: 100m
      requestMemory: 384Mi
      runAsNonRoot: true
    deployment:
      progressDeadlineSeconds: 600
      rollingUpdateMaxSurge: 1
      rollingUpdateMaxUnavailable: 0
      strategy: RollingUpdate
    environment:
      vars:
      - SETTINGS_CHECKSUM=5d5bcc0cbd09c116d05a89d77896158c2989088f6d2eda0ce6128d2bc27cfee6
    health:
      enabled: true
      livenessPeriod: 20
      livenessPort: 8080
      livenessProbe: /livez
      livenessProbeEnabled: true
      livenessScheme: HTTP
      livenessTimeout: 15
      readinessPort: 8080
      readinessProbe: /readyz
      readinessProbeEnabled: true
      readinessScheme: HTTP
      readinessTimeout: 5
      startupFailureThreshold: 150
      startupPeriod: 2
      startupPort: 8080
      startupProbe: /readyz
      startupProbeEnabled: true
      startupScheme: HTTP
      startupTimeout: 2
    knative-service:
      enabled: false
    owner:
      targetLabels:
      - app.kubernetes.io/instance
      - app.kubernetes.io/name
      - drover.dev/shard
    service:
      enabled: false
  # Camel K merges this into its Pod. It has what no trait can set.
  template:
    spec:
      containers:
        - args:
          - --spring.config.additional-location=/etc/drover/settings/
          - --drover.shard=default
          - --drover.leader.identity=$(POD_NAME)
          env:
          - name: POD_NAME
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.name
          - name: POD_IP
            valueFrom:
              fieldRef:
                apiVersion: v1
                fieldPath: status.podIP
          name: integration
          ports:
          - containerPort: 8080
            name: api
          - containerPort: 8081
            name: management
          resources:
            limits:
              cpu: "4"
              memory: 1Gi
            requests:
              cpu: 100m
              memory: 384Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
          - mountPath: /tmp
            name: tmp
          - mountPath: /etc/drover/routes
            name: routes
            readOnly: true
          - mountPath: /etc/drover/settings
            name: settings
            readOnly: true
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/instance: drover
              app.kubernetes.io/name: drover
              drover.dev/shard: default
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 60
      volumes:
      - emptyDir: {}
        name: tmp
      - configMap:
          name: drover-routes
        name: routes
      - configMap:
          name: drover-settings
        name: settings
