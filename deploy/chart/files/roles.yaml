# This file lists the permissions that Drover itself needs. Each entry becomes the ClusterRole NAME-KEY, unless its
# capability is disabled. The entry's scope says where the role is bound: in the whole cluster (cluster), in Drover's own
# namespace (own), or in every namespace that Drover works in (work). The list crds names the CRDs that Drover may upgrade.
own:
  scope: own
  rules:
    - apiGroups: [""]
      resources: [secrets] # These hold the last good routes, and the values that routes refer to.
      verbs: [get, create, patch]
    - apiGroups: [""]
      resources: [events]
      verbs: [create]
    - apiGroups: [coordination.k8s.io]
      resources: [leases]
      verbs: [get, list, watch, create, patch]
    - apiGroups: [""]
      resources: [configmaps] # These record the UIDs that identify resources from stored format 1.
      verbs: [get, list, watch, create, patch]
identity:
  scope: cluster
  rules:
    - apiGroups: [""]
      resources: [namespaces] # The UID of kube-system is the cluster's ID.
      resourceNames: [kube-system]
      verbs: [get]
    - apiGroups: [apiextensions.k8s.io]
      resources: [customresourcedefinitions] # Drover skips the teardown of a resource whose CRD is being deleted.
      verbs: [get]
    - apiGroups: [coordination.k8s.io]
      resources: [leases] # Drover checks whether another installation that holds a resource still exists.
      verbs: [get]
releases:
  capability: releases
  scope: work
  crds:
    - releases.drover.dev
  rules:
    - apiGroups: [drover.dev]
      resources: [releases] # Under the policy retain, Drover repeats the deletion as an orphaning deletion.
      verbs: [get, list, watch, patch, delete]
    - apiGroups: [drover.dev]
      resources: [releases/status]
      verbs: [patch]
    - apiGroups: [""]
      resources: [serviceaccounts] # Everything that touches a Release's Helm release acts as its ServiceAccount.
      verbs: [impersonate]
    - apiGroups: [""]
      resources: [secrets, configmaps] # These hold the values in valuesFrom, and chart credentials.
      verbs: [get, list, watch]
    - apiGroups: [""]
      resources: [events]
      verbs: [create]
releases-namespaces:
  capability: releases
  scope: cluster
  rules:
    - apiGroups: [""]
      resources: [namespaces] # A Release does not keep a namespace that is being deleted waiting.
      verbs: [get]
addons:
  capability: addons
  scope: cluster
  crds:
    - hotplugs.hotplug.kubecube.io
  rules:
    - apiGroups: [hotplug.kubecube.io]
      resources: [hotplugs] # Under the policy retain, Drover repeats the deletion as an orphaning deletion.
      verbs: [get, list, watch, patch, delete]
    - apiGroups: [hotplug.kubecube.io]
      resources: [hotplugs/status]
      verbs: [patch]
    - apiGroups: [""]
      resources: [events]
      verbs: [create]
    - apiGroups: [""]
      resources: [namespaces] # Drover creates the namespaces of add-ons, unless drover.namespaces is set.
      verbs: [get, create]
addons-releases:
  capability: addons
  scope: work
  rules:
    - apiGroups: [""]
      resources: [secrets] # These hold Helm's releases, the values in valuesFrom, and chart credentials.
      verbs: [get, list, watch, create, update, patch, delete]
    - apiGroups: [""]
      resources: [configmaps] # These hold the values in valuesFrom, and KubeCube's feature flags.
      verbs: [get, list, watch, create, patch]
stacks:
  capability: stacks
  scope: work
  crds:
    - awsaccounts.drover.dev
    - cloudformationtemplates.service-operator.aws
    - dynamodbs.service-operator.aws
    - ecrrepositories.service-operator.aws
    - elasticaches.service-operator.aws
    - s3buckets.service-operator.aws
    - snssubscriptions.service-operator.aws
    - snstopics.service-operator.aws
    - sqsqueues.service-operator.aws
    - stacks.drover.dev
  rules:
    - apiGroups: [drover.dev]
      resources: [stacks]
      verbs: [get, list, watch, patch, delete]
    - apiGroups: [drover.dev]
      resources: [stacks/status]
      verbs: [patch]
    - apiGroups: [service-operator.aws]
      resources: ["*"]
      verbs: [get, list, watch, patch, delete]
    - apiGroups: [""]
      resources: [services, configmaps, secrets] # These hold the outputs of stacks, and the parameters of a Stack.
      verbs: [get, list, watch, create, patch, delete]
    - apiGroups: [""]
      resources: [events]
      verbs: [create]
