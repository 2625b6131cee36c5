name: the chart's tests run after each change, and the change is announced only when they pass
settings: {drover.capabilities: "addons,releases"}
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: shop, namespace: team}
  spec:
    chart: {repository: "https://charts.example.com", name: shop, version: "1.0.0"}
    test: true
observed: {charts: {tests: true}}
steps:
  - expect: {effects: [helm:install]}
  - observed: &done {helm: {state: Succeeded}}
    expect: {effects: [helm:test], reason: Progressing, eventCounts: {Installed: 0}}
  - observed: *done
    expect: {effects: [], reason: Running, eventCounts: {Installed: 1}}
  - patch: {spec: {values: {replicas: 2}}}
    expect: {effects: [helm:upgrade]}
  - observed: *done
    expect: {effects: [helm:test]}
  - observed: *done
    expect: {effects: [], eventCounts: {Upgraded: 1}}
---
name: a failed test is a failed upgrade, and is rolled back
settings: {drover.capabilities: "addons,releases", drover.releases.attempts: "1"}
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: shop, namespace: team}
  spec:
    chart: {repository: "https://charts.example.com", name: shop, version: "1.0.0"}
    test: true
    rollbackOnFailure: true
observed:
  releases: [{name: shop, chart: shop, version: 0.9.0}]
  charts: {tests: true}
steps:
  - expect: {effects: [helm:upgrade]}
  - observed: &done {helm: {state: Succeeded}}
    expect: {effects: [helm:test]}
  - observed: {helm: {state: Failed, error: the Pod test failed}}
    expect: {effects: [helm:rollback], eventCounts: {Failed: 1, Upgraded: 0}}
  - observed: *done
    expect:
      effects: []
      reason: RetriesExhausted
      message: the Pod test failed; it was rolled back
      eventCounts: {RolledBack: 1, Failed: 0}
      status: {chartVersion: 0.9.0}
---
name: an install whose test fails is installed again
settings: {drover.capabilities: "addons,releases"}
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: shop, namespace: team}
  spec:
    chart: {repository: "https://charts.example.com", name: shop, version: "1.0.0"}
    test: true
observed: {charts: {tests: true}}
steps:
  - expect: {effects: [helm:install]}
  - observed: {helm: {state: Succeeded}}
  - observed: {helm: {state: Failed, error: the Pod test failed}}
    expect: {effects: [], reason: HelmFailed, status: {revision: null}}
  - after: 1m
    expect: {effects: [helm:install]}
---
name: a range waits for its lookup, follows the newest version, and keeps it while the repository is down
settings: {drover.capabilities: "addons,releases"}
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: shop, namespace: team}
  spec:
    chart: {repository: "https://charts.example.com", name: shop, version: ">=1.0.0 <2.0.0"}
steps:
  - expect: {effects: [], reason: Progressing, message: looking up the versions of shop}
  - observed: {charts: {error: the repository is down}}
    expect: {effects: [], reason: MissingInput, message: the repository is down}
  - observed: {charts: {versions: [1.2.0, 1.10.0, 1.11.0-rc.1, 2.0.0]}}
    expect: {effects: [helm:install]}
  - observed: &done {helm: {state: Succeeded}}
    expect: {status: {chartVersion: 1.10.0}}
  - observed: {charts: {error: the repository is down}}
    expect: {effects: [], reason: Running, message: "a newer version cannot be found: the repository is down"}
  - observed: {charts: {}}
    expect: {effects: [], reason: Running}
  - observed: {charts: {versions: [1.10.0, 1.11.0]}}
    expect: {effects: [helm:upgrade]}
  - observed: *done
    expect: {status: {chartVersion: 1.11.0}}
  - patch: {spec: {chart: {version: 3.x}}}
    expect: {effects: [], reason: MissingInput, message: "has no version 3.x of shop. Its newest are 1.11.0, 1.10.0"}
---
name: a mistake in a field stalls with the field's name, changes nothing, and does not hold up the deletion
settings: {drover.capabilities: "addons,releases"}
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: shop, namespace: team}
  spec:
    chart: {repository: "https://charts.example.com", name: shop, version: "newest"}
observed:
  releases: [{name: shop, chart: shop, version: 0.9.0}]
