package dev.drover.routing.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that {@code drover plan} makes the reads of an outside system, and no other call. */
class PlannedReadsTest {
    private static final String OBJECTS = """
            ---
            {apiVersion: test.drover.dev/v1, kind: Widget, metadata: {name: w}}
            ---
            {apiVersion: v1, kind: Secret, metadata: {name: crm, namespace: default}, stringData: {token: hunter2, long: "%s", url: "%s"}}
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

    @ParameterizedTest
    @ValueSource(strings = {"httpmethod=POST", "http-method=DELETE", "httpMethod=GET&HTTPMETHOD=PUT"})
    void aMethodCountsHoweverItsOptionIsSpelt(String option) throws IOException {
        assertThat(plan("- setBody: {simple: '${null}'}\n- to: URL/widgets?" + option))
                .anyMatch(line -> line.startsWith("  would send to"));
        assertThat(crm.calls()).isEmpty();
    }

    @Test
    void aMarkOnAKameletAppliesToItsCalls() throws IOException {
        SourceFile kamelet = new SourceFile("build.kamelet.yaml", """
                apiVersion: camel.apache.org/v1
                kind: Kamelet
                metadata: {name: build}
                spec: {template: {from: {uri: "kamelet:source", steps: [to: "%s?httpMethod=GET"]}}}
                """.formatted(crm.url("/build")));

        assertThat(plan("- to: effect:kamelet:build", kamelet))
                .contains("  would send to %s: GET /build".formatted(crm.url("/build")));
        assertThat(crm.calls()).isEmpty();
    }

    @Test
    void aSecretThatIsAWholeUrlIsNotShownInParts() throws IOException {
        crm.answer("/hooks/hunter3", 503);

        String call = "- setHeader: {name: CamelHttpMethod, constant: %s}\n- to: '{{secret:crm/url}}'";

        assertThat(plan(call.formatted("DELETE"))).contains("  would send to ***: DELETE ***");
        assertThat(plan(call.formatted("GET")))
                .anyMatch(line -> line.endsWith("*** answered with the status 503."))
                .noneMatch(line -> line.contains("hunter3"));
    }

    @Test
    void aLongSecretIsNotShownShortened() throws IOException {
        String apply = """
                - setVariable: {name: settings, jq: '{apiVersion: "v1", kind: "ConfigMap", metadata: {name: "settings"}, data: %s }'}
                - to: kube:apply?object=${variable.settings}
                """;

        assertThat(plan(apply.formatted("{old: \"{{secret:crm/long}}\"}")
                        + apply.formatted("{old: \"a\", new: \"{{secret:crm/long}}\"}")))
                .anyMatch(line -> line.contains("data.new set, data.old changed"));
    }

    @Test
    void aSecretInAMessageIsMaskedBeforeTheOutboxStoresIt() throws IOException {
        SourceFile delivery = new SourceFile("deliver.camel.yaml", """
                - route: {id: deliver, from: {uri: "outbox:chat", steps: [to: "read:%s?httpMethod=POST"]}}
                """.formatted(crm.url("/chat")));

        plan("- setBody: {jq: '{lines: [\"by {{secret:crm/token}}\", 1, null]}'}\n- to: outbox:chat", delivery);

        assertThat(crm.calls()).extracting(call -> call.body()).containsExactly("{\"lines\":[\"by ***\",1,null]}");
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

    private List<String> plan(String steps, SourceFile... more) throws IOException {
        SourceFile routes = new SourceFile(
                "widgets.camel.yaml", """
                - route:
                    id: widgets
                    from:
                      uri: reconcile:widgets.test.drover.dev
                      steps:
                """ + steps.replace("URL", crm.url("")).indent(8));
        SourceFile objects = new SourceFile(
                "objects.yaml",
                Files.readString(Tools.project("src/test/resources/widgets.yaml"))
                        + OBJECTS.formatted("0123456789".repeat(8), crm.url("/hooks/hunter3?wait=true")));
        RouteEnvironment environment =
                new DroverRouteEnvironment(LoadedSettings.offline(List.of(Map.of("drover.capabilities", "releases"))));
        InMemoryCluster live = InMemoryCluster.of(ManifestReader.read(objects, "shop"), InstantSource.system());
        try (KubeCluster cluster = live.cluster(List.of())) {
            return new Planner(environment, cluster, live.asTarget(() -> ConnectionStatus.CONNECTING), List.of())
                    .plan(environment.builtIn().with(Lists.asList(routes, more)), Optional.empty())
                    .lines();
        }
    }
}
