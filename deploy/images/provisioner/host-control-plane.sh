# shellcheck shell=sh disable=SC2154 # host.sh sets the variables.
# These functions are a part of host.sh. They work on the control plane of this master.

# An API server that has just been restarted answers before it is ready, and refuses every request until then.
await_api_server() {
  within 120 k get --raw=/readyz --request-timeout=5s ||
    fail "the API server on $address is not ready. /var/log/pods on that host says why"
}

in_etcd() {
  pki=/etc/kubernetes/pki/etcd
  k exec --namespace=kube-system "etcd-$(node_name)" -- etcdctl --command-timeout=5s \
    --cacert=$pki/ca.crt --cert=$pki/healthcheck-client.crt --key=$pki/healthcheck-client.key "$@"
}

# Prints each member's ID and address, "voter" or "learner", and "up" or "down".
etcd_members() {
  members=$(in_etcd member list)
  echo "$members" | tr -d ' ' | while IFS=, read -r id _ _ peer client learner; do
    if [ "$learner" = true ]; then
      health="learner down"
    elif [ -n "$client" ] && in_etcd --endpoints="$client" endpoint health >/dev/null 2>&1 </dev/null; then
      health="voter up"
    else
      health="voter down"
    fi
    echo "$id $(echo "$peer" | sed 's,^https://,,; s,:[0-9]*$,,' | tr -d '[]') $health"
  done
}

# Renews the certificates, and restarts the programs that would keep the old ones. etcd reads its certificates for each
# connection, so it keeps running, and keeps its quorum. Nothing here needs a certificate that is still valid.
renew() {
  ours || fail "this provisioner has not made it a master of this cluster"
  quietly certs renew all
  for program in kube-apiserver kube-controller-manager kube-scheduler; do
    restart_static_pod
    [ $program != kube-apiserver ] || await_api_server
  done
  echo "$address has new certificates."
}

# The kubelet starts a container again when it ends. Moving the manifest away and back would do that too, but would leave
# the master without the program if this step were killed in between.
restart_static_pod() {
  old=$(running_container) || true
  if [ -n "$old" ]; then
    in_containerd tasks kill --signal=TERM "$old"
    within 5 old_container_has_ended || in_containerd tasks kill --signal=KILL "$old" || true
    within 30 old_container_has_ended || fail "$program does not stop"
  fi
  # A program that was failing on an expired certificate waits for the kubelet's back-off, which is up to five minutes.
  within 330 running_container || fail "$program has not started again. /var/log/pods on the host says why"
}

old_container_has_ended() {
  [ "$(running_container)" != "$old" ]
}

running_container() {
  label='labels."io.kubernetes'
  in_containerd containers list --quiet "$label.pod.namespace\"==kube-system,$label.pod.name\"==\"$program-$(node_name)\",$label.container.name\"==$program" |
    grep -xF "$(in_containerd tasks list | awk '$3 == "RUNNING" {print $1}')"
}

in_containerd() {
  ctr --address "$containerd_socket" --namespace k8s.io "$@"
}

# within SECONDS COMMAND...: repeats the command until it succeeds.
within() {
  deadline=$(($(date +%s) + $1))
  shift
  until "$@" >/dev/null 2>&1; do
    [ "$(date +%s)" -lt $deadline ] || return 1
    sleep 1
  done
}
