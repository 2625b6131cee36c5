# These cases roll out a bundle. They set its applications' status themselves, in place of reconciling them.
name: a change passes its stages in order, with a soak, an approval and batches
settings: {drover.capabilities: applications}
resource:
  apiVersion: &sds cma.sds.samsung.com/v1alpha1
  kind: SDSAppBundle
  metadata: {name: fleet, namespace: shop}
  spec:
    applications: [{name: web, values: "bad: false", packageManager: &pm {name: pm}, chart: &chart {chartName: web, repository: {url: "https://charts.example.com"}}}]
    rollout:
      rollbackOnFailure: true
      stages:
        - {name: test, selector: {matchLabels: {ring: test}}, soak: 30m}
        - {name: prod, selector: {matchLabels: {ring: prod}}, maxConcurrent: 50%, approval: true}
observed:
  objects:
    - {apiVersion: *sds, kind: SDSPackageManager, metadata: {name: pm-a, namespace: shop}, spec: {cluster: {name: a}}}
    - {apiVersion: *sds, kind: SDSCluster, metadata: {name: a, namespace: shop, labels: {ring: test}}, status: {conditions: [{type: Ready, status: "True"}]}}
    - {apiVersion: *sds, kind: SDSCluster, metadata: {name: b, namespace: shop, labels: {ring: prod}}, status: {conditions: [{type: Ready, status: "True"}]}}
    - {apiVersion: *sds, kind: SDSCluster, metadata: {name: c, namespace: shop, labels: {ring: prod}}, status: {conditions: [{type: Ready, status: "True"}]}}
    - {apiVersion: *sds, kind: SDSCluster, metadata: {name: d, namespace: shop, labels: {ring: other}}, status: {conditions: [{type: Ready, status: "True"}]}}
steps:
  - expect: {effects: [kube:apply SDSApplication shop/web-pm-a], events: [StageStarted], status: {rollout: {stage: test, ready: 0/4}}}
  - observed:
      objects:
        - {apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-a, namespace: shop}, status: {observedGeneration: 1, conditions: &ready [{type: Ready, status: "True"}]}}
    expect: {effects: [], reason: Soaking}
  # The soak starts again after a cluster was not Ready.
  - after: 20m
    observed:
      objects:
        - {apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-a, namespace: shop}, status: {observedGeneration: 1, conditions: &busy [{type: Ready, status: "False"}]}}
    expect: {effects: [], reason: Progressing}
  - observed:
      objects:
        - {apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-a, namespace: shop}, status: {observedGeneration: 1, conditions: *ready}}
    expect: {effects: [], reason: Soaking}
  - after: 29m
    expect: {effects: [], reason: Soaking}
  - after: 1m
    expect: {effects: [], reason: ApprovalNeeded, message: "the stage prod would change b, c"}
  - approve: true
    expect: {effects: [kube:apply SDSApplication shop/web-pm-b], status: {rollout: {stage: prod, ready: 1/4}}}
  - observed:
      objects:
        - {apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-b, namespace: shop}, status: {observedGeneration: 1, conditions: *busy, memory: {failures: {}}}}
    expect: {effects: [], message: no further target}
  - observed:
      objects:
        - {apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-b, namespace: shop}, status: {observedGeneration: 1, conditions: *ready, memory: null}}
        - {apiVersion: *sds, kind: SDSCluster, metadata: {name: c, namespace: shop, labels: {ring: prod}}, status: {conditions: [{type: Ready, status: "False"}]}}
    expect: {effects: [], reason: TargetUnreachable, message: "waits for c,"}
  - observed:
      objects:
        - {apiVersion: *sds, kind: SDSCluster, metadata: {name: c, namespace: shop, labels: {ring: prod}, annotations: {drover.dev/skip-rollouts: "true"}}, status: {conditions: [{type: Ready, status: "False"}]}}
    expect: {effects: [kube:apply SDSApplication shop/web-pm-d]}
  - observed:
      objects:
        - {apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-d, namespace: shop}, status: {observedGeneration: 1, conditions: *ready}}
    expect: {effects: [], reason: Implemented, message: "Skipped: c", status: {rollout: {stage: null, ready: 3/4}}}
  - observed:
      objects:
        - {apiVersion: *sds, kind: SDSCluster, metadata: {name: c, namespace: shop, labels: {ring: prod}, annotations: {drover.dev/skip-rollouts: "false"}}, status: {conditions: [{type: Ready, status: "True"}]}}
    expect: {effects: [kube:apply SDSApplication shop/web-pm-c]}
  - observed:
      objects:
        - {apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-c, namespace: shop}, status: {observedGeneration: 1, conditions: *ready}}
    expect: {reason: Implemented}
  # A cluster that joins gets what its stage has reached, and a failure takes only the first stage back.
  - patch: {spec: {applications: [{name: web, packageManager: *pm, chart: *chart, values: "bad: true"}]}}
    expect: {effects: [kube:apply SDSApplication shop/web-pm-a]}
  - observed:
      objects:
        - {apiVersion: *sds, kind: SDSCluster, metadata: {name: e, namespace: shop, labels: {ring: prod}}, status: {conditions: [{type: Ready, status: "True"}]}}
    expect: {effects: [kube:apply SDSApplication shop/web-pm-e], objects: [{apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-e, namespace: shop}, spec: {values: "bad: false"}}]}
  - observed:
      objects:
        - {apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-a, namespace: shop}, status: {observedGeneration: 2, conditions: &stalled [{type: Stalled, status: "True", message: the Pods do not start}]}}
        - {apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-e, namespace: shop}, status: {observedGeneration: 1, conditions: *ready}}
    expect: {effects: [kube:apply SDSApplication shop/web-pm-a], reason: RollingBack, events: [RollingBack]}
  - observed:
      objects:
        - {apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-a, namespace: shop}, status: {observedGeneration: 3, conditions: *ready}}
    expect: {effects: [], reason: RolledBack, message: "the stage test failed at SDSApplication web-pm-a: the Pods do not start", status: {phase: Failed}}
  - patch: {metadata: {annotations: {drover.dev/retry: again}}}
    expect: {effects: [kube:apply SDSApplication shop/web-pm-a], reason: Progressing}
