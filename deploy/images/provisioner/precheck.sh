# shellcheck shell=bash disable=SC2154 # provision.sh sets work and masters.
# These functions check the spec and the hosts before any host is changed. Each refusal gives the command that fixes it.

edit_spec="Run \`kubectl edit kubernetescluster $CLUSTER_NAME -n $CLUSTER_NAMESPACE\`"

check_spec() {
  [[ $CLUSTER_TYPE == kubernetes ]] || fault "clusterType is $CLUSTER_TYPE, and this provisioner builds only kubernetes. $edit_spec"
  [[ ${#masters[@]} == 1 || -n $MASTER_VIP ]] || fault "several masters need an externalLoadBalancer. $edit_spec"
  [[ -z $ETCD_HOSTS || $(tr , '\n' <<<"$ETCD_HOSTS" | sort) == $(printf '%s\n' "${masters[@]}" | sort) ]] ||
    fault "etcd runs on the masters, so etcdList must be empty or the same as masterList. $edit_spec"
}

# check HOST [STEP ARGUMENT]: checks one host. The first line of HOST.facts has the host's name and kubeadm version, and
# each other line is a refusal.
check() {
  local refusal
  if ! on "$1" "${2:-check}" "${3:-}" >"$work/$1.facts" 2>"$work/$1.reply"; then
    fault "$1: $(explain_access "$1" "$(gist "$work/$1.reply")")"
  elif [[ ! -s $work/$1.facts ]]; then
    # Without base64, the host runs an empty script, which succeeds.
    fault "$1: base64 is missing. Run \`apt-get install coreutils\`"
  fi
  while read -r refusal; do
    fault "$1: $refusal"
  done < <(tail -n +2 "$work/$1.facts")
}

# explain_access HOST ERROR: prints why no step can run on the host, and the command that fixes it.
explain_access() {
  local allow_sudo="echo '$SSH_USER ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/drover"
  case $2 in
    *flock:*"not found"*) echo "flock is missing. Run \`apt-get install util-linux\`" ;;
    *sudo:*"not found"*) echo "sudo is missing. Run \`apt-get install sudo && $allow_sudo\`" ;;
    *"password is required"* | *sudoers* | *"not allowed to execute"*)
      echo "$SSH_USER may not use sudo without a password. Run \`$allow_sudo\`"
      ;;
    *"Permission denied ("*)
      echo "sshd refuses the login of $SSH_USER. Put a key into the Secret of authConfig, and run \`ssh-copy-id -i KEY $SSH_USER@$1\`"
      ;;
    *"connect to host"*) echo "${2%.}. If the host is up, run \`systemctl enable --now ssh\`" ;;
    *kex_exchange_identification* | *"Connection closed by"*)
      echo "sshd drops every login. Run \`journalctl -u ssh\` to see why"
      ;;
    *) echo "$2" ;;
  esac
}

# Checks that the hosts have distinct names and the same minor version of kubeadm. The required version is the spec's,
# or else the first version seen. For a scaling, that is the version of the existing cluster.
check_together() {
  local host name version needed wanted=${KUBE_VERSION:+v${KUBE_VERSION#v}}
  local -A address=()
  if [[ -s $work/nodes ]]; then
    while read -r name version host _; do
      address[$name]=$host
      wanted=${wanted:-$version}
    done <"$work/nodes"
  fi
  for host; do
    read -r name version <"$work/$host.facts" || continue
    [[ ${address[$name]:=${host,,}} == "${host,,}" ]] ||
      fault "$host: its name, $name, is that of ${address[$name]} too. Run \`hostnamectl set-hostname host-${host//[.:]/-}\`"
    wanted=${wanted:-$version}
    needed=$(minor "${wanted#v}")
    [[ -z $version || $(minor "$version") == "v$needed" ]] ||
      fault "$host: its kubeadm is $version, and the cluster needs v$needed. Run \`apt-get install kubeadm='$needed.*' kubelet='$needed.*'\`"
  done
}

minor() {
  cut -d. -f1,2 <<<"$1"
}

# Drover stores the host keys before any host is changed, so a Job that is killed later cannot lose them.
finish_precheck() {
  stop_on_faults
  echo "The precheck has passed."
  remember_keys "$@"
}

# choose_master [HOST]: sets master to the first master other than HOST whose API server answers.
# shellcheck disable=SC2120 # The argument is optional.
choose_master() {
  local tried=
  for master in "${masters[@]}"; do
    [[ $master != "${1:-}" ]] || continue
    on "$master" nodes >"$work/nodes" 2>"$work/error" && return
    ! grep -q 'host key' "$work/error" || fault "$master: $(gist "$work/error")"
    tried+=", $master: $(gist "$work/error")"
  done
  fault "no master serves this cluster$tried. \`journalctl -u kubelet\` on a master may say why"
}
