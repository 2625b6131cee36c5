package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.routing.live.OtherInstallation;
import dev.drover.sandbox.AuditLog;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.TcpRelay;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import dev.drover.testing.Browser;
import dev.drover.testing.Cli;
import dev.drover.testing.Fixtures;
import dev.drover.testing.Jmx;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/**
 * Tests the status page in real Chromium, and the commands and the MBean that give the same list. It leaves a screenshot
 * of each page and state in {@code target/screenshots}.
 */
class StatusPageIT extends RouteEditingTestBase {
    private static final String HOSTILE = "<img src=x onerror=\"document.title='run'\"> & {{title}}";
    private static final String VETO = """
            - route:
                id: veto
                from:
                  uri: hook:before-addon-install
                  steps:
                    - filter:
                        simple: ${variable.addon.name} == 'vetoed'
                        steps:
                          - to: reconcile:stalled?reason=Vetoed&message=${body.annotation('example.com/why')}
            """;

    private static Browser browser;

    @BeforeAll
    static void startBrowser() {
        browser = new Browser();
    }

    @AfterAll
    static void stopBrowser() {
        Optional.ofNullable(browser).ifPresent(Browser::close);
    }

    /** Leaves the add-on "logging" stalled, beside one that is Ready. The override has the same status as common. */
    private void stallOneAddon() {
        helmInstall("logging", "a=1");
        applyCommonHotplug(enabledComponent("metrics", ""));
        applyOverrideHotplug(enabledComponent("metrics", ""));
        awaitReady();
        applyCommonHotplug(enabledComponent("logging", ""), enabledComponent("metrics", ""));
        awaitReason("ForeignRelease");
    }

    @Test
    void aStalledAddonLeadsToItsDecidingLineInTwoClicks() throws IOException {
        browser.open(operator.managementUrl() + "/?kind=Hotplug");
        assertThat(browser.text("#rows")).contains("No resource matches this filter.");
        browser.screenshot("overview-no-match");

        stallOneAddon();

        // The open page finds the add-ons by itself.
        eventually(() -> assertThat(browser.texts("#rows tbody tr"))
                .satisfiesExactly(
                        first -> assertThat(first)
                                .contains("Stalled", "common/logging", "was made by another tool", "drover.dev/adopt"),
                        second -> assertThat(second).contains("Ready", "common/metrics")));
        assertThat(browser.text(".kinds")).contains("Hotplug 1 Stalled 1 Ready");
        browser.screenshotInEachLook("overview");

        browser.click("common/logging");
        assertThat(browser.isInView("svg .deciding")).isTrue();
        browser.clickOn(".answer a");

        String place = browser.text(".answer a");
        String decidingLine = Files.readAllLines(Tools.project(place.split(":", -1)[0]))
                .get(Integer.parseInt(place.split(":", -1)[1]) - 1);
        assertThat(decidingLine).contains("reconcile:stalled?reason=ForeignRelease");
        assertThat(browser.text(".line:target")).contains(decidingLine.strip(), "decided here");
        assertThat(browser.isInView(".line:target")).isTrue();
        assertThat(browser.texts("svg .branch.taken")).containsExactly("Foreign");
        assertThat(browser.text("svg .deciding")).contains("reconcile:stalled", "ForeignRelease");
        assertThat(browser.text("#details"))
                .contains("Stalled: True", "1.0.0", "revision 1", "Warning", "Triggered by");
        browser.screenshot("resource-deciding-line");
        browser.open(browser.url().replaceFirst("#.*", ""));
        browser.screenshotInEachLook("resource");

        removeHotplugs();
        eventually(() -> assertThat(browser.text("main")).contains("There is no resource common"));
        browser.screenshot("resource-gone");
    }

