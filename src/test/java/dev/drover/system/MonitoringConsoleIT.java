package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.Workspace;
import dev.drover.testing.Browser;
import dev.drover.testing.Slow;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tests the Hawtio console, both in a real browser and by sending the requests that the console sends. */
class MonitoringConsoleIT extends MonitoringTestBase {
    @Test
    @Slow
    void theConsoleDrawsARouteWithLiveCounters() {
        try (Browser browser = new Browser()) {
            browser.open(operator.managementUrl());
            browser.click("Camel console");
            browser.click("release-run-helm");
            eventually(() -> assertThat(browser.text(".react-flow"))
                    .contains("To helm:upgrade")
                    .doesNotContainPattern("(?m)^1$"));

            applyCommonHotplug(withEnv("a", "level: info"));
            awaitReady();
            applyCommonHotplug(withEnv("a", "level: debug"));
            awaitReady();
            eventually(() -> assertThat(browser.text(".react-flow")).containsPattern("1\\s+To helm:upgrade"));

            browser.click("addons-converge");
            eventually(() -> assertThat(browser.text(".react-flow")).contains("Split"));
            browser.screenshot("console");
        }
    }

    @Test
    void theConsoleRefusesOperationsThatSendMessagesOrLoadCode() {
        assertThat(exec(CONTEXT, "dumpRoutesAsXml()").text("value")).contains("addon-converge");
        assertThat(Stream.of(
                        exec(CONTEXT, "sendStringBody", "log:test", "text"),
                        exec(CONTEXT, "dumpRoutesAsXml(boolean)", true),
                        exec(
                                "org.apache.camel:context=drover,type=routes,name=\"release-act\"",
                                "updateRouteFromXml",
                                "<route/>"),
                        exec("com.sun.management:type=DiagnosticCommand", "vmVersion"),
                        ask(Map.of("type", "write", "mbean", CONTEXT, "attribute", "Tracing", "value", true))))
                .allMatch(reply -> reply.text("status").equals("403"));
    }

    @Test
    void theConsoleShowsNoSecretThatARouteNames() {
        assertThat(Stream.of(
                                exec(CONTEXT, "dumpRoutesAsXml()"),
                                ask(Map.of(
                                        "type",
                                        "read",
                                        "mbean",
                                        "org.apache.camel:*",
                                        "config",
                                        Map.of("ignoreErrors", true))))
                        .map(Json::text))
                .allSatisfy(reply ->
                        assertThat(reply).contains("{{secret:approval/token}}").doesNotContain("canary-token"));
    }

    @Test
    void anotherSiteCannotMakeABrowserUseTheConsole() {
        String pause = Json.text(
                Map.of("type", "exec", "mbean", "dev.drover:type=capabilities,name=addons", "operation", "pause"));
        for (String path : List.of("/actuator/jolokia/", "/actuator/hawtio/jolokia/")) {
            String url = operator.managementUrl() + path;
            assertThat(Loopback.send(
                                    "POST",
                                    url,
                                    "",
                                    pause,
                                    "Content-Type",
                                    "text/plain",
                                    "Origin",
                                    "https://example.com")
                            .statusCode())
                    .isEqualTo(403);
            assertThat(Loopback.send("GET", url + "exec/dev.drover:type=capabilities,name=addons/pause", "", "")
                            .body())
                    .contains("not allowed");
        }
        assertThat(operator.metric("drover_paused")).isZero();
    }

    @Test
    void thePageIsToldWhichOperationsToLock() {
        String bean = "org.apache.camel:type=context";
        String send = "sendStringBody(java.lang.String,java.lang.String)";
        KubeObject reply = exec(
                "hawtio:type=security,area=jmx,name=drover",
                "canInvoke(java.util.Map)",
                Map.of(bean, List.of(send, "dumpRoutesAsXml()")));

        assertThat(reply.at("value", bean, send, "CanInvoke")).isEqualTo(false);
        assertThat(reply.at("value", bean, "dumpRoutesAsXml()", "CanInvoke")).isEqualTo(true);
    }

    private KubeObject exec(String bean, String operation, Object... arguments) {
        return ask(Map.of("type", "exec", "mbean", bean, "operation", operation, "arguments", List.of(arguments)));
    }

    private KubeObject ask(Map<String, Object> request) {
        String reply = Loopback.send(
                        "POST",
                        operator.managementUrl() + "/actuator/jolokia/",
                        "",
                        Json.text(request),
                        "Content-Type",
                        "application/json")
                .body();
        return KubeObject.of(Json.object(Workspace.io(() -> Json.parse(reply.getBytes(UTF_8), Object.class))));
    }
}
