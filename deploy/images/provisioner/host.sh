#!/bin/sh
# Runs one step on one host, as root. The step and its arguments come on standard input. /etc/drover/cluster names the
# cluster that owns the host, and /etc/drover/joined records that kubeadm succeeded. ssh.sh sends this file to the host
# after the other host-*.sh, as one script.
set -eu
trap '' HUP PIPE
export PATH="$PATH:/usr/local/sbin:/usr/local/bin:/usr/sbin:/sbin" LC_ALL=C
read -r step
read -r uid
read -r cluster
read -r address
read -r role
read -r argument
state=/etc/drover
containerd_socket=/run/containerd/containerd.sock
# kubeadm applies patches in the order of their names. "%" sorts before "+", ".", "-", digits and letters, so the user's
# patches come later, and win.
driver_patch=$state/patches/kubeletconfiguration%drover+merge.yaml

fail() {
  echo "$1" >&2
  exit 1
}

ours() {
  [ "$(cut -d' ' -f1 $state/cluster 2>/dev/null)" = "$uid" ]
}

node_name() {
  uname -n | tr '[:upper:]' '[:lower:]'
}

kubelet_cgroup_driver() {
  sed -n 's/^cgroupDriver: *//p' /var/lib/kubelet/config.yaml 2>/dev/null || true
}

# kubeadm's output may contain a token, so only its errors are shown, with tokens masked.
quietly() {
  output=$(kubeadm "$@" 2>&1) ||
    fail "kubeadm $1 failed: $(echo "$output" | grep -iE 'error|^E[0-9]' | tail -n 4 | sed -E 's/[a-z0-9]{6}\.[a-z0-9]{16}/***/g')"
}

reset() {
  rm -f $state/joined $state/applying
  # An upgrade leaves a copy of etcd's data in kubeadm's temporary folder.
  quietly reset --force --cleanup-tmp-dir --cri-socket=unix://$containerd_socket "$@"
  [ "$role" = worker ] || [ ! -d /var/lib/etcd ] || find /var/lib/etcd -mindepth 1 -delete
  [ ! -d /etc/cni/net.d ] || find /etc/cni/net.d -type f -newer $state/cluster -delete
}

# Marks a free host as this cluster's, or resets a host on which an earlier attempt has run.
claim() {
  [ -z "$(obstacle)" ] || fail "$(obstacle)"
  if ours; then
    reset
  else
    mkdir -p $state
    echo "$uid $cluster" >$state/cluster.new
    mv $state/cluster.new $state/cluster
  fi
}

# run init|join CONFIGURATION MARK
run() {
  config=$(mktemp -p /run)
  trap 'rm -f "$config"' EXIT
  printf '%s\n' "$2" >"$config"
  # The driver is a patch on this host, because the hosts may differ, and kubeadm gives all of them one configuration.
  read_containerd_settings
  driver=$(containerd_cgroup_driver)
  mkdir -p $state/patches
  echo "cgroupDriver: $driver" >$driver_patch
  quietly "$1" --config="$config"
  echo "$3" >$state/joined
  sync $state/cluster $state/joined
  echo "$address is now a $role."
  [ "$(kubelet_cgroup_driver)" = "$driver" ] ||
    echo "$address: a patch gives the kubelet the cgroup driver $(kubelet_cgroup_driver), but containerd has $driver."
}

# Runs kubectl against this master's own API server, because the load balancer may still choose a master that is leaving.
k() {
  ours || fail "it is not a master of this cluster"
  case $address in *:*) server="[$address]" ;; *) server=$address ;; esac
  kubectl --kubeconfig=/etc/kubernetes/admin.conf --server="https://$server:6443" --cache-dir=/run/drover-cache "$@"
}

nodes() {
  k get nodes --request-timeout=20s --no-headers \
    -o 'custom-columns=:.metadata.name,:.status.nodeInfo.kubeletVersion,:.status.addresses[?(@.type=="InternalIP")].address,:.status.conditions[?(@.type=="Ready")].status'
}

# Prints the names of the nodes that have any of the addresses in the argument.
named() {
  all=$(nodes)
  echo "$all" | awk -v wanted=" $argument " 'index(tolower(wanted), " " $3 " ") {print $1}'
}

required_node() {
  found=$(named) || exit
  [ -n "$found" ] || fail "the cluster has no node with this address"
  echo "$found"
}

case $step in
  answer) ;;
  check) check ;;
  claim) claim ;;
  init)
    wanted=$(cat)
    mark=$(echo "$wanted" | cksum)
    if ours && [ "$(cat $state/joined 2>/dev/null)" = "$mark" ]; then
      echo "$address has already founded the cluster."
    else
      claim
      run init "$wanted" "$mark"
    fi
    ;;
  joined) if ours && [ "$(cat $state/joined 2>/dev/null)" = "$role" ]; then echo yes; fi ;;
  ever-joined) if ours && [ -e $state/joined ]; then echo yes; fi ;;
  join) run join "$(cat)" "$role" ;;
  give-authorities) cd /etc/kubernetes/pki && tar -c ca.* sa.* front-proxy-ca.* etcd/ca.* ;;
  take-authorities) mkdir -p /etc/kubernetes/pki && tar -x -C /etc/kubernetes/pki ;;
  invite) kubeadm token create --ttl=15m --print-join-command ;;
  kubeconfig) cat /etc/kubernetes/admin.conf ;;
  control-plane)
    date +%s
    k get pods --request-timeout=20s --namespace=kube-system --selector=tier=control-plane \
      --field-selector="spec.nodeName=$(node_name)" --output=json
    ;;
  nodes) nodes ;;
  node) named ;;
  admit)
    name=$(required_node)
    k uncordon "$name" >/dev/null
    k taint node "$name" node-role.kubernetes.io/control-plane- >/dev/null 2>&1 || true
    ;;
  uncordon)
    name=$(required_node)
    k uncordon "$name" >/dev/null
    ;;
  api-version) k get --raw=/version --request-timeout=20s ;;
  check-upgrade) check_upgrade ;;
  upgrade) upgrade ;;
  cordon) cordon ;;
  evict) evict ;;
  lift-cordon) lift_cordon ;;
  restart-kubelet) systemctl daemon-reload && systemctl restart kubelet ;;
  etcd-members) etcd_members ;;
  remove-etcd-member) in_etcd member remove "$argument" ;;
  renew) renew ;;
  drain)
    names=$(named)
    # The Pods of a lost host never end, so the drain skips Pods that are 10 s past their grace period.
    # shellcheck disable=SC2086 # It is a list of words.
    [ -z "$names" ] || k drain $names --ignore-daemonsets --delete-emptydir-data --force --skip-wait-for-delete-timeout=10 --timeout=5m
    ;;
  expel)
    name=$(named)
    [ -z "$name" ] || k delete node "$name"
    ;;
  release)
    if ours; then
      # With this file, kubeadm would wait for an API server that is being reset too.
      rm -f /etc/kubernetes/admin.conf
      reset --skip-phases=remove-etcd-member
      rm -rf $driver_patch $state/cluster /run/drover-cache
      rmdir $state/patches $state 2>/dev/null || true
      echo "$address has been reset."
    else
      echo "$address is not this cluster's, and is left as it is."
    fi
    ;;
  *) fail "there is no step $step" ;;
esac
