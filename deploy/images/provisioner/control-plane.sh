# shellcheck shell=bash disable=SC2154 # provision.sh sets work.
# These functions wait until a master's control plane stays up. kubeadm succeeds as soon as it has come up once.

# The kubelet looks at each Pod again within 90 s, and that is when it stops a Pod whose cgroup it does not find.
STEADY_SECONDS=90
STEADY_TIMEOUT_SECONDS=240
RESTARTS_OF_A_CRASH_LOOP=3
# An API server that has just come back still has the Pods' earlier status, until the kubelet reports again.
STALE_STATUS_SECONDS=15

await_control_plane() {
  local containers name restarts age waiting_for trusted_from=0 deadline=$((SECONDS + STEADY_TIMEOUT_SECONDS))
  local -A first_restarts=()
  echo "Waiting until the control plane of $1 has run for $STEADY_SECONDS s."
  while ((SECONDS < deadline)); do
    if containers=$(control_plane_containers "$1" 2>"$work/$1.reply"); then
      waiting_for=
      while read -r name restarts age; do
        if ((restarts >= 0 && restarts - ${first_restarts[$name]:=$restarts} >= RESTARTS_OF_A_CRASH_LOOP)); then
          control_plane_failure "$name keeps restarting"
          return
        fi
        ((age >= STEADY_SECONDS)) || waiting_for+="${waiting_for:+, }$name has not been ready for $STEADY_SECONDS s"
      done <<<"$containers"
      [[ -n $waiting_for ]] || ((SECONDS < trusted_from)) || return 0
    else
      waiting_for=$(tail -n 1 "$work/$1.reply")
      trusted_from=$((SECONDS + STALE_STATUS_SECONDS))
    fi
    sleep 2
  done
  control_plane_failure "${waiting_for:-the API server keeps restarting}"
}

# Prints each program's name, its restarts (-1 if it has no status yet) and its age in seconds (0 if it is not ready). The
# host's own clock gives the age.
control_plane_containers() {
  on "$1" control-plane | jq -rs '.[0] as $now | [.[1].items[]?.status.containerStatuses[]?] as $containers
    | ("etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler") as $name
    | $containers | map(select(.name == $name))[0]
    | "\($name) \(.restartCount // -1) \(if .ready then $now - (.state.running.startedAt | fromdate) else 0 end)"'
}

control_plane_failure() {
  echo "its control plane does not stay up: $1. \`journalctl -u kubelet\` and /var/log/pods on the host say why" >&2
  return 1
}
