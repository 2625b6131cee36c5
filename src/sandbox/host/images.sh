#!/usr/bin/env bash
# images.sh KUBERNETES REGISTRY ROLE: imports substitutes for kubeadm's images, built from the programs in the folder
# KUBERNETES. Run it inside a host.
set -euo pipefail
programs=$1 registry=$2 role=$3
image=$(dirname "$0")/../node/image.sh
cd "$(mktemp -d -p /var/lib)"

# wrap NAME SCRIPT: replaces the program NAME with SCRIPT, which can call the real program as NAME.real.
wrap() {
  ln -s "$programs/$1" "$1.real"
  printf '#!/bin/sh\n%s\n' "$2" >"$1"
}

# shellcheck disable=SC2016 # The wrappers expand these.
{
  # kubeadm passes two flags that etcd 3.4 does not know.
  wrap etcd 'exec etcd.real $(printf "%s\n" "$@" | grep -vE "feature-gates|watch-progress")'
  # The conntrack limits apply to the whole machine. Zero leaves them unchanged.
  wrap kube-proxy 'sed -E "s/(maxPerCore|oomScoreAdj): null/\1: 0/; s/(tcp(CloseWait|Established)Timeout): null/\1: 0s/" \
    /var/lib/kube-proxy/config.conf >/tmp/config; exec kube-proxy.real "$@" --config=/tmp/config'
}

# Before an upgrade, kubeadm runs this image with the argument -v. The image has no entry point, so that names a program.
echo '#!/bin/sh' >./-v
bash "$image" sandbox.invalid/pause:1 "trap 'exit 0' TERM; sleep 2147483647 & wait" ./-v
ctr --namespace k8s.io images tag --force sandbox.invalid/pause:1 "$(containerd config dump | awk -F'"' '/sandbox_image/ {print $2}')"
kubeadm=$programs/kubeadm
for name in $("$kubeadm" config images list --kubernetes-version="$("$kubeadm" version -o short)" --image-repository="$registry"); do
  program=${name##*/}
  case $role/${program%:*} in
    */pause) ctr --namespace k8s.io images tag --force sandbox.invalid/pause:1 "$name" ;;
    */kube-proxy) bash "$image" "$name" true kube-proxy{,.real} /usr/sbin/ip{,6}tables{,-save,-restore} /usr/lib/*/xtables ;;
    # CoreDNS 1.8 cannot read kubeadm's Corefile, so this image has no program and its Pods do not start.
    */coredns) ctr --namespace k8s.io images tag --force sandbox.invalid/pause:1 "$name" ;;
    master/etcd) bash "$image" "$name" true etcd{,.real} "$programs/etcdctl" ;;
    master/*) bash "$image" "$name" true "$programs/${program%:*}" ;;
  esac
done