    @Test
    @Slow
    void theKeyboardFiltersAndFollowsLinksAndTheAddressKeepsTheFilter() {
        stallOneAddon();
        browser.open(operator.managementUrl());

        browser.tabTo("input[name=q]");
        browser.type("another TOOL");
        eventually(() -> assertThat(browser.texts("#rows tbody th a")).containsExactly("common/logging"));
        assertThat(browser.url()).endsWith("/?q=another+TOOL");
        browser.open(browser.url());
        assertThat(browser.texts("#rows tbody th a")).containsExactly("common/logging");

        // Updates that replace the table leave the focus on its link, even if the link is missing for a while.
        browser.tabTo("#rows tbody th a");
        applyCommonHotplug(enabledComponent("metrics", ""));
        eventually(() -> assertThat(browser.texts("#rows tbody th a")).isEmpty());
        helmInstall("tracing", "a=1");
        applyCommonHotplug(
                enabledComponent("logging", ""), enabledComponent("metrics", ""), enabledComponent("tracing", ""));
        eventually(() -> assertThat(browser.texts("#rows tbody th a")).hasSize(2));
        browser.type(Keys.ENTER);
        eventually(() -> assertThat(browser.text("h1")).contains("common/logging"));
    }

    @Test
    void aCustomRoutesDecisionItsTextAndARefusedChangeAreShownAsTheyAre() throws IOException {
        activateRoutes(Map.of("veto.camel.yaml", VETO));
        applyCommonHotplug();
        annotateCommonHotplug("example.com/why=" + HOSTILE);
        applyCommonHotplug(enabledComponent("vetoed", ""));
        awaitReason("Vetoed");

        browser.open(operator.managementUrl() + "/?q=vetoed");
        assertThat(browser.text("#rows")).contains(HOSTILE, "This reason comes from a custom route.");
        browser.click("common/vetoed");
        assertThat(browser.text(".answer"))
                .contains(HOSTILE, "veto.camel.yaml:9, in the route veto, in the branch addon.name == vetoed");
        assertThat(browser.texts("img")).isEmpty();
        browser.screenshot("resource-custom-route");

        writeRoutesAndAwaitRefusal(Map.of("veto.camel.yaml", VETO.replace("reconcile:stalled", "reconcile:staled")));
        browser.click("See the file and line.");
        assertThat(browser.text("#refused")).contains("veto.camel.yaml:9: reconcile:staled is not an operation");
        assertThat(browser.text("#routes tr")).contains("veto", "added");
        browser.screenshotInEachLook("routes");
        browser.click("veto");
        assertThat(browser.text("#source")).contains("reconcile:stalled?reason=Vetoed");
        browser.screenshot("route");
    }

    @Test
    void aStackShowsWhatWaitsForItAndAnOpenPageAsksTheApiServerNothing() {
        StacksTestBase.Resource orders = queue("orders").create("").awaitReady();
        TestCluster.apply("""
                {apiVersion: service-operator.aws/v1alpha1, kind: SQSQueue,
                 metadata: {name: refunds, namespace: %s, annotations: {drover.dev/depends-on: "SQSQueue/orders, SQSQueue/absent"}}}
                """.formatted(namespace));
        queue("refunds").awaitReason("DependencyMissing");
        eventually(() -> assertThat(operator.metric("drover_running")).isZero());
        Instant start = Instant.now();

        browser.open(operator.managementUrl() + "/?namespace=" + namespace);
        browser.click(namespace + "/refunds");
        assertThat(browser.texts(".columns li"))
                .satisfiesExactly(
                        ready -> assertThat(ready).contains("orders", "Ready"),
                        missing -> assertThat(missing).contains("absent", "Missing"));
        browser.screenshot("resource-waiting");
        browser.click("SQSQueue " + namespace + "/orders");
        assertThat(browser.text("#details"))
                .contains(orders.stack(), "CREATE_COMPLETE", "SQSQueue " + namespace + "/refunds");
        browser.screenshot("resource-ready");

        assertThat(TestCluster.PLANE.audit().requestsBy(ControlPlane.OPERATOR))
                .filteredOn(request ->
                        request.time().isAfter(start) && !request.verb().equals("watch"))
                .extracting(AuditLog.Request::uri)
                .noneMatch(uri -> uri.contains(namespace) || uri.contains("/events") || uri.contains("sqsqueues"));
        queue("refunds").delete().awaitGone();
        orders.delete().awaitGone();
    }

    @Test
    void anotherSiteCannotReadThePage() {
        assertThat(Stream.of("/", "/routes", "/resource?type=hotplug&name=common"))
                .allMatch(path ->
                        Loopback.send("GET", operator.managementUrl() + path, "", "", "Origin", "https://example.com")
                                        .statusCode()
                                == 403);
    }

