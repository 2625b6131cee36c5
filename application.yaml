# This file lists Drover's settings with their defaults. To change a setting, use an argument
# (--drover.cluster-name=prod), an environment variable (DROVER_CLUSTERNAME=prod) or a file application.yaml in the
# working directory. Write a duration as 500ms, 30s or 5m.
drover:
  # Lists the capabilities to enable: any of releases, addons, stacks, clusters, applications and etcd. The value auto
  # enables all of them, except that it enables stacks only if an AWS region is set. With an empty list, Drover runs
  # only the custom routes in drover.routes.dir.
  capabilities: [auto]
  # Lists the namespaces that Drover works in. An empty list means all namespaces. With a list, Drover needs permissions
  # only in the listed namespaces.
  namespaces: []
  # Names Drover's own namespace, which holds its Leases, its stored routes and the Secrets that routes refer to. If
  # this is empty, Drover uses the namespace of its Pod or of the kubeconfig's context.
  namespace: ""
  # Names this installation. The names of its Leases and of the Secret with its stored routes start with this name. All
  # replicas and shards of an installation share the name, and any other installation needs a different one.
  name: drover
  # Names the shard that this process belongs to. The process reconciles the resources whose label drover.dev/shard has
  # this value. The shard named default also reconciles the resources that lack the label.
  shard: default
  # Names this Kubernetes cluster. Give each cluster a name of its own, so that a rebuilt cluster finds its stacks and
  # releases again by that name.
  cluster-name: drover
  # Lists the IDs of clusters that no longer exist, and whose stacks, releases and hosts this cluster may take over. If
  # a resource stalls because an ID is missing here, its message gives the ID.
  former-cluster-ids: []
  # Sets the longest time between two reconciles of a resource. After this time, the resource is reconciled even if
  # nothing has triggered it.
  resync: 10m
  # Sets how long a resource in a terminating namespace waits for a teardown that cannot run there. After this timeout,
  # Drover gives up the teardown and lets the resource be deleted.
  teardown-patience: 5m

  crds:
    # Sets whether Drover creates and upgrades its CRDs at start, and those in the folder of routes. If Drover lacks the
    # permission to do so, set this to false and apply deploy/crds/ yourself.
    install: true

  routes:
    # Names a folder of custom routes, templates and stack kinds. Drover reloads the folder whenever it changes. If this
    # is empty, only the built-in routes run. See docs/reference/routes.md.
    dir: ""

  jobs:
    # Names a pull secret, as NAMESPACE/NAME, for the images of the Jobs of clusters and applications. Each Job gets a
    # copy in its own namespace, where anyone who can read Secrets can read it.
    pull-secret: ""

  leader:
    # Sets how long the other replicas wait before they replace a leader that has stopped renewing its Lease. A leader
    # that cannot renew stops acting after two thirds of this time. The value must be whole seconds, and at least 2s.
    lease: 15s
    # Names this replica in a Lease. If this is empty, the name is random. A process takes a Lease over at once from a
    # holder with the same name, so two running processes must never share a name. The Pod's name is a good choice.
    identity: ""

  jmx:
    # Sets the port for remote JMX. The value 0 turns remote JMX off.
    port: 0
    # Sets the address that remote JMX listens on. Clients must connect to this same address.
    address: 127.0.0.1
    # Names a folder that holds the files username and password, such as a mounted Secret. Remote JMX requires it.
    credentials: ""
    # Names a bundle under spring.ssl.bundle, with which remote JMX serves TLS. If this is empty, TLS is off.
    ssl-bundle: ""

  metrics:
    # Sets how many series the metric drover_not_ready may have. It has one for each resource or add-on that is not
    # Ready, the stalled ones first. With 0, the metric is off.
    not-ready: 0

  traces:
    # Sets the URL to which Drover sends a trace of each reconcile by OTLP over HTTP, such as
    # http://collector:4318/v1/traces. If this is empty, tracing is off.
    endpoint: ""
    # Sets the fraction of reconciles that are traced, from 0 to 1.
    ratio: 1

  hooks:
    # Sets how long each route on a hook may take.
    timeout: 10s

  egress:
    # Sets the egress allow-list: the hosts that a callbackURL, the chart of a Release or an application, a target
    # cluster's kubeconfig or a backup's endpoints may make Drover connect to. An empty list allows any address except
    # loopback, link-local and multicast addresses and AWS's IPv6 metadata service. A list replaces that default, for
    # example [hooks.example.com, "*.corp.example.com", 10.0.0.0/8].
    allow: []

  webhooks:
    # Sets how long one webhook request may take.
    timeout: 10s
    # Sets how long the deletion of a resource waits for its pending webhooks and outbox messages to be delivered.
    deletion-patience: 1m

  helm:
    # Names the Helm program, as a path or as a name on the PATH. It must be Helm 4, or Helm 3.13 or later.
    program: helm
    # Sets how many Helm processes may work at once. A process that has run for 3 s is assumed to be waiting for the
    # cluster, and no longer counts towards this limit.
    concurrency: 4
    # Sets how many Helm processes may exist at once, including those that are waiting. The Releases of one namespace
    # may use half of them. The same number limits the downloads of charts, which are counted separately. The value must
    # be at least drover.helm.concurrency.
    max-processes: 16
    # Sets how much memory all Helm processes may use together. They get less if the container's memory limit leaves
    # less room beside the JVM. The value must be at least 64MB.
    memory: 512MB
    # Sets how many revisions of each release Helm keeps. The value must be at least 2, so that a rollback is possible.
    history: 10
    # Sets Helm's --timeout for a Release or an add-on that has no timeout of its own.
    timeout: 5m
    # Sets how much of the temp folder cached charts and repository indexes may take.
    cache: 256MB
    # Sets how often Drover checks for drift where it has no watch: in target clusters, and for objects that a release's
    # account may not watch.
    drift-poll: 5m

  releases:
    # Sets how many times Helm may fail on the same request before a Release stalls.
    attempts: 3
    # Sets the delay before the retry after Helm's first failure. The delay doubles with each further failure, up to 5
    # minutes.
    retry-delay: 5s

  addons:
    # Names the Hotplug that overrides the Hotplug common in this cluster. The name is also the value of {{.cluster}} in
    # an add-on's env.
    cluster-name: ${drover.cluster-name}
    # Names the folder that holds the chart archives which an add-on's pkgName refers to.
    charts: ~/helmchartpkg
    # Sets whether this is a KubeCube member cluster, and not the pivot cluster. On a member cluster, Drover does not
    # write the ConfigMap of KubeCube's feature flags.
    member: false
    # Names the namespace of the ConfigMap that holds KubeCube's feature flags.
    feature-namespace: ${CUBE_NAMESPACE:kubecube-system}
    # Sets how many times Helm may fail on the same request before the add-on stalls.
    attempts: 3
    # Sets the delay before the retry after Helm's first failure. The delay doubles with each further failure, up to 5
    # minutes.
    retry-delay: 5s

  stacks:
    # Names the AWS region of the stacks. AWS credentials and endpoints are not settings: they come from the AWS SDK's
    # usual environment variables, including AWS_ENDPOINT_URL.
    region: ${AWS_REGION:${AWS_DEFAULT_REGION:}}
    # Sets the prefix of the names of the stacks, the topics and the queue.
    prefix: ${drover.cluster-name}
    # Names the SQS queue that receives CloudFormation's notifications. A shard other than default appends a dash and
    # the shard's name.
    queue: ${drover.stacks.prefix}-cloudformation
    # Names the SQS queue for messages that Drover cannot handle. A shard other than default appends a dash and the
    # shard's name.
    dead-letter-queue: ${drover.stacks.queue}-dead
    # Sets the ARN of an SNS topic of your own for CloudFormation's notifications. The queue in drover.stacks.queue must
    # already be subscribed to the topic. If this is set, Drover creates no topic or queue.
    topic: ""
    # Sets the ARN of an IAM role that CloudFormation assumes. With a role, Drover itself needs no permissions for the
    # AWS resources in the stacks, such as caches or buckets.
    service-role: ""
    # Lists the namespaces that may hold CloudFormationTemplates and adopt existing stacks. Both of those act with
    # Drover's AWS permissions.
    trusted-namespaces: []
    # Names the namespace in which Drover looks for a CloudFormationTemplate if a resource names no namespace for it.
    default-namespace: default
    # Names an S3 bucket of yours to which Drover uploads copies of CloudFormationTemplates. Only a template of more
    # than 51,200 bytes needs the bucket.
    bucket: ""
    # Sets how many times the creation of a stack may be rolled back for the same spec before the resource stalls.
    attempts: 3
    # Sets the delay before the retry after the first failed creation or deletion of a stack. The delay doubles with
    # each further failure, up to 15 minutes.
    retry-delay: 30s
    # Sets how often Drover describes a stack that has an operation in progress, in case a notification is lost.
    poll: 1m
    # Limits the rate of the requests to CloudFormation in each account and region. The limit applies to each shard
    # separately.
    requests-per-second: 5
    # Sets whether a new stack needs an AwsAccount that admits its namespace. If this is false, a namespace that no
    # AwsAccount admits creates its stacks with Drover's own credentials.
    require-account: false
    # Sets how often CloudFormation checks each stack for drift. With 0, it does so only on request.
    drift-interval: 6h

  clusters:
    # Names the provisioner image that the Jobs of a KubernetesCluster run. No Job starts until this is set, and the
    # chart sets it. See docs/reference/kubeadm.md.
    image: ""
    # Sets the URL at which provisioner Jobs reach Drover's server.port, such as http://drover.drover.svc:8080. No Job
    # starts until this is set, and the chart sets it.
    callback-url: ""
    # Lists PEM files with the certificates that provisioner Jobs trust for an https callback-url. A file that does not
    # exist is passed over. With an empty list, a Job trusts the authorities of its image. The chart sets this.
    callback-ca: []
    # Sets how long a provisioner Job may take, for a KubernetesCluster that does not set timeout_mins.
    timeout: 10m
    # Sets whether Drover also copies each cluster's kubeconfig to a ConfigMap, for clients of
    # gosoon/kubernetes-operator. Anyone who can read that ConfigMap is an administrator of the cluster.
    kubeconfig-config-map: false

  applications:
    # Names the image of the Jobs that run Helm in target clusters. The image needs sh and Helm 4, or Helm 3.13 or
    # later. No Job starts until this is set, and the chart sets it.
    image: ""
    # Sets how long Helm waits for a release, for an application that has no timeout of its own. The Job that runs Helm
    # gets one minute more.
    timeout: 5m
    # Sets how many times Helm may fail on the same request before the application stalls.
    attempts: 3
    # Sets the delay before the retry after Helm's first failure. The delay doubles with each further failure, up to 5
    # minutes.
    retry-delay: 5s
    # Sets how often Drover checks that each target cluster still answers.
    probe-interval: 30s

  etcd:
    # Sets how long an etcd member may stay unhealthy, or a learner may stay behind, before Drover replaces it.
    patience: 5m
    # Sets how often Drover probes the members of a healthy etcd cluster. Drover notices a change to a Pod at once,
    # whatever this interval is.
    probe-interval: 30s
    # Names the image that downloads the snapshot for a restore. The image needs sh and curl.
    fetch-image: docker.io/curlimages/curl:8.16.0
    # Sets the size of each member's volume, for an EtcdCluster whose spec.pod has no volume claim. Such a volume has
    # the default storage class.
    volume-size: 8Gi
    # Lists the etcd hosts that an EtcdBackup may copy, besides the Pods of its own namespace. Each entry has the form
    # NAMESPACE=HOST, where the namespace may be * for all namespaces. An example is [ops=etcd.example.com,
    # "ops=*.shop.svc", ops=10.1.0.0/24].
    backup-endpoints: []

