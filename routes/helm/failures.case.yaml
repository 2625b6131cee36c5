# These cases use the kind Website, from examples/routes/own-release.
name: a failed upgrade is rolled back, tried again after a wait, and stalls until a retry
settings: {drover.addons.attempts: "2"}
resource: {apiVersion: example.com/v1, kind: Website, metadata: {name: front, namespace: shop}}
observed:
  releases: [{name: front, chart: greeter, version: 0.0.9}]
steps:
  - expect: {effects: [helm:upgrade]}
  - observed: &failure {helm: {state: Failed, error: the Pods do not start}}
    expect: {effects: [helm:rollback], events: [Failed]}
  - observed: &done {helm: {state: Succeeded}}
    expect: {effects: [], events: [RolledBack], reason: HelmFailed}
  - after: 5s
    expect: {effects: [helm:upgrade]}
  - observed: *failure
    expect: {effects: [helm:rollback]}
  - observed: *done
    expect: {effects: [], reason: RetriesExhausted, message: the Pods do not start}
  - patch: {metadata: {annotations: {drover.dev/retry: "1"}}}
    expect: {effects: [helm:upgrade]}
---
name: an upgrade that was killed is unlocked after its timeout, and is run again and not rolled back
settings: {drover.addons.attempts: "1"}
resource: {apiVersion: example.com/v1, kind: Website, metadata: {name: front, namespace: shop}}
observed:
  releases: [{name: front, chart: greeter, version: 0.0.9}]
steps:
  - expect: {effects: [helm:upgrade]}
  - observed: {helm: {state: Killed}}
    expect: {effects: [], reason: Locked}
  - after: 6m
    expect: {effects: [helm:unlock], events: [Unlocked]}
  - after: 5s
    expect: {effects: [helm:upgrade]}
---
name: a release whose Helm Secret is damaged is not changed
resource: {apiVersion: example.com/v1, kind: Website, metadata: {name: front, namespace: shop}}
observed:
  releases: [{name: front, chart: greeter, version: 0.1.0, damaged: true}]
expect: {effects: [], reason: Unreadable}
---
name: an install waits for the Secret with its values
settings: {drover.addons.member: "true"}
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common}
  spec: {component: [{name: logging, status: enabled, pkgName: logging-1.0.0.tgz, valuesFrom: [{kind: Secret, name: logging}]}]}
expect: {effects: [], reason: MissingInput}
---
name: an upgrade that an outage has broken is rolled back after a wait
settings: {drover.addons.attempts: "1"}
resource: {apiVersion: example.com/v1, kind: Website, metadata: {name: front, namespace: shop}}
observed:
  releases: [{name: front, chart: greeter, version: 0.0.9}]
steps:
  - expect: {effects: [helm:upgrade]}
  - observed: {helm: {state: Failed, error: "Kubernetes cluster unreachable"}}
    expect: {effects: [], reason: HelmFailed}
  - after: 5s
    expect: {effects: [helm:rollback]}
---
name: a rollback that an outage has broken is tried again, although no attempt is left
settings: {drover.addons.attempts: "1"}
resource: {apiVersion: example.com/v1, kind: Website, metadata: {name: front, namespace: shop}}
observed:
  releases: [{name: front, chart: greeter, version: 0.0.9}]
steps:
  - expect: {effects: [helm:upgrade]}
  - observed: {helm: {state: Failed, error: the Pods do not start}}
    expect: {effects: [helm:rollback]}
  - observed: {helm: {state: Failed, error: "Kubernetes cluster unreachable"}}
    expect: {effects: [], events: [Failed], reason: HelmFailed}
  - after: 10s
    expect: {effects: [helm:rollback]}
  - observed: {helm: {state: Succeeded}}
    expect: {effects: [], reason: RetriesExhausted, message: the Pods do not start; it was rolled back}
