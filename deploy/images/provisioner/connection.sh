# shellcheck shell=bash disable=SC2154 # provision.sh sets work, and ssh.sh sets options.
# These functions keep one SSH connection to a host for all of its steps. By default, sshd starts to drop logins when ten
# are under way (MaxStartups), and every node that joins needs several steps on the same master.

LOGIN_ATTEMPTS=8

# run_remotely HOST COMMAND: runs COMMAND at most once, and logs in first if there is no connection.
run_remotely() {
  local status=0
  # One command runs on a host at a time, because sshd also limits the sessions of a connection (MaxSessions).
  until mkdir "$work/$1.busy" 2>/dev/null; do sleep 0.1; done
  # shellcheck disable=SC2029 # The command is meant to be expanded here.
  log_in "$1" && ssh "${options[@]}" -S "$work/$1.socket" -- "$1" "$2" || status=$?
  rmdir "$work/$1.busy"
  return "$status"
}

# A login runs no command, so it is safe to repeat. Only a login that sshd has dropped is repeated, because repeating a
# wrong password could lock the account. A failure is kept, so that the steps in line do not each wait for it again.
log_in() {
  local attempt errors=$work/$1.login
  [[ ! -S $work/$1.socket ]] || return 0
  if [[ ! -e $errors.failed ]]; then
    for ((attempt = 1; ; attempt++)); do
      ssh "${options[@]}" -S "$work/$1.socket" -M -N -f -- "$1" </dev/null >/dev/null 2>"$errors" && return
      # At the log level ERROR, a recent ssh prints nothing when the server closes the connection.
      [[ -s $errors ]] || echo "Connection closed by $1 during the login" >"$errors"
      if ((attempt == LOGIN_ATTEMPTS)) || ! was_dropped "$errors"; then break; fi
      sleep "$((attempt - 1)).$((RANDOM % 5 + 5))"
    done
    mv "$errors" "$errors.failed"
  fi
  cat "$errors.failed" >&2
  return 255
}

was_dropped() {
  grep -qE 'kex_exchange_identification|Connection (closed|reset) by' "$1" && ! grep -q 'Permission denied' "$1"
}

log_out() {
  local host
  for host; do
    [[ ! -S $work/$host.socket ]] || ssh -F /dev/null -S "$work/$host.socket" -O exit -- "$host" 2>/dev/null || true
  done
}
