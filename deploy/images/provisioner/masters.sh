# shellcheck shell=bash disable=SC2154 # provision.sh sets work, master and masters.
# These operations add and remove one master, and renew the certificates of all. None of them costs etcd its quorum.

ETCD_TIMEOUT_SECONDS=${ETCD_TIMEOUT_SECONDS:-120}

adding-master() {
  each check "$1"
  choose_master "$1"
  stop_on_faults
  check_together "$1"
  stop_on_faults
  one_by_one await_other_etcd_members "$1"
  finish_precheck "$1"
  one_by_one join_as_master "$1"
  one_by_one await_control_plane "$1"
}

removing-master() {
  each look_for "$1"
  choose_master "$1"
  stop_on_faults
  one_by_one require_quorum_without "$1"
  one_by_one drain_master "$1"
  one_by_one leave_etcd "$1"
  one_by_one release "$1"
  one_by_one expel "$1"
  forget_keys "$1"
}

# A master that does not answer fails the renewal, but only after the others have their certificates.
renewing() {
  local host
  each look_for "${masters[@]}"
  stop_on_faults
  one_by_one renew "${masters[@]}"
  for host in "${masters[@]}"; do
    [[ ! -e $work/$host.gone ]] || fault "$host: it cannot be reached, so its certificates were not renewed"
  done
  stop_on_faults
  # The first master has the oldest of the new certificates, so its kubeconfig expires no later than any other.
  on "${masters[0]}" kubeconfig >"$work/kubeconfig"
}

renew() {
  [[ -e $work/$1.gone ]] || on "$1" renew
}

drain_master() {
  on "$master" drain "$1"
}

join_as_master() {
  read_etcd_members
  if [[ $(etcd_member "$1") == *" voter up" && -n $(on "$master" node "$1") && $(on "$1" ever-joined) == yes ]]; then
    echo "$1 has already joined."
    on "$master" uncordon "$1"
  else
    # An earlier attempt may have left a member behind, which the reset would turn into a vote that is never cast.
    leave_etcd "$1"
    join_anew "$1"
  fi
  [[ ,$NODE_HOSTS, != *,"$1",* ]] || admit "$1"
}

leave_etcd() {
  local id
  require_quorum_without "$1"
  read -r id _ <<<"$(etcd_member "$1")"
  [[ -z $id ]] || on "$master" remove-etcd-member "$id"
}

# Writes a line for each member, such as "8e9e05c52164694d 192.0.2.10 voter up", to the file "members".
read_etcd_members() {
  on "$master" etcd-members >"$work/members"
}

etcd_member() {
  awk -v host="${1,,}" '$2 == host' "$work/members"
}

# other_voters HOST [up|down]: prints the addresses of the voting members other than HOST.
other_voters() {
  awk -v host="${1,,}" -v state="${2:-}" '$2 != host && $3 == "voter" && (state == "" || $4 == state) {print $2}' "$work/members"
}

require_quorum_without() {
  read_etcd_members
  (($(other_voters "$1" up | wc -l) * 2 > $(other_voters "$1" | wc -l))) && return
  echo "without it etcd would have no quorum, because $(other_voters "$1" down | paste -sd, -) is down. Repair or remove that master first" >&2
  return 1
}

# A master is added or restarted only while the other members are up. One that has just been restarted gets time to return.
await_other_etcd_members() {
  local problem deadline=$((SECONDS + ETCD_TIMEOUT_SECONDS))
  while true; do
    if ! read_etcd_members 2>"$work/error"; then
      problem="etcd does not answer on $master: $(tail -n 1 "$work/error")"
    elif [[ -n $(other_voters "$1" down) ]]; then
      problem="etcd is down on $(other_voters "$1" down | paste -sd, -). Repair that master first, or remove it from masterList in an edit of its own"
    else
      return 0
    fi
    ((SECONDS < deadline)) || break
    sleep 2
  done
  echo "$problem" >&2
  return 1
}
