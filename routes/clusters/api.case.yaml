name: a callback counts only with the attempt's token and a usable kubeconfig, and its result cannot change
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: default}
  spec: {cluster: {masterList: [ip: 192.0.2.1]}}
steps:
  - expect: {reason: Creating}
  - request: {method: POST, path: /api/v1/region/r/cluster/edge/create/callback, headers: &guess {Authorization: Bearer guess}, body: {success: false}}
    expect: {reply: {status: 401}, effects: [], reason: Creating}
  - request: {method: POST, path: /api/v1/region/r/cluster/absent/create/callback, headers: *guess, body: {success: false}}
    expect: {reply: {status: 404}, effects: []}
  - callback:
      success: true
      kubeconfig: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {exec: {command: id}}], contexts: [context: {}]}"
    expect: {reply: {status: 400}, effects: [], reason: Creating}
  - observed: {job: {state: Succeeded}}
    callback: &success
      success: true
      kubeconfig: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"
    expect: {reply: {status: 200, body: {code: OK, message: success}}, reason: Running}
  - callback: *success
    expect: {reply: {status: 200}, effects: []}
  - callback: {success: false}
    expect: {reply: {status: 409}, effects: [], reason: Running}
---
name: the REST API creates, scales, retries and deletes a cluster, and accepts one change at a time
steps:
  - request: &create
      method: POST
      path: /api/v1/region/north/cluster/edge
      headers: &token {Authorization: Bearer token}
      body: {masterList: [ip: 192.0.2.1], nodeList: [ip: 192.0.2.2], privateSSHKey: &key "-----BEGIN PRIVATE KEY-----\nc2VjcmV0\n-----END PRIVATE KEY-----\n"}
    expect:
      reply: {status: 200}
      objects:
        - apiVersion: ecs.yun.com/v1
          kind: KubernetesCluster
          metadata: {name: edge, namespace: default}
          spec: {cluster: {region: north, authConfig: {privateSSHKey: null}}}
  - request: *create
    expect: {reply: {status: 409}, effects: []}
  - reconcile: &edge KubernetesCluster/edge
    expect: {job: {env: {OPERATION: creating, PRIVATE_KEY: *key}}}
  - request: &delete {method: DELETE, path: /api/v1/region/north/cluster/edge, headers: *token}
    expect: {reply: {status: 409, body: {message: The cluster is Creating. Wait until it is Running or Failed.}}, effects: []}
  - {reconcile: *edge, observed: {job: {state: Failed}}}
  - request: {method: POST, path: /api/v1/region/north/cluster/edge/scaleup, headers: *token, body: {nodeList: []}}
    expect: {reply: {status: 409, body: {message: "The cluster has not been built, so it cannot be changed. Retry its create first."}}}
  - reconcile: *edge
    request: &retry {method: POST, path: /api/v1/region/north/cluster/edge, headers: *token, body: {retry: true}}
    expect: {reply: {status: 200}, job: {new: true, env: {OPERATION: creating}}}
  - reconcile: *edge
    observed: {job: {state: Succeeded}}
    callback:
      success: true
      kubeconfig: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"
  - request: *retry
    expect: {reply: {status: 409, body: {message: The cluster has no failed create to retry.}}, effects: []}
  - request: {method: POST, path: /api/v1/region/north/cluster/edge/scaleup, headers: *token, body: &third {nodeList: [ip: 192.0.2.3]}}
    expect: {reply: {status: 400}, effects: []}
  - request: {method: POST, path: /api/v1/region/north/cluster/edge/scaleup, headers: *token, body: {nodeList: [ip: 192.0.2.2, ip: 192.0.2.3]}}
    expect: {reply: {status: 200}}
  # The cluster still shows Running, since it has not been reconciled yet.
  - {request: *delete, expect: {reply: {status: 409}, effects: []}}
  - {reconcile: *edge, expect: {job: {env: {OPERATION: scaling-up, NODE_HOSTS: 192.0.2.3}}}}
  - {reconcile: *edge, observed: {job: {state: Failed}}}
  - reconcile: *edge
    request: {method: POST, path: /api/v1/region/north/cluster/edge/scaleup, headers: *token, body: {retry: true}}
    expect: {reply: {status: 200}, job: {new: true, env: {OPERATION: scaling-up}}}
  - {reconcile: *edge, observed: {job: {state: Succeeded}}}
  - reconcile: *edge
    request: {method: POST, path: /api/v1/region/north/cluster/edge/scaledown, headers: *token, body: *third}
    expect: {reply: {status: 200}, job: {env: {OPERATION: scaling-down, NODE_HOSTS: 192.0.2.2}}}
  - {reconcile: *edge, observed: {job: {state: Succeeded}}}
  - request: *delete
    observed: {apiServer: {refusals: [{request: delete kubernetesclusters, status: 409, message: the object has been modified}]}}
    expect: {reply: {status: 409, body: {message: "The cluster has just changed. Check it, and repeat the request."}}, effects: []}
  - reconcile: *edge
    observed: {apiServer: {}}
    request: *delete
    expect: {reply: {status: 200}, job: {env: {OPERATION: terminating}}}
  - {reconcile: *edge, observed: {job: {state: Failed}}}
  - reconcile: *edge
    request: {method: DELETE, path: /api/v1/region/north/cluster/edge, headers: *token, body: {retry: true}}
    expect: {reply: {status: 200}, job: {new: true, env: {OPERATION: terminating}}}
  - {reconcile: *edge, observed: {job: {state: Succeeded}}, expect: {deleted: true}}
  # The key's Secret was deleted with the cluster, so it is created again. It is deleted when the cluster is refused.
  - request: *create
    observed: {apiServer: {refusals: [{request: create kubernetesclusters, message: exceeded quota}]}}
    expect: {reply: {status: 400}, effects: [kube:create, kube:delete]}