---
name: by default a change reaches one cluster that answers, and a failure stops there
settings: {drover.capabilities: applications}
resource:
  apiVersion: &sds cma.sds.samsung.com/v1alpha1
  kind: SDSAppBundle
  metadata: {name: fleet, namespace: shop}
  spec:
    applications: [{name: web, packageManager: &pm {name: pm}, chart: &chart {chartName: web, repository: {url: "https://charts.example.com"}}}]
observed:
  objects:
    - {apiVersion: *sds, kind: SDSPackageManager, metadata: {name: pm-a, namespace: shop}, spec: {cluster: {name: a}}}
    - {apiVersion: *sds, kind: SDSCluster, metadata: {name: a, namespace: shop, labels: {ring: x}}, status: {conditions: [{type: Ready, status: "False"}]}}
    - {apiVersion: *sds, kind: SDSCluster, metadata: {name: b, namespace: shop, labels: {ring: x}}, status: {conditions: [{type: Ready, status: "True"}]}}
    - {apiVersion: *sds, kind: SDSCluster, metadata: {name: c, namespace: shop, labels: {ring: x}}, status: {conditions: [{type: Ready, status: "True"}]}}
steps:
  - expect: {effects: [kube:apply SDSApplication shop/web-pm-a, kube:apply SDSApplication shop/web-pm-b, kube:apply SDSApplication shop/web-pm-c]}
  - observed:
      objects:
        - {apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-a, namespace: shop}, status: {observedGeneration: 1, conditions: &ready [{type: Ready, status: "True"}]}}
        - {apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-b, namespace: shop}, status: {observedGeneration: 1, conditions: *ready}}
        - {apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-c, namespace: shop}, status: {observedGeneration: 1, conditions: *ready}}
    expect: {effects: [], reason: Implemented}
  - patch: {spec: {applications: [{name: web, packageManager: *pm, chart: *chart, values: "v: 2"}]}}
    expect: {effects: [kube:apply SDSApplication shop/web-pm-b]}
  - observed:
      objects:
        - {apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-b, namespace: shop}, status: {observedGeneration: 2, conditions: &stalled [{type: Stalled, status: "True", message: the Pods do not start}]}}
    expect: {effects: [], reason: ResourceStalled, message: the Pods do not start}
  - patch: {spec: {applications: [{name: web, packageManager: *pm, chart: *chart, values: "v: 3"}]}}
    expect: {effects: [kube:apply SDSApplication shop/web-pm-b]}
  - observed:
      objects:
        - {apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-b, namespace: shop}, status: {observedGeneration: 3, conditions: *ready}}
    expect: {effects: [kube:apply SDSApplication shop/web-pm-c]}
  - observed:
      objects:
        - {apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-c, namespace: shop}, status: {observedGeneration: 2, conditions: *ready}}
    expect: {effects: [], reason: TargetUnreachable}
  - observed:
      objects:
        - {apiVersion: *sds, kind: SDSCluster, metadata: {name: a, namespace: shop, labels: {ring: x}}, status: {conditions: [{type: Ready, status: "True"}]}}
    expect: {effects: [kube:apply SDSApplication shop/web-pm-a]}
  - observed:
      objects:
        - {apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-a, namespace: shop}, status: {observedGeneration: 2, conditions: *ready}}
    expect: {reason: Implemented}
  # A removal goes by the same stages, and one that empties the bundle needs an approval.
  - patch: {spec: {clusterSelector: {matchLabels: {ring: typo}}}}
    expect: {effects: [], reason: ApprovalNeeded, message: "remove everything from a, b, c"}
  - approve: true
    observed:
      objects:
        - {apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-a, namespace: shop, finalizers: [drover.dev/finalizer]}}
    expect: {effects: [kube:delete SDSApplication shop/web-pm-a], message: SDSApplication web-pm-a}
  - observed: {missingObjects: [{apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-a, namespace: shop}}]}
    expect: {effects: [kube:delete SDSApplication shop/web-pm-b, kube:delete SDSApplication shop/web-pm-c], reason: Implemented}
