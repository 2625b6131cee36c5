package dev.drover.system;

import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.WebhookReceiver;
import dev.drover.testing.TestCluster;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;

/** Starts the jar with remote JMX, traces and JSON logs enabled. */
abstract class MonitoringTestBase extends AddonsTestBase {
    static final String CONTEXT = "org.apache.camel:context=drover,type=context,name=\"drover\"";
    static final String PASSWORD = UUID.randomUUID().toString();
    static final int JMX_PORT = Loopback.freePort();
    static final WebhookReceiver COLLECTOR = new WebhookReceiver();

    @Override
    @BeforeEach
    void startOperator() {
        RouteEditingTestBase.setToken("canary-token");
        TestCluster.WORKSPACE.write("jmx/username", "admin\n");
        Path credentials = TestCluster.WORKSPACE.write("jmx/password", PASSWORD).getParent();
        Path routes = TestCluster.WORKSPACE.write("logging/say.camel.yaml", """
                        - route: {id: say, from: {uri: "hook:before-addon-install", steps: [log: {message: From a hook, loggingLevel: WARN}]}}
                        - route: {id: hidden, from: {uri: "seda:{{secret:approval/token}}", steps: [to: "log:{{secret:approval/token}}"]}}
                        """).getParent();
        operator = TestCluster.operator(
                // Some alerts use the metrics of these capabilities.
                "--drover.capabilities=addons,clusters,etcd",
                "--drover.routes.dir=" + routes,
                "--drover.jmx.port=" + JMX_PORT,
                "--drover.jmx.credentials=" + credentials,
                "--drover.traces.endpoint=" + COLLECTOR.url("/v1/traces"),
                "--logging.structured.format.console=logstash");
    }
}
