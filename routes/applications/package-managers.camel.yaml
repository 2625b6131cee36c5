# These routes reconcile an SDSPackageManager, which is a ServiceAccount in the target cluster with its role bindings.
# No server such as Tiller runs there.
- route:
    id: package-manager-entry
    description: Starts a reconcile of an SDSPackageManager.
    from:
      uri: reconcile:sdspackagemanagers.cma.sds.samsung.com?concurrency=16&timeout=1m&afterRun=direct:sds-webhook-payload
      steps:
        - to: direct:package-manager-converge

- route:
    id: package-manager-converge
    description: Takes the action for the package manager's state, which is `Waiting`, `Unrecorded`, `Unapplied`, `InSync`, `Deleting`, `Removed` or `Invalid`.
    from:
      uri: direct:package-manager-converge
      steps:
        - to: reconcile:status?field=dependsOn&value=${bean:packageManagers.dependencies}
        - to: kube:get?refs=${bean:packageManagers.references}&output=found
        - setVariable:
            name: plan
            method: {ref: packageManagers, method: "plan(${body}, ${variable.found}, ${variable.intent})"}
        - setVariable: {name: clusterName, simple: "${variable.plan.cluster}"}
        - to: reconcile:observe?value=${variable.plan}
        - choice:
            when:
              - simple: ${variable.state} == 'InSync'
                steps:
                  - to: reconcile:ready?reason=Implemented&message=${variable.observed.detail}
              - simple: ${variable.state} == 'Waiting'
                steps:
                  - to: reconcile:progressing?reason=Waiting&message=${variable.observed.detail}
              - simple: ${variable.state} == 'Unrecorded'
                steps:
                  - to: reconcile:progressing?reason=Installing&message=making the account and its role bindings&retry=0s
              - simple: ${variable.state} == 'Unapplied'
                steps:
                  - to: direct:package-manager-apply
              - simple: ${variable.state} == 'Deleting'
                steps:
                  - to: direct:package-manager-observe
                  - to: hook:before-package-manager-delete
                  - to: kube:delete?cluster=${variable.kubeconfig}&object=${variable.plan.toDelete}
                  - to: reconcile:ready?reason=Reconciled&message=its account and its role bindings are deleted
              - simple: ${variable.state} == 'Removed'
                steps:
                  - to: reconcile:ready?reason=NothingToDelete
              - simple: ${variable.state} == 'Invalid'
                steps:
                  - to: reconcile:stalled?reason=InvalidSpec&message=${variable.observed.detail}
        - to: reconcile:status?value=${variable.plan.status}

- route:
    id: package-manager-apply
    description: >-
      Creates the namespaces, the account and its role bindings, and deletes the account and bindings that the spec has
      dropped.
    from:
      uri: direct:package-manager-apply
      steps:
        - to: direct:package-manager-observe
        - filter:
            simple: ${variable.state} == 'Foreign'
            steps:
              - to: reconcile:status?value=${variable.plan.status}
              - to: reconcile:stalled?reason=ForeignAccount&message=${variable.observed.detail}&retry=1m
              - stop: {}
        - to: hook:before-package-manager-apply
        - doTry:
            steps:
              - to: kube:create?cluster=${variable.kubeconfig}&object=${variable.plan.toCreate}
              - to: kube:apply?cluster=${variable.kubeconfig}&object=${variable.plan.toApply}
            doCatch:
              - exception: [dev.drover.component.model.RequestRefusedException]
                steps:
                  - to: direct:target-refused
        - to: kube:delete?cluster=${variable.kubeconfig}&object=${variable.plan.toDelete}
        - to: hook:after-package-manager-apply
        - to: reconcile:ready?reason=Implemented&message=${variable.observed.detail}

- route:
    id: package-manager-observe
    description: >-
      Reads the accounts and bindings in the target cluster, so that the plan changes only the package manager's own. An
      object of another owner gives the state `Foreign`.
    from:
      uri: direct:package-manager-observe
      steps:
        - to: direct:target-require
        # This is empty, and so stands for all namespaces, unless the kubeconfig is confined to one.
        - setVariable: {name: scope, simple: "${variable.connection.namespace}"}
        - setVariable: {name: managed, constant: app.kubernetes.io/managed-by=drover}
        - doTry:
            steps:
              - to: kube:list?cluster=${variable.kubeconfig}&type=serviceaccounts&namespace=${variable.scope}&selector=${variable.managed}&output=accounts
              - to: kube:list?cluster=${variable.kubeconfig}&type=rolebindings.rbac.authorization.k8s.io&namespace=${variable.scope}&selector=${variable.managed}&output=roleBindings
              - filter:
                  simple: ${variable.scope} == ''
                  steps:
                    - to: kube:list?cluster=${variable.kubeconfig}&type=clusterrolebindings.rbac.authorization.k8s.io&namespace=${variable.scope}&selector=${variable.managed}&output=clusterRoleBindings
            doCatch:
              - exception: [dev.drover.component.model.RequestRefusedException]
                steps:
                  - to: direct:target-refused
        - setVariable:
            name: plan
            method:
              ref: packageManagers
              method: inTarget(${variable.plan}, ${body}, ${variable.intent}, ${variable.accounts}, ${variable.roleBindings}, ${variable.clusterRoleBindings}, ${variable.connection})
        - to: reconcile:observe?value=${variable.plan}
