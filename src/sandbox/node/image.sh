#!/usr/bin/env bash
# image.sh NAME COMMAND [FILE...]: builds an image from busybox and the files, and imports it into containerd. Run it
# inside the node. Each file goes into /bin, and its shared libraries are added. A folder keeps its own path. With an
# empty COMMAND, the image has no busybox, and so no shell.
set -euo pipefail
name=$1 command=$2
shift 2
folder=$(mktemp -d -p /var/lib)
trap 'rm -rf "$folder"' EXIT
root=$folder/root
mkdir -p "$root"/{bin,etc,tmp,usr/local}
chmod 1777 "$root/tmp"
ln -s /bin "$root/usr/local/bin"
[[ -z $command ]] || set -- /bin/busybox "$@"
for file in "$@"; do
  if [[ -d $file ]]; then cp -rL --parents "$file" "$root"; else install -m 755 "$file" "$root/bin/"; fi
  # Kubernetes's programs need the dynamic loader, which ldd lists only for a program that links a library. That is why
  # /bin/true is included.
  find -L "$file" /bin/true -type f -exec ldd {} + 2>/dev/null || true
done | { grep -o '\s/\S*' || true; } | sort -u | xargs -r cp --dereference --parents --target-directory="$root"
cd "$folder"
for applet in $(busybox --list); do
  [[ -z $command || -e root/bin/$applet ]] || ln -s busybox "root/bin/$applet"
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
