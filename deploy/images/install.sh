#!/bin/sh
# install.sh PROJECT FOLDER: unpacks the jar into the folder, with its launcher and an archive of the classes that a
# start loads. The archive holds only for this very JVM and folder.
set -eu
project=$1 folder=$2
java -Djarmode=tools -jar "$project/target/drover.jar" extract --force --destination "$folder"
cp "$project/jvm.options" "$project/deploy/images/heap.options" "$folder/"
cp "$project/deploy/images/drover.sh" "$folder/drover"
chmod +x "$folder/drover"
java "@$folder/jvm.options" -XX:ArchiveClassesAtExit="$folder/classes.jsa" -Xlog:cds=off -Xlog:cds+dynamic=off \
  -cp "$folder/drover.jar" dev.drover.app.Drover prime
chmod -R a+rX "$folder"
