name: a Stack's parameters are checked before any call, and its outputs are published where it says
settings: {drover.stacks.trusted-namespaces: shop}
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Stack
  metadata: {name: keys, namespace: shop}
  spec: {template: {name: key}, parameters: {Descripton: Orders}, writeOutputsTo: {secretName: keys}}
observed:
  objects:
    - apiVersion: service-operator.aws/v1alpha1
      kind: CloudFormationTemplate
      metadata: {name: key, namespace: shop}
      data:
        template: |
          Parameters:
            Description: {Type: String}
            QueueArn: {Type: String}
            Admins: {Type: CommaDelimitedList, Default: ""}
            ClusterName: {Type: String, Default: eks}
            DroverNamespace: {Type: String}
          Resources: {Key: {Type: "AWS::KMS::Key", Properties: {Description: !Ref Description}}}
steps:
  - expect: {effects: [], reason: InvalidSpec, message: has no parameter Descripton. Did you mean Description?}
  - patch: {spec: {parameters: {Descripton: null, Description: Orders, Admins: [a, b]}}}
    expect: {effects: [], reason: InvalidSpec, message: has no default for QueueArn}
  - patch: {spec: {parameters: {DroverNamespace: payments}}}
    expect: {effects: [], reason: InvalidSpec, message: Drover sets the parameter DroverNamespace}
  - patch: {spec: {parameters: {DroverNamespace: null}, parametersFrom: [{parameter: QueueArn, kind: SQSQueue, name: jobs, valuesKey: queueARN}]}}
    expect: {effects: [], reason: Waiting, message: waiting for the SQSQueue "jobs", status: {dependsOn: [SQSQueue/jobs, cloudformationtemplates.service-operator.aws/key]}}
  - observed:
      objects: [{apiVersion: service-operator.aws/v1alpha1, kind: SQSQueue, metadata: {name: jobs, namespace: shop}, status: {outputs: {queueARN: the-arn}}}]
    expect:
      effects: [aws2-cloudformation:create-stack]
      stack: {name: drover-stack-keys-shop, parameters: {QueueArn: the-arn, Admins: "a,b", ClusterName: eks, DroverNamespace: shop}}
  - observed: {stack: {status: CREATE_COMPLETE, outputs: {KeyId: id}}}
    expect:
      reason: Live
      status: {outputs: {KeyId: id}}
      objects: [&secret {apiVersion: v1, kind: Secret, metadata: {name: keys, namespace: shop}, data: {KeyId: aWQ=}}]
  - patch: {spec: {writeOutputsTo: {secretName: null, configMapName: keys}}}
    expect:
      reason: Live
      objects: [&config {apiVersion: v1, kind: ConfigMap, metadata: {name: keys, namespace: shop}, data: {KeyId: id}}]
      missingObjects: [*secret]
  # An object that exists is never taken over, even if it has the same data.
  - observed: {objects: [&theirs {<<: *secret, metadata: {name: theirs, namespace: shop}}]}
    patch: {spec: {writeOutputsTo: {secretName: theirs}}}
    expect: {effects: [], reason: Error, message: exists and is not this resource's}
  - delete: true
    expect: {effects: [], deleted: true, objects: [*config, *theirs]}
---
name: a parameter from a Secret must be NoEcho, follows the Secret, and shows nowhere
settings: {drover.stacks.trusted-namespaces: platform}
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Stack
  metadata: {name: db, namespace: shop}
  spec:
    template: {name: db, namespace: platform}
    parametersFrom: [{parameter: Owner, kind: Secret, name: login}]
observed:
  objects:
    - &login {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}, stringData: {Login: "{{resolve:ssm:/theirs}}"}}
    - apiVersion: service-operator.aws/v1alpha1
      kind: CloudFormationTemplate
      metadata: {name: db, namespace: platform, annotations: {drover.dev/shared-with: "*"}}
      data:
        template: |
          Parameters: {Owner: {Type: String, Default: ""}, Login: {Type: String, Default: "", NoEcho: true}}
          Resources: {Topic: {Type: "AWS::SNS::Topic"}}
