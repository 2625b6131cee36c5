package dev.drover.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.app.settings.LoadedSettings;
import dev.drover.app.wiring.DroverRouteEnvironment;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.object.KubeObject;
import dev.drover.routing.dryrun.RouteEnvironment;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.RouteSet;
import dev.drover.testing.Fixtures;
import dev.drover.testing.WidgetFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests how a stored status becomes rows, and which advice each row gets. */
class StatusRowTest {
    private static final ResourceType RELEASES =
            new ResourceType("drover.dev", "v1alpha1", "releases", "Release", true);

    private static List<StatusRow> rowsOf(String status) {
        return StatusRow.of(
                RELEASES,
                Fixtures.object(
                        "{metadata: {name: a, namespace: shop, generation: 2}, status: {%s}}".formatted(status)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            observedGeneration: -1                                                                       | NotReady  | NotReconciledYet
            observedGeneration: 1, conditions: [{type: Ready, status: "True", reason: Running}]          | NotReady  | NotReconciledYet
            conditions: [{type: Ready, status: "True", reason: Running}]                                 | Ready     | Running
            conditions: [{type: Ready, status: "True", reason: Suspended}]                               | Suspended | Suspended
            conditions: [{type: Ready, status: "False", reason: HelmFailed}]                             | NotReady  | HelmFailed
            conditions: [{type: Ready, status: "False", reason: Bad}, {type: Stalled, status: "True"}]   | Stalled   | Bad
            conditions: [{type: Ready, status: "True"}, {type: Drifted, status: "True", reason: Drifted}] | Drifted  | Drifted
            conditions: [{type: Ready, status: "False", reason: Bad}], itemStatuses: [junk, {state: 3}]  | NotReady  | Bad
            """)
    void aResourceWithoutItemsIsOneRow(String status, ResourceHealth health, String reason) {
        assertThat(rowsOf(status))
                .extracting(StatusRow::health, StatusRow::reason)
                .containsExactly(org.assertj.core.api.Assertions.tuple(health, reason));
    }

    @Test
    void eachItemIsARowAndSoIsAFailureOfTheWhole(@TempDir Path folder) {
        new WidgetFolder(folder).withSteps("""
                        - split:
                            simple: ${body[spec][items]}
                            steps:
                              - to: reconcile:item?output=item
                              - to: reconcile:ready?reason=Fine&message=not stored
                              - filter: {simple: "${variable.item} == 'b'", steps: [to: "reconcile:stalled?reason=Bad&message=why"]}
                              - filter: {simple: "${variable.item} == 'c'", steps: [to: "reconcile:condition?condition=Drifted&value=true&message=edited"]}
                        - filter: {simple: "${body?.[spec]?.[wait]}", steps: [to: "reconcile:hold?reason=Later"]}
                        """).assertCase("{items: [a, b, c], wait: true}", """
                        steps:
                          - expect:
                              status:
                                itemStatuses:
                                  - {name: b, state: Stalled, reason: Bad, message: why}
                                  - {name: null, state: Reconciling, reason: Later}
                                  - {name: a, state: Ready, reason: Fine, message: null}
                                  - {name: c, state: Ready, reason: Drifted, message: edited}
                          - patch: {spec: {items: []}}
                            expect: {status: {itemStatuses: null}}
                        """);
    }

    @Test
    void everyReasonOfTheBuiltInRoutesHasAdviceForEachKindThatCanReportIt() {
        RouteEnvironment environment = new DroverRouteEnvironment(LoadedSettings.offline(List.of()));
        RouteSet routes = environment.builtIn();
        List<String> missing = new ArrayList<>();
        for (KubeObject crd : environment.crds()) {
            RouteElement entry = routes.consumersOf("reconcile:" + crd.name()).get(0);
            routes.reachableFrom(entry).stream()
                    .flatMap(id -> routes.route(id).orElseThrow().calls().stream())
                    .filter(call -> call.target().matches("reconcile:(stalled|failed|hold|progressing)"))
                    .map(call -> call.parameter("reason").orElseThrow().value())
                    .filter(reason -> !reason.contains("${"))
                    .filter(reason -> advice(crd.text("spec", "names", "kind"), crd.name(), reason)
                            .contains("comes from a custom route"))
                    .distinct()
                    .forEach(reason -> missing.add(crd.name() + " " + reason));
        }

        assertThat(missing).isEmpty();
    }

    @Test
    void theAdviceForAKindWinsAndHasNoLinks() {
        assertThat(advice("Release", "releases.drover.dev", "InvalidSpec"))
                .isEqualTo("Correct the field that the message names.");
        assertThat(advice("Widget", "widgets.example.com", "InvalidSpec")).isEqualTo("Flatten the resource.");
        assertThat(advice("Release", "releases.drover.dev", "Forbidden")).contains("that account its permissions.");
    }

    @Test
    void aResourcesTextCannotForgeALineOfTheTerminal() {
        assertThat(StatusFormatter.text(
                        rowsOf("conditions: [{type: Ready, status: 'False', reason: Bad, message: \"a\\e[2J\\nb\"}]"),
                        List.of(),
                        false))
                .contains("  Cause:      a [2J b\n");
    }

    private static String advice(String kind, String type, String reason) {
        return TroubleshootingAdvice.about(
                new StatusRow(kind, type, "", "a", "", ResourceHealth.Stalled, reason, "", ""));
    }
}
