Parameters:
  RetentionInDays: {Type: Number, Default: 30}
Resources:
  LogGroup:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: {Ref: RetentionInDays}
Outputs:
  LogGroupName: {Value: {Ref: LogGroup}}