steps:
  - expect: {effects: [], reason: InvalidSpec, message: "must declare it with NoEcho: true"}
  - patch: {spec: {parametersFrom: [{parameter: Login, kind: Secret, name: login}]}}
    expect: {effects: [], reason: InvalidSpec, message: the parameter Login holds a dynamic reference}
  - observed: {objects: [{<<: *login, stringData: {Login: first-secret}}]}
    expect: {effects: [aws2-cloudformation:create-stack], stack: {parameters: {Login: first-secret}}}
  - observed: {stack: {status: CREATE_COMPLETE, outputs: {Url: "db://first-secret@host", Host: host}}}
    expect: {reason: Live, status: &masked {outputs: {Url: null, Host: host}}}
  # Another stack waits for an output that is left out, and gets no masked text in its place.
  - observed:
      objects:
        - apiVersion: drover.dev/v1alpha1
          kind: Stack
          metadata: {name: client, namespace: shop}
          spec: {template: {name: db, namespace: platform}, parametersFrom: [{parameter: Owner, kind: Stack, name: db, valuesKey: Url}]}
    reconcile: Stack/client
    expect: {effects: [], reason: Waiting, message: is only in that Stack's writeOutputsTo.secretName}
  - observed: {objects: [{<<: *login, stringData: {Login: second-secret}}]}
    expect: {effects: [aws2-cloudformation:create-change-set], status: *masked}
  - observed: {changeSet: {state: FAILED, reason: second-secret is too short}}
    expect: {reason: UpdateFailed, message: "(*** is too short)", status: *masked}
  - observed: {missingObjects: [*login]}
    expect: {reason: Waiting, status: *masked}
  # The stack still has the secret, although the spec no longer says where it came from.
  - observed: {stack: {parameters: {Login: "****"}}}
    patch: {spec: {parametersFrom: null}}
    expect: {status: *masked}
  - observed: {objects: [{<<: *login, type: kubernetes.io/service-account-token}]}
    patch: {spec: {parametersFrom: [{parameter: Login, kind: Secret, name: login}]}}
    expect: {reason: InvalidSpec, message: which holds a service account's token}
---
name: a namespace gets no template and no capability that an administrator has not allowed
settings: {drover.stacks.trusted-namespaces: platform}
resource:
  apiVersion: drover.dev/v1alpha1
  kind: Stack
  metadata: {name: role, namespace: shop}
  spec: {template: {name: role}}
observed:
  objects:
    - &template
      apiVersion: service-operator.aws/v1alpha1
      kind: CloudFormationTemplate
      metadata: {name: role, namespace: shop}
      data: {template: "Resources: {Role: {Type: AWS::IAM::Role}}"}
    - {<<: *template, metadata: {name: role, namespace: platform, annotations: {drover.dev/capabilities: CAPABILITY_IAM}}}
    - {<<: *template, metadata: {name: role, namespace: other, annotations: {drover.dev/shared-with: "*"}}}
    - {<<: *template, metadata: {name: macro, namespace: shop}, data: {template: "Resources: {Part: !Transform {Name: Macro}}"}}
    - {<<: *template, metadata: {name: greedy, namespace: shop, annotations: {drover.dev/capabilities: CAPABILITY_IAM}}}
    - &sandbox {apiVersion: drover.dev/v1alpha1, kind: AwsAccount, metadata: {name: sandbox}, spec: {regions: [us-east-1], namespaces: [shop, other]}}
steps:
  - expect: &refused {effects: [], reason: InvalidSpec, message: no AwsAccount with allowTemplates}
  - reconcile: CloudFormationTemplate/greedy
    expect: {reason: InvalidSpec, message: or in an AwsAccount with allowTemplates}
  # The permission of one account does not extend to another.
  - observed: {objects: [{<<: *sandbox, spec: {allowTemplates: true}}, {<<: *sandbox, metadata: {name: production}}]}
    patch: {metadata: {annotations: {drover.dev/aws-account: production}}}
    expect: *refused
  - reconcile: CloudFormationTemplate/greedy
    expect: {reason: Reconciled}
  - patch: {metadata: {annotations: {drover.dev/aws-account: sandbox}}, spec: {template: {namespace: other}}}
    expect: {effects: [], reason: InvalidSpec, message: the template other/role is not in one of drover.stacks.trusted-namespaces}
  - patch: {spec: {template: {namespace: null}, capabilities: [CAPABILITY_IAM]}}
    expect: &noCapability {effects: [], reason: InvalidSpec, message: this namespace may not use CAPABILITY_IAM}
  - patch: {spec: {template: {name: greedy}, capabilities: null}}
    expect: *noCapability
  - patch: {spec: {template: {name: macro}}}
    expect: {effects: [], reason: InvalidSpec, message: needs CAPABILITY_AUTO_EXPAND}
  - patch: {spec: {template: {name: role, namespace: platform}}}
    expect: {effects: [], reason: InvalidSpec, message: is not shared with this namespace}
  - observed: {objects: [{<<: *template, metadata: {name: role, namespace: platform, annotations: {drover.dev/shared-with: "other, shop"}}}]}
    expect: {effects: [aws2-cloudformation:create-stack], stack: {capabilities: [CAPABILITY_IAM]}}
  - observed: {stack: {status: ROLLBACK_COMPLETE}}
    expect: {effects: [aws2-cloudformation:delete-stack], reason: RolledBack}
---
name: another kind cannot deploy a template that is meant for the Stacks of other namespaces
settings: {drover.stacks.trusted-namespaces: platform}
resource:
  apiVersion: service-operator.aws/v1alpha1
  kind: SNSTopic
  metadata: {name: role, namespace: shop}
  spec: {cloudFormationTemplateName: privileged, cloudFormationTemplateNamespace: platform}
observed:
  objects:
    - &template
      apiVersion: service-operator.aws/v1alpha1
      kind: CloudFormationTemplate
      metadata: {name: privileged, namespace: platform, annotations: {drover.dev/capabilities: CAPABILITY_IAM}}
      data: {template: "Resources: {Role: {Type: AWS::IAM::Role}}"}
    - {<<: *template, metadata: {name: theirs, namespace: platform, annotations: {drover.dev/shared-with: payments}}}
steps:
  - expect: &refused {effects: [], reason: InvalidSpec, message: is not shared with this namespace}
  - patch: {spec: {cloudFormationTemplateName: theirs}}
    expect: *refused
  - observed: {objects: [{<<: *template, metadata: {name: privileged, namespace: platform, annotations: {drover.dev/shared-with: shop}}}]}
    patch: {spec: {cloudFormationTemplateName: privileged}}
    expect: {effects: [aws2-cloudformation:create-stack], stack: {capabilities: [CAPABILITY_IAM]}}
