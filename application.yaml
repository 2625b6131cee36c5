# Drover's settings and their defaults. Change one with an argument (--drover.cluster-name=prod), an environment
# variable (DROVER_CLUSTERNAME=prod) or an application.yaml in the working folder. A duration is 500ms, 30s or 5m.
drover:
  # What Drover looks after. An empty list leaves only the routes in drover.routes.dir.
  capabilities: [addons]
  # The namespaces to work in. Empty means all of them; a list needs rights in those namespaces only.
  namespaces: []
  # This cluster's name.
  cluster-name: drover
  # How long a resource may go without a run, though nothing woke it.
  resync: 10m

  crds:
    # Whether to create and upgrade the CRDs at start. Without that right, turn it off and apply deploy/crds/.
    install: true

  routes:
    # A folder of *.camel.yaml files, read at start. A route there replaces the built-in route with the same id.
    dir: ""

  hooks:
    # How long each route on a hook may take.
    timeout: 10s

  helm:
    # Helm 4, or 3.13 or later: a path, or a name on the PATH.
    program: helm
    # How many Helm processes may work at once. One that has run for 3 s is taken to be waiting, and no longer counts.
    concurrency: 4
    # How many may exist at once, waiting ones included.
    max-processes: 16
    # How many revisions of a release are kept.
    history: 10
    # Helm's --timeout, for a component that sets none.
    timeout: 5m

  addons:
    # The name of this cluster's override, and the value of {{.cluster}}.
    cluster-name: ${drover.cluster-name}
    # The folder in which pkgName is looked up.
    charts: ~/helmchartpkg
    # True on a member cluster, which leaves the feature ConfigMap alone.
    member: false
    # The namespace of the feature ConfigMap.
    feature-namespace: ${CUBE_NAMESPACE:kubecube-system}
    # How often Helm may fail on the same request before the component is stalled.
    attempts: 3
    # The wait after the first failure. It doubles with each further one, up to 5 minutes.
    retry-delay: 5s

server:
  # Serves /livez and /readyz.
  port: 8080

management:
  server:
    # Serves /actuator/health, with details.
    port: 8081
  endpoint:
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

spring:
  application.name: drover
  main.banner-mode: "off"

camel:
  main:
    name: drover
    # Drover loads the routes itself, so that one can replace another.
    routes-collector-enabled: false
    shutdown-timeout: 20

logging:
  level:
    root: warn
    dev.drover: info
    # Each of these repeats, with a stack trace, a failure that Drover reports in one line.
    io.fabric8.kubernetes.client.informers: "off"
    io.fabric8.kubernetes.client.jdkhttp: error
    org.apache.camel.impl.engine.AbstractCamelContext: "off"
    org.springframework.boot.SpringApplication: "off"
    org.springframework.boot.diagnostics: "off"
    org.springframework.boot.web.servlet.context: error
    org.springframework.boot.web.embedded.tomcat.TomcatStarter: "off"
  pattern:
    console: "%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5level %msg%n"
