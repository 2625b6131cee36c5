# Each document is the start of a case that leads a resource past some hooks. A comment "calls:" after a step names the
# hooks that the step is the first to call. HookSkeleton cuts a scenario off there.
---
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common@LABELS@}
  spec: {component: [{name: logging, status: enabled, pkgName: logging-1.0.0.tgz}]}
steps:
  - after: 1s
    # calls: before-addon-install
  - observed: {helm: {state: Succeeded}}
    # calls: after-addon-install
  - patch: {spec: {component: [{name: logging, status: enabled, pkgName: logging-2.0.0.tgz}]}}
    # calls: before-addon-upgrade
  - observed: {helm: {state: Succeeded}}
    # calls: after-addon-upgrade
  - patch: {spec: {component: [{name: logging, status: disabled, pkgName: logging-2.0.0.tgz}]}}
    # calls: before-addon-uninstall
  - observed: {helm: {state: Succeeded}}
    # calls: after-addon-uninstall
---
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common@LABELS@}
  spec: {component: [{name: logging, status: enabled, pkgName: logging-2.0.0.tgz, rollbackOnFailure: true}]}
observed:
  releases: [{name: logging, chart: logging, version: 1.0.0}]
steps:
  - after: 1s
  - observed: {helm: {state: Failed, error: the Pods do not start}}
    # calls: after-addon-failure before-addon-rollback
  - observed: {helm: {state: Succeeded}}
    # calls: after-addon-rollback
---
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common@LABELS@}
  spec: {component: [{name: logging, status: enabled, pkgName: logging-2.0.0.tgz}]}
observed:
  releases: [{name: logging, chart: logging, version: 1.0.0}]
steps:
  - after: 1s
  - observed: {helm: {state: Killed}}
  - after: 10m
    # calls: before-addon-unlock
---
resource:
  apiVersion: hotplug.kubecube.io/v1
  kind: Hotplug
  metadata: {name: common, annotations: {drover.dev/adopt: "true"}@LABELS@}
  spec: {component: [{name: logging, status: enabled, pkgName: logging-1.0.0.tgz}]}
observed:
  releases: [{name: logging, chart: logging, version: 1.0.0, foreign: true}]
steps:
  - after: 1s
    # calls: before-addon-adopt
---
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: logging, namespace: default@LABELS@}
  spec:
    chart: {repository: "https://charts.example.com", name: logging, version: "1.0.0"}
steps:
  - after: 1s
    # calls: before-release-install
  - observed: {helm: {state: Succeeded}}
    # calls: after-release-install after-transition
  - patch: {spec: {chart: {version: 2.0.0}}}
    # calls: before-release-upgrade
  - observed: {helm: {state: Succeeded}}
    # calls: after-release-upgrade
  - delete: true
    # calls: before-release-uninstall
  - observed: {helm: {state: Succeeded}}
    # calls: after-release-uninstall
---
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: logging, namespace: default@LABELS@}
  spec:
    chart: {repository: "https://charts.example.com", name: logging, version: "2.0.0"}
    rollbackOnFailure: true
observed:
  releases: [{name: logging, chart: logging, version: 1.0.0}]
steps:
  - after: 1s
  - observed: {helm: {state: Failed, error: the Pods do not start}}
    # calls: after-release-failure before-release-rollback
  - observed: {helm: {state: Succeeded}}
    # calls: after-release-rollback
---
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: logging, namespace: default@LABELS@}
  spec:
    chart: {repository: "https://charts.example.com", name: logging, version: "1.0.0"}
observed:
  releases: [{name: logging, chart: logging, version: 1.0.0}]
steps:
  - after: 1s
  - observed: {drift: {missing: [Service logging]}}
    # calls: before-release-correct
---
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Release
  metadata: {name: logging, namespace: default@LABELS@}
  spec:
    chart: {repository: "https://charts.example.com", name: logging, version: "1.0.0"}
observed:
  releases: [{name: logging, chart: logging, version: 1.0.0, foreign: true}]
steps:
  - after: 1s
    # calls: after-stall
---
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: ElastiCache
  metadata: {name: sessions, namespace: shop@LABELS@}
  spec: {cacheNodeType: cache.t3.micro}
