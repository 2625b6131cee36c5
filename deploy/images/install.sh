#!/bin/sh
# Usage: install.sh PROJECT FOLDER
# Unpacks the project's jar into the folder. It adds the launcher, and an archive of the classes that a start loads: an
# ahead-of-time (AOT) cache from Java 25 on, and a class data sharing (CDS) archive before that. The archive is valid only
# for the JVM that wrote it, and only in this folder.
set -eu
project=$1 folder=$2
java -Djarmode=tools -jar "$project/target/drover.jar" extract --force --destination "$folder"
cp "$project/jvm.options" "$project"/deploy/images/*.options "$project/deploy/images/compiler-directives.json" "$folder/"
cp "$project/deploy/images/drover.sh" "$folder/drover"
chmod +x "$folder/drover"

# A JVM can use the archive only if it has the same layout of objects and the same module options as the training run.
train() {
  java "@$folder/jvm.options" -XX:+UseCompressedOops "$@" -cp "$folder/drover.jar" dev.drover.app.operator.CdsTrainingRun
}

if [ "$(java --version | sed -n '1s/^[^ ]* \([0-9]*\).*/\1/p')" -ge 25 ]; then
  # The libraries behind etcd's gRPC use native code and sun.misc.Unsafe, of which Java 25 would warn.
  set -- -XX:+UseCompactObjectHeaders --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow
  train "$@" "-XX:AOTCacheOutput=$folder/classes.aot" -Xlog:aot=off -Xlog:cds=off
  echo "$* \"-XX:AOTCache=$folder/classes.aot\"" >"$folder/archive.options"
else
  train "-XX:ArchiveClassesAtExit=$folder/classes.jsa" -Xlog:cds=off -Xlog:cds+dynamic=off
  echo "\"-XX:SharedArchiveFile=$folder/classes.jsa\"" >"$folder/archive.options"
fi
chmod -R a+rX "$folder"
