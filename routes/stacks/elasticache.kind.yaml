kind: ElastiCache
tags: true
parameters:
  - name: CacheName
    from: metadata.name
    # The AWS Service Operator's templates took the cache's name in this parameter.
    otherwiseAs: ClusterName
    pattern: "(?!.*--)(?!.*-$)[a-z][-a-z0-9]{0,49}"
    rule: up to 50 letters, digits and single hyphens, with a letter first
  - {name: AutoMinorVersionUpgrade, from: spec.autoMinorVersionUpgrade}
  - {name: AZMode, from: spec.azMode}
  - {name: CacheNodeType, from: spec.cacheNodeType}
  - {name: CacheParameterGroupName, from: spec.cacheParameterGroupName}
  - {name: CacheSubnetGroupName, from: spec.cacheSubnetGroupName}
  - {name: Engine, from: spec.engine, pattern: redis|memcached, rule: redis or memcached}
  - {name: EngineVersion, from: spec.engineVersion}
  # The AWS Service Operator's template ignores it.
  - {name: NotificationTopicArn, from: spec.notificationTopicArn, needsBuiltInTemplate: true}
  - {name: NumCacheNodes, from: spec.numCacheNodes, zeroIsUnset: true}
  - {name: Port, from: spec.port, zeroIsUnset: true}
  - {name: PreferredMaintenanceWindow, from: spec.preferredMaintenanceWindow, formerDefault: "mon:05:00-mon:09:00"}
  - {name: PreferredAvailabilityZone, from: spec.preferredAvailabilityZone}
  - {name: PreferredAvailabilityZones, from: spec.preferredAvailabilityZones, list: true}
  - {name: SnapshotWindow, from: spec.snapshotWindow}
  - {name: SnapshotRetentionLimit, from: spec.snapshotRetentionLimit, formerDefault: none, loweringLoses: the snapshots that are older}
  - {name: SnapshotName, from: spec.snapshotName}
  - {name: VpcSecurityGroupIds, from: spec.vpcSecurityGroupIds, list: true}
output:
  redisEndpointAddress: "{RedisEndpointAddress}"
  redisEndpointPort: "{RedisEndpointPort}"
  configurationEndpoint: "{ConfigurationEndpointAddress}"
  configurationEndpointPort: "{ConfigurationEndpointPort}"
service:
  - {host: "{RedisEndpointAddress}", port: "{RedisEndpointPort}"}
  - {host: "{ConfigurationEndpointAddress}", port: "{ConfigurationEndpointPort}"}
