name: a release stalls after two failures, or in staging after ten
settings: {drover.addons.member: "true"}
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common}
  spec:
    component:
      - {name: patient, namespace: staging, status: enabled, pkgName: app-1.0.0.tgz}
      - {name: strict, namespace: production, status: enabled, pkgName: app-1.0.0.tgz}
steps:
  - expect: {effects: [helm:install staging/patient, helm:install production/strict]}
  - &failure {observed: {helm: {state: Failed, error: it broke}}}
  - {after: 5m, expect: {effects: [helm:install staging/patient, helm:install production/strict]}}
  - *failure
  - &again {after: 5m, expect: {effects: [helm:install staging/patient], message: "strict: helm install fail, it broke. No attempts are left"}}
  - *failure
  - *again
  - *failure
  - *again
  - *failure
  - *again
  - *failure
  - *again
  - *failure
  - *again
  - *failure
  - *again
  - *failure
  - *again
  - *failure
  - {after: 5m, expect: {effects: [], reason: RetriesExhausted}}
