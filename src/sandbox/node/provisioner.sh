#!/bin/sh
# This fake provisioner touches no host. It prints what it would do, and sends a successful callback with
# /bin/kubeconfig. It misbehaves for a cluster named crash-OPERATION, hang-OPERATION or silent-OPERATION: in that
# operation it fails, hangs, or exits without a callback.
set -eu
trap 'exit 143' TERM
echo "$OPERATION${*:+ $* of} $CLUSTER_NAMESPACE/$CLUSTER_NAME: masters $MASTER_HOSTS, nodes $NODE_HOSTS"

case $CLUSTER_NAME in
  "crash-$OPERATION")
    printf 'token %s, key:\n%s\nssh: no route to host' "$CALLBACK_TOKEN" "$PRIVATE_KEY"
    exit 3
    ;;
  "hang-$OPERATION")
    sleep 600 &
    wait
    ;;
  "silent-$OPERATION")
    exit 0
    ;;
esac

kubeconfig=$(sed 's/[\\"]/\\&/g; s/$/\\n/' /bin/kubeconfig | tr -d '\n')
printf '{"success": true, "kubeconfig": "%s"}' "$kubeconfig" >/tmp/result.json
for _ in $(seq 120); do
  wget -q -O - --header "Authorization: Bearer $CALLBACK_TOKEN" --post-file /tmp/result.json "$CALLBACK_URL" && exit 0
  sleep 1
done
# The exit code reports the work, so it is 0 even if the callback was never accepted.
