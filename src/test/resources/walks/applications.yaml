capability: applications
settings: [--drover.applications.attempts=1]
copies: 3
compare: [sdsapplications.cma.sds.samsung.com, sdspackagemanagers.cma.sds.samsung.com]
objects:
  kubeconfig:
    {apiVersion: v1, kind: Secret, metadata: {name: far-kubeconfig}, data: {value: "${kubeconfig}", kubeconfig: "${kubeconfig}"}}
  values: {apiVersion: v1, kind: ConfigMap, metadata: {name: shop}, data: {values.yaml: "size: 1", other: "size: 2"}}
  more: {apiVersion: v1, kind: ConfigMap, metadata: {name: shop-more}, data: {values.yaml: "size: 3"}}
  secret: {apiVersion: v1, kind: Secret, metadata: {name: shop}, stringData: {values.yaml: "token: canary-values"}}
  login: {apiVersion: v1, kind: Secret, metadata: {name: shop-login}, stringData: {username: a, password: canary-a}}
  other login: {apiVersion: v1, kind: Secret, metadata: {name: shop-other}, stringData: {username: b, password: canary-b}}
  target:
    apiVersion: &sds cma.sds.samsung.com/v1alpha1
    kind: SDSCluster
    metadata: {name: far, labels: {ring: test, zone: prod}}
    spec: {provider: ssh, kubeconfigSecretRef: {name: far-kubeconfig}}
  second target:
    apiVersion: *sds
    kind: SDSCluster
    metadata: {name: near, labels: {ring: prod, zone: test}}
    spec: {provider: ssh, kubeconfigSecretRef: {name: far-kubeconfig}}
  manager:
    apiVersion: *sds
    kind: SDSPackageManager
    metadata: {name: team-far}
    spec: {cluster: {name: far}, namespace: "${namespace}", permissions: {clusterWide: true}}
  shop:
    apiVersion: *sds
    kind: SDSApplication
    metadata: {name: shop}
    spec: &shop
      name: shop
      cluster: {name: far}
      packageManager: {name: team}
      namespace: ${namespace}
      chart:
        chartName: shop
        repository: {url: "oci://registry.example.com/charts", secretRef: {name: shop-login}}
      valuesFrom: [{kind: ConfigMap, name: shop}]
  bundle:
    apiVersion: *sds
    kind: SDSAppBundle
    metadata: {name: bundle}
    spec:
      packagemanager: {name: base, namespace: "${namespace}", permissions: {clusterWide: true}}
      applications:
        - name: news
          namespace: ${namespace}
          chart: {chartName: news, repository: {url: "oci://registry.example.com/charts"}}
          valuesFrom: [{kind: ConfigMap, name: shop}]
  fleet:
    apiVersion: *sds
    kind: SDSAppBundle
    metadata: {name: fleet}
    spec:
      packagemanager: {name: crew, namespace: "${namespace}"}
      applications: [{name: news, namespace: "${namespace}", chart: {chartPayload: "${chart}"}}]
