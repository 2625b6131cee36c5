kind: S3Bucket
tags: true
parameters:
  - {name: BucketName, from: metadata.name, pattern: ".{3,63}", rule: 3 to 63 characters}
  - {name: EnableVersioning, from: spec.versioning}
  - {name: BucketAccessControl, from: spec.accessControl}
  - {name: EnableLogging, from: spec.logging.enabled, default: "false"}
  - {name: LoggingPrefix, from: spec.logging.prefix}
  - {name: EnableStaticSite, from: spec.website.enabled}
  - {name: StaticSiteIndex, from: spec.website.indexPage}
  - {name: StaticSiteError, from: spec.website.errorPage}
  - {name: KmsKeyId, from: spec.kmsKeyID}
properties:
  - {from: spec.lifecycleRules, to: S3bucket.LifecycleConfiguration.Rules}
# The log bucket is retained. If it left the stack when logging is turned off, its name could not be used again.
latches: {KeepLoggingBucket: EnableLogging}
importable: {resource: S3bucket, name: BucketName, identifier: {BucketName: "{name}"}, properties: [BucketName]}
output:
  bucketName: "{BucketName}"
  bucketARN: "{BucketArn}"
  websiteURL: "{WebsiteURL}"
service:
  - {host: "{BucketName}.s3.{region}.{domain}", port: "443"}
configMap:
  bucketName: "{BucketName}"
  bucketARN: "{BucketArn}"
  serviceName: "{objectName}"
  region: "{region}"
  bucketURL: "{BucketName}.s3.{region}.{domain}"
  websiteURL: "{WebsiteURL}"
