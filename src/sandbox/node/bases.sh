#!/usr/bin/env bash
# bases.sh JAVA_HOME HELM KUBECTL: assembles the base images for the images in TARGETS, and prints the arguments that make
# a builder use them. Run it inside the node. No public registry is reachable, so the images are made from busybox and the
# given Helm and kubectl, the given JDK or the machine's OpenSSH.
set -euo pipefail
jdk=$1 helm=$2 kubectl=$3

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
  buildah commit --quiet --rm "$container" "$1" >&2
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
echo --pull-never --build-arg={JRE_IMAGE=localhost/jre,SHELL_IMAGE=localhost/shell,SSH_IMAGE=localhost/ssh} \
  --build-arg={HELM_IMAGE,KUBECTL_IMAGE}=localhost/helm
