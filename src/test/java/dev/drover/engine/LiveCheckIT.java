package dev.drover.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Cli;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests that {@code drover check --live} and {@code drover plan} read a kind's CRD from a real API server. */
class LiveCheckIT {
    private static final String ROUTE = """
            - route:
                id: tenants
                from:
                  uri: reconcile:tenants.%s
                  steps:
                    - log: ${body[spec][%s]}
            """;

    private final String group = TestCluster.uniqueName("check") + ".drover.dev";

    @TempDir
    Path folder;

    @Test
    void aFieldIsCheckedAgainstTheCrdInTheCluster() throws IOException {
        Path route = Files.writeString(folder.resolve("a.camel.yaml"), ROUTE.formatted(group, "onwer"));
        assertThat(checkLive().assertSuccessAndGetOutput())
                .contains("Neither this folder nor the cluster has its CRD.");

        TestCluster.apply("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: tenants.%s}
                spec:
                  group: %1$s
                  scope: Cluster
                  names: {kind: Tenant, plural: tenants}
                  versions:
                    - name: v1
                      served: true
                      storage: true
                      subresources: {status: {}}
                      schema:
                        openAPIV3Schema:
                          type: object
                          properties:
                            spec: {type: object, properties: {owner: {type: string}}}
                            status: {type: object, x-kubernetes-preserve-unknown-fields: true}
                """.formatted(group));
        String error = "a.camel.yaml:6: Tenant has no field spec.onwer. Did you mean owner?";
        assertThat(checkLive().assertFailureAndGetOutput()).contains(error);
        assertThat(Cli.run("plan", "--routes", folder, "--kubeconfig", TestCluster.ADMIN.kubeconfig())
                        .assertFailureAndGetOutput())
                .contains(error);
        assertThat(Cli.run("check", folder).assertSuccessAndGetOutput()).contains("are not checked");

        Files.writeString(route, ROUTE.formatted(group, "owner"));
        assertThat(checkLive().assertSuccessAndGetOutput()).contains("0 error(s), 0 warning(s)");
    }

    private Cli checkLive() {
        return Cli.run("check", folder, "--live", "--kubeconfig", TestCluster.ADMIN.kubeconfig());
    }
}
