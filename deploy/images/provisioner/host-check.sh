# shellcheck shell=sh disable=SC2154 # host.sh and host-containerd.sh set the variables.
# These functions are a part of host.sh. They test what docs/reference/kubeadm.md says that a host needs, and change
# nothing. The commands that they print are those of Debian and Ubuntu.

# Prints the host's name and kubeadm version, and then one line for each refusal.
check() {
  version=$(kubeadm version -o short 2>/dev/null) || true
  echo "$(node_name) $version"
  obstacle
  check_programs
  check_kubelet
  check_containerd
  check_network
  check_resources
}

# refuse PROBLEM COMMAND
refuse() {
  printf '%s\n' "$1. Run \`$2\`"
}

refuse_in_spec() {
  refuse "$1" "kubectl edit kubernetescluster ${cluster#*/} -n ${cluster%/*}"
}

has() {
  command -v "$1" >/dev/null
}

# Prints why this cluster may not take the host, or nothing if it may.
obstacle() {
  if ours; then
    return
  elif [ -e "$state/cluster" ]; then
    refuse_in_spec "it belongs to another cluster, $(cut -d' ' -f2 "$state/cluster"), so name another host"
  elif [ -e /etc/kubernetes/kubelet.conf ] || [ -n "$(ls /etc/kubernetes/manifests 2>/dev/null)" ]; then
    echo "it is in a cluster that Drover did not build. To erase that cluster's data on the host, run \`kubeadm reset\`"
  elif [ "$role" = master ] && [ -n "$(ls /var/lib/etcd 2>/dev/null)" ]; then
    refuse "/var/lib/etcd is not empty" "mv -T /var/lib/etcd /var/lib/etcd.old"
  fi
}

# need PROGRAM PACKAGE
need() {
  has "$1" || refuse "$1 is missing" "apt-get install $2"
}

check_programs() {
  need kubeadm kubeadm
  need kubelet kubelet
  need ip iproute2
  need iptables iptables
  need mount mount
  if [ "$role" = master ]; then
    need kubectl kubectl
    need tar tar
  fi
  [ -n "$version" ] || ! has kubeadm || refuse "kubeadm does not run" "apt-get install --reinstall kubeadm"
  [ -n "$version" ] || return 0
  minor=$(echo "$version" | cut -d. -f2)
  [ "$minor" -ge 31 ] || refuse "its kubeadm is older than v1.31" "apt-get install kubeadm kubelet"
  [ "$minor" -ne 31 ] || need conntrack conntrack
  ! has kubelet || [ "$(kubelet --version | cut -d. -f2)" = "$minor" ] ||
    refuse "its kubelet and its kubeadm differ in their minor version" "apt-get install kubelet='1.$minor.*'"
}

check_kubelet() {
  if ! has systemctl || [ "$(systemctl is-system-running 2>/dev/null)" = offline ]; then
    refuse "systemd is not running" "apt-get install systemd-sysv && reboot"
  elif has kubelet; then
    case $(systemctl is-enabled kubelet 2>/dev/null) in
      enabled) ;;
      masked*) refuse "the kubelet's unit is masked" "systemctl unmask kubelet && systemctl enable kubelet" ;;
      '' | not-found) refuse "the kubelet has no systemd unit" "apt-get install --reinstall kubelet" ;;
      *) refuse "the kubelet is not enabled" "systemctl enable kubelet" ;;
    esac
  fi
}

check_containerd() {
  restart="systemctl restart containerd"
  file=$(containerd_file)
  use_defaults="cp $file $file.old; containerd config default >$file && $restart"
  if ! has containerd || ! has ctr; then
    refuse "containerd is missing" "apt-get install containerd"
  elif [ ! -S "$containerd_socket" ] || ! plugins=$(ctr --address "$containerd_socket" --connect-timeout 5s plugins list 2>/dev/null); then
    refuse "containerd is not running" "systemctl enable --now containerd"
  elif ! read_containerd_settings 2>/dev/null; then
    refuse "containerd cannot read $file" "$use_defaults"
  elif containerd_is_stale; then
    refuse "containerd's configuration has changed since it started" "$restart"
  elif echo "$plugins" | grep -qE '^io\.containerd\.grpc\.v1 +cri .* ok *$'; then
    check_cni_programs
    check_cgroup_driver
  elif grep -qs '^disabled_plugins.*cri"' "$file"; then
    refuse "containerd's CRI plug-in is disabled" "sed -i -E '/^disabled_plugins/s/\"[a-z0-9.]*cri\",?//' $file && $restart"
  else
    refuse "containerd's CRI plug-in has not started" "$use_defaults"
  fi
}

