package dev.drover.routing.plan;

import static dev.drover.testing.Fixtures.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.drover.app.settings.LoadedSettings;
import dev.drover.app.wiring.DroverRouteEnvironment;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.inmemory.InMemoryCluster;
import dev.drover.component.model.connection.ConnectionStatus;
import dev.drover.routing.dryrun.RouteEnvironment;
import dev.drover.routing.source.ManifestReader;
import dev.drover.routing.source.RouteFolder;
import dev.drover.routing.source.SourceFile;
import dev.drover.routing.verify.CaseRunner;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import dev.drover.testing.Fixtures;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Plans a rollout behind the recipe {@code error-rate-gate}, whose query a real Prometheus answers. */
class RolloutPlanIT {
    private static final String OBJECTS = """
            {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSCluster, metadata: {name: north, labels: {ring: prod}}, status: {conditions: [{type: Ready, status: "True"}]}}
            ---
            {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSCluster, metadata: {name: south}, status: {conditions: [{type: Ready, status: "True"}]}}
            """;
    private static final String BUNDLE = """
            {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSAppBundle, metadata: {name: web, namespace: shop},
             spec: {packagemanager: {name: pm, namespace: web}, rollout: {stages: [{name: prod, selector: {matchLabels: {ring: prod}}}]}}}
            """;

    private final AtomicLong good = new AtomicLong();
    private final AtomicLong bad = new AtomicLong();
    private volatile int goodPerScrape;
    private volatile int badPerScrape;

    @Test
    void theGateOpensOnlyWhenThereIsTrafficWithFewErrors() throws IOException {
        HttpServer service = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        service.createContext("/", request -> {
            byte[] metrics =
                    "http_requests_total{ring=\"test\",code=\"200\"} %d\nhttp_requests_total{ring=\"test\",code=\"503\"} %d\n"
                            .formatted(good.addAndGet(goodPerScrape), bad.addAndGet(badPerScrape))
                            .getBytes(UTF_8);
            request.sendResponseHeaders(200, metrics.length);
            request.getResponseBody().write(metrics);
            request.close();
        });
        service.start();
        try (Workspace workspace = Workspace.temporary()) {
            String address = Loopback.HOST + ":" + Loopback.freePort();
            Path settings = workspace.write(
                    "prometheus.yaml",
                    "scrape_configs: [{job_name: web, scrape_interval: 200ms, static_configs: [targets: ['%s:%d']]}]"
                            .formatted(Loopback.HOST, service.getAddress().getPort()));
            workspace.start(
                    "prometheus",
                    Map.of(),
                    List.of(
                            Tools.prometheus().toString(),
                            "--config.file=" + settings,
                            "--web.listen-address=" + address));

            eventually(() -> assertThat(plan(address))
                    .contains(
                            "  held: the error rate in the ring test is unknown",
                            "  stage prod: north (Waiting)",
                            "  stage rest: south (Waiting)"));
            goodPerScrape = 3;
            badPerScrape = 1;
            eventually(() -> assertThat(plan(address))
                    .anyMatch(line -> line.matches("  held: the error rate in the ring test is 0\\.2\\d+")));
            badPerScrape = 0;
            eventually(() -> assertThat(plan(address))
                    .contains(
                            "  would create SDSPackageManager shop/pm-north",
                            "  stage prod: north (Changing)",
                            "  stage rest: south (Waiting)"));
        } finally {
            service.stop(0);
        }
    }

    private static List<String> plan(String prometheus) {
        RouteEnvironment environment = new DroverRouteEnvironment(LoadedSettings.offline(List.of(
                Map.of(
                        "drover.capabilities",
                        "applications",
                        "prometheus.url",
                        "http://" + prometheus,
                        "prometheus.window",
                        "1s"),
                CaseRunner.DEFAULT_SETTINGS)));
        InMemoryCluster live = InMemoryCluster.of(
                Stream.concat(
                                environment.crds().stream(),
                                ManifestReader.read(new SourceFile("objects.yaml", OBJECTS), "shop").stream())
                        .toList(),
                InstantSource.system());
        try (KubeCluster cluster = live.cluster(List.of())) {
            return new Planner(
                            environment,
                            cluster,
                            live.asTarget(() -> ConnectionStatus.CONNECTING),
                            List.of(Fixtures.object(BUNDLE)))
                    .plan(
                            environment
                                    .builtIn()
                                    .with(RouteFolder.read(Tools.project("examples/routes/error-rate-gate"))),
                            Optional.empty())
                    .lines();
        }
    }
}
