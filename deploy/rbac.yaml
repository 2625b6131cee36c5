# The rights that Drover itself needs. Bind them to its account. Helm runs under the same account, so that also needs
# the right to manage whatever the charts hold.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-crds # Not needed with drover.crds.install=false.
rules:
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [create]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames:
      - hotplugs.hotplug.kubecube.io
      - kubernetesclusters.ecs.yun.com
      - sdsappbundles.cma.sds.samsung.com
      - sdsapplications.cma.sds.samsung.com
      - sdsclusters.cma.sds.samsung.com
      - sdspackagemanagers.cma.sds.samsung.com
      - cloudformationtemplates.service-operator.aws
      - dynamodbs.service-operator.aws
      - ecrrepositories.service-operator.aws
      - elasticaches.service-operator.aws
      - s3buckets.service-operator.aws
      - snssubscriptions.service-operator.aws
      - snstopics.service-operator.aws
      - sqsqueues.service-operator.aws
    verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-own # Bind this in Drover's own namespace only.
rules:
  - apiGroups: [""]
    resources: [secrets] # The last good routes, and the Secrets that routes name.
    verbs: [get, create, patch]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-addons
rules:
  - apiGroups: [hotplug.kubecube.io]
    resources: [hotplugs]
    verbs: [get, list, watch, patch]
  - apiGroups: [hotplug.kubecube.io]
    resources: [hotplugs/status]
    verbs: [patch]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
  - apiGroups: [""]
    resources: [namespaces] # Not needed with drover.namespaces.
    verbs: [get, create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-addons-releases # With drover.namespaces, bind this in each of them and not for the cluster.
rules:
  - apiGroups: [""]
    resources: [secrets] # Helm's releases, valuesFrom and chart credentials.
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [""]
    resources: [configmaps] # valuesFrom and the feature ConfigMap.
    verbs: [get, list, watch, create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-stacks # With drover.namespaces, bind this in each of them and not for the cluster.
rules:
  - apiGroups: [service-operator.aws]
    resources: ["*"]
    verbs: [get, list, watch, patch]
  - apiGroups: [""]
    resources: [services, configmaps]
    verbs: [get, list, watch, create, patch]
  - apiGroups: [""]
    resources: [secrets] # Only for drover.dev/callback-secret.
    verbs: [get]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-clusters # With drover.namespaces, bind this in each of them and not for the cluster.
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
    resources: [configmaps] # The original's kubeconfigs.
    verbs: [get, list, watch, create, patch]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-api # Checks the callers of the REST API. Callbacks need none of this.
rules:
  - apiGroups: [authentication.k8s.io]
    resources: [tokenreviews]
    verbs: [create]
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: drover-applications # With drover.namespaces, bind this in each of them and not for the cluster.
rules:
  - apiGroups: [cma.sds.samsung.com]
    resources: ["*"]
    verbs: [get, list, watch, patch]
  - apiGroups: [cma.sds.samsung.com]
    resources: [sdsapplications, sdspackagemanagers] # Those of bundles.
    verbs: [create, delete]
  - apiGroups: [""]
    resources: [secrets] # Kubeconfigs and Drover's copies of them, valuesFrom and chart credentials.
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [""]
    resources: [configmaps] # valuesFrom.
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [get]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