# The settings are read from the files, so they are the running containerd's only if no file is newer than its socket.
containerd_is_stale() {
  for part in "$file" $(containerd_setting imports); do
    [ -z "$(find -L "$part" -newer "$containerd_socket" 2>/dev/null)" ] || return 0
  done
  return 1
}

# missing_cni_programs FOLDER...: containerd needs loopback for every Pod, and Flannel needs the other three.
missing_cni_programs() {
  for program in bridge host-local loopback portmap; do
    for candidate; do
      [ ! -x "$candidate/$program" ] || continue 2
    done
    printf ' %s' "$program"
  done
}

# Debian's containerd and containernetworking-plugins use /usr/lib/cni. Other builds and kubernetes-cni use /opt/cni/bin.
check_cni_programs() {
  folders=$(containerd_cni_folders)
  # shellcheck disable=SC2086 # It is a list of words.
  missing=$(missing_cni_programs $folders)
  [ -n "$missing" ] || return 0
  folder=${folders%% *}
  if [ -z "$(missing_cni_programs /opt/cni/bin)" ]; then
    fix="mkdir -p $folder && ln -sf /opt/cni/bin/* $folder"
  elif [ -z "$(missing_cni_programs /usr/lib/cni)" ]; then
    fix="mkdir -p $folder && ln -sf /usr/lib/cni/* $folder"
  elif [ "$folder" = /usr/lib/cni ]; then
    fix="apt-get install --reinstall containernetworking-plugins"
  else
    fix="apt-get install --reinstall containernetworking-plugins && mkdir -p $folder && ln -sf /usr/lib/cni/* $folder"
  fi
  refuse "containerd's folder $folder lacks the CNI programs$missing" "$fix"
}

# A retry leaves a host that has joined as it is, so a wrong driver there is the user's to fix. With containerd 2, the
# kubelet asks containerd for the driver and ignores its own setting.
check_cgroup_driver() {
  ours && [ -e "$state/joined" ] && containerd_is_version_1 || return 0
  ! grep -qrs --exclude="${driver_patch##*/}" cgroupDriver "$state/patches" || return 0
  driver=$(containerd_cgroup_driver)
  actual=$(kubelet_cgroup_driver)
  [ "${actual:-$driver}" = "$driver" ] ||
    refuse "its kubelet has the cgroup driver $actual, and containerd has $driver" \
      "sed -i 's/^cgroupDriver:.*/cgroupDriver: $driver/' /var/lib/kubelet/config.yaml && systemctl restart kubelet"
}

# need_sysctl NAME FILE [COMMAND]: the fix sets NAME to 1, now and at each boot, after it has run COMMAND.
need_sysctl() {
  [ "$(cat "/proc/sys/$(echo "$1" | tr . /)" 2>/dev/null)" = 1 ] ||
    refuse "$1 is not 1" "${3:+$3 && }echo $1=1 >/etc/sysctl.d/$2 && sysctl -p /etc/sysctl.d/$2"
}

check_network() {
  node_name | grep -qE '^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$' ||
    refuse "its name is not valid for a node" "hostnamectl set-hostname host-$(echo "$address" | tr .: '[-*]')"
  ! has ip || [ -n "$(ip -o address show to "$address")" ] || refuse_in_spec "no interface has this address"
  need_sysctl net.ipv4.ip_forward forward.conf
  need_sysctl net.bridge.bridge-nf-call-iptables bridge.conf \
    "modprobe br_netfilter && echo br_netfilter >/etc/modules-load.d/bridge.conf"
  # A host that is in a cluster has these ports open for a reason that is either fine or already reported.
  ! ours && [ -z "$(obstacle)" ] && has ss || return 0
  for port in 10250 $([ "$role" = worker ] || echo 2379 2380 6443 10257 10259); do
    [ -z "$(ss -Hltn "sport = :$port")" ] || echo "port $port is in use. Stop the program that \`ss -ltnp sport = :$port\` names"
  done
}

check_resources() {
  [ "$(wc -l </proc/swaps)" -le 1 ] || grep -qrs failSwapOn "$state/patches" ||
    refuse "swap is on" "swapoff -a && sed -i '/^[^#].*\\sswap\\s/s/^/#/' /etc/fstab"
  [ "$role" = master ] || return 0
  [ "$(nproc)" -ge 2 ] || refuse_in_spec "a master needs 2 CPUs, so add one or name another host"
  [ "$(awk '/^MemTotal:/ {print int($2 / 1024)}' /proc/meminfo)" -ge 1700 ] ||
    refuse_in_spec "a master needs 1700 MiB of memory, so add some or name another host"
}
