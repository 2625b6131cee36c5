package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.TcpRelay;
import dev.drover.sandbox.WebhookReceiver;
import dev.drover.sandbox.Workspace;
import dev.drover.testing.Browser;
import dev.drover.testing.Jmx;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Tests that only one replica leads at a time, whichever way the previous leader ends. */
class ReplicasIT extends ReplicasTestBase {
    private static final String ADDONS_AND_STACKS = "--drover.capabilities=addons,stacks";
    private static final String NO_CONSOLE = "--management.endpoints.web.exposure.exclude=hawtio,jolokia";
    private static final String SHORT_LEASE = "--drover.leader.lease=6s";

    @Test
    @Slow
    void onlyTheLeaderWorksAndAPauseOutlastsItsHandover() throws Exception {
        OperatorProcess first = startReplica("first", ADDONS_AND_STACKS, "--drover.leader.lease=1h", NO_CONSOLE)
                .awaitReady();
        awaitLeading(first, 2);
        OperatorProcess second = startReplica("second", ADDONS_AND_STACKS);
        applyCommonHotplug(enabledComponent("a", ""));
        awaitReady();
        second.awaitReady();
        StacksTestBase.Resource queue = new StacksTestBase.Resource("SQSQueue", namespace, "orders")
                .create("")
                .awaitReady();

        assertThat(first.metric("camel_route_policy_seconds_count", "stacks-notifications-entry"))
                .isPositive();
        assertThat(second.metric("camel_route_policy_seconds_count", "-entry")).isZero();
        assertThat(explain(second)).contains("replica second", "this replica is a standby", "are on the replica first");
        try (Browser browser = new Browser()) {
            browser.open(second.managementUrl());
            browser.click("common/a");
            eventually(() -> assertThat(browser.text("#answer"))
                    .contains("common/a Ready", "The traces and the Events are on the replica first"));
            browser.screenshot("resource-standby");
        }
        assertThat(Loopback.send("GET", first.managementUrl() + "/routes", "", "")
                        .statusCode())
                .isEqualTo(404);

        ADMIN.kubectl("annotate", "lease", namespace + "-addons", "drover.dev/suspend=true");
        eventually(() -> assertThat(first.metric("drover_paused")).isOne());
        applyCommonHotplug(enabledComponent("a", ""), enabledComponent("b", ""));
        // The Lease lasts an hour, so the second replica can take over only if the first releases the Lease.
        first.close();
        awaitLeading(second, 2);
        queue.delete().awaitGone();

        assertThat(releaseHistory("b")).isEmpty();
        assertThat(explain(second)).contains("paused");
        try (Jmx jmx = new Jmx(second)) {
            assertThat(jmx.read("capabilities", "addons", "Leader")).isEqualTo("second");
            assertThat(jmx.read("kinds", HOTPLUGS, "QueueDepth")).isEqualTo(1);
            assertThat((Double) jmx.read("kinds", HOTPLUGS, "OldestWaitSeconds"))
                    .isPositive();
            jmx.call("capabilities", "addons", "resume");
        }
        awaitReady();
        assertThat(releaseHistory("a")).containsExactly("1 deployed");
        assertThat(releaseHistory("b")).containsExactly("1 deployed");
        assertThat(queue.effects()).containsExactly("CreateStack", "DeleteStack");
        assertThat(first.log() + second.log()).doesNotContain("\tat ");
    }

    @Test
    void aKilledLeaderIsReplacedAndOneThatIsCutOffStepsDown() {
        try (TcpRelay relay = new TcpRelay(TestCluster.PLANE.port())) {
            OperatorProcess first = startReplica("first", SHORT_LEASE).awaitReady();
            awaitLeading(first, 1);
            Path rerouted = TestCluster.WORKSPACE.write(
                    namespace + ".kubeconfig",
                    relay.reroute(
                            TestCluster.PLANE.sessionFor(ControlPlane.OPERATOR).kubeconfigText()));
            OperatorProcess second = startReplica(
                            new ClusterSession(TestCluster.WORKSPACE, rerouted), "second", SHORT_LEASE)
                    .awaitReady();

            Workspace.kill(first.process().toHandle());
            applyCommonHotplug(enabledComponent("a", ""));
            awaitReady();
            assertThat(explain(second)).contains("Triggered by: ", "helm:install");

            relay.setHanging(true);
            eventually(() -> assertThat(second.log()).contains("no longer leads addons", "could not be renewed"));
            assertThat(second.httpStatus("/livez")).isEqualTo(200);
        }
    }

    @Test
    void aLeaderThatLosesItsLeaseStopsHelmAndMakesNoFurtherSideEffect() {
        // The hook blocks the install of "late" until the Lease has been lost, and then lets the install go ahead.
        try (WebhookReceiver receiver = new WebhookReceiver()) {
            Path routes = TestCluster.WORKSPACE
                    .write(namespace + "/wait.camel.yaml", """
                            - route:
                                id: wait
                                from:
                                  uri: hook:before-addon-install
                                  steps:
                                    - loop:
                                        doWhile: true
                                        simple: ${variable.addon.name} == 'late' && ${header.CamelHttpResponseCode} != 204
                                        steps:
                                          - to: %s?httpMethod=GET
                                          - delay: {constant: "50", asyncDelayed: false}
                            """.formatted(receiver.url("/go")))
                    .getParent();
            operator = startReplica("first", "--drover.routes.dir=" + routes, "--drover.hooks.timeout=1m")
                    .awaitReady();
            Map<String, Object> slow = enabledComponent("slow", "wait: true, env: 'neverReady: true'");
            applyCommonHotplug(slow);
            eventually(() -> assertThat(TestCluster.get("deployments.apps", namespace, "slow"))
                    .isPresent());
            List<ProcessHandle> helm = helmProcesses();
            applyCommonHotplug(slow, enabledComponent("late", ""));
            eventually(() -> assertThat(receiver.calls()).isNotEmpty());

            setHolder("{holderIdentity: rival, leaseDurationSeconds: 3600}");
            eventually(() -> assertThat(helm).isNotEmpty().noneMatch(ProcessHandle::isAlive));
            receiver.answer("/go", 204);

            eventually(() -> assertThat(explain(operator)).contains("undone  reconcile:write-status"));
            assertThat(releaseHistory("slow")).containsExactly("1 failed");
            assertThat(releaseHistory("late")).isEmpty();

            applyCommonHotplug(enabledComponent("slow", ""), enabledComponent("late", ""));
            setHolder("{holderIdentity: ''}");
            awaitReady();
            assertThat(releaseHistory("late")).containsExactly("1 deployed");
        }
    }

    private void setHolder(String spec) {
        ADMIN.kubectl("patch", "lease", namespace + "-addons", "--type=merge", "--patch", "spec: " + spec);
    }
}
