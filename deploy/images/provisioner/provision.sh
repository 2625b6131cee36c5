#!/usr/bin/env bash
# Carries out one operation on a cluster, with kubeadm over SSH. docs/reference/provisioners.md describes the variables.
# The arguments are the hosts that the operation upgrades, or the master that it adds or removes.
set -euo pipefail
umask 077
here=$(dirname "$(readlink -f "$0")")
work=$(mktemp -d)
# shellcheck source=deploy/images/provisioner/ssh.sh
. "$here/ssh.sh"
# shellcheck source=deploy/images/provisioner/connection.sh
. "$here/connection.sh"
# shellcheck source=deploy/images/provisioner/callback.sh
. "$here/callback.sh"
# shellcheck source=deploy/images/provisioner/config.sh
. "$here/config.sh"
# shellcheck source=deploy/images/provisioner/precheck.sh
. "$here/precheck.sh"
# shellcheck source=deploy/images/provisioner/steps.sh
. "$here/steps.sh"
# shellcheck source=deploy/images/provisioner/control-plane.sh
. "$here/control-plane.sh"
# shellcheck source=deploy/images/provisioner/masters.sh
. "$here/masters.sh"
# shellcheck source=deploy/images/provisioner/upgrade.sh
. "$here/upgrade.sh"

IFS=, read -ra masters <<<"$MASTER_HOSTS"
IFS=, read -ra nodes <<<"$NODE_HOSTS"
workers=()
for node in "${nodes[@]}"; do
  [[ $(role "$node") == master ]] || workers+=("$node")
done

creating() {
  check_spec
  each check "${masters[@]}" "${workers[@]}"
  check_together "${masters[@]}" "${workers[@]}"
  finish_precheck "${masters[@]}" "${workers[@]}"
  master=${masters[0]}
  one_by_one found "$master"
  one_by_one join "${masters[@]:1}"
  each join "${workers[@]}"
  each admit "${nodes[@]}"
  stop_on_faults
  each await_control_plane "${masters[@]}"
  stop_on_faults
  on "$master" kubeconfig >"$work/kubeconfig"
}

scaling-up() {
  each check "${workers[@]}"
  choose_master
  check_together "${workers[@]}"
  finish_precheck "${workers[@]}"
  each join "${workers[@]}"
  stop_on_faults
  each admit "${nodes[@]}"
}

scaling-down() {
  each look_for "${workers[@]}"
  choose_master
  stop_on_faults
  one_by_one drain "$master"
  each release "${workers[@]}"
  stop_on_faults
  each expel "${workers[@]}"
  stop_on_faults
  forget_keys "${workers[@]}"
}

# An unreachable host fails the delete, but only after the other hosts have been reset.
terminating() {
  local host
  each look_for "${workers[@]}" "${masters[@]}"
  stop_on_faults
  each release "${workers[@]}" "${masters[@]}"
  for host in "${workers[@]}" "${masters[@]}"; do
    if [[ -e $work/$host.gone ]] && touched "$host"; then
      fault "$host: it cannot be reached, so it was not reset. If it is gone for good, set drover.dev/deletion-policy to retain"
    fi
  done
}

# As a container's first process, a shell exits on a signal only through a trap. A trap runs only while the shell waits,
# so the work runs in the background.
trap 'exit 143' TERM INT
echo "$OPERATION${*:+ $* of} $CLUSTER_NAMESPACE/$CLUSTER_NAME: masters $MASTER_HOSTS, nodes ${NODE_HOSTS:-none}"
status=0
{
  case $OPERATION in
    creating) creating ;;
    scaling-up) scaling-up ;;
    scaling-down) scaling-down ;;
    terminating) terminating ;;
    checking-upgrade) checking-upgrade ;;
    upgrading-master) upgrading-master "$1" ;;
    upgrading-nodes) upgrading-nodes "$@" ;;
    adding-master) adding-master "$1" ;;
    removing-master) removing-master "$1" ;;
    renewing) renewing ;;
    *) fault "there is no operation $OPERATION" ;;
  esac
  stop_on_faults
} &
wait $! || status=$?
log_out "${masters[@]}"
report "$status" &
wait $! || echo "Drover has not taken the result."
exit "$status"
