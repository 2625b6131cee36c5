# These cases use the kind Website, from examples/routes/own-release.
name: a release is installed, upgraded and uninstalled, and each outcome is announced once
resource: {apiVersion: example.com/v1, kind: Website, metadata: {name: front, namespace: shop}}
steps:
  - expect: {effects: [helm:install shop/front]}
  - expect: {effects: [], reason: Progressing, message: helm install is in progress}
  - observed: &done {helm: {state: Succeeded}}
    expect: {eventCounts: {Installed: 1}, reason: Running}
  - expect: {effects: [], reason: Running}
  - patch: {spec: {replicas: 2}}
    expect: {effects: [helm:upgrade]}
  - observed: *done
    expect: {events: [Upgraded]}
  - delete: true
    expect: {effects: [helm:uninstall]}
  - observed: *done
    expect: {events: [Uninstalled], deleted: true}
---
name: a resource that is created again finds its release
resource: {apiVersion: example.com/v1, kind: Website, metadata: {name: front, namespace: shop}, status: {}}
observed:
  releases: [{name: front, chart: greeter, version: 0.1.0, values: {replicas: 1}}]
expect: {effects: [], reason: Running}
---
name: an operation that has not begun is cancelled when the spec changes
resource: {apiVersion: example.com/v1, kind: Website, metadata: {name: front, namespace: shop}}
steps:
  - expect: {effects: [helm:install]}
  - observed: {helm: {state: Queued}}
    patch: {spec: {replicas: 2}}
    expect: {effects: [helm:install], values: {replicas: 2}}
---
name: another tool's release is left alone until it is adopted
resource: {apiVersion: example.com/v1, kind: Website, metadata: {name: front, namespace: shop}}
observed:
  releases: [{name: front, chart: greeter, version: 0.0.9, foreign: true}]
steps:
  - expect: {effects: [], reason: ForeignRelease}
  - patch: {metadata: {annotations: {drover.dev/adopt: "true"}}}
    expect: {effects: [helm:adopt, helm:upgrade], events: [Adopted]}
---
name: another tool's release stays installed when the resource is deleted
resource: {apiVersion: example.com/v1, kind: Website, metadata: {name: front, namespace: shop}}
observed:
  releases: [{name: front, chart: greeter, version: 0.0.9, foreign: true}]
steps:
  - expect: {reason: ForeignRelease}
  - {delete: true, expect: {effects: [], deleted: true}}
---
name: a release that another resource owns is not adopted
settings: {drover.addons.member: "true"}
resource: {apiVersion: example.com/v1, kind: Website, metadata: {name: front, namespace: shop}}
observed:
  objects:
    - apiVersion: hotplug.kubecube.io/v1
      kind: Hotplug
      metadata: {name: common, annotations: {drover.dev/adopt: "true"}}
      spec: {component: [{name: front, namespace: shop, status: enabled, pkgName: greeter-0.1.0.tgz}]}
steps:
  - expect: {effects: [helm:install]}
  - observed: {helm: {state: Succeeded}}
  - reconcile: Hotplug/common
    expect: {effects: [], reason: ForeignRelease, message: belongs to another resource}
---
# The refusal stands for a CRD that drops status.release. Either makes the checkpoint fail.
name: a resource with no release is deleted even though its status cannot be stored
resource:
  apiVersion: example.com/v1
  kind: Website
  metadata: {name: front, namespace: shop, deletionTimestamp: "2030-01-01T00:00:00Z", finalizers: [drover.dev/finalizer]}
observed:
  apiServer: {refusals: [{request: patch websites/status, message: the status cannot be stored}]}
steps:
  - expect: {effects: [], deleted: true}
---
name: Helm does not start until the status can be stored
resource: {apiVersion: example.com/v1, kind: Website, metadata: {name: front, namespace: shop}}
observed:
  apiServer: {refusals: [{request: patch websites/status, message: the status cannot be stored}]}
steps:
  - expect: {effects: []}
  - observed: {apiServer: {}}
    expect: {effects: [helm:install]}
