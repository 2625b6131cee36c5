# shellcheck shell=sh
# These functions are a part of host.sh. They read containerd's settings from containerd's own programs, because a host
# need not have crictl.

containerd_is_version_1() {
  containerd --version | grep -qE ' v?1\.'
}

# Prints the path of the configuration file with which containerd's service was started.
containerd_file() {
  pid=$(systemctl show --property=MainPID --value containerd 2>/dev/null) || true
  tr '\0=' '[\n*]' 2>/dev/null <"/proc/${pid:-0}/cmdline" |
    awk -v file=/etc/containerd/config.toml 'previous ~ /^--?(c|config)$/ {file = $0} {previous = $0} END {print file}'
}

# Sets containerd_settings to lines such as "cri.cni.bin_dir /usr/lib/cni", with the defaults and imports applied.
read_containerd_settings() {
  # Both commands only print. In containerd 2.0, dump leaves out the CRI settings of a file written for containerd 1.
  if containerd_is_version_1; then printer=dump; else printer=migrate; fi
  toml=$(containerd --config "$(containerd_file)" config $printer) || return
  containerd_settings=$(printf '%s\n' "$toml" | tr -d "\"'" | awk '
    /^ *\[/ {
      table = substr($1, 2, length($1) - 2) "."
      sub(/^plugins\.io\.containerd\.(grpc\.v1\.cri|cri\.v1\.runtime)\./, "cri.", table)
    }
    $2 == "=" {$1 = table $1; $2 = ""; gsub(/\[|\]|,/, " "); $0 = $0; $1 = $1; print}')
}

containerd_setting() {
  printf '%s\n' "$containerd_settings" | awk -v key="$1" 'tolower($1) == tolower(key) {$1 = ""; print substr($0, 2)}'
}

containerd_cgroup_driver() {
  runtime=$(containerd_setting cri.containerd.default_runtime_name)
  case $(containerd_setting "cri.containerd.runtimes.$runtime.options.SystemdCgroup")$(containerd_setting cri.systemd_cgroup) in
    *true*) echo systemd ;;
    *) echo cgroupfs ;;
  esac
}

# Prints the folders in which containerd looks for CNI programs. bin_dirs is new in containerd 2.1, and bin_dir overrides it.
containerd_cni_folders() {
  containerd_setting cri.cni.bin_dir | grep . || containerd_setting cri.cni.bin_dirs | grep . || echo /opt/cni/bin
}
