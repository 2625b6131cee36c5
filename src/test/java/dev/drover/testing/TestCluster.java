package dev.drover.testing;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.model.object.KubeObject;
import dev.drover.routing.live.StoredRoutes;
import dev.drover.sandbox.ChartPackager;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.UnpackedJar;
import dev.drover.sandbox.Workspace;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * Provides one sandbox that all the tests of a JVM share, with at most one operator on it. The sandbox stops when the
 * JVM exits.
 */
public final class TestCluster {
    public static final Workspace WORKSPACE = Workspace.temporary();
    public static final ControlPlane PLANE = new ControlPlane(WORKSPACE);
    public static final ClusterSession ADMIN = PLANE.sessionFor(ControlPlane.ADMIN);

    /** The cluster as the administrator sees it. Prefer {@link #api}, which bypasses the cache. */
    public static final KubeCluster CLUSTER;

    private static final AtomicInteger NAMES = new AtomicInteger();
    private static OperatorProcess operator;
    private static List<Object> operatorSettings;

    static {
        PLANE.start();
        UnpackedJar.prepare(PLANE.sessionFor(ControlPlane.OPERATOR));
        CLUSTER = new KubeCluster(ADMIN.client(), List.of());
        ChartPackager.packageChart(WORKSPACE, resource("charts/probe"));
        ChartPackager.packageChart(WORKSPACE, resource("charts/probe"), "--version=2.0.0");
    }

    private TestCluster() {}

    public static Path resource(String name) {
        return Tools.project("src/test/resources/" + name);
    }

    public static ResourceApi api(String type) {
        return CLUSTER.api(CLUSTER.type(type));
    }

    public static Optional<KubeObject> get(String type, String namespace, String name) {
        ResourceApi api = api(type);
        return api.get(api.type().ref(namespace, name));
    }

    public static void apply(String yaml) {
        ADMIN.kubectl("apply", "-f", WORKSPACE.write(uniqueName("manifest") + ".yaml", yaml));
    }

    public static String uniqueName(String prefix) {
        return prefix + "-" + NAMES.incrementAndGet();
    }

    public static String newNamespace() {
        String name = uniqueName("test");
        CLUSTER.ensureNamespace(name);
        return name;
    }

    /** Returns the Events of an object, oldest first, as "Type Reason: message". */
    public static List<String> events(KubeObject object) {
        return api("events").list(object.namespace().isEmpty() ? "default" : object.namespace(), "").stream()
                .filter(event -> event.text("involvedObject", "uid").equals(object.uid()))
                .sorted(Comparator.comparingLong(event -> Long.parseLong(event.resourceVersion())))
                .map(event -> event.text("type") + " " + event.text("reason") + ": " + event.text("message"))
                .toList();
    }

    /**
     * Returns a running operator that has the chart's permissions and the given settings. Only add-ons are enabled
     * unless a setting says otherwise. The previous operator is reused if it is alive and has the same settings.
     */
    public static OperatorProcess operator(String... settings) {
        return operator(Map.of(), settings);
    }

    public static OperatorProcess operator(Map<String, String> environment, String... settings) {
        List<Object> requested = List.of(environment, List.of(settings));
        if (operator == null || !operator.process().isAlive() || !requested.equals(operatorSettings)) {
            stopOperator();
            if (Stream.of(settings).noneMatch(setting -> setting.startsWith("--drover.name="))) {
                deleteRoutesOfOtherInstallations();
            }
            Stream<String> defaults = Stream.of(
                    "--drover.capabilities=addons", "--drover.cluster-name=pivot", "--drover.addons.retry-delay=200ms");
            operator = OperatorProcess.start(
                    PLANE.sessionFor(ControlPlane.OPERATOR),
                    environment,
                    Stream.concat(defaults, Stream.of(settings)).toArray(String[]::new));
            operatorSettings = requested;
        }
        return operator;
    }

    /** Deletes the routes that earlier tests' own operators have stored, so that a command such as plan finds only one Drover. */
    public static void deleteRoutesOfOtherInstallations() {
        ResourceApi secrets = api("secrets");
        secrets.list("", StoredRoutes.SELECTOR).stream()
                .filter(secret -> !secrets.type().ref(secret).key().equals("default/drover-routes"))
                .forEach(secret -> secrets.delete(secrets.type().ref(secret), secret.uid()));
    }

    public static void stopOperator() {
        if (operator != null) {
            operator.close();
            operator = null;
        }
    }
}
