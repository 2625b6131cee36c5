kind: LogGroup
parameters:
  - {name: RetentionInDays, from: spec.retentionInDays}
output:
  logGroupName: "{LogGroupName}"
