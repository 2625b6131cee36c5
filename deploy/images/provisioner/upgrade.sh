# shellcheck shell=bash disable=SC2154 # provision.sh sets work, master, masters and workers.
# These operations check an upgrade, and carry it out on one master or on one batch of nodes. The hosts must already have
# the new programs.

NODE_TIMEOUT_SECONDS=180
# This is how many minor versions a kubelet may be older than the API server.
KUBELET_SKEW=3

target=v${KUBE_VERSION#v}

checking-upgrade() {
  each check_for_upgrade "${masters[@]}" "${workers[@]}"
  stop_on_faults
  choose_master
  stop_on_faults
  each check_api_server "${masters[@]}"
  check_nodes "${masters[@]}" "${workers[@]}"
  stop_on_faults
  one_by_one await_other_etcd_members "$master"
  echo "The precheck has passed."
}

# kubeadm runs before the drain, because its own precheck needs a node on which a Pod may run.
upgrading-master() {
  master=$1
  one_by_one check_for_upgrade "$1"
  one_by_one await_other_etcd_members "$1"
  one_by_one let_control_plane_settle "$1"
  one_by_one run_kubeadm_upgrade "$1"
  drain_for_upgrade "$1"
  one_by_one restart_kubelet "$1"
  one_by_one await_control_plane "$1"
}

upgrading-nodes() {
  each check_for_upgrade "$@"
  choose_master
  stop_on_faults
  drain_for_upgrade "$@"
  each upgrade_node "$@"
}

# An attempt that was killed may have left a program restarting, which kubeadm's precheck would take for a fault. A
# program that does not come up is no reason to stop, because this attempt may be what repairs it.
let_control_plane_settle() {
  STEADY_SECONDS=20 STEADY_TIMEOUT_SECONDS=90 await_control_plane "$1" || true
}

upgrade_node() {
  run_kubeadm_upgrade "$1"
  restart_kubelet "$1"
}

check_for_upgrade() {
  check "$1" check-upgrade "$target"
}

minor_number() {
  cut -d. -f2 <<<"$1"
}

is_newer_than_target() {
  [[ ${1%%[-+]*} != "${target%%[-+]*}" && $(printf '%s\n' "${1%%[-+]*}" "${target%%[-+]*}" | sort -V | tail -n 1) == "${1%%[-+]*}" ]]
}

check_api_server() {
  local version
  version=$(on "$1" api-version | jq -r .gitVersion)
  if is_newer_than_target "$version"; then
    fault "$1: Kubernetes cannot be downgraded from $version. Set kubeVersion to \"$version\""
  elif (($(minor_number "$version") + 1 < $(minor_number "$target"))); then
    fault "$1: an upgrade from $version would skip a minor version. Go to a release of v1.$(($(minor_number "$version") + 1)) first"
  fi
}

# Every kubelet must suit the new API server, whether or not the spec lists its host. Every listed host must be Ready.
check_nodes() {
  local host name version address ready
  while read -r name version address _; do
    (($(minor_number "$version") + KUBELET_SKEW >= $(minor_number "$target"))) ||
      fault "$address: the kubelet of $name is $version, which is too old for $target. Upgrade or remove that node first"
  done <"$work/nodes"
  for host; do
    read -r _ _ _ ready <<<"$(node_of "$host")"
    [[ $ready == True ]] || fault "$host: its Node is not Ready. Repair the host, or remove it from the spec"
  done
}

node_of() {
  awk -v host="${1,,}" '$3 == host' "${2:-$work/nodes}"
}

# has_new_kubelet HOST: tests whether the Node reports the new version, and sets ready.
has_new_kubelet() {
  local version
  on "$master" nodes >"$work/$1.nodes" || return
  read -r _ version _ ready <<<"$(node_of "$1" "$work/$1.nodes")"
  [[ $version == "$target" ]]
}

# Cordons all hosts first, so that no Pod moves to a host that is drained next. If a drain fails, no kubelet has been
# touched, so all hosts go back into service.
drain_for_upgrade() {
  local host ready outdated=()
  for host; do
    has_new_kubelet "$host" || outdated+=("$host")
  done
  each cordon "${outdated[@]}"
  for host in "${outdated[@]}"; do
    [[ -s $work/faults ]] || each evict "$host"
  done
  [[ ! -s $work/faults ]] || each lift_cordon "${outdated[@]}"
  stop_on_faults
}

cordon() {
  on "$master" cordon "$1"
}

evict() {
  on "$master" evict "$1"
}

lift_cordon() {
  on "$master" lift-cordon "$1"
}

run_kubeadm_upgrade() {
  on "$1" upgrade "$target"
}

restart_kubelet() {
  local ready deadline=$((SECONDS + NODE_TIMEOUT_SECONDS))
  on "$1" restart-kubelet
  until has_new_kubelet "$1" 2>/dev/null && [[ $ready == True ]]; do
    if ((SECONDS >= deadline)); then
      echo "its Node is not Ready with $target after $NODE_TIMEOUT_SECONDS s. \`journalctl -u kubelet\` on the host says why" >&2
      return 1
    fi
    sleep 2
  done
  lift_cordon "$1"
  echo "$1 now runs $target."
}
