- route:
    id: greetings
    description: Keeps a ConfigMap with the text of each Greeting.
    from:
      uri: reconcile:greetings.example.com
      steps:
        - filter:
            simple: ${variable.deleting}
            steps:
              # Kubernetes deletes the ConfigMap with its owner. Clean up anything outside the cluster here.
              - log: Goodbye, ${body[metadata][name]}
              - stop: {}
        - setVariable:
            name: configMap
            jq: |
              {
                apiVersion: "v1",
                kind: "ConfigMap",
                metadata: {name: (.metadata.name | dnslabel)},
                data: {greeting: "Hello, \(.spec.who)!"}
              }
        - to: kube:apply?object=${variable.configMap}
        - to: reconcile:ready?reason=Greeted