stacks-accounts:
  capability: stacks
  scope: cluster
  rules:
    - apiGroups: [drover.dev]
      resources: [awsaccounts]
      verbs: [get, list, watch, patch, delete] # The policy retain repeats a deletion, so that it orphans any children.
    - apiGroups: [drover.dev]
      resources: [awsaccounts/status]
      verbs: [patch]
    - apiGroups: [""]
      resources: [namespaces] # An AwsAccount may select namespaces by their labels.
      verbs: [get, list, watch]
clusters:
  capability: clusters
  scope: work
  crds:
    - kubernetesclusters.ecs.yun.com
  rules:
    - apiGroups: [ecs.yun.com]
      resources: [kubernetesclusters] # create and delete are for the REST API.
      verbs: [get, list, watch, patch, create, delete]
    - apiGroups: [ecs.yun.com]
      resources: [kubernetesclusters/status]
      verbs: [patch]
    - apiGroups: [batch]
      resources: [jobs]
      verbs: [get, list, watch, create, patch, delete]
    - apiGroups: [""]
      resources: [pods]
      verbs: [get, list, watch]
    - apiGroups: [""]
      resources: [pods/log, namespaces]
      verbs: [get]
    - apiGroups: [""]
      resources: [secrets]
      verbs: [get, list, watch, create, patch, delete]
    - apiGroups: [""]
      resources: [configmaps] # gosoon/kubernetes-operator kept kubeconfigs in ConfigMaps.
      verbs: [get, list, watch, create, patch]
    - apiGroups: [""]
      resources: [events] # Only an Event says why the Pod of a Job was refused.
      verbs: [create, list]
api: # Drover authenticates and authorises callers of the REST API. Callbacks from Jobs do not need this role.
  capability: clusters
  scope: cluster
  rules:
    - apiGroups: [authentication.k8s.io]
      resources: [tokenreviews]
      verbs: [create]
    - apiGroups: [authorization.k8s.io]
      resources: [subjectaccessreviews]
      verbs: [create]
applications:
  capability: applications
  scope: work
  crds:
    - sdsappbundles.cma.sds.samsung.com
    - sdsapplications.cma.sds.samsung.com
    - sdsclusters.cma.sds.samsung.com
    - sdspackagemanagers.cma.sds.samsung.com
  rules:
    - apiGroups: [cma.sds.samsung.com]
      resources: ["*"]
      verbs: [get, list, watch, patch, delete]
    - apiGroups: [cma.sds.samsung.com]
      resources: [sdsapplications, sdspackagemanagers] # Drover creates these for an SDSAppBundle.
      verbs: [create]
    - apiGroups: [""]
      resources: [secrets] # These hold kubeconfigs and Drover's copies of them, values, and chart credentials.
      verbs: [get, list, watch, create, patch, delete]
    - apiGroups: [""]
      resources: [configmaps] # These hold the values in valuesFrom.
      verbs: [get, list, watch]
    - apiGroups: [""]
      resources: [namespaces]
      verbs: [get]
    - apiGroups: [""]
      resources: [events]
      verbs: [create]
etcd:
  capability: etcd
  scope: work
  crds:
    - etcdbackups.etcd.database.coreos.com
    - etcdclusters.etcd.database.coreos.com
    - etcdrestores.etcd.database.coreos.com
  rules:
    - apiGroups: [etcd.database.coreos.com]
      resources: ["*"]
      verbs: [get, list, watch, patch, delete]
    - apiGroups: [""]
      resources: [pods, persistentvolumeclaims]
      verbs: [get, list, watch, create, patch, delete]
    - apiGroups: [""]
      resources: [services]
      verbs: [get, list, watch, create, patch, delete]
    - apiGroups: [policy]
      resources: [poddisruptionbudgets]
      verbs: [get, list, watch, create, patch, delete]
    - apiGroups: [""]
      resources: [secrets] # These hold TLS certificates, S3 credentials, and the signed URL for a restore.
      verbs: [get, list, watch, create, patch, delete]
    - apiGroups: [""]
      resources: [events]
      verbs: [create]
etcd-storage:
  capability: etcd
  scope: cluster
  rules:
    - apiGroups: [storage.k8s.io]
      resources: [storageclasses] # Drover checks for a default class for a new etcd cluster's volumes.
      verbs: [get, list, watch]
