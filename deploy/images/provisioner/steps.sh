# shellcheck shell=bash disable=SC2154 # provision.sh sets work, master and workers.
# These functions each do one part of an operation for one host. Each is safe to repeat.

# Bootstraps the cluster by running kubeadm init on the first master.
found() {
  local version
  read -r _ version <"$work/$1.facts"
  [[ $KUBE_VERSION != *.*.* ]] || version=v${KUBE_VERSION#v}
  init_config "$1" "$version" | on_with_input "$1" init
}

# Joins a host to the cluster, unless it has joined already.
join() {
  local member
  member=$(on "$master" node "$1")
  if [[ -n $member && $(on "$1" joined) == yes ]]; then
    echo "$1 has already joined."
  else
    join_anew "$1"
  fi
}

# Resets a host of this cluster or claims a free one, and joins it. The bootstrap token lasts 15 minutes, and passes only
# through pipes.
join_anew() {
  local endpoint token hash
  on "$1" claim
  on "$master" expel "$1"
  if [[ $(role "$1") == master ]]; then
    on "$master" give-authorities | on_with_input "$1" take-authorities
  fi
  on "$master" invite | {
    read -r _ _ endpoint _ token _ hash
    join_config "$1" "$endpoint" "$token" "$hash" | on_with_input "$1" join
  }
}

# Lets a node run Pods, by uncordoning it and removing the control-plane taint.
admit() {
  on "$master" admit "$1"
}

drain() {
  on "$1" drain "${workers[*]}"
}

# Deletes the host's Node object.
expel() {
  on "$master" expel "$1"
}

# Marks a host that does not answer as gone. A host that no Job has changed counts as gone after any error.
look_for() {
  on "$1" answer 2>"$work/$1.reply" && return
  if touched "$1" && ! grep -qE 'connect to host|timed out' "$work/$1.reply"; then
    cat "$work/$1.reply" >&2
    return 1
  fi
  echo "$1 is left as it is: $(gist "$work/$1.reply")"
  touch "$work/$1.gone"
}

# Resets the host, unless it is gone.
release() {
  [[ -e $work/$1.gone ]] || on "$1" release
}
