package dev.drover.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verifyNoInteractions;

import dev.drover.app.settings.LoadedSettings;
import dev.drover.routing.AccessMarkComponent;
import dev.drover.routing.CamelComponentGuard;
import dev.drover.routing.catalog.ComponentScheme;
import dev.drover.sandbox.Loopback;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.camel.component.direct.DirectComponent;
import org.apache.camel.language.jq.JqLanguage;
import org.apache.camel.support.PluginHelper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests what the library does before it talks to a cluster. */
class LibraryTest {
    private static final String HOOK = """
            - route: {id: approve, from: {uri: "hook:before-change", steps: [{to: "direct:work"}]}}
            """;

    private final KubernetesClient untouched = mock(KubernetesClient.class);

    @Test
    void anApplicationThatUsesNoSchemeIsLeftAsItIs() throws Exception {
        try (HostApplication host = new HostApplication(untouched, "drover.resync=nonsense")
                .add("- route: {id: own, from: {uri: 'direct:own', steps: [{setBody: {jq: .a}}]}}")
                .start()) {
            assertThat(host.send("direct:own", "{\"a\": 1}").getMessage().getBody(String.class))
                    .isEqualTo("1");
            assertThat(host.camel.getRouteIds()).containsExactly("own");
            assertThat(host.camel.getComponentNames()).containsExactly("direct");
            assertThat(host.camel.getCamelContextExtension().getInterceptStrategies())
                    .isEmpty();
            assertThat(PluginHelper.getInternalProcessorFactory(host.camel)).isNotInstanceOf(CamelComponentGuard.class);
            assertThat(host.camel.resolveLanguage("jq")).isExactlyInstanceOf(JqLanguage.class);
            verifyNoInteractions(untouched);
        }
    }

    @Test
    void theApplicationsOwnComponentKeepsItsScheme() throws Exception {
        try (HostApplication host = new HostApplication(untouched)) {
            host.camel.getRegistry().bind("hook", new DirectComponent());
            host.add("- from: {uri: 'hook:own', steps: [{setBody: {constant: mine}}]}")
                    .start();

            assertThat(host.send("hook:own", "").getMessage().getBody()).isEqualTo("mine");
            assertThat(host.camel.getCamelContextExtension().getInterceptStrategies())
                    .isEmpty();
        }
    }

    @Test
    void everySchemeForCustomRoutesIsFound() {
        try (KubernetesClient client = clientOfNoCluster();
                HostApplication host =
                        new HostApplication(client, "drover.name=host", "drover.stacks.region=eu-west-1")) {
            // Helm has a test of its own, and api: serves only the operator's REST API.
            assertThat(ComponentScheme.ALL)
                    .filteredOn(scheme -> !Set.of("helm", "api").contains(scheme.name()))
                    .allSatisfy(scheme ->
                            assertThat(host.camel.getComponent(scheme.name())).isInstanceOf(scheme.component()));
            assertThat(List.of("read", "effect"))
                    .allMatch(scheme -> host.camel.getComponent(scheme) instanceof AccessMarkComponent);
        }
    }

    @Test
    void helmIsRefusedIfItWouldReachAnotherClusterThanTheClient() {
        try (KubernetesClient client = clientOfNoCluster();
                HostApplication host = new HostApplication(client)) {
            assertThatThrownBy(() -> host.camel.getComponent("helm"))
                    .rootCause()
                    .hasMessageStartingWith("Helm cannot use the application's KubernetesClient.");
        }
    }

    @Test
    void aRouteThatWasBuiltWithoutTheGuardCannotJoinAReconcile() throws Exception {
        try (HostApplication host = new HostApplication(untouched)
                .add("- route: {id: work, from: {uri: 'direct:work', steps: [{to: 'mock:work'}]}}")
                .start()) {
            assertThatThrownBy(() -> host.add(HOOK)).hasMessageStartingWith("The route work was built before");
        }
    }

    @Test
    void templatesComeFromThePatternInTheSettings(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("note.template.yaml"), "text: ${body}");
        try (HostApplication host =
                new HostApplication(untouched, "drover.templates=file:" + folder + "/*.template.yaml").start()) {
            assertThat(host.send("template:fill?name=note&output=note", "a: b").getVariable("note"))
                    .isEqualTo(Map.of("text", "a: b"));
            verifyNoInteractions(untouched);
        }
    }

    @Test
    void aListIsReadWithCommasOrInSpringBootsForm() {
        try (HostApplication host = new HostApplication(
                untouched, "drover.namespaces[0]=a", "drover.namespaces[1]=b", "drover.egress.allow=x, y")) {
            LibrarySettings settings = new LibrarySettings(host.camel);

            assertThat(settings.namespaces()).containsExactly("a", "b");
            assertThat(settings.list("egress.allow")).containsExactly("x", "y");
            assertThat(settings.list("former-cluster-ids")).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"hook, hooks.timeout, 10", "kube, namespaces, Shop", "reconcile, resync, 0s", "reconcile, name, a_b"})
    void aBadSettingIsNamed(String scheme, String setting, String value) {
        try (KubernetesClient client = clientOfNoCluster();
                HostApplication host = new HostApplication(client, "drover." + setting + "=" + value)) {
            assertThatThrownBy(() -> host.camel.getComponent(scheme))
                    .rootCause()
                    .hasMessageStartingWith("The setting drover.%s is \"%s\".", setting, value);
        }
    }

    @Test
    void unnamedApplicationsWithDifferentKindsDoNotShareALease() throws Exception {
        assertThat(defaultNameFor("widgets.example.com"))
                .isEqualTo(defaultNameFor("widgets.example.com?concurrency=1"))
                .isNotEqualTo(defaultNameFor("gadgets.example.com"));
    }

    @Test
    void theDefaultsAreTheOperators() {
        Map<String, String> changed = new TreeMap<>();
        LibrarySettings.DEFAULTS.forEach((name, value) -> changed.put("drover." + name, value));

        assertThat(LoadedSettings.offline(List.of(changed)).asText())
                .isEqualTo(LoadedSettings.offline(List.of()).asText());
    }

    private String defaultNameFor(String kind) throws Exception {
        try (HostApplication host =
                new HostApplication(untouched).add("- from: {uri: 'reconcile:" + kind + "', steps: [{log: x}]}")) {
            return new LibrarySettings(host.camel).candidate("default").instance();
        }
    }

    private static KubernetesClient clientOfNoCluster() {
        return new KubernetesClientBuilder()
                .withConfig(new ConfigBuilder(Config.empty())
                        .withMasterUrl("http://" + Loopback.HOST + ":" + Loopback.freePort())
                        .build())
                .build();
    }
}
