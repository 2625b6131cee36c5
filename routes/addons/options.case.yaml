name: a mistake in a range, a patch or an ignored path stalls only its own component
settings: {drover.addons.member: "true"}
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common}
  spec:
    component:
      - {name: range, status: enabled, chart: {repository: "https://charts.example.com", name: range, version: newest}}
      - {name: patch, status: enabled, pkgName: patch-1.0.0.tgz, patches: [{patch: "just text"}]}
      - {name: ignore, status: enabled, pkgName: ignore-1.0.0.tgz, drift: {ignore: [{paths: [spec.replicas]}]}}
      - {name: sound, status: enabled, pkgName: sound-1.0.0.tgz}
steps:
  - expect: {effects: [helm:install default/sound], reason: InvalidSpec, message: chart.version}
  - expect: {effects: [], message: "patches[0].patch"}
  - expect: {effects: [], message: "drift.ignore[0].paths"}
---
name: a component follows its range, and its drift is reported by default and corrected once on a retry
settings: {drover.addons.member: "true"}
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common}
  spec:
    component:
      - {name: logging, status: enabled, chart: {repository: "https://charts.example.com", name: logging, version: 1.x}}
steps:
  - expect: {effects: [], reason: Progressing}
  - observed: {charts: {versions: [1.1.0, 2.0.0]}}
    expect: {effects: [helm:install]}
  - observed: {helm: {state: Succeeded}}
    expect: {conditions: {Ready: "True"}}
  - observed: {drift: {changed: [Deployment logging]}}
    expect: {effects: [], eventCounts: {Drifted: 1}, conditions: {Ready: "True", Drifted: "True"}}
  - observed: &missing {drift: {missing: [Service logging]}}
    expect: {effects: [], reason: Drifted, status: {phase: fail}}
  - patch: {metadata: {annotations: {drover.dev/retry: "1"}}}
    expect: {effects: [helm:correct], conditions: {Ready: "True", Drifted: null}}
  - observed: *missing
    expect: {effects: [], reason: Drifted}
---
name: the fields suspend and adopt apply to their own component alone
settings: {drover.addons.member: "true"}
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common}
  spec:
    component:
      - {name: paused, status: enabled, pkgName: paused-2.0.0.tgz, suspend: true}
      - {name: taken, status: enabled, pkgName: taken-2.0.0.tgz, adopt: true}
      - {name: foreign, status: enabled, pkgName: foreign-2.0.0.tgz}
observed:
  releases:
    - {name: paused, chart: paused, version: 1.0.0}
    - {name: taken, chart: taken, version: 1.0.0, foreign: true}
    - {name: foreign, chart: foreign, version: 1.0.0, foreign: true}
steps:
  - expect: {effects: [helm:adopt default/taken, helm:upgrade default/taken], reason: ForeignRelease}
---
name: a suspended component from KubeCube is not taken over
settings: {drover.addons.member: "true"}
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common}
  spec: {component: [{name: logging, status: enabled, pkgName: logging-1.0.0.tgz, suspend: true}]}
  status: {phase: running, results: [{name: logging, status: enabled, result: success}]}
observed:
  releases: [{name: logging, chart: logging, version: 1.0.0, foreign: true}]
steps:
  - expect: {effects: [], conditions: {Ready: "True"}}
  - patch: {spec: {component: [{name: logging, status: enabled, pkgName: logging-1.0.0.tgz}]}}
    expect: {effects: [helm:adopt]}