    @Test
    @Slow
    void thePageSaysWhenDroverDoesNotAnswerAndRecovers() {
        try (TcpRelay forward =
                new TcpRelay(URI.create(operator.managementUrl()).getPort())) {
            browser.open(forward.reroute(operator.managementUrl()) + "/");

            forward.setHanging(true);
            eventually(() -> assertThat(browser.text("#disconnected")).contains("Drover does not answer."));
            browser.screenshot("overview-disconnected");

            forward.setHanging(false);
            eventually(() -> assertThat(browser.text("#disconnected")).isEmpty());
        }
    }

    /** The other Drover has another override Hotplug, so its route selects other objects, but common too. */
    private static Cli statusBesideAnotherDrover() {
        OtherInstallation.storeRoutes(Map.of("drover.cluster-name", "other"));
        try {
            return Cli.run("status", "--kubeconfig", ADMIN.kubeconfig());
        } finally {
            TestCluster.deleteRoutesOfOtherInstallations();
        }
    }

    @Test
    @Slow
    void theCommandsAndJmxGiveTheSameAnswer() throws Exception {
        stallOneAddon();

        Cli status = statusBesideAnotherDrover();
        assertThat(status.exit()).isOne();
        assertThat(status.out())
                .containsOnlyOnce("Hotplug common/logging is stalled (ForeignRelease)")
                .contains("Cause:      release", "Next step:  ")
                .containsPattern("Hotplug +1 +0 +0 +0 +0 +1");
        assertThat(Json.array(Fixtures.object(Cli.run("status", "-o", "json", "--kubeconfig", ADMIN.kubeconfig())
                                .out())
                        .get("resources")))
                .anySatisfy(row -> assertThat(Json.object(row))
                        .containsEntry("item", "logging")
                        .containsEntry("health", "Stalled")
                        .containsKey("advice"));
        assertThat(Cli.run("status", "-n", namespace, "--kubeconfig", ADMIN.kubeconfig())
                        .assertSuccessAndGetOutput())
                .isEqualTo("There are no resources.\n");

        assertThat(explain("hotplug/common").lines())
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo("Hotplug common/logging is stalled (ForeignRelease)"),
                        line -> assertThat(line).startsWith("  Cause:      release"),
                        line -> assertThat(line)
                                .matches(
                                        "  Decided at: routes/helm/\\S+:\\d+, in the route \\S+, in the branch Foreign"),
                        line -> assertThat(line).startsWith("  Next step:  "),
                        line -> assertThat(line).isEqualTo("Hotplug common has 1 item(s) that are Ready."),
                        line -> assertThat(line).startsWith("Next reconcile: "));

        try (Jmx jmx = new Jmx(operator)) {
            assertThat(jmx.read("kinds", HOTPLUGS, "Stalled")).isEqualTo(1);
            assertThat((String[]) jmx.read("kinds", HOTPLUGS, "StalledNames")).containsExactly("common/logging");
        }
        assertThat(readActuator("prometheus")
                        .lines()
                        .filter(line -> line.startsWith("drover_not_ready{") && line.contains("Hotplug")))
                .containsExactly(
                        "drover_not_ready{item=\"logging\",kind=\"Hotplug\",name=\"common\",reason=\"ForeignRelease\",resource_namespace=\"\",stalled=\"true\"} 1.0");
    }

    @Test
    void aWatchPrintsEachChange() {
        Process watch = TestCluster.WORKSPACE.start(
                "status-watch",
                ADMIN.environment(),
                Stream.concat(
                                OperatorProcess.droverCommand(TestCluster.WORKSPACE).stream(),
                                Stream.of("status", "--watch", "-n", namespace))
                        .toList());
        try {
            eventually(() -> assertThat(TestCluster.WORKSPACE.log("status-watch"))
                    .content()
                    .contains("There are no resources."));
            TestCluster.apply("""
                    {apiVersion: service-operator.aws/v1alpha1, kind: SQSQueue,
                     metadata: {name: typo, namespace: %s, annotations: {drover.dev/adopt: maybe}}}
                    """.formatted(namespace));
            eventually(() -> assertThat(TestCluster.WORKSPACE.log("status-watch"))
                    .content()
                    .contains("/typo is stalled (InvalidAnnotation)"));
        } finally {
            Workspace.kill(watch.toHandle());
            ADMIN.kubectl("delete", "sqsqueues", "--all", "--namespace", namespace);
        }
    }
}
