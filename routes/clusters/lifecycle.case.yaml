name: a cluster is created, scaled up and then down by one edit, and deleted, one Job at a time
settings: {drover.clusters.kubeconfig-config-map: "true"}
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop, uid: first}
  spec: {cluster: {masterList: [ip: 192.0.2.1], nodeList: [ip: 192.0.2.2, ip: 192.0.2.2, ip: 192.0.2.3], timeout_mins: "7"}}
steps:
  - expect:
      reason: Creating
      events: [SetFinalizersSuccess, CreateKubeJobSuccess]
      status: {phase: Creating}
      job:
        metadata: {ownerReferences: [uid: first]}
        spec: {activeDeadlineSeconds: 420, template: {spec: {automountServiceAccountToken: false}}}
        env:
          OPERATION: creating
          CLUSTER_UID: first
          MASTER_HOSTS: 192.0.2.1
          NODE_HOSTS: 192.0.2.2,192.0.2.3
          CALLBACK_URL: http://drover:8080/api/v1/region/default/cluster/edge/create/callback?namespace=shop
  - observed: {job: {state: Succeeded}}
    callback:
      success: true
      kubeconfig: &kubeconfig "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"
    expect:
      reason: Running
      message: shop-edge-kubeconfig
      status: {phase: Running}
      objects:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: shop-edge-kubeconfig, namespace: shop}, data: {kubeconfig: *kubeconfig}}
        - apiVersion: ecs.yun.com/v1
          kind: KubernetesCluster
          metadata: {name: edge, namespace: shop, annotations: {app.kubernetes.io/operation: create-finished}}
  - expect: {effects: [], reason: Running}
  - patch: {spec: {cluster: {nodeList: [ip: 192.0.2.4, ip: 192.0.2.2]}}}
    expect: {events: [CreateScaleUpJobSuccess], status: {phase: Scaling}, job: {env: {OPERATION: scaling-up, NODE_HOSTS: 192.0.2.4}}}
  - patch: {spec: {cluster: {nodeList: [ip: 192.0.2.4]}}}
    expect: {reason: Scaling, job: {new: false}}
  # A scaling needs no callback.
  - observed: {job: {state: Succeeded}}
    expect: {events: [CreateScaleDownJobSuccess], job: {env: {OPERATION: scaling-down, NODE_HOSTS: "192.0.2.2,192.0.2.3"}}}
  - delete: true
    expect: {reason: Scaling, job: {new: false}, deleted: false}
  - observed: {job: {state: Succeeded}}
    expect:
      events: [DeleteKubeJobSuccess]
      status: {phase: Terminating}
      job: {metadata: {ownerReferences: null}, env: {OPERATION: terminating, MASTER_HOSTS: 192.0.2.1, NODE_HOSTS: 192.0.2.4}}
  - observed: {job: {state: Running}}
    expect:
      deleted: false
      job: {count: 3}
      objects: &secrets
        - {apiVersion: v1, kind: Secret, metadata: {name: shop-edge-kubeconfig, namespace: shop}}
        - {apiVersion: v1, kind: Secret, metadata: {name: shop-edge-provisioner, namespace: shop}}
  - observed: {job: {state: Succeeded}}
    expect: {job: null, missingObjects: *secrets, deleted: true}
---
name: a Job that outlives its callback is stopped after 30 s, and the next Job waits for its Pod
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop}
  spec: {cluster: {masterList: [ip: 192.0.2.1]}}
steps:
  - expect: {reason: Creating}
  - observed: {job: {state: Running}}
    callback:
      success: true
      kubeconfig: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"
    expect: {reason: Running}
  - after: 29s
    patch: {spec: {cluster: {nodeList: [ip: 192.0.2.2]}}}
    expect: {reason: Draining, status: {phase: Prechecking}, job: {new: false, spec: {suspend: null}}}
  - after: 1s
    expect: {reason: Draining, job: {new: false, spec: {suspend: true}}}
  - observed: {job: {state: Suspended}}
    expect: {job: {new: true, env: {OPERATION: scaling-up}}}
---
name: a spec that cannot be applied starts no Job, and a built cluster stays Running
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop}
  spec: {cluster: {masterList: [ip: $(id)], nodeList: [ip: 192.0.2.1], kubeVersion: v1.33.0}}
