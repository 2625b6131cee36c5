# The actions of a resource's own service that the handlers in AWS's resource schemas name, as of August 2026. cfn-lint
# removes the handlers from its copy of the schemas. "write" covers create, update, delete and tagging.
"AWS::S3::Bucket":
  read:
    [s3:GetAccelerateConfiguration, s3:GetAnalyticsConfiguration, s3:GetBucketAbac, s3:GetBucketCORS,
     s3:GetBucketLogging, s3:GetBucketMetadataTableConfiguration, s3:GetBucketNotification,
     s3:GetBucketObjectLockConfiguration, s3:GetBucketOwnershipControls, s3:GetBucketPublicAccessBlock,
     s3:GetBucketTagging, s3:GetBucketVersioning, s3:GetBucketWebsite, s3:GetEncryptionConfiguration,
     s3:GetIntelligentTieringConfiguration, s3:GetInventoryConfiguration, s3:GetLifecycleConfiguration,
     s3:GetMetricsConfiguration, s3:GetReplicationConfiguration, s3:ListBucket, s3:ListTagsForResource]
  write:
    [s3:CreateBucket, s3:CreateBucketMetadataTableConfiguration, s3:DeleteBucket, s3:DeleteBucketAnalyticsConfiguration,
     s3:DeleteBucketCors, s3:DeleteBucketEncryption, s3:DeleteBucketLifecycle,
     s3:DeleteBucketMetadataTableConfiguration, s3:DeleteBucketMetricsConfiguration, s3:DeleteBucketReplication,
     s3:DeleteBucketTagging, s3:DeleteBucketWebsite, s3:DeleteObject, s3:GetBucketAcl,
     s3:GetBucketMetadataTableConfiguration, s3:GetBucketTagging, s3:ListBucket, s3:ListTagsForResource,
     s3:PutAccelerateConfiguration, s3:PutAnalyticsConfiguration, s3:PutBucketAbac, s3:PutBucketAcl, s3:PutBucketCORS,
     s3:PutBucketLogging, s3:PutBucketNotification, s3:PutBucketObjectLockConfiguration, s3:PutBucketOwnershipControls,
     s3:PutBucketPublicAccessBlock, s3:PutBucketReplication, s3:PutBucketTagging, s3:PutBucketVersioning,
     s3:PutBucketWebsite, s3:PutEncryptionConfiguration, s3:PutIntelligentTieringConfiguration,
     s3:PutInventoryConfiguration, s3:PutLifecycleConfiguration, s3:PutMetricsConfiguration, s3:PutObjectAcl,
     s3:PutObjectLockConfiguration, s3:PutReplicationConfiguration, s3:TagResource, s3:UntagResource,
     s3:UpdateBucketMetadataAnnotationTableConfiguration, s3:UpdateBucketMetadataInventoryTableConfiguration,
     s3:UpdateBucketMetadataJournalTableConfiguration]
"AWS::S3::BucketPolicy":
  read:
    [s3:GetBucketPolicy]
  write:
    [s3:DeleteBucketPolicy, s3:GetBucketPolicy, s3:PutBucketPolicy]
"AWS::DynamoDB::Table":
  read:
    [dynamodb:DescribeContinuousBackups, dynamodb:DescribeContributorInsights,
     dynamodb:DescribeKinesisStreamingDestination, dynamodb:DescribeTable, dynamodb:DescribeTimeToLive,
     dynamodb:GetResourcePolicy, dynamodb:ListTagsOfResource]
  write:
    [dynamodb:AssociateTableReplica, dynamodb:BatchWriteItem, dynamodb:CreateTable, dynamodb:CreateTableReplica,
     dynamodb:DeleteItem, dynamodb:DeleteResourcePolicy, dynamodb:DeleteTable, dynamodb:DescribeContinuousBackups,
     dynamodb:DescribeContributorInsights, dynamodb:DescribeImport, dynamodb:DescribeKinesisStreamingDestination,
     dynamodb:DescribeTable, dynamodb:DescribeTimeToLive, dynamodb:DisableKinesisStreamingDestination,
     dynamodb:EnableKinesisStreamingDestination, dynamodb:GetItem, dynamodb:GetResourcePolicy, dynamodb:ImportTable,
     dynamodb:ListTagsOfResource, dynamodb:PutItem, dynamodb:PutResourcePolicy, dynamodb:Query, dynamodb:Scan,
     dynamodb:TagResource, dynamodb:UntagResource, dynamodb:UpdateContinuousBackups, dynamodb:UpdateContributorInsights,
     dynamodb:UpdateItem, dynamodb:UpdateKinesisStreamingDestination, dynamodb:UpdateTable, dynamodb:UpdateTimeToLive]
"AWS::SQS::Queue":
  read:
    [sqs:GetQueueAttributes, sqs:ListQueueTags]
  write:
    [sqs:CreateQueue, sqs:DeleteQueue, sqs:GetQueueAttributes, sqs:GetQueueUrl, sqs:ListQueueTags,
     sqs:SetQueueAttributes, sqs:TagQueue, sqs:UntagQueue]
"AWS::SQS::QueuePolicy":
  read:
    []
  write:
    [sqs:SetQueueAttributes]
"AWS::SNS::Topic":
  read:
    [sns:GetDataProtectionPolicy, sns:GetTopicAttributes, sns:ListSubscriptionsByTopic, sns:ListTagsForResource]
  write:
    [sns:CreateTopic, sns:DeleteTopic, sns:GetDataProtectionPolicy, sns:GetTopicAttributes,
     sns:ListSubscriptionsByTopic, sns:ListTagsForResource, sns:PutDataProtectionPolicy, sns:SetTopicAttributes,
     sns:Subscribe, sns:TagResource, sns:Unsubscribe, sns:UntagResource]
"AWS::SNS::Subscription":
  read:
    [sns:GetSubscriptionAttributes]
  write:
    [sns:GetSubscriptionAttributes, sns:SetSubscriptionAttributes, sns:Subscribe, sns:Unsubscribe]
"AWS::ECR::Repository":
  read:
    [ecr:DescribeRepositories, ecr:GetLifecyclePolicy, ecr:GetRepositoryPolicy, ecr:ListTagsForResource]
  write:
    [ecr:CreateRepository, ecr:DeleteLifecyclePolicy, ecr:DeleteRepository, ecr:DeleteRepositoryPolicy,
     ecr:DescribeRepositories, ecr:PutImageScanningConfiguration, ecr:PutImageTagMutability, ecr:PutLifecyclePolicy,
     ecr:SetRepositoryPolicy, ecr:TagResource, ecr:UntagResource]
"AWS::ElastiCache::CacheCluster":
  read:
    [elasticache:DescribeCacheClusters, elasticache:ListTagsForResource]
  write:
    [elasticache:AddTagsToResource, elasticache:CreateCacheCluster, elasticache:CreateSnapshot,
     elasticache:DeleteCacheCluster, elasticache:DescribeCacheClusters, elasticache:ListTagsForResource,
     elasticache:ModifyCacheCluster, elasticache:RebootCacheCluster, elasticache:RemoveTagsFromResource]