steps:
  - after: 1s
    # calls: before-stack-create
  - observed: {stack: {status: CREATE_COMPLETE}}
    # calls: after-stack-create
  - patch: {spec: {cacheNodeType: cache.t3.small}}
    # calls: before-stack-change-set
  - observed: {changeSet: {state: AVAILABLE}}
    # calls: before-stack-update
  - observed: {stack: {status: UPDATE_COMPLETE}}
    # calls: after-stack-update
  - delete: true
    patch: {metadata: {annotations: {drover.dev/deletion-policy: delete}}}
    # calls: before-stack-delete
  - observed: {stack: {status: DELETE_COMPLETE}}
    # calls: after-stack-delete
---
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: ElastiCache
  metadata: {name: sessions, namespace: shop@LABELS@}
  spec: {cacheNodeType: cache.t3.micro}
steps:
  - after: 1s
  - observed: {stack: {status: ROLLBACK_COMPLETE}}
    # calls: after-stack-rollback
---
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: ElastiCache
  metadata: {name: sessions, namespace: shop@LABELS@}
  spec: {cacheNodeType: cache.t3.micro}
steps:
  - after: 1s
  - observed: {stack: {status: CREATE_COMPLETE}}
  - observed: {stack: {status: UPDATE_ROLLBACK_FAILED}}
  - patch: {metadata: {annotations: {drover.dev/retry: "1"}}}
    # calls: before-stack-repair
---
settings: {drover.stacks.trusted-namespaces: platform, drover.stacks.bucket: templates}
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: CloudFormationTemplate
  metadata: {name: topic, namespace: platform@LABELS@}
  data: {key: topic.yaml, template: "Resources: {Topic: {Type: AWS::SNS::Topic}}"}
steps:
  - after: 1s
    # calls: before-template-upload
  - delete: true
    # calls: before-template-delete
---
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop@LABELS@}
  spec: {cluster: {masterList: [ip: 192.0.2.1], nodeList: [ip: 192.0.2.2]}}
steps:
  - after: 1s
    # calls: before-cluster-create
  - observed: {job: {state: Succeeded}}
    callback: {success: true, kubeconfig: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"}
    # calls: after-cluster-ready
  - patch: {spec: {cluster: {nodeList: [ip: 192.0.2.2, ip: 192.0.2.3]}}}
    # calls: before-cluster-scale-up
  - observed: {job: {state: Succeeded}}
    callback: {success: true}
  - patch: {spec: {cluster: {nodeList: [ip: 192.0.2.2]}}}
    # calls: before-cluster-scale-down
  - observed: {job: {state: Succeeded}}
    callback: {success: true}
  - delete: true
    patch: {metadata: {annotations: {drover.dev/deletion-policy: delete}}}
    # calls: before-cluster-delete
  - observed: {job: {state: Succeeded}}
    callback: {success: true}
    # calls: after-cluster-delete
---
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop@LABELS@}
  spec: {cluster: {masterList: [ip: 192.0.2.1], nodeList: [ip: 192.0.2.2]}}
steps:
  - after: 1s
  - observed: {job: {state: Failed}}
    # calls: after-cluster-failure
---
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop@LABELS@}
  spec: {cluster: {kubeVersion: v1.33.4, externalLoadBalancer: lb.example.com, masterList: [ip: 192.0.2.1], nodeList: [ip: 192.0.2.2]}}
