# These routes report how a built cluster is doing. They never change the condition Ready, because the application that
# installs the cluster's network waits for that condition, and no node is Ready without a network.
- route:
    id: cluster-observe-health
    description: Reports the expiry of the certificates, and asks the cluster's API server for its version and nodes.
    from:
      uri: direct:cluster-observe-health
      steps:
        - setVariable:
            name: certificates
            method: {ref: clusterHealth, method: "certificates(${variable.seen})"}
        - to: reconcile:status?value=${variable.certificates.status}
        - to: reconcile:condition?condition=CertificatesExpiring&value=false
        - filter:
            simple: ${variable.certificates.daysLeft} < 30
            steps:
              - to: reconcile:condition?condition=CertificatesExpiring&value=true&message=a certificate is valid only until ${variable.certificates.expireAt}
        - to: reconcile:condition?condition=RenewalFailed&value=false
        - filter:
            simple: ${variable.certificates.renewalFailure} != ''
            steps:
              - to: reconcile:condition?condition=RenewalFailed&value=true&message=${variable.certificates.renewalFailure}
        - choice:
            when:
              - simple: ${variable.seen.hasKubeconfig} && ${variable.deleting} == false
                steps:
                  - to: direct:cluster-ask-api-server
            otherwise:
              steps:
                - to: reconcile:condition?condition=Unreachable&value=false
                - to: direct:cluster-count-nodes

- route:
    id: cluster-ask-api-server
    description: >-
      Reads the version and the nodes with the cluster's own kubeconfig. A change of the connection triggers a reconcile,
      but a change of a node does not, so the route looks again after a minute.
    from:
      uri: direct:cluster-ask-api-server
      steps:
        - doTry:
            steps:
              - setVariable:
                  name: kubeconfig
                  method: {ref: clusterHealth, method: "kubeconfig(${variable.seen})"}
              - to: kube:connect?cluster=${variable.kubeconfig}&output=connection
              - choice:
                  when:
                    - simple: ${variable.connection.state} == 'Up'
                      steps:
                        - to: reconcile:requeue?retry=1m
                        - to: kube:version?cluster=${variable.kubeconfig}&output=version
                        - to: kube:list?type=nodes&cluster=${variable.kubeconfig}&output=nodes
                        - to: reconcile:status?field=version&value=${variable.version}
                        - to: reconcile:condition?condition=Unreachable&value=false
                        - to: direct:cluster-count-nodes
                    # While Drover connects, as it does after a restart, the status stays as it is.
                    - simple: ${variable.connection.state} != 'Connecting'
                      steps:
                        - to: reconcile:condition?condition=Unreachable&value=true&message=${variable.connection.detail}
                        - to: direct:cluster-count-nodes
            doCatch:
              - exception: [dev.drover.component.model.DroverException]
                steps:
                  - to: reconcile:condition?condition=Unreachable&value=true
                  - to: direct:cluster-count-nodes

- route:
    id: cluster-count-nodes
    description: Writes how many nodes there are and how many are Ready, or removes both numbers if they are not known.
    from:
      uri: direct:cluster-count-nodes
      steps:
        - setVariable:
            name: nodeCounts
            method: {ref: clusterHealth, method: "countNodes(${variable.nodes})"}
        - to: reconcile:status?value=${variable.nodeCounts}
