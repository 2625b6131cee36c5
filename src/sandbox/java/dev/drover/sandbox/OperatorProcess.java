package dev.drover.sandbox;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** {@code target/drover.jar}, copied into a workspace and run there on free loopback ports. */
public final class OperatorProcess implements AutoCloseable {
    private static final AtomicInteger STARTS = new AtomicInteger();

    private final Process process;
    private final Path log;
    private final int port = Loopback.freePort();

    /** Starts it, without waiting. A later setting replaces an earlier one, the sandbox's own included. */
    public OperatorProcess(Session session, Map<String, String> environment, String... settings) {
        Workspace workspace = session.workspace();
        Path jar = workspace.folder().resolve("drover.jar");
        if (!Files.exists(jar)) {
            Workspace.io(() -> Files.copy(Tools.project("target/drover.jar"), jar));
        }
        Map<String, String> chosen = new LinkedHashMap<>();
        Stream<String> own = Stream.of(
                "--server.address=" + Loopback.HOST,
                "--server.port=" + port,
                "--management.server.address=" + Loopback.HOST,
                "--management.server.port=" + Loopback.freePort(),
                "--drover.addons.charts=" + Charts.folder(workspace));
        Stream.concat(own, Stream.of(settings))
                .forEach(setting -> chosen.put(setting.replaceFirst("=.*", ""), setting));

        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(
                "@" + Tools.project("jvm.options"), "-Djava.io.tmpdir=" + workspace.folder(), "-jar", jar.toString()));
        command.addAll(chosen.values());
        Map<String, String> variables = new HashMap<>(session.environment());
        variables.putAll(environment);
        String name = "drover-" + STARTS.incrementAndGet();
        this.log = workspace.log(name);
        this.process = workspace.start(name, variables, command);
    }

    /** Starts it and waits until it is ready. */
    public static OperatorProcess start(Session session, String... settings) {
        return start(session, Map.of(), settings);
    }

    /** The same, with more variables. */
    public static OperatorProcess start(Session session, Map<String, String> environment, String... settings) {
        OperatorProcess operator = new OperatorProcess(session, environment, settings);
        Await.server("Drover", operator.process, operator.log, () -> operator.status("/readyz") == 200);
        return operator;
    }

    public int status(String path) {
        return Loopback.status(port, path);
    }

    public Process process() {
        return process;
    }

    public Path logFile() {
        return log;
    }

    public String log() {
        return Workspace.io(() -> Files.readString(log));
    }

    /** Stops it as Kubernetes would: SIGTERM, then SIGKILL. */
    @Override
    public void close() {
        process.destroy();
        Workspace.io(() -> process.waitFor(60, TimeUnit.SECONDS));
        Workspace.kill(process.toHandle());
    }
}