steps:
  - after: 1s
  - observed: {job: {state: Succeeded}}
    callback: {success: true, kubeconfig: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"}
  - patch: {spec: {cluster: {kubeVersion: v1.34.3}}}
  - observed: {job: {state: Succeeded}}
    # calls: before-cluster-upgrade-control-plane
  - observed: {job: {state: Succeeded}}
    # calls: before-cluster-upgrade-nodes
  - observed: {job: {state: Succeeded}}
  - patch: {spec: {cluster: {masterList: [ip: 192.0.2.3]}}}
    # calls: before-cluster-master-add
  - observed: {job: {state: Succeeded}}
    # calls: before-cluster-master-remove
  - observed: {job: {state: Succeeded}}
  - patch: {metadata: {annotations: {drover.dev/renew-certificates: now}}}
    # calls: before-cluster-renew
---
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSPackageManager
  metadata: {name: team, namespace: shop@LABELS@}
  spec: {cluster: {name: edge}, namespace: web}
observed:
  objects:
    - apiVersion: v1
      kind: Secret
      metadata: {name: edge-kubeconfig, namespace: shop}
      stringData: {value: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"}
    - {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSCluster, metadata: {name: edge, namespace: shop}}
steps:
  - reconcile: SDSCluster/edge
  - after: 1s
    # calls: before-package-manager-apply after-package-manager-apply
  - delete: true
    # calls: before-package-manager-delete
---
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSApplication
  metadata: {name: cart, namespace: shop@LABELS@}
  spec:
    cluster: {name: edge}
    packageManager: {name: team}
    namespace: web
    chart: {chartName: cart, version: 1.0.0, repository: {url: "https://charts.example.com"}}
observed:
  objects:
    - apiVersion: v1
      kind: Secret
      metadata: {name: edge-kubeconfig, namespace: shop}
      stringData: {value: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"}
    - {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSCluster, metadata: {name: edge, namespace: shop}}
    - apiVersion: cma.sds.samsung.com/v1alpha1
      kind: SDSPackageManager
      metadata: {name: team, namespace: shop}
      spec: {cluster: {name: edge}, namespace: web}
steps:
  - reconcile: SDSCluster/edge
  - reconcile: SDSPackageManager/team
  - after: 1s
    # calls: before-application-install
  - observed: {job: {state: Succeeded}}
    # calls: after-application-ready
  - patch: {spec: {chart: {version: 2.0.0}}}
    # calls: before-application-upgrade
  - observed: {job: {state: Succeeded}}
  - delete: true
    # calls: before-application-uninstall
  - observed: {job: {state: Succeeded}}
    # calls: after-application-uninstall
---
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSApplication
  metadata: {name: cart, namespace: shop@LABELS@}
  spec:
    cluster: {name: edge}
    packageManager: {name: team}
    namespace: web
    chart: {chartName: cart, version: 1.0.0, repository: {url: "https://charts.example.com"}}
observed:
  objects:
    - apiVersion: v1
      kind: Secret
      metadata: {name: edge-kubeconfig, namespace: shop}
      stringData: {value: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"}
    - {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSCluster, metadata: {name: edge, namespace: shop}}
    - apiVersion: cma.sds.samsung.com/v1alpha1
      kind: SDSPackageManager
      metadata: {name: team, namespace: shop}
      spec: {cluster: {name: edge}, namespace: web}
steps:
  - reconcile: SDSCluster/edge
  - reconcile: SDSPackageManager/team
  - after: 1s
  - observed: {job: {state: Failed}}
    # calls: after-application-failure
---
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSApplication
  metadata: {name: cart, namespace: shop@LABELS@}
  spec:
    cluster: {name: edge}
    packageManager: {name: team}
    namespace: web
    chart: {chartName: cart, version: 1.0.0, repository: {url: "https://charts.example.com"}}
observed:
  objects:
    - apiVersion: v1
      kind: Secret
      metadata: {name: edge-kubeconfig, namespace: shop}
      stringData: {value: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"}
    - {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSCluster, metadata: {name: edge, namespace: shop}}
    - apiVersion: cma.sds.samsung.com/v1alpha1
      kind: SDSPackageManager
      metadata: {name: team, namespace: shop}
      spec: {cluster: {name: edge}, namespace: web}
steps:
  - reconcile: SDSCluster/edge
  - reconcile: SDSPackageManager/team
  - after: 1s
  - observed: {job: {state: Evicted, release: pending-install}}
    # calls: before-application-unlock
---
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"@LABELS@}
  spec: {size: 1, version: 3.5.21, pod: {persistentVolumeClaimSpec: {storageClassName: fast}}}
steps:
  - after: 1s
    # calls: before-etcd-create
  - after: 5s
  - after: 5s
  - delete: true
    patch: {metadata: {annotations: {drover.dev/deletion-policy: delete}}}
    # calls: before-etcd-delete before-etcd-volume-delete
---
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"@LABELS@}
  spec: {size: 1, version: 3.5.21, pod: {persistentVolumeClaimSpec: {storageClassName: fast}}}
steps:
  - after: 1s
  - after: 5s
  - after: 5s
  - patch: {spec: {size: 2}}
    # calls: before-etcd-member-add
  - after: 5s
  - after: 5s
  - after: 5s
  - patch: {spec: {size: 1}}
    # calls: before-etcd-member-remove
---
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"@LABELS@}
  spec: {size: 1, version: 3.5.21, pod: {persistentVolumeClaimSpec: {storageClassName: fast}}}
steps:
  - after: 1s
  - after: 5s
  - after: 5s
  - patch: {spec: {version: 3.5.22}}
    # calls: before-etcd-member-upgrade
---
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"@LABELS@}
  spec: {size: 1, version: 3.5.21, pod: {persistentVolumeClaimSpec: {storageClassName: fast, resources: {requests: {storage: 1Gi}}}}}
observed:
  objects:
    - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}, allowVolumeExpansion: true}
steps:
  - after: 1s
  - after: 5s
  - after: 5s
  - observed: {members: [{name: locks-b447b15e13, leader: true, databaseMiB: 200, reclaimableMiB: 150}]}
    # calls: before-etcd-defragment
  - observed: {members: [{name: locks-b447b15e13, leader: true, databaseMiB: 256, reclaimableMiB: 200, alarm: NOSPACE}]}
    # calls: before-etcd-space-recovery
  - patch: {spec: {pod: {persistentVolumeClaimSpec: {resources: {requests: {storage: 2Gi}}}}}}
    # calls: before-etcd-volume-expand
  - after: 5s
    # calls: before-etcd-member-restart
---
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdCluster
  metadata: {name: locks, namespace: shop, uid: "1"@LABELS@}
  spec: {size: 1, pod: {ephemeral: true}}
  status: {phase: Running, members: {ready: [locks-a]}}
observed:
  objects:
    - apiVersion: etcd.database.coreos.com/v1beta2
      kind: EtcdBackup
      metadata: {name: hourly, namespace: shop}
      spec: {etcdEndpoints: ["http://locks-client:2379"], storageType: S3, s3: {path: backups/locks, awsSecret: aws}}
      status: {path: "backups/locks_v7_2030-01-01-00:00:00", lastSuccessDate: "2030-01-01T00:00:00Z"}
steps:
  - after: 1s
    # calls: after-etcd-quorum-loss
---
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdBackup
  metadata: {name: locks, namespace: shop@LABELS@}
  spec: {etcdEndpoints: ["http://locks-client:2379"], storageType: S3, s3: {path: backups/locks, awsSecret: aws}}
observed:
  objects:
    - {apiVersion: v1, kind: Secret, metadata: {name: aws, namespace: shop}, stringData: {credentials: "[default]"}}
steps:
  - after: 1s
    # calls: before-etcd-backup
  - observed: {transfer: {clusterId: a1, revision: 7, version: 3.5.21}}
    # calls: after-etcd-backup
---
resource:
  apiVersion: etcd.database.coreos.com/v1beta2
  kind: EtcdRestore
  metadata: {name: locks, namespace: shop@LABELS@}
  spec: {etcdCluster: {name: locks}, backupStorageType: S3, s3: {path: backups/locks, awsSecret: aws}}
observed:
  objects:
    - {apiVersion: v1, kind: Secret, metadata: {name: aws, namespace: shop}, stringData: {credentials: "[default]"}}
    - apiVersion: etcd.database.coreos.com/v1beta2
      kind: EtcdCluster
      metadata: {name: locks, namespace: shop, uid: "1"}
      spec: {size: 1, version: 3.5.21, pod: {persistentVolumeClaimSpec: {storageClassName: fast}}}
steps:
  - reconcile: EtcdCluster/locks
  - reconcile: EtcdCluster/locks
  - reconcile: EtcdCluster/locks
  - after: 1s
  - observed: {transfer: {revision: 7}}
    # calls: before-etcd-restore
  - reconcile: EtcdCluster/locks
  - reconcile: EtcdCluster/locks
  - reconcile: EtcdCluster/locks
  - reconcile: EtcdCluster/locks
  - after: 1s
    # calls: after-etcd-restore
---
resource:
  apiVersion: cma.sds.samsung.com/v1alpha1
  kind: SDSAppBundle
  metadata: {name: fleet, namespace: shop@LABELS@}
  spec: {packagemanager: {name: team, namespace: web}, rollout: {stages: [name: prod]}}
observed:
  objects:
    - apiVersion: cma.sds.samsung.com/v1alpha1
      kind: SDSCluster
      metadata: {name: edge, namespace: shop}
      status: {conditions: [{type: Ready, status: "True"}]}
steps:
  - after: 1s
    # calls: before-rollout-stage
