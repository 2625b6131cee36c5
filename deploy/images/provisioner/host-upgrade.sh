# shellcheck shell=sh disable=SC2154 # host.sh sets the variables.
# These functions are a part of host.sh. They upgrade this host to the version in the argument, or drain a node for that.

# This annotation says that the cordon is the upgrade's own. A node that an administrator has cordoned stays so.
cordon_mark=drover.dev/cordoned-for-upgrade

# Prints the host's name and kubeadm version, and then one line for each refusal.
check_upgrade() {
  version=$(kubeadm version -o short 2>/dev/null) || true
  echo "$(node_name) $version"
  if ! ours || [ ! -e "$state/joined" ]; then
    echo "this provisioner has not made it a part of this cluster, and does not upgrade it"
    return
  fi
  kubelet_version=$(kubelet --version 2>/dev/null | cut -d' ' -f2)
  [ "$version $kubelet_version" = "$argument $argument" ] ||
    refuse "it has kubeadm ${version:-none} and kubelet ${kubelet_version:-none}, and needs $argument" \
      "apt-get install --allow-change-held-packages $(printf "%s='${argument#v}-*' " kubeadm kubelet kubectl | sed 's/ $//')"
  check_kubelet
}

# The first master applies the version to the whole cluster, and the other hosts follow. kubeadm stores the version
# before it has finished, so a mark on the host makes an attempt that was killed run the same command again.
upgrade() {
  ours || fail "it is not a host of this cluster"
  if [ "$role" = master ]; then
    await_api_server
    configuration=$(k get configmap kubeadm-config --namespace=kube-system --output='jsonpath={.data.ClusterConfiguration}')
    echo "$configuration" | grep -qxF "kubernetesVersion: $argument" || { touch "$state/applying" && sync "$state/applying"; }
  fi
  mkdir -p "$state/patches"
  if [ -e "$state/applying" ]; then
    quietly upgrade apply "$argument" --yes --patches="$state/patches"
    rm "$state/applying"
  else
    quietly upgrade node --patches="$state/patches"
  fi
}

cordon() {
  await_api_server
  name=$(required_node)
  unschedulable=$(k get node "$name" --output='jsonpath={.spec.unschedulable}')
  [ "$unschedulable" = true ] || k patch node "$name" --type=merge \
    --patch="{\"metadata\": {\"annotations\": {\"$cordon_mark\": \"true\"}}, \"spec\": {\"unschedulable\": true}}" >/dev/null
}

lift_cordon() {
  await_api_server
  name=$(required_node)
  annotations=$(k get node "$name" --output='jsonpath={.metadata.annotations}')
  case $annotations in
    *"\"$cordon_mark\""*)
      k patch node "$name" --type=merge \
        --patch="{\"metadata\": {\"annotations\": {\"$cordon_mark\": null}}, \"spec\": {\"unschedulable\": null}}" >/dev/null
      ;;
  esac
}

# Evicts the Pods, which waits for their disruption budgets. Without --force, a Pod that nothing would create again stops
# the drain. kubectl repeats a refusal every five seconds, so each is shown once.
evict() {
  await_api_server
  name=$(required_node)
  output=$(k drain "$name" --ignore-daemonsets --delete-emptydir-data --timeout=5m 2>&1) ||
    fail "its drain failed: $({ echo "$output" | grep -iE 'disruption budget|^cannot delete' || echo "$output" | tail -n 1; } |
      sed 's/ (will retry after [^)]*)//; s/ (use --force to override)//' | sort -u | head -n 3)"
  echo "$name has been drained."
}
