name: an upgrade checks the hosts, takes the masters one at a time and then the nodes, and goes on after a failure
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop}
  spec: {cluster: {kubeVersion: v1.33.4, masterList: [ip: 192.0.2.1, ip: 192.0.2.2], nodeList: [ip: 192.0.2.2, ip: 192.0.2.3, ip: 192.0.2.4]}}
steps:
  - expect: {reason: Creating, job: {spec: {template: {spec: {containers: [command: null]}}}}}
  - observed: &succeeded {job: {state: Succeeded}}
    callback:
      success: true
      kubeconfig: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"
  - patch: {spec: {cluster: {kubeVersion: v1.34.3}}}
    expect:
      reason: Upgrading
      job:
        env: {OPERATION: checking-upgrade, KUBE_VERSION: v1.34.3, NODE_HOSTS: "192.0.2.2,192.0.2.3,192.0.2.4"}
        spec: {template: {spec: {containers: [command: [provision-upgrade]]}}}
  - observed: *succeeded
    expect:
      status: {phase: Upgrading, memory: {built: {kubeVersion: v1.33.4}}}
      job: {env: {OPERATION: upgrading-master, KUBE_VERSION: v1.34.3}, spec: {template: {spec: {containers: [args: [192.0.2.1]]}}}}
  - observed: *succeeded
    expect: {job: {env: {OPERATION: upgrading-master}, spec: &second {template: {spec: {containers: [args: [192.0.2.2]]}}}}}
  - observed: {job: {state: Failed}}
    callback: {success: false, message: its drain failed}
    expect: {reason: OperationFailed, message: "job for 192.0.2.2 reported a failure: its drain failed", job: {new: false}}
  # The first master has the new version, so there is neither a way back nor a way past it.
  - patch: {spec: {cluster: {kubeVersion: v1.33.4}}}
    expect: {job: {new: false}, reason: EditRefused, message: the upgrade to v1.34.3 has begun}
  - patch: {spec: {cluster: {kubeVersion: v1.35.0}}}
    expect: {effects: [], reason: EditRefused, message: Restore kubeVersion to "v1.34.3"}
  - patch: {spec: {cluster: {kubeVersion: v1.34.3}}}
    expect: {job: {new: true, env: {OPERATION: upgrading-master}, spec: *second}}
  - observed: *succeeded
    expect: {job: {env: {OPERATION: upgrading-nodes}, spec: &third {template: {spec: {containers: [args: [192.0.2.3]]}}}}}
  - observed: {job: {state: Deleted}}
    expect: {reason: OperationFailed, message: job for 192.0.2.3 was deleted}
  - patch: {metadata: {annotations: {drover.dev/retry: once}}}
    expect: {job: {new: true, env: {OPERATION: upgrading-nodes}, spec: *third}}
  # A node that cannot be upgraded can be replaced. The new node joins with the new version, and needs no upgrade.
  - observed: {job: {state: Failed}}
  - patch: {spec: {cluster: {nodeList: [ip: 192.0.2.2, ip: 192.0.2.4, ip: 192.0.2.5]}}}
    expect: {job: {env: {OPERATION: scaling-up, NODE_HOSTS: 192.0.2.5, KUBE_VERSION: v1.34.3}}}
  - observed: *succeeded
    expect: {job: {env: {OPERATION: scaling-down, NODE_HOSTS: 192.0.2.3}}}
  - observed: *succeeded
    expect: {job: {env: {OPERATION: upgrading-nodes}, spec: {template: {spec: {containers: [args: [192.0.2.4]]}}}}}
  - observed: *succeeded
    expect: {reason: Running, job: {new: false}, status: {phase: Running, memory: {built: {kubeVersion: v1.34.3}, changes: null}}}
---
name: a version that Kubernetes cannot go to is refused, and a failed precheck leaves the way back open
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop}
  spec: {cluster: {kubeVersion: v1.33.4, masterList: [ip: 192.0.2.1]}}
steps:
  - expect: {reason: Creating}
  - observed: {job: {state: Succeeded}}
    callback:
      success: true
      kubeconfig: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"
  - patch: {spec: {cluster: {kubeVersion: v1.33.3}}}
    expect: {effects: [], reason: EditRefused, message: Set kubeVersion to "v1.33.4", status: {phase: Running}}
  - patch: {spec: {cluster: {kubeVersion: v1.35.0}}}
    expect: {effects: [], reason: EditRefused, message: Go to a release of v1.34 first, status: {phase: Running}}
  - patch: {spec: {cluster: {kubeVersion: v1.34.3}}}
  - observed: {job: {state: Failed}}
    expect: {reason: OperationFailed}
  # Another spelling of the version is no upgrade.
  - patch: {spec: {cluster: {kubeVersion: 1.33.4}}}
    expect: {reason: Running, job: {new: false}}
  # Someone has upgraded the cluster by hand, so the rules count from the version that runs.
  - observed: {target: {version: v1.35.1}}
    expect: {status: {version: v1.35.1}}
  - patch: {spec: {cluster: {kubeVersion: v1.34.3}}}
    expect: {effects: [], reason: EditRefused, message: Set kubeVersion to "v1.35.1"}
  - patch: {spec: {cluster: {kubeVersion: v1.35.1}}}
    expect: {job: {new: true, env: {OPERATION: checking-upgrade}}}
---
name: an image that does not know upgrades is refused before it starts, and still scales the cluster
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop}
  spec: {cluster: {kubeVersion: v1.33.4, masterList: [ip: 192.0.2.1]}}
steps:
  - expect: {reason: Creating}
  - observed: {job: {state: Succeeded}}
    callback:
      success: true
      kubeconfig: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"
  - patch: {spec: {cluster: {kubeVersion: v1.34.3}}}
  # This is how containerd reports the missing program.
  - observed: {job: {state: Failed, reason: StartError, message: 'exec: "provision-upgrade": executable file not found in $PATH'}}
    expect: &refused {reason: OperationFailed, message: "does not know this operation: it has no program provision-upgrade"}
  - patch: {metadata: {annotations: {drover.dev/retry: once}}}
  # This is how CRI-O reports it.
  - observed: {job: {state: Pending, reason: CreateContainerError, message: "executable file `provision-upgrade` not found in $PATH"}}
    expect: *refused
  - observed: {job: {state: Suspended}}
    patch: {spec: {cluster: {kubeVersion: v1.33.4, nodeList: [ip: 192.0.2.2]}}}
    expect: {job: {env: {OPERATION: scaling-up}, spec: {template: {spec: {containers: [command: null]}}}}}
---
name: an edit that an earlier release refused starts no Job until it is confirmed
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop}
  spec: {cluster: {kubeVersion: v1.34.3, masterList: [ip: 192.0.2.1]}}
  status:
    phase: Running
    memory:
      version: 1
      built: &built {kubeVersion: v1.33.4, masterList: [ip: 192.0.2.1]}
      attempt: {number: 1, operation: Create, job: create-shop-edge-job-00000, spec: *built, digest: d, token: t, stage: Succeeded}
steps:
  - expect: &unconfirmed {reason: EditRefused, message: set drover.dev/retry to apply the spec, job: null, status: {phase: Running}}
  - expect: *unconfirmed
  - patch: {metadata: {annotations: {drover.dev/retry: once}}}
    expect: {job: {env: {OPERATION: checking-upgrade}}}
  - observed: {job: {state: Succeeded}}
    expect: {job: {env: {OPERATION: upgrading-master}}}
