package dev.drover.sandbox;

import static java.util.Objects.requireNonNull;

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

/** Runs {@code target/drover.jar} as a child process in a workspace, on free loopback ports. */
public final class OperatorProcess implements AutoCloseable {
    private static final AtomicInteger STARTS = new AtomicInteger();

    private final Process process;
    private final Path log;
    private final int port;
    private final int managementPort;

    /**
     * Starts the operator and does not wait for it. A later setting overrides an earlier setting of the same name, and
     * any setting overrides the sandbox's defaults.
     */
    public OperatorProcess(ClusterSession session, Map<String, String> environment, String... settings) {
        this(session, environment, droverCommand(session.workspace()), List.of(settings));
    }

    /** Starts the operator with the given command, to which the settings are appended, and does not wait for it. */
    public OperatorProcess(
            ClusterSession session, Map<String, String> environment, List<String> program, List<String> settings) {
        Workspace workspace = session.workspace();
        Map<String, String> effectiveSettings = new LinkedHashMap<>(Map.of(
                "--server.address",
                Loopback.HOST,
                "--server.port",
                Integer.toString(Loopback.freePort()),
                "--management.server.address",
                Loopback.HOST,
                "--management.server.port",
                Integer.toString(Loopback.freePort()),
                "--drover.addons.charts",
                ChartPackager.folder(workspace).toString(),
                "--drover.egress.allow",
                Loopback.HOST,
                "--drover.applications.image",
                PodNode.HELM,
                "--drover.clusters.image",
                PodNode.PROVISIONER));
        // With a fixed identity, a new process takes over the Leases of a killed process at once, as the next container
        // of a Pod does. Replicas that run side by side must each set their own identity.
        effectiveSettings.put("--drover.leader.identity", "sandbox");
        // Split each --NAME=VALUE at its first equals sign.
        settings.forEach(
                setting -> effectiveSettings.put(setting.replaceFirst("=.*", ""), setting.replaceFirst(".*?=", "")));
        this.port = Integer.parseInt(requireNonNull(effectiveSettings.get("--server.port")));
        this.managementPort = Integer.parseInt(requireNonNull(effectiveSettings.get("--management.server.port")));
        effectiveSettings.putIfAbsent("--drover.clusters.callback-url", url());
        List<String> command = new ArrayList<>(program);
        effectiveSettings.forEach((setting, value) -> command.add(setting + "=" + value));
        Map<String, String> variables = new HashMap<>(session.environment());
        variables.putAll(environment);
        String name = "drover-" + STARTS.incrementAndGet();
        this.log = workspace.log(name);
        this.process = workspace.start(name, variables, command);
    }

    /** Returns the command that starts the jar. It uses the unpacked jar, which starts faster, if that has been prepared. */
    public static List<String> droverCommand(Workspace workspace) {
        return UnpackedJar.arguments()
                .map(arguments -> javaCommand(workspace, arguments))
                .orElseGet(() -> copiedJar(workspace));
    }

    /** Returns the command for a JVM with the options of {@code ./drover run}. */
    public static List<String> javaCommand(Workspace workspace, List<String> arguments) {
        return Stream.concat(
                        Stream.of(
                                Tools.java().toString(),
                                "@" + Tools.project("jvm.options"),
                                "-Djava.io.tmpdir=" + workspace.folder()),
                        arguments.stream())
                .toList();
    }

    /** Returns the command that runs a copy of the plain jar. A concurrent build does not affect the copy. */
    public static List<String> copiedJar(Workspace workspace) {
        Path jar = workspace.folder().resolve("drover.jar");
        if (!Files.exists(jar)) {
            Workspace.io(() -> Files.copy(Tools.project("target/drover.jar"), jar));
        }
        return javaCommand(workspace, List.of("-jar", jar.toString()));
    }

    /** Returns the command that runs the jar with no JVM option. */
    public static List<String> plainJarCommand() {
        return List.of(
                Tools.java().toString(),
                "-jar",
                Tools.project("target/drover.jar").toString());
    }

    /** Starts the operator and waits until it is ready. */
    public static OperatorProcess start(ClusterSession session, String... settings) {
        return start(session, Map.of(), settings);
    }

    /** Starts the operator with additional environment variables, and waits until it is ready. */
    public static OperatorProcess start(ClusterSession session, Map<String, String> environment, String... settings) {
        return new OperatorProcess(session, environment, settings).awaitReady();
    }

    public OperatorProcess awaitReady() {
        Await.untilServerReady("Drover", process, log, () -> httpStatus("/readyz") == 200);
        return this;
    }

    /** Returns the base URL of the REST API. */
    public String url() {
        return "http://" + Loopback.HOST + ":" + port;
    }

    /** Returns the base URL of the management port, which serves health, metrics and explanations. */
    public String managementUrl() {
        return "http://" + Loopback.HOST + ":" + managementPort;
    }

    public String metrics() {
        return Loopback.send("GET", managementUrl() + "/actuator/prometheus", "", "")
                .body();
    }

    public double metric(String name) {
        return metric(name, "");
    }

    /** Returns the sum of those series of a metric whose labels contain the given text. */
    public double metric(String name, String labels) {
        return sumOf(metrics(), name, labels);
    }

    /** Returns the same sum from a text in the format of Prometheus. */
    public static double sumOf(String metrics, String name, String labels) {
        return metrics.lines()
                .filter(line -> line.matches(name + "[ {].*") && line.contains(labels))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    public int httpStatus(String path) {
        return Loopback.httpStatus(port, path);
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

    /** Stops the operator as Kubernetes would: with SIGTERM, and then with SIGKILL. */
    @Override
    public void close() {
        process.destroy();
        Workspace.io(() -> process.waitFor(60, TimeUnit.SECONDS));
        Workspace.kill(process.toHandle());
    }
}