steps:
  - expect: {effects: [], reason: InvalidSpec, message: chart.version}
  - patch: {spec: {chart: {version: 1.0.0}, patches: [{patch: "[{op: add, path: /spec/paused, value: true}]"}]}}
    expect: {effects: [], reason: InvalidSpec, message: "patches[0].target"}
  - patch: {spec: {patches: null, drift: {ignore: [{paths: [spec.replicas]}]}}}
    expect: {effects: [], reason: InvalidSpec, message: "drift.ignore[0].paths"}
  - delete: true
    expect: {effects: [helm:uninstall]}
---
name: a change of the patches alone is an upgrade
settings: {drover.capabilities: "addons,releases"}
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: shop, namespace: team}
  spec:
    chart: {repository: "https://charts.example.com", name: shop, version: "1.0.0"}
observed:
  releases: [{name: shop, chart: shop, version: 1.0.0}]
steps:
  - patch: {spec: {patches: [{target: {kind: Deployment}, patch: "{spec: {paused: true}}"}]}}
    expect: {effects: [helm:upgrade]}
  - observed: {helm: {state: Succeeded}}
    expect: {effects: [], reason: Running}
  - patch: {spec: {patches: null}}
    expect: {effects: [helm:upgrade]}
---
name: the field suspend holds a change back, cancels one that is queued, and leaves the release on a deletion
settings: {drover.capabilities: "addons,releases"}
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: shop, namespace: team}
  spec:
    chart: {repository: "https://charts.example.com", name: shop, version: "1.0.0"}
    suspend: true
observed:
  releases: [{name: shop, chart: shop, version: 0.9.0}]
steps:
  - expect: {effects: [], reason: Suspended, message: upgrade}
  - patch: {spec: {suspend: false}}
    expect: {effects: [helm:upgrade]}
  - observed: {helm: {state: Queued}}
    patch: {spec: {suspend: true}}
    expect: {effects: [], reason: Suspended}
  - observed: {helm: {state: Succeeded}}
    expect: {eventCounts: {Upgraded: 0}}
  - delete: true
    expect: {effects: [], deleted: true}
---
name: the field adopt takes over another tool's release
settings: {drover.capabilities: "addons,releases"}
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: shop, namespace: team}
  spec:
    chart: {repository: "https://charts.example.com", name: shop, version: "1.0.0"}
observed:
  releases: [{name: shop, chart: shop, version: 0.9.0, foreign: true}]
steps:
  - expect: {effects: [], reason: ForeignRelease, status: {revision: null}}
  - patch: {spec: {adopt: true}}
    expect: {effects: [helm:adopt, helm:upgrade], eventCounts: {Adopted: 1}}
---
name: an upgrade that is no longer wanted is stopped only once it merely waits
settings: {drover.capabilities: "addons,releases"}
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: shop, namespace: team}
  spec:
    chart: {repository: "https://charts.example.com", name: shop, version: "1.0.0"}
    rollbackOnFailure: true
observed:
  releases: [{name: shop, chart: shop, version: 0.9.0}]
steps:
  - expect: {effects: [helm:upgrade]}
  - after: 10s
    observed: &waiting {helm: {waitingFor: Deployment shop}}
    expect: {effects: [], reason: Progressing, message: waiting for Deployment shop}
  - patch: {spec: {values: {image: fixed}}}
    expect: {effects: [], reason: Progressing}
  - observed: *waiting
    patch: {spec: {suspend: true}}
    expect: {effects: [], reason: Progressing}
  - observed: *waiting
    patch: {spec: {suspend: false}}
    expect: {effects: [helm:upgrade], values: {image: fixed}, eventCounts: {Failed: 0}}
---
name: a dropped CRD version waits for its own approval, and a foreign CRD is a warning
settings: {drover.capabilities: "addons,releases"}
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: shop, namespace: team}
  spec:
    chart: {repository: "https://charts.example.com", name: shop, version: "1.0.0"}
    rollbackOnFailure: true
observed:
  releases: [{name: shop, chart: shop, version: 0.9.0}]
steps:
  - expect: {effects: [helm:upgrade]}
  - observed: {helm: {state: Failed, cause: Approval, error: 'annotate with drover.dev/approve-change=abc123'}}
    expect: {effects: [], reason: ApprovalNeeded, message: abc123}
  - after: 1h
    patch: {metadata: {annotations: {drover.dev/approve-change: abc}}}
    expect: {effects: [], reason: ApprovalNeeded}
  - patch: {metadata: {annotations: {drover.dev/approve-change: "abc, abc123"}}}
    expect: {effects: [helm:upgrade]}
  - observed: {helm: {state: Succeeded, warning: widgets.example.com was left alone}}
    expect: {reason: Running, eventCounts: {ForeignCrd: 1, Upgraded: 1}}
