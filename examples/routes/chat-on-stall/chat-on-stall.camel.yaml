# Posts to a chat once for each resource, or add-on, that stalls. To use it, create the Secret "chat" in Drover's
# namespace, with the key "path" for the secret part of the chat's webhook address, and set chat.url to the rest.
- route:
    id: chat-on-stall
    description: Hands a message about each stall to the outbox.
    from:
      uri: hook:after-stall
      steps:
        - setBody:
            jq: |
              variable("stall") as $stall
              | ([.kind, .metadata.namespace, .metadata.name, $stall.item] | map(select(. != null and . != "")) | join(" ")) as $what
              | {text: "\($what) has stalled: \($stall.message)"}
        - to: outbox:chat

- route:
    id: chat-deliver
    description: Posts a message. The outbox calls this route again until it succeeds.
    from:
      uri: outbox:chat
      steps:
        - to: "{{chat.url:https://chat.example.com/hooks}}/{{secret:chat/path}}?httpMethod=POST&responseTimeout=10000"
