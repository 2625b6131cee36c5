#!/bin/sh
# This script stands in for kubeadm, kubelet and kubectl on a light host, which starts no Kubernetes program. It appends
# each of kubeadm's changes to /var/log/kubeadm.log. The hosts share the list of nodes, through the folder /run/shared.
set -eu
nodes=/run/shared/nodes

# register CONFIGURATION: does what kubeadm init and kubeadm join have in common.
register() {
  mkdir -p /etc/kubernetes /var/lib/kubelet $nodes
  echo "kubeconfig of $(hostname)" | tee /etc/kubernetes/admin.conf >/etc/kubernetes/kubelet.conf
  # Like kubeadm, this starts from systemd and applies the patches in the order of their names.
  { echo "cgroupDriver: systemd" && cat /etc/drover/patches/kubeletconfiguration*; } | grep ^cgroupDriver: | tail -n 1 \
    >/var/lib/kubelet/config.yaml
  echo "$(hostname) v1.34.3 $(grep -A1 '"node-ip"' "$1" | grep -o '[0-9.]\{7,\}')" >"$nodes/$(hostname)"
}

# The control plane started long ago. If /run/crashing exists, the scheduler has restarted each time that it is asked for.
control_plane() {
  restarts=0 started=2020-01-01T00:00:00Z
  if [ -e /run/crashing ]; then
    echo >>/run/crashing
    restarts=$(($(wc -l </run/crashing) * 3)) started=$(date -u +%FT%TZ)
  fi
  jq -n --argjson restarts "$restarts" --arg started "$started" '{items: [
    (("etcd", "kube-apiserver", "kube-controller-manager") | [., 0, "2020-01-01T00:00:00Z"]), ["kube-scheduler", $restarts, $started]
    | {status: {containerStatuses: [{name: .[0], ready: true, restartCount: .[1], state: {running: {startedAt: .[2]}}}]}}]}'
}

case "${0##*/} $*" in
  "kubeadm version"*) echo v1.34.3 ;;
  "kubeadm init"* | "kubeadm join"*)
    echo "$1" >>/var/log/kubeadm.log
    # A test can put a script here, to act while the step is under way.
    [ ! -e /run/during-kubeadm ] || sh /run/during-kubeadm
    register "${2#--config=}"
    ;;
  "kubeadm reset"*) echo reset >>/var/log/kubeadm.log && rm -rf /etc/kubernetes /var/lib/kubelet ;;
  "kubeadm token create"*) echo "kubeadm join 192.0.2.1:6443 --token abcdef.0123456789abcdef --discovery-token-ca-cert-hash sha256:0" ;;
  "kubelet --version") echo Kubernetes v1.34.3 ;;
  kubectl*" get nodes "*) cat $nodes/* ;;
  kubectl*" get pods "*) control_plane ;;
  kubectl*" delete node "*) rm "$nodes/$5" ;;
  kubectl*" uncordon "* | kubectl*" taint "* | kubectl*" drain "*) ;;
  *) echo "error: the stand-in does not know ${0##*/} $*" >&2 && exit 1 ;;
esac