---
name: a rollback that was killed is unlocked and tried again, although no attempt is left
settings: {drover.addons.attempts: "1"}
resource: {apiVersion: example.com/v1, kind: Website, metadata: {name: front, namespace: shop}}
observed:
  releases: [{name: front, chart: greeter, version: 0.0.9}]
steps:
  - expect: {effects: [helm:upgrade]}
  - observed: {helm: {state: Failed, error: the Pods do not start}}
    expect: {effects: [helm:rollback]}
  - observed: {helm: {state: Killed}}
    expect: {effects: [], reason: Locked}
  - after: 6m
    expect: {effects: [helm:unlock]}
  - after: 10s
    expect: {effects: [helm:rollback]}
  - observed: {helm: {state: Succeeded}}
    expect: {effects: [], reason: RetriesExhausted, message: the Pods do not start; it was rolled back}
---
name: a rollback that the release itself has broken is not tried again
settings: {drover.addons.attempts: "1"}
resource: {apiVersion: example.com/v1, kind: Website, metadata: {name: front, namespace: shop}}
observed:
  releases: [{name: front, chart: greeter, version: 0.0.9}]
steps:
  - expect: {effects: [helm:upgrade]}
  - observed: {helm: {state: Failed, error: the Pods do not start}}
    expect: {effects: [helm:rollback]}
  - observed: {helm: {state: Failed, error: the old Pods do not start either}}
    expect: {effects: [], reason: RetriesExhausted, message: "helm rollback fail, the old Pods"}
  - after: 1h
    expect: {effects: []}
---
name: the sixth different request in a row waits a minute, with one warning
resource: {apiVersion: example.com/v1, kind: Website, metadata: {name: front, namespace: shop}}
steps:
  - expect: {effects: [helm:install]}
  - {observed: &done {helm: {state: Succeeded}}, patch: {spec: {replicas: 2}}}
  - {observed: *done, patch: {spec: {replicas: 3}}}
  - {observed: *done, patch: {spec: {replicas: 4}}}
  - {observed: *done, patch: {spec: {replicas: 5}}, expect: {effects: [helm:upgrade]}}
  - {observed: *done, patch: {spec: {replicas: 6}}, expect: {effects: [], reason: Throttled, events: [Throttled]}}
  - {after: 30s, expect: {effects: [], reason: Throttled}}
  - {after: 1m, expect: {effects: [helm:upgrade]}}
---
name: a failed install is installed again, and each failure is one Event
settings: {drover.capabilities: "addons,releases", drover.releases.attempts: "2"}
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: shop, namespace: team}
  spec:
    chart: {repository: "https://charts.example.com", name: shop, version: "1.0.0"}
steps:
  - expect: {effects: [helm:install]}
  - observed: &failure {helm: {state: Failed, error: the pre-install hook failed}}
    expect: {effects: [], reason: HelmFailed, eventCounts: {Failed: 1, HelmFailed: 0}}
  - after: 1s
    expect: {effects: [], eventCounts: {Failed: 0, HelmFailed: 0}}
  - after: 1m
    expect: {effects: [helm:install]}
  - observed: *failure
    expect: {effects: [], reason: RetriesExhausted, eventCounts: {Failed: 1, HelmFailed: 0}}
  - patch: {spec: {values: {fixed: true}}}
    expect: {effects: [helm:install]}
  - observed: {helm: {state: Succeeded}}
    expect: {reason: Running, eventCounts: {Installed: 1}}
---
name: a mistake that only Helm finds stalls at once
settings: {drover.capabilities: "addons,releases"}
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: shop, namespace: team}
  spec:
    chart: {repository: "https://charts.example.com", name: shop, version: "1.0.0"}
steps:
  - expect: {effects: [helm:install]}
  - observed: {helm: {state: Failed, cause: Spec, error: "patches[0] cannot be applied"}}
    expect: {effects: [], reason: InvalidSpec, message: "patches[0]"}
  - after: 1h
    expect: {effects: [], reason: InvalidSpec}
