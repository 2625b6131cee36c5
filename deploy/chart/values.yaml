# These are the values of the Drover chart. docs/getting-started/install.md explains how to install it. NAME stands for
# the name of the Helm release, followed by -drover unless the name already contains "drover".

image:
  # The operator's image. "./drover images" builds it, along with the two images for Jobs, whose names are this name
  # followed by -helm and by -provisioner.
  repository: drover
  # If this is empty, the tag is the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
# The pull secrets of the operator's own Pods.
imagePullSecrets: []
jobs:
  # The name of a pull secret in Drover's namespace, for the images of the Jobs of clusters and applications. Each Job gets
  # a copy in its own namespace, which may be in another cluster. So use a login that can only pull these images.
  pullSecret: ""

camelK:
  # Whether to run Drover as a Camel K Integration, in place of a Deployment. See docs/getting-started/camel-k.md.
  enabled: false
  # Further traits, which are merged into those that the chart derives from its other values.
  traits: {}

# The capabilities to enable: any of releases, addons, stacks, clusters, applications and etcd. The chart grants only the
# permissions that the enabled capabilities need.
capabilities: [releases, addons, clusters, applications, etcd]
# The namespaces that Drover works in, which must exist. An empty list means all namespaces. With a list, the chart
# grants permissions only in the listed namespaces.
namespaces: []
# The name of this Kubernetes cluster. It names the Hotplug that overrides the Hotplug common, and is the prefix of the
# names of CloudFormation stacks.
clusterName: drover
# Any other settings of Drover, in the layout of application.yaml, such as {drover: {clusters: {image:
# my-provisioner}}}.
settings: {}

# The number of replicas of each shard. One replica leads each capability, and all replicas accept callbacks from Jobs.
replicas: 2
# The shards, each of which gets a Deployment. The shard named default is required, and reconciles the resources that
# lack the label drover.dev/shard.
shards: [default]

routes:
  # Your custom routes, templates, stack kinds and CRDs, by file name. The chart puts them in the ConfigMap NAME-routes.
  files: {}
  # The name of your own ConfigMap of such files. Set either this or routes.files.
  configMap: ""

addons:
  # Helm runs under Drover's service account, which needs permissions for every object in the add-ons' charts. Setting
  # this to true binds the role cluster-admin, which makes anyone who can edit a Hotplug or a route an administrator. If
  # you leave it false, list the permissions in rbac.extraRules.
  clusterAdmin: false
  # The volume that holds the chart archives which pkgName refers to, such as {persistentVolumeClaim: {claimName:
  # charts}}.
  charts: {}

aws:
  # The AWS region. The capability stacks requires it.
  region: ""

serviceAccount:
  # Whether the chart creates the service account. If this is false, an account of the name below must already exist.
  create: true
  # If this is empty, the account is named after the Helm release.
  name: ""
  # For IAM roles for service accounts (IRSA), set {eks.amazonaws.com/role-arn:
  # "arn:aws:iam::123456789012:role/drover"}.
  annotations: {}

rbac:
  create: true
  # Further RBAC rules that your charts and custom routes need. They are bound in every namespace that Drover works in.
  # The command "drover rbac DIR --format values" prints the rules for a folder of routes.
  extraRules: []
  # Further rules that are bound in the whole cluster even if "namespaces" is set, such as those for a CRD in your routes.
  extraClusterRules: []
  # Further subjects that get the same roles as the service account, such as the user of a Drover outside the cluster.
  subjects: []

api:
  serviceType: ClusterIP
  serviceAnnotations: {}
  port: 8080
  # A kubernetes.io/tls Secret with a certificate for NAME.NAMESPACE.svc, with which the REST API serves TLS.
  # Provisioner Jobs are told to trust the Secret's ca.crt and tls.crt. A renewed certificate needs no restart.
  tlsSecret: ""

console:
  # Whether to serve the status page and the Hawtio console. They can be reached only through kubectl port-forward.
  enabled: true

jmx:
  # A Secret with the keys username and password. Setting this enables remote JMX.
  credentialsSecret: ""
  port: 9010
  # The address that remote JMX listens on. If this is empty, it is the Pod's IP. For kubectl port-forward, set
  # 127.0.0.1.
  address: ""
  # A kubernetes.io/tls Secret for remote JMX. Without it, the password crosses the network unencrypted.
  tlsSecret: ""

logging:
  json: false

traces:
  # The URL to send traces to by OTLP over HTTP, such as http://collector:4318/v1/traces.
  endpoint: ""

# The ServiceMonitor and the PrometheusRule both need the CRDs of the Prometheus operator.
serviceMonitor:
  enabled: false
  labels: {}
prometheusRule:
  enabled: false
  labels: {}
  # The URL at which you serve Drover's docs/ folder. Each alert links to its runbook there.
  docsUrl: docs
dashboard:
  # Whether to create a ConfigMap with the dashboard, which Grafana's sidecar loads.
  enabled: false
  labels:
    grafana_dashboard: "1"

networkPolicy:
  enabled: false
  # The NetworkPolicy peers that may reach each port. An empty list allows nobody. Provisioner Jobs must be able to
  # reach the API port.
  api:
    - namespaceSelector: {}
  metrics:
    - namespaceSelector: {}
  jmx: []

podDisruptionBudget:
  enabled: true

# A volume with the jars of further Camel components. It can be an emptyDir that an init container fills, by mounting
# the volume named "jars".
jars: {}
env: []
envFrom: []
volumes: []
volumeMounts: []
initContainers: []

# The JVM's heap may take half of the memory limit. The other half is for up to 8 Helm processes, which take about 50 MB
# each for a small chart. For large charts, raise the limit or lower settings.drover.helm.max-processes.
resources:
  requests: {cpu: 100m, memory: 384Mi}
  limits: {cpu: "4", memory: 1Gi}
podAnnotations: {}
podLabels: {}
podSecurityContext:
  runAsNonRoot: true
  seccompProfile: {type: RuntimeDefault}
priorityClassName: ""
nodeSelector: {}
tolerations: []
# If this is empty, the chart prefers to place the replicas of a shard on different nodes.
affinity: {}
