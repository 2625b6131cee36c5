#!/bin/sh
# This is the entry point of the operator image. Its arguments are the jar's commands and settings. JAVA_OPTS can hold
# further JVM options, and LOADER_PATH can name a folder of further jars.
set -euf
folder=$(dirname "$0")
# By default, glibc would keep a separate pool of memory for many of the JVM's threads.
export MALLOC_ARENA_MAX="${MALLOC_ARENA_MAX:-2}"
# shellcheck disable=SC2086 # JAVA_OPTS is a list of words.
exec java "@$folder/jvm.options" "@$folder/heap.options" "@$folder/archive.options" \
  "@$folder/compiler.options" -XX:CompilerDirectivesFile="$folder/compiler-directives.json" ${JAVA_OPTS:-} \
  -cp "$folder/drover.jar${LOADER_PATH:+:$LOADER_PATH/*}" dev.drover.app.Drover "$@"
