# Holds the stage "prod" of a rollout until Prometheus shows that under 1% of the requests in the ring "test" fail. To use
# it, set prometheus.url, and put your own metric into the query.
- route:
    id: error-rate-gate
    description: Holds the stage prod while the ring test has too many errors, or no traffic that could show any.
    from:
      uri: hook:before-rollout-stage
      steps:
        - filter:
            simple: ${variable.rollout.stage} == 'prod'
            steps:
              - setVariable:
                  name: query
                  constant: >-
                    (sum(rate(http_requests_total{ring="test",code=~"5.."}[{{prometheus.window:5m}}])) or vector(0))
                    / (sum(rate(http_requests_total{ring="test"}[{{prometheus.window:5m}}])) > 0)
              - setHeader: {name: CamelHttpQuery, jq: {expression: '"query=" + (variable("query") | @uri)', resultType: String}}
              - to: "{{prometheus.url}}/api/v1/query?httpMethod=GET&responseTimeout=5000"
              - setVariable: {name: rate, jq: '.data.result[0].value[1] // "unknown"'}
              - filter:
                  jq: variable("rate") | . == "unknown" or tonumber >= 0.01
                  steps:
                    - to: reconcile:hold?reason=ErrorRate&message=the error rate in the ring test is ${variable.rate}&retry=1m
