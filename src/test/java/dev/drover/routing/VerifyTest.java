package dev.drover.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sandbox.Tools;
import dev.drover.testing.Cli;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Tests {@code drover verify}, and runs the cases of each recipe in {@code examples/routes}. */
class VerifyTest {
    private static final String QUEUE = """
            name: a queue
            resource: {apiVersion: service-operator.aws/v1alpha1, kind: SQSQueue, metadata: {name: q, namespace: shop}}
            """;

    @TempDir
    Path folder;

    static List<Path> recipes() {
        return Stream.of(Tools.project("examples/routes").toFile().listFiles())
                .map(File::toPath)
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @MethodSource("recipes")
    void eachRecipeIsShortAndPassesItsCases(Path recipe) throws IOException {
        assertThat(Cli.run("verify", recipe).assertSuccessAndGetOutput())
                .contains("ok  ")
                .endsWith(" 0 failed.\n");
        assertThat(Files.readAllLines(recipe.resolve(recipe.getFileName() + ".camel.yaml")))
                // A recipe changes one thing, but the Tenant is a whole operator.
                .hasSizeLessThanOrEqualTo(recipe.endsWith("tenant") ? 55 : 30);
    }

    @Test
    void eachExpectationThatIsNotMetHasItsLine() throws IOException {
        assertThat(verify(QUEUE + """
                expect:
                  effects: []
                  status: {resourceStatus: CREATE_COMPLETE}
                """).assertFailureAndGetOutput())
                .contains(
                        "FAILED  a queue",
                        "a.case.yaml:4: Expected 0 effect(s), but the effects are [aws2-cloudformation:create-stack",
                        "a.case.yaml:5: Expected resourceStatus CREATE_COMPLETE, but ");
    }

    @Test
    void aMisspeltFieldIsNotSkipped() throws IOException {
        assertThat(verify(QUEUE + "expect: {efects: []}").assertFailureAndGetOutput())
                .contains("a.case.yaml:3: ", "Did you mean effects?");
    }

    @Test
    void aMessageGoesThroughItsRoute() throws IOException {
        assertThat(verify("""
                name: junk is set aside
                message: {route: stacks-notifications-entry, body: hello}
                expect:
                  effects: [{to: "aws2-sqs:drover-cloudformation-dead", body: hello}]
                """).assertSuccessAndGetOutput()).contains("1 case(s), 0 failed.");
    }

    @Test
    void aCallbackIsAnsweredAndThenActedOn() throws IOException {
        assertThat(verify("""
                name: a failure
                resource: {apiVersion: ecs.yun.com/v1, kind: KubernetesCluster, metadata: {name: edge, namespace: shop},
                           spec: {cluster: {masterList: [ip: 192.0.2.1]}}}
                callback: {success: false, message: no route to host}
                expect: {reply: {status: 200}, message: no route to host, status: {phase: Failed}}
                ---
                name: an unknown cluster
                request: {method: GET, path: /api/v1/region/shop/cluster/edge, headers: {Authorization: Bearer any}}
                expect: {reply: {status: 404}}
                """).assertSuccessAndGetOutput()).contains("2 case(s), 0 failed.");
    }

    @Test
    void aHookHoldsTheCorrectionOfDrift() throws IOException {
        Files.writeString(folder.resolve("a.camel.yaml"), """
                - route:
                    id: incident
                    from:
                      uri: hook:before-release-correct
                      steps:
                        - filter:
                            simple: ${body[metadata]?.[labels]?.[incident]} != null
                            steps:
                              - to: reconcile:hold?reason=Incident&message=edits by hand stay&retry=1m
                """);
        assertThat(verify("""
                name: a correction waits for the end of an incident
                resource:
                  apiVersion: drover.dev/v1alpha1
                  kind: Release
                  metadata: {name: shop, namespace: team, labels: {incident: "7"}}
                  spec: {chart: {repository: "https://charts.example.com", name: shop, version: 1.0.0}}
                observed:
                  releases: [{name: shop, chart: shop, version: 1.0.0}]
                  drift: {changed: [Deployment shop]}
                steps:
                  - expect: {effects: [], reason: Incident, eventCounts: {DriftCorrected: 0}, conditions: {Drifted: "True"}}
                  - patch: {metadata: {labels: {incident: null}}}
                    expect: {effects: [helm:correct], eventCounts: {DriftCorrected: 1}, conditions: {Drifted: null}}
                """).assertSuccessAndGetOutput()).contains("1 case(s), 0 failed.");
    }

    @Test
    void eventCountsAndConditionsThatAreNotMetAreReported() throws IOException {
        assertThat(verify(QUEUE + "expect: {eventCounts: {Failed: 1}, conditions: {Ready: null, Drifted: 'True'}}")
                        .assertFailureAndGetOutput())
                .contains(
                        "Expected Failed 1, but it is 0", "Expected Ready", "Expected Drifted True, but there is none");
    }

    @Test
    void aHookStallsAnAddonAndLeavesItsFeatureOn() throws IOException {
        Files.writeString(folder.resolve("a.camel.yaml"), """
                - route:
                    id: no-major-upgrades
                    from:
                      uri: hook:before-addon-upgrade
                      steps:
                        - to: reconcile:stalled?reason=MajorUpgrade&message=ask the platform team
                """);

        assertThat(Cli.run("check", folder).assertSuccessAndGetOutput()).doesNotContain("a.camel.yaml");
        assertThat(verify("""
                name: an upgrade is refused
                resource:
                  apiVersion: hotplug.kubecube.io/v1
                  kind: Hotplug
                  metadata: {name: common}
                  spec: {component: [{name: logging, status: enabled, pkgName: logging-1.0.0.tgz}]}
                steps:
                  - expect: {effects: [helm:install default/logging]}
                  - observed: {helm: {state: Succeeded}}
                    expect: {reason: Reconciled}
                  - patch: {spec: {component: [{name: logging, status: enabled, pkgName: logging-2.0.0.tgz}]}}
                    expect:
                      effects: []
                      reason: MajorUpgrade
                      message: "logging: ask the platform team"
                      status: {phase: fail, conditions: [{type: Ready}, {type: Reconciling}, {type: Stalled, status: "True"}]}
                      objects:
                        - apiVersion: v1
                          kind: ConfigMap
                          metadata: {name: kubecube-feature-config, namespace: kubecube-system}
                          data: {logging: enabled}
                """).assertSuccessAndGetOutput()).contains("1 case(s), 0 failed.");
    }

    @Test
    void aFolderWithNoCaseDoesNotPass() {
        assertThat(Cli.run("verify", folder).assertFailureAndGetOutput()).contains("has no case");
    }

    private Cli verify(String cases) throws IOException {
        Files.writeString(folder.resolve("a.case.yaml"), cases);
        return Cli.run("verify", folder);
    }
}