steps:
  - expect: {reason: InvalidSpec, message: not an IP address, status: {phase: Failed}, job: null}
  - patch: {spec: {cluster: {masterList: [ip: 192.0.2.1], deployMode: container}}}
    expect: {reason: Unsupported, message: gRPC, status: {phase: Failed}, job: null}
  - patch: {spec: {cluster: {deployMode: null}}}
    expect: {reason: Creating}
  - observed: {job: {state: Succeeded}}
    callback:
      success: true
      kubeconfig: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"
    expect: {reason: Running}
  - patch: {spec: {cluster: {podCIDR: 10.244.0.0/16}}}
    expect: {effects: [], reason: EditRefused, message: Restore podCIDR to "", status: {phase: Running}}
  # To remove this node would reset the master.
  - patch: {spec: {cluster: {podCIDR: null, nodeList: []}}}
    expect: {effects: [], reason: EditRefused, message: 192.0.2.1, status: {phase: Running}}
  - patch: {spec: {cluster: {nodeList: [ip: 192.0.2.1]}}}
    observed: {missingObjects: [{apiVersion: v1, kind: Secret, metadata: {name: shop-edge-kubeconfig, namespace: shop}}]}
    expect: {effects: [], reason: RunningWithoutKubeconfig, status: {phase: Running}}
---
name: without an image no Job starts, and the deletion has no hosts to reset
settings: {drover.clusters.image: ""}
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop}
  spec: {cluster: {masterList: [ip: 192.0.2.1]}}
steps:
  - expect: {effects: [], reason: NotConfigured, message: drover.clusters.image, status: {phase: Prechecking}}
  - delete: true
    expect: {effects: [], deleted: true}
---
name: a password serves one cluster, until its Secret pins the hosts
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop}
  spec: {cluster: {masterList: [ip: 192.0.2.1], authConfig: {secretRef: {name: ssh}}}}
steps:
  - expect: {effects: [], reason: Waiting, message: the Secret ssh does not exist, status: {phase: Prechecking}}
  - observed:
      objects: [{apiVersion: v1, kind: Secret, metadata: {name: ssh, namespace: shop}, stringData: {password: open-sesame}}]
    expect:
      job: {env: {SSH_USER: root, SSH_PASSWORD: open-sesame}}
      objects: [{apiVersion: v1, kind: Secret, metadata: {name: ssh, namespace: shop, annotations: {drover.dev/login-of: edge}}}]
  - reconcile: KubernetesCluster/other
    observed:
      objects:
        - apiVersion: ecs.yun.com/v1
          kind: KubernetesCluster
          metadata: {name: other, namespace: shop}
          spec: {cluster: {masterList: [ip: 192.0.2.66], authConfig: {secretRef: {name: ssh}}}}
    expect: {effects: [], reason: InvalidSpec, message: another cluster's password, status: {phase: Prechecking}}
  - reconcile: KubernetesCluster/other
    observed:
      objects: [{apiVersion: v1, kind: Secret, metadata: {name: ssh, namespace: shop}, stringData: {known_hosts: 192.0.2.66 its-key}}]
    expect: {job: {env: {CLUSTER_NAME: other, PINNED_HOSTS: 192.0.2.66 its-key}}}
---
name: a Job gets a copy of the pull secret, which goes with the Job
settings: {drover.jobs.pull-secret: drover/registry}
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop}
  spec: {cluster: {masterList: [ip: 192.0.2.1], authConfig: {secretRef: {name: ssh}}}}
observed:
  objects:
    - {apiVersion: v1, kind: Secret, metadata: {name: ssh, namespace: shop}, stringData: {password: not-a-real-password}}
steps:
  - expect: {message: "The pull secret drover/registry does not exist"}
  - after: 1m
    observed:
      objects:
        - {apiVersion: v1, kind: Secret, metadata: {name: registry, namespace: drover}, stringData: {.dockerconfigjson: "{}", other: x}}
    expect:
      job: {spec: {template: {spec: {imagePullSecrets: [name: create-shop-edge-job-c1cb2-pull]}}}}
      objects:
        - apiVersion: v1
          kind: Secret
          metadata: {name: create-shop-edge-job-c1cb2-pull, namespace: shop, ownerReferences: [kind: Job]}
          type: kubernetes.io/dockerconfigjson
          data: {.dockerconfigjson: e30=, other: null}
