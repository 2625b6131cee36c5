#!/bin/sh
# build.sh NAME:TAG [BUILDER ARGUMENTS]: builds NAME:TAG from target/drover.jar, NAME-helm:TAG and NAME-provisioner:TAG.
# TARGETS can name fewer of operator, helm and provisioner.
# BUILDER names the program. The default is the first of docker, podman and buildah that is installed.
set -eu
case ${1:-} in
  -*) usable=false ;;
  *:*/*:*) usable=true ;;
  *:*/*) usable=false ;;
  *:*) usable=true ;;
  *) usable=false ;;
esac
if ! $usable; then
  echo "Usage: ./drover images NAME:TAG [--build-arg JRE_IMAGE=...]" >&2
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
for target in ${TARGETS:-operator helm provisioner}; do
  suffix=-$target
  "$builder" build --file deploy/images/Containerfile --target "$target" --tag "$name${suffix#-operator}:$tag" "$@" .
done
