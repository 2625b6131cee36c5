package dev.drover.app;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the operator in a second JVM that has the image's options, if the jar was started with no JVM option. A jar
 * cannot carry options, and the JVM's defaults, which suit a busy server, take twice the memory. The first JVM only
 * waits. It passes on a request to stop, and the second JVM's exit code.
 */
final class TunedJvm {
    private static final String LAUNCHED_PROPERTY = "dev.drover.launched";
    private static final List<String> OPTION_FILES =
            List.of("jvm.options", "deploy/images/heap.options", "deploy/images/compiler.options");
    private static final String DIRECTIVES_FILE = "deploy/images/compiler-directives.json";

    /** This is the exit code of a process that SIGKILL has ended. */
    private static final int KILLED = 137;

    private TunedJvm() {}

    /** Returns whether this JVM runs a single jar, and has no option from its command line or its environment. */
    static boolean wanted() {
        return classPath().endsWith(".jar")
                && !classPath().contains(File.pathSeparator)
                && ManagementFactory.getRuntimeMXBean().getInputArguments().isEmpty();
    }

    /** Runs the operator with the settings, and returns its exit code. */
    static int run(List<String> settings) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        for (String options : OPTION_FILES) {
            command.add("@" + unpack(options));
        }
        command.addAll(List.of(
                "-XX:CompilerDirectivesFile=" + unpack(DIRECTIVES_FILE),
                "-D" + LAUNCHED_PROPERTY + "=true",
                "-jar",
                classPath(),
                "run"));
        command.addAll(settings);
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO().redirectInput(ProcessBuilder.Redirect.PIPE);
        // By default, glibc would keep a separate pool of memory for many of the JVM's threads.
        builder.environment().putIfAbsent("MALLOC_ARENA_MAX", "2");
        Process operator = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            // Process.destroy would also close the pipe, and so end the operator before it has given up its Leases.
            operator.toHandle().destroy();
            operator.onExit().join();
        }));
        return operator.waitFor();
    }

    /**
     * In the second JVM, makes the process end at once if the first JVM is killed, which closes the standard input. The
     * operator would otherwise go on leading, unknown to whoever killed it.
     */
    static void endWithLauncher() {
        if (Boolean.getBoolean(LAUNCHED_PROPERTY)) {
            Thread watcher = new Thread(TunedJvm::haltAtEndOfInput, "launcher-watcher");
            watcher.setDaemon(true);
            watcher.start();
        }
    }

    private static void haltAtEndOfInput() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            System.err.println("drover: The pipe from the first JVM has broken: " + e.getMessage());
        }
        Runtime.getRuntime().halt(KILLED);
    }

    private static Path unpack(String resource) throws IOException {
        Path file = Files.createTempFile("drover-", ".options");
        file.toFile().deleteOnExit();
        try (InputStream content = requireNonNull(TunedJvm.class.getResourceAsStream("/" + resource), resource)) {
            return Files.write(file, content.readAllBytes());
        }
    }

    private static String classPath() {
        return System.getProperty("java.class.path", "");
    }
}
