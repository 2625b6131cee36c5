# yaml-language-server: $schema=@SCHEMA@
- route:
    id: @PLURAL@.@GROUP@
    description: Keeps a ConfigMap for each @KIND@.
    from:
      uri: reconcile:@PLURAL@.@GROUP@
      steps:
        # jq gets the resource, and builds the objects as data, so any text in the resource arrives unchanged.
        - setVariable:
            name: objects
            jq: |
              [{
                apiVersion: "v1",
                kind: "ConfigMap",
                metadata: {name: ("@SINGULAR@-" + .metadata.name | dnslabel), namespace: @CHILD_NAMESPACE@},
                data: {greeting: .spec.greeting}
              }]
        # This step also deletes the objects that are no longer listed, and all of them when the resource is deleted.
        - to: kube:apply-children?objects=${variable.objects}&types=configmaps&output=children
        - to: reconcile:observe?value=${variable.children}
        - choice:
            when:
              - simple: ${variable.state} == 'Ready'
                steps:
                  - to: reconcile:ready?reason=Applied
              - simple: ${variable.state} == 'InProgress'
                steps:
                  - to: reconcile:progressing?reason=Progressing&message=waiting for ${variable.observed.detail}
              - simple: ${variable.state} in 'Stalled,Foreign'
                steps:
                  - to: reconcile:stalled?reason=Blocked&message=${variable.observed.detail} is ${variable.state}
