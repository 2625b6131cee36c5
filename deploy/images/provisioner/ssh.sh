# shellcheck shell=bash disable=SC2154 # provision.sh sets here and work.
# These functions run host.sh on the hosts. The remote command is constant, and values from the spec reach it only on
# standard input.

AT_ONCE=16

printf '%s\n' "${KNOWN_HOSTS:-}" | tee "$work/stored_hosts" >"$work/known_hosts"
options=(-F /dev/null -T -l "$SSH_USER" -o LogLevel=ERROR -o ConnectTimeout=15 -o ServerAliveInterval=15
  -o GlobalKnownHostsFile=/dev/null -o UpdateHostKeys=no -o NumberOfPasswordPrompts=1)
if [[ -n ${PINNED_HOSTS:-} ]]; then
  printf '%s\n' "$PINNED_HOSTS" >"$work/pinned_hosts"
  options+=(-o StrictHostKeyChecking=yes -o "UserKnownHostsFile=$work/pinned_hosts")
else
  options+=(-o StrictHostKeyChecking=accept-new -o "UserKnownHostsFile=$work/known_hosts")
fi
if [[ -n $PRIVATE_KEY ]]; then
  printf %s "$PRIVATE_KEY" >"$work/key"
  options+=(-i "$work/key" -o IdentitiesOnly=yes -o PreferredAuthentications=publickey)
else
  options+=(-o "PreferredAuthentications=password,keyboard-interactive")
fi
export SSH_ASKPASS=$here/askpass.sh SSH_ASKPASS_REQUIRE=force

# A step keeps running on the host if its Job is killed. The lock makes the next Job wait for that step to end.
host_script=$(sed '/^ *#/d' "$here"/{host-containerd,host-check,host-control-plane,host-upgrade,host}.sh | base64 | tr -d '\n')
remote="flock -o /run/drover.lock sh -c \"\$(echo $host_script | base64 -d)\""
[[ $SSH_USER == root ]] || remote="sudo -n $remote"

role() {
  if [[ ,$MASTER_HOSTS, == *,"$1",* ]]; then echo master; else echo worker; fi
}

# on HOST STEP [ARGUMENT]: runs a step of host.sh on HOST.
on() {
  on_with_input "$@" </dev/null
}

on_with_input() {
  local errors status=0
  errors=$(mktemp -p "$work")
  { printf '%s\n' "$2" "$CLUSTER_UID" "$CLUSTER_NAMESPACE/$CLUSTER_NAME" "$1" "$(role "$1")" "${3:-}" && cat; } |
    run_remotely "$1" "$remote" 2>"$errors" || status=$?
  if grep -q 'IDENTIFICATION HAS CHANGED' "$errors"; then
    echo "its host key has changed. If that is as it should be, put the hosts' keys under known_hosts in the Secret of authConfig. \`ssh-keyscan $1\` prints this one" >&2
  elif grep -q 'you have requested strict checking' "$errors"; then
    echo "its host key is not under known_hosts in the Secret of authConfig. Add what \`ssh-keyscan $1\` prints" >&2
  elif [[ $status == 255 && ! -s $errors ]]; then
    echo "the SSH connection was lost during the step $2" >&2
  else
    cat "$errors" >&2
  fi
  return "$status"
}

# each FUNCTION HOST...: calls FUNCTION for the hosts in parallel. A failure is recorded, and stops no other host.
each() {
  local host
  for host in "${@:2}"; do
    while (($(jobs -rp | wc -l) >= AT_ONCE)); do wait -n || true; done
    {
      "$1" "$host" 2>"$work/$host.errors" &
      wait $! || fault "$host: $(gist "$work/$host.errors")"
      # Each connection is a process, so only those to the masters stay open.
      [[ $(role "$host") == master ]] || log_out "$host"
    } &
  done
  wait
}

# one_by_one FUNCTION HOST...: calls FUNCTION for one host at a time, and stops at the first failure.
one_by_one() {
  local host
  for host in "${@:2}"; do
    each "$1" "$host"
    stop_on_faults
  done
}

# Tests whether an earlier Job may have changed the host. No Job changes a host before Drover has stored its key.
touched() {
  ssh-keygen -F "$1" -f "$work/stored_hosts" >/dev/null
}

remember_keys() {
  local host
  if [[ -n ${PINNED_HOSTS:-} ]]; then
    for host; do
      ssh-keygen -R "$host" -f "$work/known_hosts" >/dev/null 2>&1
      ssh-keygen -F "$host" -f "$work/pinned_hosts" >>"$work/known_hosts"
    done
  fi
  store_keys || fault "Drover has not taken the hosts' keys, so no host was changed"
  stop_on_faults
}

forget_keys() {
  local host
  for host; do
    ssh-keygen -R "$host" -f "$work/known_hosts" >/dev/null 2>&1
  done
  store_keys || echo "Drover still has the keys of $*."
}

store_keys() {
  sed '/^#/d; /^$/d' "$work/known_hosts" | sort -u | jq -Rs '{knownHosts: .}' | call_back
}