---
name: a mistake in the stages changes nothing
settings: {drover.capabilities: applications}
resource:
  apiVersion: &sds cma.sds.samsung.com/v1alpha1
  kind: SDSAppBundle
  metadata: {name: fleet, namespace: shop}
  spec:
    applications: [{name: web, packageManager: &pm {name: pm}, chart: &chart {chartName: web, repository: {url: "https://charts.example.com"}}}]
observed:
  objects:
    - {apiVersion: *sds, kind: SDSPackageManager, metadata: {name: pm-a, namespace: shop}, spec: {cluster: {name: a}}}
    - {apiVersion: *sds, kind: SDSCluster, metadata: {name: a, namespace: shop, labels: {ring: test}}, status: {conditions: [{type: Ready, status: "True"}]}}
    - {apiVersion: *sds, kind: SDSCluster, metadata: {name: b, namespace: shop, labels: {ring: prod}}, status: {conditions: [{type: Ready, status: "True"}]}}
steps:
  - patch: {spec: {rollout: {stages: [{name: test, selector: {matchLabels: {ring: test}}}, {name: all}]}}}
    expect: {effects: [], reason: InvalidSpec, message: "rollout.stages[1].selector matches a, which is in the stage test already"}
  - patch: {spec: {rollout: {stages: [{name: test, selector: {matchLabels: {ring: tset}}}]}}}
    expect: {effects: [], reason: InvalidSpec, message: "rollout.stages[0].selector matches none"}
  - patch: {spec: {rollout: {stages: [{name: all, maxConcurrent: 0%}]}}}
    expect: {effects: [], reason: InvalidSpec, message: "rollout.stages[0].maxConcurrent"}
  - patch: {spec: {rollout: {stages: [{name: all, maxConcurrent: 101%}]}}}
    expect: {effects: [], reason: InvalidSpec, message: "rollout.stages[0].maxConcurrent"}
  - patch: {spec: {rollout: {stages: [{name: all, soak: soon}]}}}
    expect: {effects: [], reason: InvalidSpec, message: "rollout.stages[0].soak"}
  - patch: {spec: {rollout: {stages: [{name: rest}]}}}
    expect: {effects: [], reason: InvalidSpec, message: "rollout.stages[0].name"}
  - patch: {spec: {rollout: {stages: [{name: all, selector: {matchExpressions: [{key: ring, operator: In}]}}]}}}
    expect: {effects: [], reason: InvalidSpec, message: "rollout.stages[0].selector.matchExpressions"}
  - patch: {spec: {rollout: {stages: [{name: all, maxConcurrent: 1}]}}}
    observed:
      objects:
        - {apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-a, namespace: shop}, spec: {cluster: {name: a}}}
    expect: {effects: [], reason: ForeignResource, message: SDSApplication web-pm-a}
  - patch: {metadata: {annotations: {drover.dev/adopt: "true"}}}
    expect: {effects: [kube:apply SDSApplication shop/web-pm-a]}
  - observed:
      objects:
        - {apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-a, namespace: shop}, status: {observedGeneration: 2, conditions: &ready [{type: Ready, status: "True"}]}}
    expect: {effects: [kube:apply SDSApplication shop/web-pm-b]}
  - observed:
      objects:
        - {apiVersion: *sds, kind: SDSApplication, metadata: {name: web-pm-b, namespace: shop}, status: {observedGeneration: 1, conditions: *ready}}
    expect: {reason: Implemented}
  - patch: {spec: {applications: [{name: www, packageManager: *pm, chart: *chart}]}}
    expect: {effects: [kube:apply SDSApplication shop/www-pm-a], message: "b come(s) next"}
