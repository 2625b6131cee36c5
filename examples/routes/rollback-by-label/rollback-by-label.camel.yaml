# Replaces the rollback policy, so that a failed upgrade of an SDSApplication is rolled back only if you label the
# application with example.com/rollback=true. Releases of other kinds still follow their rollbackOnFailure.
- route:
    id: release-rollback-policy
    from:
      uri: direct:release-rollback-policy
      steps:
        - choice:
            when:
              - simple: ${body[kind]} == 'SDSApplication' && ${body[metadata]?.[labels]?.[example.com/rollback]} == 'true'
                steps:
                  - setVariable: {name: action, constant: rollback}
              - simple: ${body[kind]} != 'SDSApplication' && ${variable.release.options.rollbackOnFailure}
                steps:
                  - setVariable: {name: action, constant: rollback}
