name: the status has the version and the nodes, and a cluster that does not answer stays Ready and can be deleted
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop}
  spec: {cluster: {masterList: [ip: 192.0.2.1], nodeList: [ip: 192.0.2.2]}}
observed:
  target: {version: v1.34.3}
  remoteObjects:
    - {apiVersion: v1, kind: Node, metadata: {name: one}, status: {conditions: [{type: Ready, status: "True"}]}}
    - {apiVersion: v1, kind: Node, metadata: {name: two}, status: {conditions: [{type: Ready, status: "False"}]}}
steps:
  - expect: {reason: Creating, status: {version: null, nodes: null}}
  - observed: {job: {state: Succeeded}}
    callback:
      success: true
      kubeconfig: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"
    expect: &answers {reason: Running, status: {version: v1.34.3, nodes: 2, readyNodes: 1}, conditions: {Unreachable: null}}
  - observed: {target: {state: Connecting}}
    expect: *answers
  - observed: {target: {state: Down, detail: connection refused}}
    expect: &silent {status: {version: v1.34.3, nodes: null, readyNodes: null}, conditions: {Ready: "True", Unreachable: "True"}}
  - observed: {target: {state: Up}}
    expect: *answers
  - observed: {remoteApiServer: {refusals: [{request: list nodes, message: no}]}}
    expect: *silent
  - delete: true
    expect: {job: {env: {OPERATION: terminating}}}
  - observed: {job: {state: Succeeded}}
    expect: {deleted: true}
---
name: certificates are renewed in their last 90 days, and a renewal that fails holds nothing else up
now: "2030-01-01T12:00:00Z"
resource:
  apiVersion: ecs.yun.com/v1
  kind: KubernetesCluster
  metadata: {name: edge, namespace: shop, annotations: {drover.dev/renew-certificates: copied}}
  spec: {cluster: {masterList: [ip: 192.0.2.1], authConfig: {secretRef: {name: ssh}}}}
observed:
  objects: [&login {apiVersion: v1, kind: Secret, metadata: {name: ssh, namespace: shop}, stringData: {password: not-a-real-password}}]
steps:
  - expect: {reason: Creating}
  - observed: {job: {state: Succeeded}}
    callback:
      success: true
      # The certificate expires on 2031-01-01.
      kubeconfig: >-
        {clusters: [cluster: {server: 'https://192.0.2.1'}], contexts: [context: {}], users: [user: {client-key-data: a2V5,
        client-certificate-data: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSFNNSUdGQWhSUEF4eXN4cTMyVFlMYVVGaC9TcDdOQlhxRFhUQUZCZ01yWlhBd0RERUtNQWdHQTFVRUF3d0IKWVRBZUZ3MHlOekF4TURFd01USXpNREJhRncwek1UQXhNREV3TVRJek1EQmFNQXd4Q2pBSUJnTlZCQU1NQVdFdwpLakFGQmdNclpYQURJUUJxbnR3SG1WZWxwYWNWWFYrRDV1dHl6UmlOZXFKV3BpRzB2UG8zM3VQV1l6QUZCZ01yClpYQURRUURTQ0JiRlV1aUU0RHU0MTFPeE9OUDlkY21WRDZ2bWk3K3pTUmJUaTdmUWdaMUh2YzJJRks3VGpzemgKODNxSTlkelZsM2ZVeEhYTXRFamZhV0NCMzNFQQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==}]}
    expect: {reason: Running, job: {new: false}, status: {certificatesExpireAt: "2031-01-01T01:23:00Z"}}
  - after: 6576h
    expect: {effects: [], reason: Running}
  - after: 48h
    observed: {missingObjects: [*login]}
    expect: {effects: [], reason: Running, conditions: {RenewalFailed: "True", CertificatesExpiring: null}}
  - observed: {objects: [*login]}
    expect:
      reason: Renewing
      conditions: {RenewalFailed: null}
      job: {env: {OPERATION: renewing}, spec: {template: {spec: {containers: [command: [provision-renewal]]}}}}
  - observed: {job: {state: Failed, log: no route to host}}
    expect: {reason: Running, events: [RenewalFailed], conditions: {RenewalFailed: "True"}, status: {phase: Running, log: no route to host}}
  - after: 23h
    patch: {spec: {cluster: {nodeList: [ip: 192.0.2.2]}}}
    expect: {job: {env: {OPERATION: scaling-up}}}
  - observed: {job: {state: Succeeded}}
    expect: {reason: Running, job: {new: false}}
  - after: 1500h
    expect: {conditions: {CertificatesExpiring: "True"}, job: {new: true, env: {OPERATION: renewing}}}
  - observed: {job: {state: Succeeded}}
    expect: {reason: Running, conditions: {RenewalFailed: "True"}}
  - patch: {metadata: {annotations: {drover.dev/retry: once}}}
    expect: {job: {new: true, env: {OPERATION: renewing}}}
  - observed: {job: {state: Succeeded}}
    callback:
      success: true
      # The certificate expires on 2032-01-01.
      kubeconfig: >-
        {clusters: [cluster: {server: 'https://192.0.2.1'}], contexts: [context: {}], users: [user: {client-key-data: a2V5,
        client-certificate-data: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSFNNSUdGQWhSSnlUSTZkNkVneGFSa2J2cXhQaWxtNklqNWxqQUZCZ01yWlhBd0RERUtNQWdHQTFVRUF3d0IKWVRBZUZ3MHlOekF4TURFd01USXpNREJhRncwek1qQXhNREV3TVRJek1EQmFNQXd4Q2pBSUJnTlZCQU1NQVdFdwpLakFGQmdNclpYQURJUUExQUUyK0h4U2J1TnFVcnpISldYbWRJWW9Cb3UvbWVDWG5LcU1aeHlDV0dEQUZCZ01yClpYQURRUUFjaWI1cngwMlNiSG8yWFBmbzlhRm9wVEp1aG5UK0toOUUyZlV4V0dWT3RQZlJlUWJtc0lvbkFJRHcKZS9iZWFlTVhNdEd6aUdmeDYzTUx5M29rSVBrRQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==}]}
    expect:
      reason: Running
      conditions: {RenewalFailed: null, CertificatesExpiring: null}
      status: {certificatesExpireAt: "2032-01-01T01:23:00Z", log: null}
  - after: 48h
    expect: {effects: [], reason: Running}
  - patch: {metadata: {annotations: {drover.dev/renew-certificates: again}}}
    expect: {job: {new: true, env: {OPERATION: renewing}}}
