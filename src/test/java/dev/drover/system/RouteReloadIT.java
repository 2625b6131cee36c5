package dev.drover.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.testing.Cli;
import dev.drover.testing.Jmx;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests changes to the folder of custom routes while the operator runs. */
class RouteReloadIT extends RouteEditingTestBase {
    private static final String HOLD = """
            - route:
                id: hold
                from:
                  uri: hook:before-addon-install
                  steps:
                    - to: reconcile:hold?reason=%s&retry=1h
            """;

    @Test
    void anInvalidChangeIsReportedEverywhereAndTheLastGoodRoutesStayActive() throws IOException {
        activateRoutes(Map.of("hold.camel.yaml", HOLD.formatted("Good")));
        String error = ROUTES.path() + "/typo.camel.yaml:6: reconcile:hodl is not an operation. Did you mean hold?";

        assertThat(writeRoutesAndAwaitRefusal(Map.of(
                        "hold.camel.yaml",
                        HOLD.formatted("Newer"),
                        "typo.camel.yaml",
                        HOLD.replace("id: hold", "id: typo").replace(":hold", ":hodl"))))
                .contains(error);

        assertThat(operator.log()).contains("ERROR The change to the routes is refused: " + error);
        assertThat(TestCluster.events(
                        TestCluster.get("secrets", "default", "drover-routes").orElseThrow()))
                .contains("Warning RoutesRefused: " + error);
        assertThat(operator.metric("drover_routes_faults")).isOne();
        assertThat(operator.httpStatus("/readyz")).isEqualTo(200);
        applyCommonHotplug(enabledComponent("a", ""));
        awaitReason("Good");

        activateRoutes(Map.of());
        awaitReady();
        assertThat(operator.metric("drover_routes_faults")).isZero();
    }

    @Test
    void aChangeThatFailsOnlyAtItsStartIsRolledBackCompletely() throws IOException {
        activateRoutes(Map.of("hold.camel.yaml", HOLD.formatted("Good")));

        assertThat(writeRoutesAndAwaitRefusal(Map.of("hold.camel.yaml", HOLD.formatted("Newer") + """
                - route: {id: clock, from: {uri: "timer:a?period=1000&time=never", steps: [log: tick]}}
                """)))
                .contains("hold.camel.yaml:7: ");

        applyCommonHotplug(enabledComponent("a", ""));
        awaitReason("Good");
    }

    @Test
    void aRouteThatWasStoppedThroughJmxStaysStopped() throws Exception {
        activateRoutes(Map.of("hold.camel.yaml", HOLD.formatted("First")));
        try (Jmx jmx = new Jmx(operator)) {
            jmx.invokeOnRoute("hold", "stop");
            jmx.invokeOnRoute("addons-entry", "stop");

            activateRoutes(Map.of(
                    "hold.camel.yaml",
                    HOLD.formatted("Second"),
                    "entry.camel.yaml",
                    Cli.run("routes", "export", "addons-entry").assertSuccessAndGetOutput()));
            assertThat(List.of(jmx.routeState("hold"), jmx.routeState("addons-entry")))
                    .containsOnly("Stopped");

            applyCommonHotplug(enabledComponent("a", ""));
            jmx.invokeOnRoute("addons-entry", "start");
            awaitReason("HookStopped");
            jmx.invokeOnRoute("hold", "start");
            awaitReason("Second");
        }
    }

    @Test
    void aTemplateReplacesTheBuiltInOneUntilItIsRemoved() throws IOException {

        String template = Cli.run("routes", "export", "sqsqueue.template.yaml").assertSuccessAndGetOutput();

        activateRoutes(Map.of(
                "sqsqueue.template.yaml", template.replace("DelaySeconds: {Ref: DelaySeconds}", "DelaySeconds: 77")));
        StacksTestBase.Resource queue = queue("tuned").create("").awaitReady();
        assertThat(StacksTestBase.CLOUD.properties(queue.stack(), "SQSQueue").get("DelaySeconds"))
                .hasToString("77");

        activateRoutes(Map.of());
        assertThat(queue.awaitReady().effects()).containsExactly("CreateStack");
        queue.edit("maximumMessageSize: 2048").awaitReady();
        assertThat(StacksTestBase.CLOUD.properties(queue.stack(), "SQSQueue").get("DelaySeconds"))
                .hasToString("0");
        queue.delete().awaitGone();
    }

