package dev.drover.routing.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.app.settings.LoadedSettings;
import dev.drover.app.wiring.DroverRouteEnvironment;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.inmemory.InMemoryCluster;
import dev.drover.component.model.connection.ConnectionStatus;
import dev.drover.routing.dryrun.RouteEnvironment;
import dev.drover.routing.source.ManifestReader;
import dev.drover.routing.source.SourceFile;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.WebhookReceiver;
import java.io.IOException;
import java.nio.file.Files;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Tests that {@code drover plan} makes the reads of an outside system, and no other call. */
class PlannedReadsTest {
    private static final String OBJECTS = """
            ---
            {apiVersion: test.drover.dev/v1, kind: Widget, metadata: {name: w}}
            ---
            {apiVersion: v1, kind: Secret, metadata: {name: crm, namespace: default}, stringData: {token: hunter2}}
            """;

    private final WebhookReceiver crm = new WebhookReceiver();

    @AfterEach
    void stop() {
        crm.close();
    }

    @Test
    void aGetAndAMarkedCallAreMadeWithTheRealSecretWhichThePlanDoesNotShow() throws IOException {
        crm.answer("/widgets", 404);

        List<String> plan = plan("""
                - setHeader: {name: Authorization, constant: "Bearer {{secret:crm/token}}"}
                - to: URL/widgets?httpMethod=GET&throwExceptionOnFailure=false
                - filter:
                    simple: ${header.CamelHttpResponseCode} == 404
                    steps:
                      - setBody: {constant: query}
                      - to: read:URL/search?httpMethod=POST
                      - to: URL/{{secret:crm/token}}?httpMethod=PUT
                      - to: effect:URL/trigger?httpMethod=GET
                """);

        assertThat(crm.calls())
                .extracting(call -> call.method() + " " + call.path() + " " + call.body() + " "
                        + call.headers().get("authorization"))
                .containsExactly("GET /widgets  Bearer hunter2", "POST /search query Bearer hunter2");
        assertThat(plan)
                .containsExactly(
                        "widgets.test.drover.dev shop/w",
                        "  would send to %s: PUT /***".formatted(crm.url("/***")),
                        "  would send to %s: GET /trigger".formatted(crm.url("/trigger")),
                        "1 resource(s): 1 with effects, 0 undetermined.");
    }

    @Test
    void aReadThatFailsFailsThePlannedReconcile() throws IOException {
        crm.answer("/widgets", 503);

        assertThat(plan("- to: URL/widgets?httpMethod=GET"))
                .contains("  failed: widgets.camel.yaml:6: %s answered with the status 503."
                        .formatted(crm.url("/widgets")));
    }

    @Test
    void whatDependsOnTheReplyToAWriteIsUndetermined() throws IOException {
        assertThat(plan("- to: URL/widgets?httpMethod=PUT\n- unmarshal: {json: {}}"))
                .contains("  undetermined: what follows depends on the reply of " + crm.url("/widgets"));
        assertThat(crm.calls()).isEmpty();
    }

    private List<String> plan(String steps) throws IOException {
        SourceFile routes = new SourceFile(
                "widgets.camel.yaml", """
                - route:
                    id: widgets
                    from:
                      uri: reconcile:widgets.test.drover.dev
                      steps:
                """ + steps.replace("URL", crm.url("")).indent(8));
        SourceFile objects = new SourceFile(
                "objects.yaml", Files.readString(Tools.project("src/test/resources/widgets.yaml")) + OBJECTS);
        RouteEnvironment environment =
                new DroverRouteEnvironment(LoadedSettings.offline(List.of(Map.of("drover.capabilities", "releases"))));
        InMemoryCluster live = InMemoryCluster.of(ManifestReader.read(objects, "shop"), InstantSource.system());
        try (KubeCluster cluster = live.cluster(List.of())) {
            return new Planner(environment, cluster, live.asTarget(() -> ConnectionStatus.CONNECTING), List.of())
                    .plan(environment.builtIn().with(List.of(routes)), Optional.empty())
                    .lines();
        }
    }
}
