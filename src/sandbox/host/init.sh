#!/usr/bin/env bash
# init.sh NAME KUBERNETES SSHD [SHARED]: runs as PID 1 of a host in the provisioner's tests. KUBERNETES and SSHD are the
# folders of the Kubernetes programs and of OpenSSH. With SHARED, the host is light: it gets stand-in.sh in place of the
# Kubernetes programs, and shares that folder with the other hosts of its cluster.
set -euo pipefail
here=$(dirname "$0")
# shellcheck source=src/sandbox/node/seal.sh
. "$here/../node/seal.sh"
hostname "$1"
echo 1 >/proc/sys/net/ipv4/ip_forward

# kubeadm and the control plane's Pods also write to /etc and /usr, so those get overlays. The overlays hide the
# configuration of any real cluster on this machine.
for folder in etc usr; do
  mkdir -p "overlay/$folder"/{upper,work}
  mount -t overlay -o "lowerdir=/$folder,upperdir=overlay/$folder/upper,workdir=overlay/$folder/work" overlay "/$folder"
done
for file in /etc/hosts /etc/resolv.conf /etc/hostname; do rm -f "$file"; done
rm -rf /etc/kubernetes /etc/cni /etc/drover
echo "127.0.0.1 localhost $1" >/etc/hosts
echo "nameserver 10.244.0.1" >/etc/resolv.conf
mkdir -p /etc/drover /etc/cni/net.d /run/home
rm -f /usr/local/bin/{kubeadm,kubelet,kubectl}
if [[ -n ${4:-} ]]; then
  mkdir -p "$4"
  ln -s "$4" /run/shared
  for program in kubeadm kubelet kubectl; do install "$here/stand-in.sh" "/usr/local/bin/$program"; done
else
  cp -r "$here/patches" /etc/drover/
  ln -s "$2"/{kubeadm,kubelet,kubectl} /usr/local/bin/
fi
install "$here/systemctl.sh" /usr/bin/systemctl
printf '%s\n' 'Filename Type Size Used Priority' >swaps
mount --bind swaps /proc/swaps

# sshd needs an account and an empty folder in /var. The real /var must not change, so the host gets its own.
mkdir -p var/{lib,log,empty,tmp}
ln -s /run var/run
mount --make-rprivate /
umount /var/lib /var/log
mount --bind var /var
mount --bind lib /var/lib
mount --bind log /var/log
mount --make-rshared /

# Both users have the key and the password. sudo has Debian's own configuration, and one rule for admin.
printf '%s\n' root:x:0:0::/run/home/root:/bin/sh admin:x:1000:1000::/run/home/admin:/bin/bash \
  sshd:x:990:990::/var/empty:/bin/false >/etc/passwd
hash=$(busybox mkpasswd -m sha512 <../ssh/password)
printf '%s\n' {root,admin}":$hash:::::::" >/etc/shadow
for user in root admin; do
  install -D -m 600 -o "$user" ../ssh/key.pub "/run/home/$user/.ssh/authorized_keys"
done
rm -rf /etc/sudoers.d
install -D -m 440 <(echo 'admin ALL=(ALL) NOPASSWD: ALL') /etc/sudoers.d/admin
# The configuration is empty, so sshd has its defaults. VERBOSE only adds the sessions to the log.
"$3/ssh-keygen" -q -t ed25519 -N '' -f host_key
: >sshd_config
"$3/sshd" -D -e -f "$PWD/sshd_config" -h "$PWD/host_key" -o PidFile=/run/sshd.pid -o LogLevel=VERBOSE 2>sshd.log &

# Keep the kubelet running, as systemd does with kubeadm's unit. systemctl.sh turns this loop on and off.
while [[ -z ${4:-} ]] && sleep 0.5; do
  # shellcheck disable=SC1091,SC2086 # kubeadm writes the file, and the variable is a list of words.
  if [[ -e /run/kubelet.wanted ]] && . /var/lib/kubelet/kubeadm-flags.env; then
    /usr/local/bin/kubelet --bootstrap-kubeconfig=/etc/kubernetes/bootstrap-kubelet.conf --kubeconfig=/etc/kubernetes/kubelet.conf \
      --config=/var/lib/kubelet/config.yaml $KUBELET_KUBEADM_ARGS &
    echo $! >/run/kubelet.pid
    wait $! || true
    rm /run/kubelet.pid
  fi
done >>kubelet.log 2>&1 &

# containerd keeps the configuration of Debian's package, with what a host inside a container needs added. The aufs
# snapshotter would load a module into the real kernel, and a lower OOM score needs CAP_SYS_RESOURCE.
sed -i -e '/^version = /a disabled_plugins = ["io.containerd.snapshotter.v1.aufs"]' \
  -e '/^ *\[plugins."io.containerd.grpc.v1.cri"\]/a restrict_oom_score_adj = true\ndisable_apparmor = true' \
  /etc/containerd/config.toml
systemctl enable --now containerd
serve
