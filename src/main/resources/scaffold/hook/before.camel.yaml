# yaml-language-server: $schema=@SCHEMA@
# The body is the resource. "drover routes reference" lists the variables that this hook gets.
- route:
    id: my-@HOOK@
    description: Holds the action while the resource has the label hold=@HOOK@.
    from:
      uri: hook:@HOOK@
      steps:
        - filter:
            jq: .metadata.labels.hold == "@HOOK@"
            steps:
              - to: reconcile:hold?reason=HeldByLabel&message=remove the label hold to go on
        - to: reconcile:event?reason=@REASON@&message=the action may go ahead
