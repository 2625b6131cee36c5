#!/bin/sh
# The image's entry point. It takes the jar's commands and settings, more JVM options in JAVA_OPTS, and a folder of more
# jars in LOADER_PATH.
set -euf
folder=$(dirname "$0")
# glibc would keep a pool of memory for each of many threads.
export MALLOC_ARENA_MAX="${MALLOC_ARENA_MAX:-2}"
# shellcheck disable=SC2086 # JAVA_OPTS is a list of words.
exec java "@$folder/jvm.options" "@$folder/heap.options" -XX:SharedArchiveFile="$folder/classes.jsa" ${JAVA_OPTS:-} \
  -cp "$folder/drover.jar${LOADER_PATH:+:$LOADER_PATH/*}" dev.drover.app.Drover "$@"
