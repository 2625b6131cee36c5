#!/bin/sh
# The image's entry point. It takes the jar's commands and settings, more JVM options in JAVA_OPTS, and a folder of more
# jars in LOADER_PATH.
set -euf
folder=$(dirname "$0")
# glibc would keep a pool of memory for each of many threads.
export MALLOC_ARENA_MAX="${MALLOC_ARENA_MAX:-2}"
# The heap starts small and grows only as it must. The other half of the container's memory is for Helm. Most objects die
# young, so a small young generation is enough. A full collection for each step of the metaspace would slow the start.
# shellcheck disable=SC2086 # JAVA_OPTS is a list of words.
exec java "@$folder/jvm.options" -XX:SharedArchiveFile="$folder/classes.jsa" \
  -Xms96m -Xmn24m -XX:MaxRAMPercentage=50 -XX:MinHeapFreeRatio=15 -XX:MetaspaceSize=128m -XX:+ExitOnOutOfMemoryError \
  ${JAVA_OPTS:-} \
  -cp "$folder/drover.jar${LOADER_PATH:+:$LOADER_PATH/*}" dev.drover.app.Drover "$@"
