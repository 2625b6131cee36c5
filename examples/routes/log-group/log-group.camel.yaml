# A new AWS kind is this route, a mapping, a template and a CRD. Apply crd.yaml first.
- route:
    id: loggroup-entry
    description: Starts a run of a LogGroup.
    from:
      uri: reconcile:loggroups.service-operator.aws
      steps:
        - to: direct:stack-converge
