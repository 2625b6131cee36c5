#!/bin/sh
# This script stands in for kubeadm, kubelet and kubectl on a light host, which starts no Kubernetes program. It appends
# each of kubeadm's changes to /var/log/kubeadm.log. The hosts share the list of nodes, through the folder /run/shared.
set -eu
nodes=/run/shared/nodes
# A test installs a new version by writing this file.
version=$(cat "/etc/${0##*/}.version" 2>/dev/null || echo v1.34.3)

# register CONFIGURATION: does what kubeadm init and kubeadm join have in common.
register() {
  mkdir -p /etc/kubernetes /var/lib/kubelet $nodes
  echo "kubeconfig of $(hostname)" | tee /etc/kubernetes/admin.conf >/etc/kubernetes/kubelet.conf
  # Like kubeadm, this starts from systemd and applies the patches in the order of their names.
  { echo "cgroupDriver: systemd" && cat /etc/drover/patches/kubeletconfiguration*; } | grep ^cgroupDriver: | tail -n 1 \
    >/var/lib/kubelet/config.yaml
  echo "$(hostname) $version $(grep -A1 '"node-ip"' "$1" | grep -o '[0-9.]\{7,\}') True" >"$nodes/$(hostname)"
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

# etcd ARGUMENTS: /run/shared/etcd has a line "ID ADDRESS up|down" for each member.
etcd() {
  case $* in
    *" member list") awk '{printf "%s, started, name, https://%s:2380, https://%s:2379, false\n", $1, $2, $2}' /run/shared/etcd ;;
    *" endpoint health") grep -q " $(echo "$*" | sed 's,.*--endpoints=https://\([^:]*\).*,\1,') up" /run/shared/etcd ;;
    *" member remove "*) sed -i "/^$(echo "$*" | sed 's/.* //') /d" /run/shared/etcd ;;
  esac
}

# Three options come before the verb.
[ "${0##*/}" != kubectl ] || shift 3

case "${0##*/} $*" in
  "kubeadm version"*) echo "$version" ;;
  "kubeadm upgrade"*) echo "$1 $2" >>/var/log/kubeadm.log && sed -i "s/ v[^ ]* / $version /" "$nodes/$(hostname)" ;;
  "kubeadm init"* | "kubeadm join"*)
    echo "$1" >>/var/log/kubeadm.log
    # A test can put a script here, to act while the step is under way.
    [ ! -e /run/during-kubeadm ] || sh /run/during-kubeadm
    register "${2#--config=}"
    ;;
  "kubeadm reset"*) echo reset >>/var/log/kubeadm.log && rm -rf /etc/kubernetes /var/lib/kubelet ;;
  "kubeadm token create"*) echo "kubeadm join 192.0.2.1:6443 --token abcdef.0123456789abcdef --discovery-token-ca-cert-hash sha256:0" ;;
  "kubelet --version") echo "Kubernetes $version" ;;
  "kubectl get nodes "*) cat $nodes/* ;;
  "kubectl get pods "*) control_plane ;;
  "kubectl get --raw=/version "*) echo "{\"gitVersion\": \"$(cut -d' ' -f2 "$nodes/$(hostname)")\"}" ;;
  "kubectl get configmap kubeadm-config "*) echo "kubernetesVersion: $(cut -d' ' -f2 "$nodes/$(hostname)")" ;;
  # The file NAME.json holds what has been patched into a Node.
  "kubectl get node "*) jq -c "$(echo "$4" | sed 's/.*{\(.*\)}/\1/') // empty" "/run/shared/$3.json" 2>/dev/null || true ;;
  "kubectl patch node "*) echo "${5#--patch=}" | jq 'del(.. | nulls)' >"/run/shared/$3.json" ;;
  "kubectl delete node "*) rm "$nodes/$3" ;;
  "kubectl exec "*) etcd "$@" ;;
  # A test can put kubectl's complaints into NAME.undrainable.
  "kubectl drain "*) ! cat "/run/shared/$2.undrainable" 2>/dev/null ;;
  "kubectl get --raw=/readyz "* | "kubectl uncordon "* | "kubectl taint "*) ;;
  *) echo "error: the stand-in does not know ${0##*/} $*" >&2 && exit 1 ;;
esac
