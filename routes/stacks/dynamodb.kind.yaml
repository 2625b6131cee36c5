kind: DynamoDB
tags: true
parameters:
  - {name: TableName, from: spec.tableName, ifSet: true, pattern: "[-\\w.]{3,255}", rule: "3 to 255 letters, digits, dots, dashes and underscores"}
  - {name: TableName, from: metadata.name, pattern: ".{3,}", rule: 3 characters or more}
  - {name: HashAttributeName, from: spec.hashAttribute.name, required: true}
  # The AWS Service Operator's template ignores both types, and makes them S.
  - {name: HashAttributeType, from: spec.hashAttribute.type, pattern: S|N|B, rule: "S, N or B", needsBuiltInTemplate: true}
  - {name: RangeAttributeName, from: spec.rangeAttribute.name}
  - {name: RangeAttributeType, from: spec.rangeAttribute.type, pattern: S|N|B, rule: "S, N or B", needsBuiltInTemplate: true}
  - {name: ReadCapacityUnits, from: spec.readCapacityUnits, zeroIsUnset: true}
  - {name: WriteCapacityUnits, from: spec.writeCapacityUnits, zeroIsUnset: true}
  - {name: BillingMode, from: spec.billingMode}
  - {name: TimeToLiveAttribute, from: spec.timeToLiveAttribute}
  - {name: PointInTimeRecovery, from: spec.pointInTimeRecovery}
  - {name: DeletionProtection, from: spec.deletionProtection}
properties:
  - {from: spec.attributeDefinitions, to: DynamoDBTable.AttributeDefinitions}
  - {from: spec.globalSecondaryIndexes, to: DynamoDBTable.GlobalSecondaryIndexes}
  - {from: spec.localSecondaryIndexes, to: DynamoDBTable.LocalSecondaryIndexes}
importable:
  resource: DynamoDBTable
  name: TableName
  identifier: {TableName: "{name}"}
  properties:
    [TableName, KeySchema, AttributeDefinitions, GlobalSecondaryIndexes, LocalSecondaryIndexes, BillingMode, ProvisionedThroughput]
deleteAdvice: If the table has deletion protection, turn that off in AWS
output:
  tableName: "{TableName}"
  tableARN: "{TableArn}"
configMap:
  tableName: "{TableName}"
  tableARN: "{TableArn}"
  region: "{region}"
