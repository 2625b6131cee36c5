name: a resource whose account never had permissions says so, and can be deleted
settings: {drover.capabilities: "addons,releases"}
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: shop, namespace: team}
  spec:
    chart: {repository: "https://charts.example.com", name: shop, version: "1.0.0"}
observed: {releases: [{name: shop, chart: shop, version: 1.0.0, forbidden: true}]}
steps:
  - expect: {effects: [], reason: Forbidden, message: serviceAccountName}
  - delete: true
    expect: {effects: [], deleted: true}
---
name: a deletion waits until the account has its permissions again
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
  - expect: {reason: Running}
  - observed: {releases: [{name: shop, chart: shop, version: 1.0.0, forbidden: true}]}
    delete: true
    expect: {effects: [], reason: Forbidden, deleted: false}
  - observed: {releases: [{name: shop, chart: shop, version: 1.0.0}]}
    expect: {effects: [helm:uninstall]}
---
name: an account without permissions does not hold up the deletion of its namespace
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
  - expect: {reason: Running}
  - observed:
      releases: [{name: shop, chart: shop, version: 1.0.0, forbidden: true}]
      objects:
        - {apiVersion: v1, kind: Namespace, metadata: {name: team, deletionTimestamp: "2030-01-01T00:00:00Z", finalizers: [kubernetes]}}
    delete: true
    expect: {effects: [], events: [LeftBehind], deleted: true}
