# yaml-language-server: $schema=@SCHEMA@
# The body is the resource. "drover routes reference" lists the variables that this hook gets.
- route:
    id: my-@HOOK@
    description: Records an Event on the resource.
    from:
      uri: hook:@HOOK@
      steps:
        - setVariable:
            name: note
            jq: '"@HOOK@ was called for \(.kind) \(.metadata.name)"'
        - to: reconcile:event?reason=@REASON@&message=${variable.note}
