#!/usr/bin/env bash
# enter.sh PID COMMAND...: runs a command in the cgroups and namespaces of the node whose first process is PID.
set -euo pipefail
init=$1
shift
while IFS=: read -r _ controllers group; do
  if [[ -n $controllers ]]; then
    echo $$ >"/sys/fs/cgroup/${controllers#name=}$group/cgroup.procs"
  fi
done <"/proc/$init/cgroup"
exec nsenter --target "$init" --net --mount --uts --pid --cgroup "$@"
