AWSTemplateFormatVersion: "2010-09-09"
Description: An ElastiCache cluster, managed by Drover.
Parameters:
  ResourceName: {Type: String}
  ResourceVersion: {Type: String}
  Namespace: {Type: String}
  ClusterName: {Type: String}
  CacheName: {Type: String}
  AutoMinorVersionUpgrade: {Type: String, Default: "false", AllowedValues: ["true", "false"]}
  AZMode: {Type: String, Default: "", AllowedValues: ["", single-az, cross-az]}
  CacheNodeType: {Type: String, Default: cache.m5.large}
  CacheParameterGroupName: {Type: String, Default: ""}
  CacheSubnetGroupName: {Type: String, Default: ""}
  Engine: {Type: String, Default: redis, AllowedValues: [redis, memcached]}
  EngineVersion: {Type: String, Default: ""}
  NotificationTopicArn: {Type: String, Default: ""}
  NumCacheNodes: {Type: Number, Default: 1, MinValue: 1}
  Port: {Type: Number, Default: 0, MinValue: 0, MaxValue: 65535}
  PreferredMaintenanceWindow: {Type: String, Default: ""}
  PreferredAvailabilityZone: {Type: String, Default: ""}
  PreferredAvailabilityZones: {Type: CommaDelimitedList, Default: ""}
  SnapshotWindow: {Type: String, Default: ""}
  # A number of days; or "" for one day if there is a SnapshotWindow; or none to leave the property out.
  SnapshotRetentionLimit: {Type: String, Default: ""}
  SnapshotName: {Type: String, Default: ""}
  VpcSecurityGroupIds: {Type: CommaDelimitedList, Default: ""}
Conditions:
  Redis: {Fn::Equals: [{Ref: Engine}, redis]}
  Memcached: {Fn::Not: [{Condition: Redis}]}
  NoAZMode: {Fn::Equals: [{Ref: AZMode}, ""]}
  NoParameterGroup: {Fn::Equals: [{Ref: CacheParameterGroupName}, ""]}
  NoSubnetGroup: {Fn::Equals: [{Ref: CacheSubnetGroupName}, ""]}
  NoVersion: {Fn::Equals: [{Ref: EngineVersion}, ""]}
  NoTopic: {Fn::Equals: [{Ref: NotificationTopicArn}, ""]}
  NoPort: {Fn::Equals: [{Ref: Port}, "0"]}
  NoMaintenanceWindow: {Fn::Equals: [{Ref: PreferredMaintenanceWindow}, ""]}
  NoZone: {Fn::Equals: [{Ref: PreferredAvailabilityZone}, ""]}
  NoZones: {Fn::Equals: [{Fn::Join: ["", {Ref: PreferredAvailabilityZones}]}, ""]}
  NoSnapshotWindow: {Fn::Or: [{Condition: Memcached}, {Fn::Equals: [{Ref: SnapshotWindow}, ""]}]}
  DefaultRetention: {Fn::Equals: [{Ref: SnapshotRetentionLimit}, ""]}
  NoRetention:
    Fn::Or:
      - {Condition: Memcached}
      - Fn::Equals: [{Ref: SnapshotRetentionLimit}, none]
      - Fn::And: [{Condition: DefaultRetention}, {Condition: NoSnapshotWindow}]
  NoSnapshotName: {Fn::Equals: [{Ref: SnapshotName}, ""]}
  NoSecurityGroups: {Fn::Equals: [{Fn::Join: ["", {Ref: VpcSecurityGroupIds}]}, ""]}
Resources:
  ElastiCacheCluster:
    Type: AWS::ElastiCache::CacheCluster
    Properties:
      ClusterName: {Ref: CacheName}
      AutoMinorVersionUpgrade: {Ref: AutoMinorVersionUpgrade}
      AZMode: {Fn::If: [NoAZMode, {Ref: AWS::NoValue}, {Ref: AZMode}]}
      CacheNodeType: {Ref: CacheNodeType}
      CacheParameterGroupName: {Fn::If: [NoParameterGroup, {Ref: AWS::NoValue}, {Ref: CacheParameterGroupName}]}
      CacheSubnetGroupName: {Fn::If: [NoSubnetGroup, {Ref: AWS::NoValue}, {Ref: CacheSubnetGroupName}]}
      Engine: {Ref: Engine}
      EngineVersion: {Fn::If: [NoVersion, {Ref: AWS::NoValue}, {Ref: EngineVersion}]}
      NotificationTopicArn: {Fn::If: [NoTopic, {Ref: AWS::NoValue}, {Ref: NotificationTopicArn}]}
      NumCacheNodes: {Ref: NumCacheNodes}
      Port: {Fn::If: [NoPort, {Ref: AWS::NoValue}, {Ref: Port}]}
      PreferredAvailabilityZone: {Fn::If: [NoZone, {Ref: AWS::NoValue}, {Ref: PreferredAvailabilityZone}]}
      PreferredAvailabilityZones: {Fn::If: [NoZones, {Ref: AWS::NoValue}, {Ref: PreferredAvailabilityZones}]}
      PreferredMaintenanceWindow: {Fn::If: [NoMaintenanceWindow, {Ref: AWS::NoValue}, {Ref: PreferredMaintenanceWindow}]}
      SnapshotWindow: {Fn::If: [NoSnapshotWindow, {Ref: AWS::NoValue}, {Ref: SnapshotWindow}]}
      SnapshotRetentionLimit:
        Fn::If: [NoRetention, {Ref: AWS::NoValue}, {Fn::If: [DefaultRetention, 1, {Ref: SnapshotRetentionLimit}]}]
      SnapshotName: {Fn::If: [NoSnapshotName, {Ref: AWS::NoValue}, {Ref: SnapshotName}]}
      VpcSecurityGroupIds: {Fn::If: [NoSecurityGroups, {Ref: AWS::NoValue}, {Ref: VpcSecurityGroupIds}]}
      Tags:
        - {Key: ResourceName, Value: {Ref: ResourceName}}
        - {Key: ResourceVersion, Value: {Ref: ResourceVersion}}
        - {Key: Namespace, Value: {Ref: Namespace}}
        - {Key: ClusterName, Value: {Ref: ClusterName}}
        - {Key: Heritage, Value: operator.aws}
Outputs:
  RedisEndpointAddress: {Condition: Redis, Value: {Fn::GetAtt: [ElastiCacheCluster, RedisEndpoint.Address]}}
  RedisEndpointPort: {Condition: Redis, Value: {Fn::GetAtt: [ElastiCacheCluster, RedisEndpoint.Port]}}
  ConfigurationEndpointAddress:
    {Condition: Memcached, Value: {Fn::GetAtt: [ElastiCacheCluster, ConfigurationEndpoint.Address]}}
  ConfigurationEndpointPort:
    {Condition: Memcached, Value: {Fn::GetAtt: [ElastiCacheCluster, ConfigurationEndpoint.Port]}}
