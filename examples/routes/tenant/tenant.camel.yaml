# Adds the kind Tenant. Each Tenant gets a namespace with a quota, a RoleBinding for each member, a record in the REST
# service at the setting tenants.url, and a Helm release. docs/guides/custom-kind.md builds this file step by step.
- route:
    id: tenants
    from:
      uri: reconcile:tenants.example.com
      steps:
        - setVariable: {name: namespace, jq: '"tenant-" + .metadata.name'}
        - setVariable: {name: desired, jq: '{namespace: variable("namespace"), chart: {archive: "greeter-0.1.0.tgz"}, values: {greeting: "Hello, \(.spec.owner)"}}'}
        # The release is uninstalled while its namespace still exists.
        - filter:
            simple: ${variable.deleting}
            steps:
              - to: direct:release-converge
              - filter: {simple: "${variable.state} !in 'Uninstalled,NotInstalled'", steps: [to: "reconcile:hold?reason=Uninstalling"]}
        - setVariable:
            name: objects
            jq: |
              variable("namespace") as $namespace | "rbac.authorization.k8s.io" as $rbac | [
                {apiVersion: "v1", kind: "Namespace", metadata: {name: $namespace}},
                {apiVersion: "v1", kind: "ResourceQuota", metadata: {name: "tenant", namespace: $namespace}, spec: {hard: {pods: "\(.spec.pods)"}}},
                (.spec.members[]? | {
                  apiVersion: "rbac.authorization.k8s.io/v1", kind: "RoleBinding",
                  metadata: {name: ("\(.role)-\(.name)" | dnslabel), namespace: $namespace},
                  roleRef: {apiGroup: $rbac, kind: "ClusterRole", name: .role},
                  subjects: [{apiGroup: $rbac, kind: "User", name: .name}]})]
        - to: kube:apply-children?objects=${variable.objects}&types=namespaces,resourcequotas,rolebindings.rbac.authorization.k8s.io&output=children
        - choice:
            when:
              - {simple: "${variable.children.state} == 'InProgress'", steps: [to: "reconcile:hold?reason=Waiting&message=waiting for ${variable.children.detail}"]}
              - {simple: "${variable.children.state} != 'Ready'", steps: [to: "reconcile:stalled?reason=Blocked&message=${variable.children.detail} is ${variable.children.state}", stop: {}]}
        - to: direct:tenant-record
        - filter: {simple: "${variable.deleting} == false", steps: [to: "direct:release-converge"]}

- route:
    id: tenant-record
    from:
      uri: direct:tenant-record
      steps:
        - setHeaders: {headers: [{name: CamelHttpPath, simple: "${body[metadata][name]}"}, {name: Content-Type, constant: application/json}]}
        - to: {uri: "{{tenants.url:http://crm/tenants}}?httpMethod=GET&okStatusCodeRange=200-299,404", variableReceive: stored}
        - choice:
            when:
              - simple: ${variable.deleting}
                steps: [to: {uri: "{{tenants.url:http://crm/tenants}}?httpMethod=DELETE&okStatusCodeRange=200-299,404", variableReceive: reply}]
              - jq: (variable("stored") | fromjson? // {}).owner != .spec.owner
                steps:
                  - setVariable: {name: record, jq: "{owner: .spec.owner}"}
                  - to: {uri: "{{tenants.url:http://crm/tenants}}?httpMethod=PUT", variableSend: record, variableReceive: reply}
        - removeHeaders: {pattern: "*"}
