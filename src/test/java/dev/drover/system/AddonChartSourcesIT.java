package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.testing.ChartServer;
import dev.drover.testing.TestCluster;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests charts from repositories and registries, and values from Secrets and ConfigMaps. */
class AddonChartSourcesIT extends AddonsTestBase {
    private ChartServer server;

    @BeforeEach
    void startServer() throws Exception {
        server = new ChartServer(TestCluster.WORKSPACE);
        createNamespace();
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"https://%s/stable/", "oci://%s/charts"})
    void aPrivateChartIsInstalledAndUpgradedByVersion(String repository) {
        secret(
                "login",
                Map.of("username", ChartServer.USER, "password", ChartServer.PASSWORD, "ca.crt", server.caPem()));
        applyCommonHotplug(remoteComponent(repository, "1.0.0"));
        awaitReady();
        assertThat(releaseConfigMap("a").text("data", "version")).isEqualTo("1.0.0");

        applyCommonHotplug(remoteComponent(repository, "2.0.0"));
        awaitReady();
        assertThat(releaseConfigMap("a").text("data", "version")).isEqualTo("2.0.0");
        // Only the cache is left, and not the private folder of either operation.
        assertThat(TestCluster.WORKSPACE.folder().toFile().list((folder, name) -> name.startsWith("drover-chart")))
                .hasSize(1);
    }

    @Test
    void aDockerConfigLogsInToARegistry() {
        String config =
                Json.text(Map.of("auths", Map.of(server.host(), Map.of("auth", ChartServer.basicAuthCredentials()))));
        secret("login", Map.of(".dockerconfigjson", config, "ca.crt", server.caPem()));
        applyCommonHotplug(remoteComponent("oci://%s/charts", "1.0.0"));

        awaitReady();
        assertThat(releaseHistory("a")).containsExactly("1 deployed");
    }

    @Test
    void eachErrorInTheCredentialsIsNamedAndTheFixIsNoticed() {
        applyCommonHotplug(remoteComponent("https://%s/stable", "1.0.0"));
        assertThat(awaitReason("MissingInput").message()).contains("secrets " + namespace + "/login does not exist");

        secret("login", Map.of("username", ChartServer.USER, "password", ChartServer.PASSWORD));
        eventually(() -> assertThat(componentResults().get("a")).contains("helm install fail", "certificate"));

        secret("login", Map.of("username", ChartServer.USER, "password", "wrong", "ca.crt", server.caPem()));
        eventually(() -> assertThat(componentResults().get("a")).contains("401"));

        secret(
                "login",
                Map.of(
                        "username",
                        ChartServer.USER,
                        "password",
                        ChartServer.PASSWORD + "\n",
                        "ca.crt",
                        server.caPem()));
        awaitReady();
    }

    @Test
    void aRepositoryOutageDoesNotCountAgainstTheRetryBudget() {
        server.setDown(true);
        secret(
                "login",
                Map.of("username", ChartServer.USER, "password", ChartServer.PASSWORD, "ca.crt", server.caPem()));
        applyCommonHotplug(remoteComponent("https://%s/stable", "1.0.0"));
        eventually(() -> assertThat(events())
                .filteredOn(event -> event.startsWith("Warning Failed"))
                .hasSizeGreaterThan(3));

        server.setDown(false);
        awaitReady();
        assertThat(events()).noneMatch(event -> event.contains("RetriesExhausted"));
    }

    @Test
    void valueSourcesAreMergedInOrderAndEditingOneUpgradesTheRelease() {
        ADMIN.kubectl(
                "create",
                "configmap",
                "base",
                "--namespace",
                namespace,
                "--from-literal=values.yaml={one: base, two: base, three: base}");
        applyCommonHotplug(enabledComponent("a", """
                env: 'three: env',
                valuesFrom: [{kind: ConfigMap, name: base}, {kind: ConfigMap, name: absent, optional: true},
                             {kind: Secret, name: more}, {kind: Secret, name: more, valuesKey: pin, targetPath: 'auth.a\\.b'}]"""));
        assertThat(awaitReason("MissingInput").message()).contains("valuesFrom secrets " + namespace + "/more");

        secret("more", Map.of("values.yaml", "{two: secret, three: secret}", "pin", "0123"));
        awaitReady();
        assertThat(renderedValues("a"))
                .isEqualTo(
                        "{\"auth\":{\"a.b\":\"0123\"},\"fromChart\":\"default\",\"one\":\"base\",\"three\":\"env\",\"two\":\"secret\"}");

        secret("more", Map.of("values.yaml", "{two: rotated}", "pin", "0123"));
        eventually(() -> assertThat(renderedValues("a")).contains("rotated"));
    }

    @Test
    void secretsAndValuesReachNoLogStatusEventOrCommandLine() {
        operator = TestCluster.operator("--logging.level.dev.drover=debug");
        secret(
                "login",
                Map.of("username", ChartServer.USER, "password", ChartServer.PASSWORD, "ca.crt", server.caPem()));
        secret("quoted", Map.of("values.yaml", "failTemplate: canary-quoted-by-helm"));
        secret("unreadable", Map.of("values.yaml", "password: \"canary-unterminated"));
        applyCommonHotplug(
                remoteComponent("https://%s/stable", "1.0.0"),
                enabledComponent("quoted", "valuesFrom: [{kind: Secret, name: quoted}]"),
                enabledComponent("unreadable", "valuesFrom: [{kind: Secret, name: unreadable}]"),
                withEnv("inline", "note: canary-inline"));
        awaitReason("RetriesExhausted");

        assertThat(componentResults().get("quoted")).contains("refusing ***");
        assertThat(componentResults().get("unreadable")).contains("line 1");
        assertThat(operator.log()).contains("helm install --").doesNotContain("canary");
        assertThat(Json.text(storedHotplug("common").object("status")) + events())
                .doesNotContain("canary");
    }

    private Map<String, Object> remoteComponent(String repository, String version) {
        return enabledComponent(
                "a",
                "pkgName: null, chart: {repository: '%s', name: probe, version: %s, secretRef: {name: login}}"
                        .formatted(repository.formatted(server.host()), version));
    }

    private void secret(String name, Map<String, String> data) {
        TestCluster.apply(Json.text(Map.of(
                "apiVersion",
                "v1",
                "kind",
                "Secret",
                "metadata",
                Map.of("name", name, "namespace", namespace),
                "stringData",
                data)));
    }
}
