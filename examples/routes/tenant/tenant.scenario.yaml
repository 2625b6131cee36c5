# This scenario tests the Tenant route under injected faults. To run it:
# ./drover sweep --routes examples/routes/tenant examples/routes/tenant/tenant.scenario.yaml
setup: [tenant.crd.yaml, rbac.yaml]
settings: ["--tenants.url=${records}"]
copies: 8
namespace: tenant-${namespace}
compare: [resourcequotas]
objects:
  tenant:
    apiVersion: example.com/v1alpha1
    kind: Tenant
    metadata: {name: "${namespace}"}
    spec:
      owner: ops
      pods: 5
      members: [{name: 'CORP\nick "x"', role: admin}, {name: audit, role: view}]
steps:
  - {name: create, create: [tenant], until: {tenant: Ready}}
  - name: change
    patch: {tenant: {spec: {owner: sales, pods: 6, members: [{name: 'CORP\nick "x"', role: edit}]}}}
    until: {tenant: Ready}
  - {name: delete, delete: [tenant], until: {tenant: Gone}}