---
name: a caller of the REST API may do only what RBAC grants in that namespace, and never sees a credential
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop}
  spec: {cluster: {region: north, masterList: [ip: 192.0.2.1], authConfig: {password: open-sesame}}}
observed:
  objects:
    - {apiVersion: ecs.yun.com/v1, kind: KubernetesCluster, metadata: {name: far, namespace: shop}, spec: {cluster: {region: south}}}
    - {apiVersion: ecs.yun.com/v1, kind: KubernetesCluster, metadata: {name: vault, namespace: bank}, spec: {cluster: {region: north}}}
  apiServer:
    users:
      - {name: reader, token: r, namespace: shop, permissions: [get kubernetesclusters, list kubernetesclusters]}
      - {name: deployer, token: d, namespace: shop, permissions: [create kubernetesclusters, get pods/log]}
steps:
  - request: {method: GET, path: /api/v1/openapi.json}
    expect: {reply: {status: 200, body: {paths: {}}}}
  - request: {method: GET, path: &edge "/api/v1/region/north/cluster/edge?namespace=shop", headers: {Authorization: Bearer guess}}
    expect: {reply: {status: 401}}
  - request: {method: GET, path: *edge, headers: &reader {Authorization: Bearer r}}
    expect: {reply: {status: 200, body: {name: edge, phase: Creating, authConfig: null}}}
  - request: {method: GET, path: "/api/v1/region/north/cluster/absent?namespace=shop", headers: *reader}
    expect: {reply: {status: 404}}
  - request: {method: GET, path: "/api/v1/region/north/cluster?namespace=shop", headers: *reader}
    expect: {reply: {body: {items: [name: edge]}}}
  - request: {method: GET, path: "/api/v1/region/-/cluster?namespace=shop", headers: *reader}
    expect: {reply: {body: {items: [name: edge, name: far]}}}
  - request: {method: GET, path: "/api/v1/region/north/cluster/vault?namespace=bank", headers: *reader}
    expect: {reply: {status: 403, body: {message: User reader may not get kubernetesclusters in the namespace bank.}}}
  - request: {method: DELETE, path: *edge, headers: *reader}
    expect: &forbidden {reply: {status: 403}, effects: []}
  - request: {method: POST, path: "/api/v1/region/north/cluster/edge/scaleup?namespace=shop", headers: *reader, body: {nodeList: []}}
    expect: *forbidden
  - request: {method: POST, path: "/api/v1/region/north/cluster/edge/scaledown?namespace=shop", headers: *reader, body: {nodeList: []}}
    expect: *forbidden
  - request: {method: GET, path: &logs "/api/v1/region/north/cluster/edge/logs?namespace=shop", headers: *reader}
    expect: *forbidden
  - request: {method: POST, path: /api/v1/region/north/cluster/new, headers: &deployer {Authorization: Bearer d}, body: {namespace: bank}}
    expect: *forbidden
  - request: {method: POST, path: *edge, headers: *deployer, body: {retry: true}}
    expect: *forbidden
  - request: {method: GET, path: *logs, headers: *deployer}
    expect: {reply: {status: 400}}
  - request: {method: GET, path: *logs, headers: *deployer}
    observed: {job: {state: Running, log: trying open-sesame}}
    expect: {reply: {status: 200, body: {message: trying ***}}}
