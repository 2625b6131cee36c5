#!/bin/sh
# Applies a release's patches, in order, to the objects on standard input. PostRenderer.java writes the files beside
# this script. The patches are applied one at a time, so that an error can name its patch.
set -eu
cd "$(dirname "$0")"

fail() {
  printf '%s\n' "$1" >patch.error
  exit 1
}

# Usage: kustomize FILE OUTPUT
kustomize() {
  cp "$1" kustomization.yaml
  kubectl kustomize . >"$2" 2>kustomize.log ||
    fail "patches[$index] cannot be applied: $(sed -n 's/^[Ee]rror: //p' kustomize.log | head -n 1)"
  rm -f kustomization.yaml
}

command -v kubectl >/dev/null || fail "a release with patches needs kubectl on the PATH beside Helm"
cat >objects.yaml
index=0
while [ -e "patch-$index.json" ]; do
  kustomize "patch-$index-trial.json" marked.yaml
  grep -q '^droverPatchTarget:' marked.yaml || fail "patches[$index] cannot be applied: its target matches no object of the chart"
  kustomize "patch-$index.json" patched.yaml
  mv patched.yaml objects.yaml
  index=$((index + 1))
done
cat objects.yaml
