name: a Tenant gets all its parts, loses a member, and is removed with its record
resource:
  apiVersion: example.com/v1alpha1
  kind: Tenant
  metadata: {name: acme}
  spec:
    owner: ops
    pods: 10
    members: [{name: 'CORP\nick "x"', role: admin}, {name: audit, role: view}]
steps:
  - replies: [{method: GET, status: 404, body: Not Found}]
    expect:
      reads: [{method: GET, path: /tenants/acme}]
      effects:
        - kube:apply Namespace tenant-acme
        - kube:apply ResourceQuota tenant-acme/tenant
        - kube:apply
        - kube:apply RoleBinding tenant-acme/view-audit
        - {method: PUT, path: /tenants/acme, body: {owner: ops}}
        - helm:install tenant-acme/acme
      values: {greeting: "Hello, ops"}
      objects:
        - apiVersion: rbac.authorization.k8s.io/v1
          kind: RoleBinding
          metadata: {name: admin-corp-nick-x-ecfa5d043545a7c9, namespace: tenant-acme}
          subjects: [{name: 'CORP\nick "x"'}]
  - replies: [{method: GET, body: {owner: ops}}]
    observed: {helm: {state: Succeeded}}
    expect: {effects: [], conditions: {Ready: "True"}}
  - patch: {spec: {members: [{name: audit, role: view}]}}
    expect: {effects: [kube:delete]}
  - delete: true
    expect: {effects: [helm:uninstall], deleted: false}
  - observed: {helm: {state: Succeeded}}
    replies: [{method: DELETE, status: 503}]
    expect:
      effects: [kube:delete, kube:delete, kube:delete, {method: DELETE, path: /tenants/acme}]
      message: answered with the status 503
      deleted: false
  - replies: [{method: DELETE, status: 204}]
    expect: {effects: [{method: DELETE}], deleted: true}
---
name: a namespace that belongs to someone else gets no quota and no members
resource:
  apiVersion: example.com/v1alpha1
  kind: Tenant
  metadata: {name: acme}
  spec: {owner: ops, pods: 10, members: [{name: audit, role: admin}]}
observed:
  objects: [{apiVersion: v1, kind: Namespace, metadata: {name: tenant-acme}}]
expect: {effects: [], reason: Blocked, message: Namespace tenant-acme is Foreign}