---
waits: [Waiting, NoKubeconfig, DependencyMissing]
rests: [Suspended]
lastJob: true
subjects:
  target:
    needs: [kubeconfig]
    fields:
      spec.provider: {values: [aws, ssh], is: traceless}
      spec.kubeconfigSecretRef.name: [far-kubeconfig, null, missing]
      spec.kubeconfigSecretRef.key: [value, null, missing]
  manager:
    needs: [kubeconfig, target]
    fields:
      spec.name: {values: [first, second], is: unused}
      spec.namespace: ["${namespace}", "${namespace}-b", Not A Name]
      spec.cluster.name: [far, null, missing]
      spec.version: {values: [v2.1.0, v2.2.0], is: unused}
      spec.image: {values: [first, second], is: unused}
      spec.serviceAccount.name: [first, second, Not A Name]
      spec.serviceAccount.namespace: {values: ["${namespace}", null, elsewhere], with: {spec: {serviceAccount: {name: own}}}}
      spec.permissions.clusterWide: [true, false]
      spec.permissions.namespaces:
        {values: [["${namespace}-b"], [], [Not A Name]], with: {spec: {permissions: {clusterWide: false}}}}
  shop:
    needs: [kubeconfig, target, manager, values, more, secret, login, other login]
    fields:
      spec.name: [shop, store, Not A Name]
      spec.namespace: ["${namespace}", "${namespace}-b", Not A Name]
      spec.cluster.name: [far, null, missing]
      spec.packageManager.name: [team, null, missing]
      spec.chart.chartName: [shop, store, ""]
      spec.chart.version: [1.0.0, 2.0.0]
      spec.chart.chartPayload: {values: ["${chart}", "${probe}", not base64], with: {spec: {chart: {chartName: null, repository: null}}}}
      spec.chart.repository.name: {values: [first, second], is: unused}
      spec.chart.repository.url: ["https://charts.example.com", "oci://registry.example.com/charts", "ftp://nowhere"]
      spec.chart.repository.plainHTTP: {values: [true, false], is: later}
      spec.chart.repository.secretRef.name: {values: [shop-login, shop-other, missing], is: later}
      spec.values: ["a: 1", "a: 2", "a: [1"]
      spec.valuesFrom[].kind: [ConfigMap, Secret, Pod]
      spec.valuesFrom[].name: [shop, shop-more, missing]
      spec.valuesFrom[].valuesKey: [values.yaml, other, missing]
      spec.valuesFrom[].targetPath: [a.b, a.c, a..b]
      spec.valuesFrom[].optional: {values: [true, null, false], with: {spec: {valuesFrom: [{kind: Secret, name: missing}]}}}
      spec.bootstrap: {values: [true, false], is: later}
      spec.rollbackOnFailure: {values: [true, false], is: traceless}
      spec.timeout: {values: [90s, 2m, soon], is: later}
      spec.valuesObject: [{a: 1}, {a: 2}]
      spec.interval: {values: [90s, 1h, soon], is: traceless}
      spec.crds: {values: [create, skip, never], is: later}
      spec.test: {values: [true, false], is: later}
      spec.adopt: {values: [true, false], is: later}
      spec.suspend: {values: [false, true], is: later}
      spec.patches[].patch:
        values: ["data: {a: x}", "data: {a: y}", "[{op: guess}]"]
        with: &patched {spec: {patches: [{target: {kind: ConfigMap, name: shop}, patch: "data: {a: x}"}]}}
      spec.patches[].target.group: {values: [apps, batch], with: *patched}
      spec.patches[].target.version: {values: [v1, v2], with: *patched}
      spec.patches[].target.kind: {values: [ConfigMap, Service], with: *patched}
      spec.patches[].target.name: {values: [shop, store], with: *patched}
      spec.patches[].target.namespace: {values: [first, second], with: *patched}
      spec.patches[].target.labelSelector: {values: [tier=web, tier=db], with: *patched}
      spec.patches[].target.annotationSelector: {values: [team=a, team=b], with: *patched}
      spec.drift.mode: {values: [correct, disabled, undo], is: traceless}
      spec.drift.ignore[].paths:
        values: [[/spec/replicas], [/data], [no pointer]]
        is: traceless
        with: &ignoring {spec: {drift: {ignore: [{paths: [/data]}]}}}
      spec.drift.ignore[].kind: {values: [ConfigMap, Service], is: traceless, with: *ignoring}
      spec.drift.ignore[].name: {values: [shop, store], is: traceless, with: *ignoring}
  # A bundle passes its specs on, so its fields appear in the specs of the resources that it creates.
  bundle:
    needs: [kubeconfig, target, manager, values, more, secret, login, other login]
    fields:
      spec.name: &unused {values: [first, second], is: unused}
      spec.namespace: *unused
      spec.k8sversion: *unused
      spec.providers: [[ssh], [aws], [shh]]
      spec.packagemanager.name: [base, core, Not A Name]
      spec.packagemanager.namespace: ["${namespace}", "${namespace}-b", Not A Name]
      spec.packagemanager.cluster.name: *unused
      spec.packagemanager.version: [v2.1.0, v2.2.0]
      spec.packagemanager.image: [first, second]
      spec.packagemanager.serviceAccount.name: [first, second, Not A Name]
      spec.packagemanager.serviceAccount.namespace:
        {values: ["${namespace}", null, elsewhere], with: {spec: {packagemanager: {serviceAccount: {name: own}}}}}
      spec.packagemanager.permissions.clusterWide: {values: [true, false], is: later}
      spec.packagemanager.permissions.namespaces: [["${namespace}-b"], [], [Not A Name]]
      spec.applications[].releaseName: [first, second, Not A Name]
      spec.applications[].name: [news, mail, Not A Name]
      spec.applications[].namespace: ["${namespace}", "${namespace}-b", Not A Name]
      spec.applications[].cluster.name: *unused
      spec.applications[].packageManager.name: [base, team, Not A Name]
      spec.applications[].chart.chartName: [news, mail, ""]
      spec.applications[].chart.version: [1.0.0, 2.0.0]
      spec.applications[].chart.chartPayload:
        {values: ["${chart}", "${probe}", not base64], with: {spec: {applications: [{name: news, namespace: "${namespace}"}]}}}
      spec.applications[].chart.repository.name: [first, second]
      spec.applications[].chart.repository.url: ["https://charts.example.com", "oci://registry.example.com/charts", "ftp://nowhere"]
      spec.applications[].chart.repository.plainHTTP: {values: [true, false], is: later}
      spec.applications[].chart.repository.secretRef.name: {values: [shop-login, shop-other, Not A Name], is: later}
      spec.applications[].values: ["a: 1", "a: 2", "a: [1"]
      spec.applications[].valuesFrom[].kind: [ConfigMap, Secret, Pod]
      spec.applications[].valuesFrom[].name: [shop, shop-more, Not A Name]
      spec.applications[].valuesFrom[].valuesKey: [values.yaml, other]
      spec.applications[].valuesFrom[].targetPath: [a.b, a.c, a..b]
      spec.applications[].valuesFrom[].optional: [true, false]
      spec.applications[].bootstrap: {values: [true, false], is: later}
      spec.applications[].rollbackOnFailure: {values: [true, false]}
      spec.applications[].timeout: {values: [90s, 2m, soon], is: later}
      spec.applications[].valuesObject: [{a: 1}, {a: 2}]
      spec.applications[].interval: {values: [90s, 1h, soon], is: later}
      spec.applications[].crds: {values: [create, skip, never], is: later}
      spec.applications[].test: {values: [true, false], is: later}
      spec.applications[].adopt: {values: [true, false], is: later}
      # A bundle whose application is suspended from the start never becomes Ready.
      spec.applications[].suspend: [false]
      spec.applications[].patches[].patch:
        values: ["data: {a: x}", "data: {a: y}", "[{op: guess}]"]
        with: &patchedBundled {spec: {applications: [{name: news, namespace: "${namespace}", chart: {chartPayload: "${chart}"}, patches: [{target: {kind: ConfigMap, name: shop}, patch: "data: {a: x}"}]}]}}
      spec.applications[].patches[].target.group: {values: [apps, batch], with: *patchedBundled}
      spec.applications[].patches[].target.version: {values: [v1, v2], with: *patchedBundled}
      spec.applications[].patches[].target.kind: {values: [ConfigMap, Service], with: *patchedBundled}
      spec.applications[].patches[].target.name: {values: [shop, store], with: *patchedBundled}
      spec.applications[].patches[].target.namespace: {values: [first, second], with: *patchedBundled}
      spec.applications[].patches[].target.labelSelector: {values: [tier=web, tier=db], with: *patchedBundled}
      spec.applications[].patches[].target.annotationSelector: {values: [team=a, team=b], with: *patchedBundled}
      spec.applications[].drift.mode: {values: [correct, disabled, undo]}
      spec.applications[].drift.ignore[].paths:
        values: [[/spec/replicas], [/data], [no pointer]]
        with: &ignoringBundled {spec: {applications: [{name: news, namespace: "${namespace}", chart: {chartPayload: "${chart}"}, drift: {ignore: [{paths: [/data]}]}}]}}
      spec.applications[].drift.ignore[].kind: {values: [ConfigMap, Service], with: *ignoringBundled}
      spec.applications[].drift.ignore[].name: {values: [shop, store], with: *ignoringBundled}
  fleet:
    needs: [kubeconfig, target, second target]
    fields:
      spec.clusterSelector.matchLabels: {values: [{ring: test}, {ring: prod}, {not a label: x}]}
      spec.clusterSelector.matchExpressions[].key:
        values: [ring, zone, not a label]
        with: &selecting {spec: {clusterSelector: {matchExpressions: [{key: ring, operator: In, values: [test]}]}}}
      spec.clusterSelector.matchExpressions[].operator: {values: [In, NotIn, Near], with: *selecting}
      spec.clusterSelector.matchExpressions[].values: {values: [[test], [prod], [not a value]], with: *selecting}
      spec.rollout.rollbackOnFailure: {values: [true, false], is: traceless}
      spec.rollout.stages[].name: {values: [first, second, Not A Name], is: traceless, with: &staged {spec: {rollout: {stages: [name: all]}}}}
      spec.rollout.stages[].maxConcurrent: {values: [1, 50%, 0%], is: traceless, with: *staged}
      spec.rollout.stages[].soak: {values: [1s, 2s, soon], is: traceless, with: *staged}
      # A bundle whose stage needs an approval never becomes Ready by itself.
      spec.rollout.stages[].approval: {values: [false], is: traceless, with: *staged}
      spec.rollout.stages[].selector.matchLabels: {values: [{ring: test}, {ring: prod}, {not a label: x}], is: traceless, with: *staged}
      spec.rollout.stages[].selector.matchExpressions[].key:
        values: [ring, zone, not a label]
        is: traceless
        with: &stageSelecting {spec: {rollout: {stages: [{name: some, selector: {matchExpressions: [{key: ring, operator: In, values: [test]}]}}]}}}
      spec.rollout.stages[].selector.matchExpressions[].operator: {values: [In, NotIn, Near], is: traceless, with: *stageSelecting}
      spec.rollout.stages[].selector.matchExpressions[].values: {values: [[test], [prod], [not a value]], is: traceless, with: *stageSelecting}
      spec.applications[].overrides[].values:
        values: ["a: 1", "a: 2", "a: [1"]
        with: &overriding {spec: {applications: [{name: news, namespace: "${namespace}", chart: {chartPayload: "${chart}"}, overrides: [{values: "a: 1"}]}]}}
      spec.applications[].overrides[].selector.matchLabels: {values: [{ring: test}, {ring: prod}, {not a label: x}], with: *overriding}
      spec.applications[].overrides[].selector.matchExpressions[].key:
        values: [ring, zone, not a label]
        with: &overrideSelecting {spec: {applications: [{name: news, namespace: "${namespace}", chart: {chartPayload: "${chart}"}, overrides: [{values: "a: 1", selector: {matchExpressions: [{key: ring, operator: In, values: [test]}]}}]}]}}
      spec.applications[].overrides[].selector.matchExpressions[].operator: {values: [In, NotIn, Near], with: *overrideSelecting}
      spec.applications[].overrides[].selector.matchExpressions[].values: {values: [[test], [prod], [not a value]], with: *overrideSelecting}
