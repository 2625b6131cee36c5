name: a failed install is tried again after a wait, stalls when no attempts are left, and resumes after a retry
settings: {drover.addons.member: "true", drover.addons.attempts: "2", drover.addons.retry-delay: 10s}
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common}
  spec: {component: [{name: logging, status: enabled, pkgName: logging-1.0.0.tgz}]}
steps:
  - expect: {effects: [helm:install]}
  - observed: {helm: {state: Failed, error: the template is wrong}}
    expect: {effects: [], reason: HelmFailed, events: [Failed], message: "helm install fail, the template is wrong"}
  - after: 5s
    expect: {effects: [], reason: HelmFailed, status: {phase: fail}}
  - after: 10s
    expect: {effects: [helm:install]}
  - observed: {helm: {state: Failed, error: the template is wrong}}
    expect: {effects: [], reason: RetriesExhausted, message: set drover.dev/retry}
  - after: 1d
    expect: {effects: [], reason: RetriesExhausted}
  - patch: {metadata: {annotations: {drover.dev/retry: "1"}}}
    expect: {effects: [helm:install]}
---
name: an outage spends no attempt
settings: {drover.addons.member: "true", drover.addons.attempts: "1"}
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common}
  spec: {component: [{name: logging, status: enabled, pkgName: logging-1.0.0.tgz}]}
steps:
  - expect: {effects: [helm:install]}
  - observed: {helm: {state: Failed, error: "Kubernetes cluster unreachable: connection refused"}}
    expect: {reason: HelmFailed}
  - after: 10m
    expect: {effects: [helm:install]}
---
name: a failed upgrade is rolled back under rollbackOnFailure, and the component still counts as failed
settings: {drover.addons.member: "true", drover.addons.attempts: "1"}
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common}
  spec: {component: [{name: logging, status: enabled, pkgName: logging-2.0.0.tgz, rollbackOnFailure: true}]}
observed:
  releases: [{name: logging, chart: logging, version: 1.0.0}]
steps:
  - expect: {effects: [helm:upgrade]}
  - observed: {helm: {state: Failed, error: the Pods do not start}}
    expect: {effects: [helm:rollback], events: [Failed]}
  - observed: {helm: {state: Succeeded}}
    expect: {effects: [], events: [RolledBack], reason: RetriesExhausted, message: the Pods do not start}
---
name: an upgrade that was killed is left alone until its timeout, and is then run again and not rolled back
settings: {drover.addons.member: "true"}
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common}
  spec: {component: [{name: logging, status: enabled, pkgName: logging-2.0.0.tgz, timeout: 1m, rollbackOnFailure: true}]}
observed:
  releases: [{name: logging, chart: logging, version: 1.0.0}]
steps:
  - expect: {effects: [helm:upgrade]}
  - observed: {helm: {state: Killed}}
    expect: {effects: [], reason: Locked}
  - after: 70s
    expect: {effects: [], reason: Locked}
  - after: 10s
    expect: {effects: [helm:unlock], events: [Unlocked]}
  - after: 1m
    expect: {effects: [helm:upgrade]}
---
name: each mistake in the spec stalls only its own component
settings: {drover.addons.member: "true"}
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common}
  spec:
    component:
      - {name: typo, status: enable, pkgName: typo-1.0.0.tgz}
      - {name: dashboards, status: enabled, pkgName: dashboards-1.0.0.tgz, dependsOn: [logging]}
      - {name: logging, status: disabled}
      - {name: sound, status: enabled, pkgName: sound-1.0.0.tgz}
expect:
  effects: [helm:install default/sound]
  reason: InvalidSpec
  status: {results: [{result: fail}, {result: fail}, {result: success}, {result: pending}]}
---
name: an install waits for the Secret with its values
settings: {drover.addons.member: "true"}
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common}
  spec:
    component:
      - {name: logging, status: enabled, pkgName: logging-1.0.0.tgz, valuesFrom: [{kind: Secret, name: logging}]}
steps:
  - expect: {effects: [], reason: MissingInput, message: logging}
  - observed:
      objects:
        - {apiVersion: v1, kind: Secret, metadata: {name: logging, namespace: default}, stringData: {values.yaml: "replicas: 2"}}
    expect: {effects: [helm:install]}
---
name: a release whose Helm Secret is damaged is not changed
settings: {drover.addons.member: "true"}
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common}
  spec: {component: [{name: logging, status: enabled, pkgName: logging-1.0.0.tgz}]}
observed:
  releases: [{name: logging, chart: logging, version: 1.0.0, damaged: true}]
expect: {effects: [], reason: Unreadable, message: sh.helm.release.v1.logging.v1}
---
name: the sixth different request in a row waits a minute, with one warning
settings: {drover.addons.member: "true"}
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common}
  spec: {component: [{name: logging, status: enabled, pkgName: logging-1.0.0.tgz}]}
steps:
  - expect: {effects: [helm:install]}
  - {observed: &done {helm: {state: Succeeded}}, patch: {spec: {component: [{name: logging, status: enabled, pkgName: logging-2.0.0.tgz}]}}}
  - {observed: *done, patch: {spec: {component: [{name: logging, status: enabled, pkgName: logging-3.0.0.tgz}]}}}
  - {observed: *done, patch: {spec: {component: [{name: logging, status: enabled, pkgName: logging-4.0.0.tgz}]}}}
  - observed: *done
    patch: {spec: {component: [{name: logging, status: enabled, pkgName: logging-5.0.0.tgz}]}}
    expect: {effects: [helm:upgrade]}
  - observed: *done
    patch: {spec: {component: [{name: logging, status: enabled, pkgName: logging-6.0.0.tgz}]}}
    expect: {effects: [], reason: Throttled, events: [Throttled]}
  - after: 30s
    expect: {effects: [], reason: Throttled}
  - after: 1m
    expect: {effects: [helm:upgrade]}
