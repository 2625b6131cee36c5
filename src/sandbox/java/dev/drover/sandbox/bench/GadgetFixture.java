package dev.drover.sandbox.bench;

import dev.drover.app.Drover;
import dev.drover.component.model.DroverException;
import dev.drover.sandbox.AuditLog;
import dev.drover.sandbox.Await;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.ImageLayout;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;

/**
 * Creates {@link Gadget}s, and starts Drover or a peer (a program that Drover is compared with) to reconcile them. Each
 * program runs in a new JVM with the version and options of Drover's image.
 */
final class GadgetFixture {
    static final int WORKERS = 16;
    static final String STARTED = "started";
    static final Duration TIMEOUT = Duration.ofMinutes(30);

    private static final Path FOLDER = Tools.project("src/sandbox/gadgets");

    private static final String ROUTE = "gadgets.camel.yaml";

    /** This enum lists what a program may write for each Gadget: a child and a status, and perhaps an Event. */
    enum Writes {
        WITHOUT_EVENT,
        WITH_EVENT
    }

    private final ControlPlane sandbox;
    private final ClusterSession account;
    private final KubernetesClient client;
    private int namespaces;

    GadgetFixture(ControlPlane sandbox, KubernetesClient client) {
        this.sandbox = sandbox;
        this.account = sandbox.sessionFor(ControlPlane.OPERATOR);
        this.client = client;
        sandbox.sessionFor(ControlPlane.ADMIN).kubectl("apply", "-f", FOLDER.resolve("manifests.yaml"));
        sandbox.sessionFor(ControlPlane.ADMIN)
                .kubectl("wait", "--for=condition=Established", "crd/gadgets.bench.drover.dev");
    }

    /** Creates Gadgets in a new namespace, and returns the name of the namespace. */
    String createInNewNamespace(int count) {
        String namespace = "gadgets-" + namespaces++;
        sandbox.sessionFor(ControlPlane.ADMIN).kubectl("create", "namespace", namespace);
        inParallel(count, i -> client.resource(Gadget.of(namespace, name(i), 0)).create());
        return namespace;
    }

    static String name(int index) {
        return "g" + index;
    }

    /**
     * Starts Drover with the Gadget route and, like a peer, without an archive of classes. It does not wait until
     * Drover is ready.
     */
    OperatorProcess startDrover(String namespace, Map<String, String> environment, String... more) {
        return new OperatorProcess(account, environment, java(Drover.class), settings(namespace, more));
    }

    /** Starts Drover with the Gadget route as its image would, and does not wait until it is ready. */
    OperatorProcess startImage(String namespace) {
        return ImageLayout.start(account, Map.of(), settings(namespace));
    }

    private static List<String> settings(String namespace, String... more) {
        return Stream.concat(
                        Stream.of(
                                "--drover.capabilities=",
                                "--drover.namespaces=" + namespace,
                                "--drover.routes.dir=" + FOLDER),
                        Stream.of(more))
                .toList();
    }

    /** Returns a setting that gives Drover the Gadget route with {@code transitionEvents=false}. */
    String routeWithoutEvents() {
        Path folder = account.workspace().folder().resolve("without-events");
        Workspace.io(() -> Files.writeString(
                Files.createDirectories(folder).resolve(ROUTE),
                Files.readString(FOLDER.resolve(ROUTE))
                        .replace("finalizer=false", "finalizer=false&transitionEvents=false")));
        return "--drover.routes.dir=" + folder;
    }

    /** Times several runs of the image, each with new Gadgets. */
    List<Double> timeImageRepeatedly(int count, int rounds) {
        return Stream.generate(() -> timeImage(createInNewNamespace(count), count, process -> {}))
                .limit(rounds)
                .toList();
    }

    double timeImage(String namespace, int count, Consumer<Process> atTheEnd) {
        return timeToReconcile(
                count, Writes.WITH_EVENT, () -> startImage(namespace).process(), atTheEnd);
    }

    /** Starts a peer, and waits until the peer has listed the Gadgets. */
    Process startPeer(Class<?> main, String namespace, Writes writes) {
        Workspace workspace = account.workspace();
        Process peer = workspace.start(
                "peer",
                account.environment(),
                Stream.concat(java(main).stream(), Stream.of(namespace, writes.name()))
                        .toList());
        Await.untilServerReady(
                "The peer",
                peer,
                workspace.log("peer"),
                () -> Workspace.io(() -> Files.readString(workspace.log("peer")))
                        .contains(STARTED));
        return peer;
    }

    /**
     * Starts a program, and returns the seconds from its first write for a Gadget to its last, according to the API
     * server's audit log. It fails unless the program has made the expected writes, and hardly any more.
     */
    double timeToReconcile(int count, Writes expected, Supplier<Process> start, Consumer<Process> atTheEnd) {
        AuditLog audit = sandbox.audit();
        Process process = start.get();
        int eventCount = expected == Writes.WITH_EVENT ? count : 0;
        LongSupplier statuses = audit.lineCounter("/status");
        LongSupplier events = audit.lineCounter("/events");
        Await.until(
                count + " Gadgets",
                TIMEOUT,
                Duration.ofMillis(500),
                () -> (statuses.getAsLong() >= count && events.getAsLong() >= eventCount) || !process.isAlive());
        atTheEnd.accept(process);
        process.destroy();
        process.onExit().join();
        List<AuditLog.Request> writes = audit.requestsBy(ControlPlane.OPERATOR).stream()
                .filter(request -> request.isWrite() && request.uri().contains("/gadgets-"))
                .toList();
        int expectedCount = 2 * count + eventCount;
        // The SDK repeats the writes for a Gadget if it reconciles again before its cache has the status.
        if (writes.size() < expectedCount || writes.size() > expectedCount + count / 100) {
            throw new DroverException("%d writes were made, and not %d.".formatted(writes.size(), expectedCount));
        }
        return Duration.between(
                                writes.get(0).time(),
                                writes.get(writes.size() - 1).time())
                        .toMillis()
                / 1000.0;
    }

    private List<String> java(Class<?> main) {
        return Stream.concat(
                        ImageLayout.javaCommand().stream(),
                        Stream.of(
                                "-Djava.io.tmpdir=" + account.workspace().folder(),
                                "-cp",
                                System.getProperty("java.class.path"),
                                main.getName()))
                .toList();
    }

    static void inParallel(int count, IntConsumer work) {
        ExecutorService threads = Executors.newFixedThreadPool(WORKERS);
        try {
            IntStream.range(0, count)
                    .mapToObj(i -> CompletableFuture.runAsync(() -> work.accept(i), threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            threads.shutdownNow();
        }
    }

    static void reduceLogging() {
        LoggingSystem.get(GadgetFixture.class.getClassLoader())
                .setLogLevel(LoggingSystem.ROOT_LOGGER_NAME, LogLevel.WARN);
    }
}