server:
  # Sets the API port, which serves the REST API, /livez and /readyz.
  port: 8080
  # In a Pod, Spring would by default trust X-Forwarded-For, so any caller could claim to be on the loopback address.
  forward-headers-strategy: none
  # Sets how long a client of either port may send nothing, or leave a reply unread.
  tomcat.connection-timeout: 20s
  # Sets how many threads each port keeps while it has no requests.
  tomcat.threads.min-spare: 2

management:
  server:
    # Sets the management port. It serves /actuator/health and /actuator/prometheus to anyone, and all other paths only
    # to the loopback address.
    port: 8081
  endpoints.web.exposure.include: [health, prometheus, explain, hawtio, jolokia]
  endpoint:
    jolokia.config.restrictorClass: dev.drover.app.monitoring.ConsoleRestrictor
    health:
      show-details: always
      probes.enabled: true
      group:
        liveness:
          include: livenessState,watches
          additional-path: server:/livez
        readiness:
          include: readinessState
          additional-path: server:/readyz

# The console answers only the loopback address, so the permission to forward a Pod's port takes the place of a login.
hawtio:
  authenticationEnabled: false
  disableProxy: true

spring:
  application.name: drover
  # Drover sets up OpenTelemetry itself, and only if drover.traces.endpoint is set.
  autoconfigure.exclude:
    - org.springframework.boot.actuate.autoconfigure.opentelemetry.OpenTelemetryAutoConfiguration
    - org.springframework.boot.actuate.autoconfigure.logging.OpenTelemetryLoggingAutoConfiguration
    # The status page compiles its own templates.
    - org.springframework.boot.autoconfigure.mustache.MustacheAutoConfiguration
    # Drover uses none of the rest, and each would add to the start-up time and the memory.
    - org.springframework.boot.autoconfigure.aop.AopAutoConfiguration
    - org.springframework.boot.autoconfigure.cache.CacheAutoConfiguration
    - org.springframework.boot.autoconfigure.dao.PersistenceExceptionTranslationAutoConfiguration
    - org.springframework.boot.autoconfigure.gson.GsonAutoConfiguration
    - org.springframework.boot.autoconfigure.http.client.HttpClientAutoConfiguration
    - org.springframework.boot.autoconfigure.netty.NettyAutoConfiguration
    - org.springframework.boot.autoconfigure.sql.init.SqlInitializationAutoConfiguration
    - org.springframework.boot.autoconfigure.task.TaskSchedulingAutoConfiguration
    - org.springframework.boot.autoconfigure.transaction.TransactionAutoConfiguration
    - org.springframework.boot.autoconfigure.transaction.TransactionManagerCustomizationAutoConfiguration
    - org.springframework.boot.autoconfigure.web.client.RestClientAutoConfiguration
    - org.springframework.boot.autoconfigure.web.client.RestTemplateAutoConfiguration
    - org.springframework.boot.autoconfigure.websocket.servlet.WebSocketServletAutoConfiguration
    - org.springframework.boot.actuate.autoconfigure.logging.otlp.OtlpLoggingAutoConfiguration
    - org.springframework.boot.actuate.autoconfigure.observation.web.client.HttpClientObservationsAutoConfiguration
    - org.springframework.boot.actuate.autoconfigure.scheduling.ScheduledTasksObservabilityAutoConfiguration
    - org.apache.camel.spring.boot.cloud.CamelCloudAutoConfiguration
  main.banner-mode: "off"
  # These two set how many API requests are handled at once. The requests mostly wait for the API server.
  task.execution.pool.core-size: 32
  task.execution.pool.max-size: 32
  # Sets how many more requests may wait for a thread. Any further request gets the status 503.
  task.execution.pool.queue-capacity: 192
  # These two features are off because each would read the body of a request to any path, before any token is checked.
  mvc.formcontent.filter.enabled: false
  servlet.multipart.enabled: false

