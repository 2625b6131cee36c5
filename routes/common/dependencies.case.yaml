name: a resource waits until its dependency exists and is Ready
settings: {drover.addons.member: "true"}
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common, annotations: {drover.dev/depends-on: deployments.apps/shop/gateway}}
  spec: {component: [{name: logging, status: enabled, pkgName: logging-1.0.0.tgz}]}
steps:
  - expect: {effects: [], reason: DependencyMissing}
  - observed:
      objects:
        - {apiVersion: apps/v1, kind: Deployment, metadata: {name: gateway, namespace: shop}}
    expect: {effects: [], reason: DependencyNotReady}
  - observed:
      objects:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: gateway, namespace: shop}
          status: {observedGeneration: 1, conditions: [{type: Available, status: "True"}]}
    expect: {effects: [], reason: DependencyNotReady}
  - observed:
      objects:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: gateway, namespace: shop}
          status: {replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}
    expect: {effects: [helm:install]}
---
name: a dependency that cannot be parsed stalls the resource
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common, annotations: {drover.dev/depends-on: gateway}}
  spec: {component: [{name: logging, status: enabled, pkgName: logging-1.0.0.tgz}]}
expect: {effects: [], reason: InvalidAnnotation, message: drover.dev/depends-on}
---
name: a dependency of a kind that the API server does not serve stalls the resource
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common, annotations: {drover.dev/depends-on: gears.example.com/shop/first}}
  spec: {component: [{name: logging, status: enabled, pkgName: logging-1.0.0.tgz}]}
observed:
  objects:
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: gears.example.com}
      spec: {group: example.com, scope: Namespaced, names: {kind: Gear, plural: gears}, versions: [{name: v1, served: false}]}
expect: {effects: [], reason: InvalidAnnotation, message: does not serve gears.example.com}
---
name: two resources that depend on each other are stalled
settings: {drover.capabilities: stacks}
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: SNSTopic
  metadata: {name: first, namespace: shop, annotations: {drover.dev/depends-on: SNSTopic/second}}
observed:
  objects:
    - apiVersion: service-operator.aws/v1alpha1
      kind: SNSTopic
      metadata: {name: second, namespace: shop, annotations: {drover.dev/depends-on: SNSTopic/first}}
expect: {effects: [], reason: DependencyCycle}
---
name: a deletion waits until nothing depends on the resource
settings: {drover.capabilities: stacks}
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: SNSTopic
  metadata: {name: first, namespace: shop, finalizers: [drover.dev/finalizer]}
observed:
  stack: {status: CREATE_COMPLETE}
  objects:
    - &dependent
      apiVersion: service-operator.aws/v1alpha1
      kind: SNSTopic
      metadata: {name: second, namespace: shop, annotations: {drover.dev/depends-on: SNSTopic/first}}
steps:
  - delete: true
    expect: {effects: [], reason: StillNeeded, deleted: false}
  - observed: {missingObjects: [*dependent]}
    expect: {effects: [aws2-cloudformation:delete-stack]}
---
name: work that has begun is followed to its end while a dependency is not Ready, and no more begins
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common, annotations: {drover.dev/depends-on: deployments.apps/shop/database}}
  spec: {component: [{name: logging, status: enabled, pkgName: logging-1.0.0.tgz}]}
observed:
  objects:
    - apiVersion: apps/v1
      kind: Deployment
      metadata: &database {name: database, namespace: shop}
      spec: {replicas: 0}
      status: {observedGeneration: 1, conditions: [{type: Available, status: "True"}]}
steps:
  - expect: {effects: [helm:install]}
  - observed: {objects: [{apiVersion: apps/v1, kind: Deployment, metadata: *database, spec: {replicas: 1}}]}
    expect: {effects: [], reason: Progressing}
  - observed: {helm: {state: Failed, error: the Pods do not start}}
    expect: {effects: [], events: [Failed]}
  - after: 1h
    expect: {effects: [], reason: DependencyNotReady}
