#!/usr/bin/env bash
# build.sh PROJECT JAVA_HOME HELM KUBECTL NAME:TAG TARGETS: builds Drover's images, and imports them into containerd.
# Run it inside the node. No registry is reachable, so the base images are assembled here from busybox and the given
# Helm and kubectl, the given JDK or the machine's OpenSSH.
set -euo pipefail
project=$1 jdk=$2 helm=$3 kubectl=$4 image=$5
export TARGETS=$6 BUILDER=buildah BUILDAH_ISOLATION=chroot
folder=$(mktemp -d -p /var/lib)
trap 'rm -rf "$folder"' EXIT
export TMPDIR=$folder

# base NAME COMMAND: builds an image from busybox and the files that COMMAND adds to the working folder.
base() {
  local container
  container=$(buildah from scratch)
  (
    cd "$(buildah mount "$container")"
    mkdir -p bin etc usr/bin
    mkdir -m 1777 tmp
    install /bin/busybox bin/
    busybox --list | grep -vx busybox | xargs -I{} ln -s busybox bin/{}
    "$2"
  )
  buildah config --env PATH=/usr/local/bin:/bin:/jdk/bin "$container"
  buildah commit --quiet --rm "$container" "$1"
}

# Unlike the official build, the sandbox's kubectl needs the dynamic loader.
add_loader() {
  ldd /bin/true | grep -o '\s/\S*' | xargs cp --dereference --parents --target-directory=.
}

add_helm_and_kubectl() {
  install "$helm" usr/bin/helm
  install "$kubectl" bin/kubectl
}

add_jdk() {
  mkdir jdk
  tar -C "$jdk" --dereference --ignore-failed-read --exclude={src.zip,ct.sym,classes_nocoops.jsa} -c bin/java conf lib |
    tar -C jdk -x
  ldd "$jdk/bin/java" "$jdk"/lib/{server/libjvm,libjava,libnet,libnio,libzip}.so |
    grep -o '\s/\S*' | grep -vF "$jdk" | sort -u | xargs cp --dereference --parents --target-directory=.
}

add_ssh() {
  local programs=(/usr/bin/{bash,curl,jq,ssh,ssh-keygen})
  install "${programs[@]}" bin/
  ln -s /bin/busybox usr/bin/env
  ldd "${programs[@]}" | grep -o '\s/\S*' | sort -u | xargs cp --dereference --parents --target-directory=.
}

base localhost/shell add_loader
[[ $TARGETS == provisioner ]] || base localhost/helm add_helm_and_kubectl
[[ $TARGETS != *operator* ]] || base localhost/jre add_jdk
[[ $TARGETS != *provisioner* ]] || base localhost/ssh add_ssh
sh "$project/deploy/images/build.sh" "$image" --pull-never \
  --build-arg={JRE_IMAGE=localhost/jre,SHELL_IMAGE=localhost/shell,SSH_IMAGE=localhost/ssh} \
  --build-arg={HELM_IMAGE,KUBECTL_IMAGE}=localhost/helm
for target in $TARGETS; do
  built=${image%:*}-$target:${image##*:}
  built=${built/-operator:/:}
  buildah push --quiet "$built" "docker-archive:$folder/image.tar:$built"
  ctr --namespace k8s.io images import "$folder/image.tar"
  rm "$folder/image.tar"
done
