# Each kind has an entry route, which starts its reconciles. The stack kinds share all other routes, and differ only in
# KIND.kind.yaml and KIND.template.yaml. The kinds that hold persistent data have deletionPolicy=retain: their stack
# stays unless the resource has the annotation "drover.dev/deletion-policy: delete".
- route:
    id: elasticache-entry
    description: Starts a reconcile of an ElastiCache.
    from:
      uri: reconcile:elasticaches.service-operator.aws
      steps:
        - to: direct:stack-converge

- route:
    id: s3bucket-entry
    description: Starts a reconcile of an S3Bucket.
    from:
      uri: reconcile:s3buckets.service-operator.aws?deletionPolicy=retain
      steps:
        - to: direct:stack-converge

- route:
    id: sqsqueue-entry
    description: Starts a reconcile of an SQSQueue.
    from:
      uri: reconcile:sqsqueues.service-operator.aws
      steps:
        - to: direct:stack-converge

- route:
    id: snstopic-entry
    description: Starts a reconcile of an SNSTopic.
    from:
      uri: reconcile:snstopics.service-operator.aws
      steps:
        - to: direct:stack-converge

- route:
    id: snssubscription-entry
    description: Starts a reconcile of an SNSSubscription.
    from:
      uri: reconcile:snssubscriptions.service-operator.aws
      steps:
        - to: direct:stack-converge

- route:
    id: dynamodb-entry
    description: Starts a reconcile of a DynamoDB.
    from:
      uri: reconcile:dynamodbs.service-operator.aws?deletionPolicy=retain
      steps:
        - to: direct:stack-converge

- route:
    id: ecrrepository-entry
    description: Starts a reconcile of an ECRRepository.
    from:
      uri: reconcile:ecrrepositories.service-operator.aws?deletionPolicy=retain
      steps:
        - to: direct:stack-converge

- route:
    id: stack-entry
    description: Starts a reconcile of a Stack, whose template may hold anything.
    from:
      uri: reconcile:stacks.drover.dev?deletionPolicy=retain
      steps:
        - to: direct:stack-converge

- route:
    id: cloudformationtemplate-entry
    description: Starts a reconcile of a CloudFormationTemplate.
    from:
      uri: reconcile:cloudformationtemplates.service-operator.aws
      steps:
        - to: direct:template-converge
