name: drift is corrected without a Helm process, and each correction is one Event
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
  - expect: {effects: [], reason: Running, conditions: {Drifted: null}}
  - observed: {drift: {missing: [Service shop], changed: [Deployment shop]}}
    expect:
      effects: [helm:correct]
      reason: Running
      eventCounts: {DriftCorrected: 1, Drifted: 0}
      conditions: {Ready: "True", Drifted: null}
      status: {revision: 1}
  - expect: {effects: [], eventCounts: {DriftCorrected: 0}}
---
name: a changed field is reported once and leaves the resource Ready, and the condition goes with the drift
settings: {drover.capabilities: "addons,releases"}
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: shop, namespace: team}
  spec:
    chart: {repository: "https://charts.example.com", name: shop, version: "1.0.0"}
    drift: {mode: report}
observed:
  releases: [{name: shop, chart: shop, version: 1.0.0}]
steps:
  - observed: {drift: {changed: [Deployment shop]}}
    expect: {effects: [], eventCounts: {Drifted: 1}, conditions: {Ready: "True", Drifted: "True"}}
  - expect: {effects: [], eventCounts: {Drifted: 0}, conditions: {Drifted: "True"}}
  - observed: {drift: {}}
    expect: {effects: [], reason: Running, conditions: {Drifted: null}}
  - observed: {drift: {changed: [Deployment shop]}}
    expect: {eventCounts: {Drifted: 1}}
  - patch: {spec: {drift: {mode: disabled}}}
    expect: {effects: [], reason: Running, conditions: {Drifted: null}}
---
name: a missing object is reported as not Ready, and a retry corrects it once
settings: {drover.capabilities: "addons,releases"}
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: shop, namespace: team}
  spec:
    chart: {repository: "https://charts.example.com", name: shop, version: "1.0.0"}
    drift: {mode: report}
observed:
  releases: [{name: shop, chart: shop, version: 1.0.0}]
steps:
  - observed: &missing {drift: {missing: [Service shop]}}
    expect:
      effects: []
      reason: Drifted
      message: Service shop
      eventCounts: {Drifted: 1}
      conditions: {Ready: "False", Drifted: "True"}
  - patch: {metadata: {annotations: {drover.dev/retry: "1"}}}
    expect: {effects: [helm:correct], reason: Running, conditions: {Drifted: null}}
  - observed: *missing
    expect: {effects: [], reason: Drifted}
---
name: an object that drifts after five corrections in a row is left alone until a retry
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
  - &corrected {after: 1s, observed: &changed {drift: {changed: [Deployment shop]}}, expect: {effects: [helm:correct]}}
  - *corrected
  - *corrected
  - *corrected
  - *corrected
  - observed: *changed
    expect: {effects: [], reason: DriftContested, message: drift.ignore, conditions: {Drifted: "True"}}
  - after: 1h
    expect: {effects: [], reason: DriftContested}
  - observed: {drift: {changed: [Deployment shop], missing: [Service shop]}}
    expect: {effects: [helm:correct], reason: DriftContested}
  - patch: {metadata: {annotations: {drover.dev/retry: "1"}}}
    expect: {effects: [helm:correct], reason: Running, conditions: {Drifted: null}}
---
name: corrections that are far apart are no fight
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
  - &corrected {after: 10m, observed: {drift: {changed: [Deployment shop]}}, expect: {effects: [helm:correct]}}
  - *corrected
  - *corrected
  - *corrected
  - *corrected
  - *corrected
---
name: a correction that fails is reported, and is tried again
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
  - observed: {drift: {changed: [Deployment shop], error: the selector is immutable}}
    expect:
      reason: Drifted
      message: It cannot be corrected. the selector is immutable
      eventCounts: {DriftCorrected: 0}
      conditions: {Ready: "False", Drifted: "True"}
  - observed: {drift: {changed: [Deployment shop]}}
    expect: {effects: [helm:correct], reason: Running, conditions: {Drifted: null}}
---
name: the drift of a suspended release is only reported
settings: {drover.capabilities: "addons,releases"}
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: shop, namespace: team}
  spec:
    chart: {repository: "https://charts.example.com", name: shop, version: "1.0.0"}
    suspend: true
observed:
  releases: [{name: shop, chart: shop, version: 1.0.0}]
steps:
  - observed: {drift: {changed: [Deployment shop]}}
    expect: {effects: [], conditions: {Drifted: "True"}}
  - patch: {spec: {suspend: false}, metadata: {annotations: {drover.dev/suspend: "true"}}}
    expect: {effects: [], conditions: {Drifted: "True"}}
  - patch: {metadata: {annotations: {drover.dev/suspend: null}}}
    expect: {effects: [helm:correct], conditions: {Drifted: null}}
