# These routes take a change to a resource's children through stages of targets, for any kind. The kind's route sets the
# variables "targets", "children" and optionally "stableChildren", and applies the children that the variable "rollout"
# names. docs/reference/rollouts.md has an example.
- route:
    id: rollout-strategy
    description: Chooses the stages. Without stages in spec.rollout, a change reaches one target that answers, and then the rest.
    from:
      uri: direct:rollout-strategy
      steps:
        - setVariable: {name: defaultStages, constant: "[{name: first, pick: 1}]"}
        - setVariable: {name: strategy, method: {ref: rollouts, method: "strategy(${body}, ${variable.defaultStages})"}}

- route:
    id: rollout-observe
    description: Sets the variable "rollout", which says how far the change has come and which children may be written.
    from:
      uri: direct:rollout-observe
      steps:
        - to: direct:rollout-strategy
        - setVariable:
            name: rollout
            method:
              ref: rollouts
              method: observe(${body}, ${variable.strategy}, ${variable.targets}, ${variable.children}, ${variable.stableChildren}, ${variable.intent}, ${variable.now})
        - to: reconcile:observe?value=${variable.rollout}
        - to: reconcile:status?value=${variable.rollout.status}

- route:
    id: rollout-advance
    description: Takes the rollout one step further, and reports every state but `Complete`.
    from:
      uri: direct:rollout-advance
      steps:
        - choice:
            when:
              - simple: ${variable.state} == 'Unopened'
                steps:
                  - to: hook:before-rollout-stage
                  - to: direct:rollout-admit
                  - to: reconcile:event?reason=StageStarted&message=the stage ${variable.rollout.stage} has started
              - simple: ${variable.state} == 'Open'
                steps:
                  - to: direct:rollout-admit
              - simple: ${variable.state} == 'Stalled' && ${variable.rollout.canRollBack} && ${variable.strategy[rollbackOnFailure]} == true
                steps:
                  - setVariable: {name: rollout, method: {ref: rollouts, method: "rollBack(${variable.rollout})"}}
                  - to: direct:rollout-store
                  - to: reconcile:event?reason=RollingBack&warning=true&message=${variable.observed.detail}
        # A reconcile's own writes trigger no other, and some children are Ready as soon as they are written.
        - filter:
            simple: ${variable.rollout.moves}
            steps:
              - to: reconcile:requeue?retry=0s
        - to: direct:rollout-report

- route:
    id: rollout-choose-batch
    description: Chooses in which order the targets of a stage get the change, and how many of them may change at once.
    from:
      uri: direct:rollout-choose-batch
      steps:
        - setVariable: {name: order, simple: "${variable.rollout.waiting}"}
        - setVariable: {name: limit, simple: "${variable.rollout.maxConcurrent}"}

- route:
    id: rollout-admit
    description: Lets the next targets of the current stage have the change.
    from:
      uri: direct:rollout-admit
      steps:
        - to: direct:rollout-choose-batch
        - setVariable:
            name: rollout
            method: {ref: rollouts, method: "admit(${variable.rollout}, ${variable.order}, ${variable.limit})"}
        - to: direct:rollout-store

- route:
    id: rollout-store
    description: Stores the progress before any child is written for it, so that a crash repeats no gate and exceeds no batch.
    from:
      uri: direct:rollout-store
      steps:
        - to: reconcile:observe?value=${variable.rollout}
        - to: reconcile:status?value=${variable.rollout.status}
        - filter:
            simple: ${variable.rollout.moves}
            steps:
              - to: reconcile:checkpoint?field=rolloutProgress

- route:
    id: rollout-report
    description: Reports why the rollout is not complete.
    from:
      uri: direct:rollout-report
      steps:
        - setVariable: {name: kept, constant: ""}
        - filter:
            simple: ${variable.rollout.keptNames} != ''
            steps:
              - setVariable:
                  name: kept
                  simple: ". No longer wanted, but kept until all else in their target is Ready or you delete them: ${variable.rollout.keptNames}"
        - choice:
            when:
              - simple: ${variable.state} == 'Open'
                steps:
                  - to: reconcile:progressing?reason=Progressing&message=${variable.observed.detail}
              - simple: ${variable.state} == 'InProgress'
                steps:
                  - to: reconcile:progressing?reason=Progressing&message=waiting for ${variable.observed.detail}${variable.kept}
              - simple: ${variable.state} == 'Retrying'
                steps:
                  - to: reconcile:progressing?reason=Progressing&message=no further target gets the change while ${variable.observed.detail} tries again
              - simple: ${variable.state} == 'Soaking'
                steps:
                  - to: reconcile:progressing?reason=Soaking&message=${variable.observed.detail}&retry=${variable.observed.retryAt}
              - simple: ${variable.state} == 'Unreachable'
                steps:
                  - to: reconcile:hold?reason=TargetUnreachable&message=${variable.observed.detail}&retry=1h
              - simple: ${variable.state} in 'Unapproved,Emptying'
                steps:
                  - to: reconcile:stalled?reason=ApprovalNeeded&message=${variable.observed.detail}
              - simple: ${variable.state} == 'Stalled'
                steps:
                  - to: reconcile:stalled?reason=ResourceStalled&message=${variable.observed.detail}${variable.kept}
              - simple: ${variable.state} == 'RollingBack'
                steps:
                  - to: reconcile:progressing?reason=RollingBack&message=rolling back ${variable.observed.detail}
              - simple: ${variable.state} == 'RolledBack'
                steps:
                  - to: reconcile:stalled?reason=RolledBack&message=the change is rolled back, because ${variable.observed.detail}
              - simple: ${variable.state} == 'Invalid'
                steps:
                  - to: reconcile:stalled?reason=InvalidSpec&message=${variable.observed.detail}
              - simple: ${variable.state} == 'Foreign'
                steps:
                  - to:
                      uri: reconcile:stalled
                      parameters:
                        reason: ForeignResource
                        message: >-
                          ${variable.observed.detail} is not this resource's. Set drover.dev/adopt to "true" to take it over,
                          and if another resource made it, remove its labels drover.dev/uid and drover.dev/resource.
