# shellcheck shell=bash
# These functions print kubeadm's configuration as JSON. kubeadm uses its default for an empty value.
#
# The first master keeps a checksum of init_config's text, and a retry resets that master if the text differs, so that an
# edit of the spec takes effect. For the same spec, the text must therefore stay the same from one release to the next.

# shellcheck disable=SC2016 # These are jq's variables.
registration='{
  apiVersion: "kubeadm.k8s.io/v1beta4",
  nodeRegistration: {criSocket: "unix:///run/containerd/containerd.sock", kubeletExtraArgs: [{name: "node-ip", value: $host}]},
  patches: {directory: "/etc/drover/patches"}
}'

# init_config HOST VERSION
init_config() {
  jq -n --arg host "$1" "$registration"' + {
    kind: "InitConfiguration", bootstrapTokens: [{ttl: "15m"}], localAPIEndpoint: {advertiseAddress: $host}
  }'
  echo ---
  jq -n --arg version "$2" '{
    apiVersion: "kubeadm.k8s.io/v1beta4",
    kind: "ClusterConfiguration",
    clusterName: env.CLUSTER_NAME,
    kubernetesVersion: $version,
    controlPlaneEndpoint: env.MASTER_VIP,
    imageRepository: (env.IMAGES_REGISTRY | rtrimstr("/")),
    networking: {podSubnet: env.POD_CIDR, serviceSubnet: env.SERVICE_CIDR}
  }'
}

# join_config HOST ENDPOINT TOKEN HASH
join_config() {
  TOKEN=$3 jq -n --arg host "$1" --arg endpoint "$2" --arg hash "$4" --arg role "$(role "$1")" "$registration"' + {
    kind: "JoinConfiguration",
    discovery: {bootstrapToken: {apiServerEndpoint: $endpoint, token: env.TOKEN, caCertHashes: [$hash]}}
  } + if $role == "master" then {controlPlane: {localAPIEndpoint: {advertiseAddress: $host}}} else {} end'
}
