# Every run of every kind passes direct:after-run last, with the variable "outcome", before its status is stored.
- route:
    id: run-conclude
    description: Tells the hook of a transition, and then the webhook.
    from:
      uri: direct:after-run
      steps:
        # Suspension would hold the hook back, and so change the very outcome that it was to tell of.
        - filter:
            simple: ${variable.outcome.transition} && ${variable.intent.suspend} == false
            steps:
              - to: hook:after-transition
        - to: direct:webhooks-converge
