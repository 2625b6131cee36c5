#!/usr/bin/env bash
# Takes a topic, a queue and a subscription through their whole life, to show that Drover works in an AWS account:
# create, update, drift detection and delete. It needs kubectl, and a namespace that Drover works in. The namespace's
# AwsAccount applies, or else Drover's own account.
#
#   examples/stacks/whole-life.sh NAMESPACE
set -euo pipefail

namespace=${1:?Give the namespace to work in.}
name=whole-life-$RANDOM
resources=("snssubscription/$name" "sqsqueue/$name" "snstopic/$name")

k() { kubectl --namespace "$namespace" "$@"; }
await() { k wait --timeout=10m "$@"; }
explain() {
  k get "${resources[@]}" --output wide --ignore-not-found
  echo "It failed. To clean up, run: kubectl --namespace $namespace delete ${resources[*]}" >&2
}
trap '[ $? = 0 ] || explain' EXIT

echo "Creating"
k create -f - <<END
{apiVersion: service-operator.aws/v1alpha1, kind: SNSTopic, metadata: {name: $name}, spec: {tags: {purpose: whole-life}}}
---
{apiVersion: service-operator.aws/v1alpha1, kind: SQSQueue, metadata: {name: $name}}
---
{apiVersion: service-operator.aws/v1alpha1, kind: SNSSubscription, metadata: {name: $name},
 spec: {topicName: $name, protocol: sqs, endpoint: $name, filterPolicy: {size: [large]}}}
END
await --for=condition=Ready "${resources[@]}"

echo "Updating"
k patch "sqsqueue/$name" --type merge --patch '{"spec": {"visibilityTimeout": 60}}'
await --for=jsonpath='{.status.resourceStatus}'=UPDATE_COMPLETE "sqsqueue/$name"
await --for=condition=Ready "sqsqueue/$name"

echo "Detecting drift"
k annotate "sqsqueue/$name" drover.dev/detect-drift=1
await --for=jsonpath='{.status.memory.drift.request}'=1 "sqsqueue/$name"
drift() { k get "sqsqueue/$name" --output jsonpath="$1"; }
for _ in {1..600}; do
  [ -n "$(drift '{.status.memory.drift.detection}')" ] || break
  sleep 1
done
found=$(drift '{.status.memory.drift.detection}{.status.memory.drift.error}{.status.memory.drift.differences}')
[ -z "$found" ] || { echo "The detection did not end clean: $found" >&2; exit 1; }

echo "Deleting"
k delete --timeout=10m "${resources[@]}"
echo "Every step worked."
