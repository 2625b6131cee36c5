name: @HOOK@ holds the action until the label is removed
@SCENARIO@
    expect: {reason: HeldByLabel, eventCounts: {@REASON@: 0}}
  - patch: {metadata: {labels: {hold: null}}}
    expect: {events: [@REASON@]}
