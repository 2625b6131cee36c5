#!/bin/sh
# This fake systemctl implements only the commands that kubeadm, the provisioner and its suggested fixes use.
stop_kubelet() {
  rm -f /run/kubelet.wanted
  while pid=$(cat /run/kubelet.pid 2>/dev/null); do
    kill "$pid" 2>/dev/null
    sleep 0.2
  done
}

stop_containerd() {
  while kill "$(cat /run/containerd.pid 2>/dev/null)" 2>/dev/null; do sleep 0.05; done
  rm -f /run/containerd.pid
}

# /etc/default/containerd stands for a drop-in that changes the unit's command line.
start_containerd() {
  # shellcheck disable=SC2046 # It is a list of words.
  setsid containerd $(cat /etc/default/containerd 2>/dev/null) </dev/null >>/var/log/containerd.log 2>&1 &
  echo $! >/run/containerd.pid
  until [ -S /run/containerd/containerd.sock ] && ctr --connect-timeout 1s version >/dev/null 2>&1; do
    kill -0 $! || exit
    sleep 0.05
  done
}

case $* in
  "start kubelet") touch /run/kubelet.wanted ;;
  "restart kubelet") stop_kubelet && touch /run/kubelet.wanted ;;
  "stop kubelet") stop_kubelet ;;
  "is-active kubelet") if [ -e /run/kubelet.wanted ]; then echo active; else echo inactive; fi ;;
  "enable kubelet") rm -f /etc/kubelet.disabled ;;
  "disable kubelet") touch /etc/kubelet.disabled ;;
  "is-enabled kubelet") if [ -e /etc/kubelet.disabled ]; then echo disabled && exit 1; else echo enabled; fi ;;
  "enable --now containerd") [ -e /run/containerd.pid ] || start_containerd ;;
  "restart containerd") stop_containerd && start_containerd ;;
  "stop containerd") stop_containerd ;;
  "show --property=MainPID --value containerd") cat /run/containerd.pid 2>/dev/null || echo 0 ;;
  is-system-running) echo running ;;
  *" kubelet" | daemon-reload) ;;
  *) echo "Unit $2.service could not be found." && exit 4 ;;
esac
