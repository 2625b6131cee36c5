#!/usr/bin/env bash
# image.sh NAME COMMAND [FILE...]: run in the node, imports an image of busybox and the files, which go into /bin with the
# libraries that they link. A folder keeps its path.
set -euo pipefail
name=$1 command=$2
shift 2
folder=$(mktemp -d -p /var/lib)
trap 'rm -rf "$folder"' EXIT
root=$folder/root
mkdir -p "$root"/{bin,etc,tmp,usr/local}
chmod 1777 "$root/tmp"
ln -s /bin "$root/usr/local/bin"
for file in /bin/busybox "$@"; do
  if [[ -d $file ]]; then cp -rL --parents "$file" "$root"; else install -m 755 "$file" "$root/bin/"; fi
  # Kubernetes's programs need the loader, which ldd names only for one that links a library.
  find -L "$file" /bin/true -type f -exec ldd {} + 2>/dev/null || true
done | { grep -o '\s/\S*' || true; } | sort -u | xargs -r cp --dereference --parents --target-directory="$root"
cd "$folder"
for applet in $(busybox --list); do
  [[ -e root/bin/$applet ]] || ln -s busybox "root/bin/$applet"
done
tar -C root -cf layer.tar .
digest=$(sha256sum layer.tar)
cat >config.json <<END
{"architecture": "$(dpkg --print-architecture)", "os": "linux",
 "config": {"Env": ["PATH=/bin", "HOME=/tmp"], "Cmd": ["sh", "-c", "$command"]},
 "rootfs": {"type": "layers", "diff_ids": ["sha256:${digest%% *}"]}}
END
echo "[{\"Config\": \"config.json\", \"RepoTags\": [\"$name\"], \"Layers\": [\"layer.tar\"]}]" >manifest.json
tar -c manifest.json config.json layer.tar | ctr --namespace k8s.io images import -
