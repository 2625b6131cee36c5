#!/usr/bin/env bash
# build.sh PROJECT JAVA_HOME HELM KUBECTL NAME:TAG TARGETS: builds Drover's images, and imports them into containerd.
# Run it inside the node.
set -euo pipefail
project=$1 image=$5
export TARGETS=$6 BUILDER=buildah BUILDAH_ISOLATION=chroot
folder=$(mktemp -d -p /var/lib)
trap 'rm -rf "$folder"' EXIT
export TMPDIR=$folder

bases=$(bash "$(dirname "$0")/bases.sh" "$2" "$3" "$4")
# shellcheck disable=SC2086 # It is a list of words.
sh "$project/deploy/images/build.sh" "$image" $bases
for target in $TARGETS; do
  built=${image%:*}-$target:${image##*:}
  built=${built/-operator:/:}
  buildah push --quiet "$built" "docker-archive:$folder/image.tar:$built"
  ctr --namespace k8s.io images import "$folder/image.tar"
  rm "$folder/image.tar"
done
