#!/bin/sh
# Usage: build.sh [--push] NAME:TAG [BUILDER ARGUMENTS]
# Builds the operator image NAME:TAG from target/drover.jar, and the Job images NAME-helm:TAG and NAME-provisioner:TAG.
# With --push, it pushes each image to its registry.
# TARGETS can list the images to build, from operator, helm and provisioner. The default is all three.
# BUILDER names the build program. The default is the first of docker, podman and buildah that is installed.
set -eu
push=false
if [ "${1:-}" = --push ]; then
  push=true
  shift
fi
case ${1:-} in
  -*) usable=false ;;
  *:*/*:*) usable=true ;;
  *:*/*) usable=false ;;
  *:*) usable=true ;;
  *) usable=false ;;
esac
if ! $usable; then
  echo "Usage: ./drover images [--push] NAME:TAG [--build-arg JRE_IMAGE=...]" >&2
  exit 1
fi
name=${1%:*} tag=${1##*:}
shift
cd "$(dirname "$0")/../.."

builder=${BUILDER:-$(command -v docker || command -v podman || command -v buildah || true)}
if [ -z "$builder" ]; then
  echo "drover: An image takes docker, podman or buildah. Install one, or name another in BUILDER." >&2
  exit 1
fi
# Docker cannot keep an image for several platforms, and so must push it as a part of the build.
if $push && [ "${builder##*/}" = docker ]; then
  set -- --push "$@"
  push=false
fi
for target in ${TARGETS:-operator helm provisioner}; do
  suffix=-$target
  image=$name${suffix#-operator}:$tag
  "$builder" build --file deploy/images/Containerfile --target "$target" --tag "$image" "$@" .
  if $push; then "$builder" push "$image"; fi
done
