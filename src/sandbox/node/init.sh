#!/usr/bin/env bash
# The node's PID 1. When it ends, so does every process and mount in the node. It has no link to any network.
set -euo pipefail
[[ $$ == 1 ]] || { echo "Start this through up.sh." >&2; exit 1; }
here=$(dirname "$0")
hostname localhost

# Private copies of the paths that the kubelet and containerd hard-code.
mkdir -p lib log sysctl
mount --bind lib /var/lib
mount --bind log /var/log
mount -t tmpfs tmpfs /run
mkdir /run/node
cp "$here"/*.{toml,yaml,conflist} "$here/Corefile" ../tls.crt /run/node
cp ../controllers.kubeconfig /run/node/kubeconfig
mount -t sysfs sysfs /sys
mount -t tmpfs tmpfs /sys/fs/cgroup
while IFS=: read -r _ controllers _; do
  if [[ -n $controllers ]]; then
    mount --mkdir -t cgroup -o "${controllers/name=/none,name=}" cgroup "/sys/fs/cgroup/${controllers#name=}"
  fi
done </proc/self/cgroup

# The kubelet wants these for the whole machine. It gets plain files in their place.
for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
  kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
  key=${setting%=*}
  echo "${setting#*=}" >"sysctl/${key##*/}"
  mount --bind "sysctl/${key##*/}" "/proc/sys/$key"
done
mount --make-rshared /

# There is no default route: only Pods and Services can be reached.
ip link set lo up
ip link add cni0 address 02:00:00:00:00:01 type bridge
ip address add 10.244.0.1/24 dev cni0
ip link set cni0 up
ip route add 10.96.0.0/24 dev cni0

containerd --config /run/node/containerd.toml >containerd.log 2>&1 &
until ctr --connect-timeout 1s version >/dev/null 2>&1; do
  kill -0 $!
  sleep 0.1
done
touch ready
while :; do
  sleep 3600 &
  wait # Reaps orphans.
done