    @Test
    void beansTemplatesAndKameletsAreReloaded(@TempDir Path markers) throws IOException {
        // The bean "marker" keeps its file for as long as the bean is open.
        String beans = """
                - beans:
                    - {name: word, type: java.util.concurrent.atomic.AtomicReference, constructors: {0: %1$s}}
                    - name: marker
                      type: java.io.File
                      factoryMethod: createTempFile
                      constructors: {0: %1$s, 1: .marker, 2: "%2$s"}
                      destroyMethod: delete
                """;
        String template = """
                - routeTemplate:
                    id: hold
                    parameters: [name: hook]
                    from:
                      uri: hook:{{hook}}
                      steps:
                        - to: bean:word?method=get
                        - to: kamelet:wait?word=%s
                - templatedRoute: {routeTemplateRef: hold, parameters: [{name: hook, value: before-addon-install}]}
                """;
        String kamelet = """
                apiVersion: camel.apache.org/v1
                kind: Kamelet
                metadata: {name: wait}
                spec:
                  template:
                    from:
                      uri: kamelet:source
                      steps:
                        - setVariable: {name: word, simple: "${body}"}
                        - to: reconcile:hold?reason=${variable.word}{{word}}%s&retry=1h
                """;
        Map<String, String> files = new HashMap<>(Map.of(
                "beans.camel.yaml", beans.formatted("Old", markers),
                "hold.camel.yaml", template.formatted("Old"),
                "wait.kamelet.yaml", kamelet.formatted("Old")));
        activateRoutes(files);
        applyCommonHotplug(enabledComponent("a", ""));
        awaitReason("OldOldOld");

        files.put("beans.camel.yaml", beans.formatted("New", markers));
        activateRoutes(files);
        awaitReason("NewOldOld");
        assertThat(List.of(markers.toFile().list())).singleElement().asString().startsWith("New");

        files.put("hold.camel.yaml", template.formatted("New"));
        activateRoutes(files);
        awaitReason("NewNewOld");

        // A refused change leaves the same beans open, and the routes go on using them.
        assertThat(writeRoutesAndAwaitRefusal(
                        Map.of("beans.camel.yaml", beans.formatted("Bad", markers.resolve("no")))))
                .contains("beans.camel.yaml:3: Camel cannot create the bean marker");
        assertThat(List.of(markers.toFile().list())).singleElement().asString().startsWith("New");

        files.put("wait.kamelet.yaml", kamelet.formatted("New"));
        activateRoutes(files);
        awaitReason("NewNewNew");

        activateRoutes(Map.of());
        awaitReady();
        assertThat(markers).isEmptyDirectory();
    }

    @Test
    void aRestDefinitionWaitsForARestart() throws IOException {
        assertThat(writeRoutesAndAwaitRefusal(Map.of("api.camel.yaml", """
                - rest: {path: /mine, get: [{id: mine-get, to: "direct:mine"}]}
                - route: {id: mine, from: {uri: "direct:mine", steps: [setBody: {constant: hello}]}}
                """)))
                .contains("api.camel.yaml:1: A change to REST definitions takes a restart");
    }

    @Test
    void aSecretValueIsMaskedWhereverARouteExposesIt() throws IOException {
        setToken("never-shown");
        activateRoutes(
                Map.of(
                        "leak.camel.yaml",
                        HOLD.formatted("Leaky&message={{secret:approval/token}}")
                                .replace(
                                        "- to:",
                                        "- log: {loggingLevel: WARN, message: 'leak {{secret:approval/token}}'}\n        - to:")));

        applyCommonHotplug(enabledComponent("a", ""));
        awaitReason("Leaky");

        assertThat(operator.log()).contains("leak ***");
        assertThat(List.of(
                        operator.log(),
                        Json.text(storedHotplug("common")),
                        events().toString(),
                        explain("hotplug/common", "--trace")))
                .noneMatch(text -> text.contains("never-shown"));
    }
}