---
name: a callback replaces the kubeconfig in a Secret that exists, and keeps its other keys
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop}
  spec: {cluster: {masterList: [ip: 192.0.2.1]}}
observed:
  objects:
    - {apiVersion: v1, kind: Secret, metadata: &secret {name: shop-edge-kubeconfig, namespace: shop}, data: {kubeconfig: b2xk, note: a2VwdA==}}
steps:
  - expect: {reason: Creating}
  - observed: {job: {state: Succeeded}}
    callback:
      success: true
      kubeconfig: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"
    expect:
      reply: {status: 200}
      reason: Running
      objects:
        - apiVersion: v1
          kind: Secret
          metadata: *secret
          data:
            kubeconfig: e2NsdXN0ZXJzOiBbY2x1c3Rlcjoge3NlcnZlcjogJ2h0dHBzOi8vMTkyLjAuMi4xJ31dLCB1c2VyczogW3VzZXI6IHt0b2tlbjogdH1dLCBjb250ZXh0czogW2NvbnRleHQ6IHt9XX0=
            note: a2VwdA==
---
name: the REST API upgrades a cluster, changes its masters and renews its certificates
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: default}
  spec: {cluster: {kubeVersion: v1.33.4, externalLoadBalancer: lb.example.com, masterList: [ip: 192.0.2.1], etcdList: [ip: 192.0.2.1]}}
observed: {target: {version: v1.33.4}}
steps:
  - expect: {reason: Creating}
  - observed: &succeeded {job: {state: Succeeded}}
    callback: &delivered
      success: true
      kubeconfig: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"
  - request: {method: GET, path: /api/v1/region/r/cluster/edge, headers: &token {Authorization: Bearer token}}
    expect: {reply: {status: 200, body: {version: v1.33.4, nodes: 0, readyNodes: 0}}}
  - request: &renew {method: POST, path: /api/v1/region/r/cluster/edge/renew, headers: *token}
    expect: {reply: {status: 200}, job: {env: {OPERATION: renewing}}}
  - {observed: *succeeded, callback: *delivered}
  - request: {method: POST, path: /api/v1/region/r/cluster/edge/masters, headers: *token, body: {masterList: []}}
    expect: {reply: {status: 400}, effects: []}
  - request: {method: POST, path: /api/v1/region/r/cluster/edge/masters, headers: *token, body: {masterList: [ip: 192.0.2.1, ip: 192.0.2.2]}}
    expect: {reply: {status: 200}, job: {env: {OPERATION: adding-master, ETCD_HOSTS: "192.0.2.1,192.0.2.2"}}}
  - observed: {job: {state: Failed}}
  - request: *renew
    expect: {reply: {status: 409}, effects: []}
  - request: &retryUpgrade {method: POST, path: /api/v1/region/r/cluster/edge/upgrade, headers: *token, body: {retry: true}}
    expect: {reply: {status: 409, body: {message: The cluster has no failed upgrade to retry.}}, effects: []}
  - request: {method: POST, path: /api/v1/region/r/cluster/edge/masters, headers: *token, body: {retry: true}}
    expect: {reply: {status: 200}, job: {new: true, env: {OPERATION: adding-master}}}
  - observed: *succeeded
  - request: {method: POST, path: /api/v1/region/r/cluster/edge/upgrade, headers: *token, body: {}}
    expect: {reply: {status: 400}, effects: []}
  - request: {method: POST, path: /api/v1/region/r/cluster/edge/upgrade, headers: *token, body: {kubeVersion: v1.35.0}}
    expect: {reply: {status: 409}, effects: []}
  - request: {method: POST, path: /api/v1/region/r/cluster/edge/upgrade, headers: *token, body: {kubeVersion: v1.34.3}}
    expect: {reply: {status: 200}, job: {env: {OPERATION: checking-upgrade}}}
  - observed: {job: {state: Failed}}
  - request: *retryUpgrade
    expect: {reply: {status: 200}, job: {new: true, env: {OPERATION: checking-upgrade}}}
