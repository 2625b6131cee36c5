#!/bin/sh
# A provisioner that touches no host. It says what it would do and calls back, with /bin/kubeconfig for a create.
# A cluster's name can make it misbehave: crash, hang or silent, then a dash and the OPERATION to do so in.
set -eu
trap 'exit 143' TERM
echo "$OPERATION $CLUSTER_NAMESPACE/$CLUSTER_NAME: masters $MASTER_HOSTS, nodes $NODE_HOSTS"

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
# The exit code tells of the work, not of the callback.
