package dev.drover.sandbox;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs Drover as its image does, without a container: on Java 25, with the image's launcher, JVM options and archive of
 * classes. The files are kept in {@code target/}, and are installed again when the jar has changed.
 */
public final class ImageLayout {
    private static final Path FOLDER = Tools.project("target/image");
    private static final Path INSTALLED = FOLDER.resolve("archive.options");
    private static final String PATH = String.join(
            File.pathSeparator,
            Tools.imageJava().resolveSibling("").toString(),
            Tools.programsFolder().toString(),
            System.getenv("PATH"));

    private ImageLayout() {}

    /**
     * Starts Drover, and does not wait for it. Unless the environment has other {@code JAVA_OPTS}, the JVM sees the
     * chart's memory limit, as it would in a Pod.
     */
    public static OperatorProcess start(
            ClusterSession session, Map<String, String> environment, List<String> settings) {
        install(session.workspace());
        Map<String, String> variables = new HashMap<>(environment);
        variables.put("PATH", PATH);
        variables.putIfAbsent("JAVA_OPTS", "-XX:MaxRAM=1g");
        return new OperatorProcess(
                session, variables, List.of(FOLDER.resolve("drover").toString()), settings);
    }

    /** Installs the files, unless they are up to date. */
    public static void install(Workspace workspace) {
        if (INSTALLED.toFile().lastModified()
                <= Tools.project("target/drover.jar").toFile().lastModified()) {
            Workspace.io(() -> Files.deleteIfExists(INSTALLED));
            workspace.run(
                    Map.of("PATH", PATH),
                    List.of(
                            "sh",
                            Tools.project("deploy/images/install.sh").toString(),
                            Tools.projectRoot().toString(),
                            FOLDER.toString()));
        }
    }

    /** Returns the command for the image's JVM and options, without the archive, so that it can run any program. */
    public static List<String> javaCommand() {
        Path options = Tools.project("deploy/images");
        return List.of(
                Tools.imageJava().toString(),
                "@" + Tools.project("jvm.options"),
                "@" + options.resolve("heap.options"),
                "@" + options.resolve("compiler.options"),
                "-XX:CompilerDirectivesFile=" + options.resolve("compiler-directives.json"),
                "-XX:+UseCompactObjectHeaders");
    }
}
