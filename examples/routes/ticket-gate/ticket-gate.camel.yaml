# Holds the stage "prod" of a rollout until a ticket for this very change is approved. The ticket service is to create a
# ticket on the first PUT to its address, and to answer each PUT with {"state": …}. To use it, set tickets.url.
- route:
    id: ticket-gate
    description: Opens a ticket for the stage prod, and holds the stage until the ticket is approved.
    from:
      uri: hook:before-rollout-stage
      steps:
        - filter:
            simple: ${variable.rollout.stage} == 'prod'
            steps:
              - setVariable: {name: ticket, simple: "${body[metadata][namespace]}.${body[metadata][name]}.${variable.rollout.revision}"}
              - setHeader: {name: CamelHttpPath, simple: "${variable.ticket}"}
              - setHeader: {name: Content-Type, constant: application/json}
              - setBody: {jq: '{title: "Roll out \(.metadata.name)", clusters: [variable("rollout").waiting[].name]}'}
              - to: "{{tickets.url}}?httpMethod=PUT&responseTimeout=5000"
              - setVariable: {name: answer, jq: .state}
              - choice:
                  when:
                    - simple: ${variable.answer} == 'rejected'
                      steps:
                        - to: reconcile:stalled?reason=TicketRejected&message=the ticket ${variable.ticket} is rejected
                    - simple: ${variable.answer} != 'approved'
                      steps:
                        - to: reconcile:hold?reason=AwaitingTicket&message=waiting for the ticket ${variable.ticket}&retry=1m
