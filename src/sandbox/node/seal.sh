# shellcheck shell=bash
# What the first process of a node or a host does in its new namespaces, so that a kubelet there leaves the machine alone.
[[ $$ == 1 ]] || { echo "Start this through up.sh." >&2; exit 1; }

# Private copies of the paths that the kubelet and containerd hard-code.
mkdir -p lib log sysctl
mount --bind lib /var/lib
mount --bind log /var/log
mount -t tmpfs tmpfs /run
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
ip link set lo up

# start_containerd CONFIG
start_containerd() {
  containerd --config "$1" >containerd.log 2>&1 &
  until ctr --connect-timeout 1s version >/dev/null 2>&1; do
    kill -0 $!
    sleep 0.1
  done
}

serve() {
  touch ready
  while :; do
    sleep 3600 &
    wait # Reaps orphans.
  done
}