camel:
  main:
    name: drover
    # Drover loads the routes itself, so that a custom route can replace a built-in route.
    routes-collector-enabled: false
    shutdown-timeout: 20
    # An MBean for each step would double the start-up time. Drover gives the console its own counters for the steps.
    jmx-management-m-beans-level: RoutesOnly

logging:
  level:
    root: warn
    dev.drover: info
    # This logger warns about every kind that has the version v1alpha1.
    io.fabric8.kubernetes.client.dsl.internal.VersionUsageUtils: error
    # Each of the next loggers repeats, with a stack trace, a failure that Drover reports in one line.
    io.fabric8.kubernetes.client.informers: "off"
    io.fabric8.kubernetes.client.jdkhttp: error
    org.apache.camel.component.aws2.sqs.Sqs2Consumer: "off"
    org.apache.camel.impl.engine.AbstractCamelContext: "off"
    org.springframework.boot.SpringApplication: "off"
    org.springframework.boot.diagnostics: "off"
    org.springframework.boot.web.servlet.context: error
    org.springframework.boot.web.embedded.tomcat.TomcatStarter: "off"
    # While Drover starts, this logger would warn at each probe that Camel is not up yet, sometimes with a stack trace.
    org.apache.camel.spring.boot.actuate.health: error
    # Through the next loggers, any client could fill the log by disconnecting, or by using a wrong method or path.
    org.springframework.boot.autoconfigure.web.servlet.error: "off"
    org.springframework.web.servlet.PageNotFound: error
    org.springframework.web.servlet.mvc.support.DefaultHandlerExceptionResolver: error
  pattern:
    console: "%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5level %msg%n"
