# Holds the deletion of a stack until an HTTP service answers 200 to a POST of {"kind", "namespace", "name"}. To use it,
# set approval.url, and create the Secret "approval" with the key "token" in Drover's namespace.
- route:
    id: approve-deletion
    description: Holds the deletion of a stack until the approval service agrees.
    from:
      uri: hook:before-stack-delete
      steps:
        # The hook also runs before Drover deletes a stack whose create failed, which needs no approval.
        - filter:
            simple: ${variable.deleting}
            steps:
              - setHeader: {name: Authorization, constant: "Bearer {{secret:approval/token}}"}
              - setHeader: {name: Content-Type, constant: application/json}
              - setBody: {jq: "{kind, namespace: .metadata.namespace, name: .metadata.name}"}
              - to: "{{approval.url}}?httpMethod=POST&throwExceptionOnFailure=false&responseTimeout=5000"
              - filter:
                  simple: ${header.CamelHttpResponseCode} != 200
                  steps:
                    - to: reconcile:hold?reason=AwaitingApproval&message=the approval service answers ${header.CamelHttpResponseCode}&retry=1m
