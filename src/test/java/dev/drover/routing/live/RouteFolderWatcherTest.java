package dev.drover.routing.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.app.settings.LoadedSettings;
import dev.drover.app.wiring.DroverRouteEnvironment;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.kube.crd.CustomCrdInstaller;
import dev.drover.component.kube.inmemory.InMemoryCluster;
import dev.drover.engine.run.RouteGate;
import dev.drover.routing.ActiveTemplates;
import dev.drover.routing.check.RouteCheck;
import dev.drover.routing.source.RouteSet;
import dev.drover.testing.Fixtures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultRegistry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests what the watcher reports about a change that it refuses, in a cluster that is held in memory. */
class RouteFolderWatcherTest {
    private static final String PASSWORD = "open-sesame";

    private final KubeCluster cluster = InMemoryCluster.of(List.of(Fixtures.object("""
                            {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: drover},
                             data: {password: b3Blbi1zZXNhbWU=}}
                            """)), InstantSource.system())
            .cluster(List.of());

    @TempDir
    Path folder;

    @Test
    void aSecretInAnUnexpectedFailureIsMaskedInTheEventAndInTheHealthStatus() throws Exception {
        Files.writeString(folder.resolve("login.camel.yaml"), """
                - route: {id: login, from: {uri: "timer:login", steps: [log: "{{secret:login/password}}"]}}
                """);
        // Without stored routes to fall back on, a refusal would end the start.
        StoredRoutes stored = new StoredRoutes(cluster, "drover", "drover-routes");
        stored.store(new StoredRoutes.Content(List.of(), Map.of()));

        try (DefaultCamelContext camel = new DefaultCamelContext(new DefaultRegistry(List.of()));
                RouteFolderWatcher watcher = watcher(camel, stored)) {
            // An exception would become an ordinary diagnostic, but this error reaches the watcher unchanged.
            camel.getCamelContextExtension().registerEndpointCallback((uri, endpoint) -> {
                throw new LinkageError("cannot log in with " + PASSWORD);
            });
            watcher.start();

            assertMasked(watcher.status().faults());
            assertMasked(cluster.api(ResourceType.EVENTS).list("drover", /* labelSelector= */ "").stream()
                    .filter(event -> event.text("reason").equals("RoutesRefused"))
                    .map(event -> event.text("message"))
                    .toList());
        }
    }

    private static void assertMasked(List<String> messages) {
        assertThat(messages)
                .singleElement()
                .asString()
                .contains("cannot log in with")
                .doesNotContain(PASSWORD);
    }

    private RouteFolderWatcher watcher(DefaultCamelContext camel, StoredRoutes stored) throws InterruptedException {
        RouteSet none = RouteSet.builtIn(List.of());
        RouteSecrets secrets = new RouteSecrets(cluster, "drover");
        return new RouteFolderWatcher(
                List.of(folder),
                new LiveRoutes(camel, none, new ActiveTemplates(none), secrets, new RouteGate()),
                new RouteCheck(
                        new DroverRouteEnvironment(LoadedSettings.offline(List.of(Map.of("drover.capabilities", "")))),
                        /* environmentHasAllSettings= */ true),
                new RouteCrds(new CustomCrdInstaller(cluster, /* mayInstall= */ true)),
                stored,
                secrets,
                routes -> Map.of());
    }
}
