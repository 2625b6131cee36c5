package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sandbox.AuditLog;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.testing.Cli;
import dev.drover.testing.Fixtures;
import dev.drover.testing.TestCluster;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Tests that a shard sees what it needs of other shards' resources, although it does not cache them. */
class ShardCacheIT extends ReplicasTestBase {
    private static final String IN_BLUE =
            "{metadata: {labels: {drover.dev/shard: blue}, annotations: {drover.dev/held-by-shard: blue, %s}}, spec: {pods: 1}}";

    private static final String ROUTE = """
            - route:
                id: budgets
                from:
                  uri: reconcile:podbudgets.example.com?finalizer=false&transitionEvents=false
                  steps:
                    - filter:
                        simple: ${body[metadata][name]} == 'sum'
                        steps:
                          - to: kube:list?type=podbudgets.example.com&output=all
                          - setVariable: {name: sum, jq: 'variable("all") | map(.spec.pods) | add'}
                          - to: reconcile:status?field=told&value=${variable.sum}
            """;

    @Test
    void resourcesOfAnotherShardAreFetchedOnlyWhenTheyAreNeeded() {
        RouteEditingTestBase.installKinds();
        IntStream.range(0, 8).forEach(index -> budget("blue" + index).create(Fixtures.object(IN_BLUE.formatted(""))));
        budget("user").create(Fixtures.object(IN_BLUE.formatted("drover.dev/depends-on: PodBudget/needed")));
        budget("needed").create(Fixtures.object("{metadata: {finalizers: [drover.dev/finalizer]}, spec: {pods: 1}}"));
        budget("own").create(Fixtures.object("{spec: {pods: 1}}"));
        AuditLog audit = TestCluster.PLANE.audit();
        try {
            OperatorProcess shard = startReplica(
                            "plain",
                            "--drover.capabilities=",
                            "--drover.routes.dir="
                                    + TestCluster.WORKSPACE
                                            .write(namespace + "/budgets.camel.yaml", ROUTE)
                                            .getParent())
                    .awaitReady();
            budget("own").awaitReady();
            budget("needed").awaitReady();

            ADMIN.kubectl("delete", RouteEditingTestBase.BUDGETS, "needed", "--namespace", namespace, "--wait=false");
            assertThat(budget("needed").awaitReason("StillNeeded")).contains("user");
            assertThat(requestsFor(audit, "blue")).isEmpty();
            assertThat(requestsFor(audit, "own"))
                    .as("a first reconcile, without a finalizer")
                    .containsExactly("patch");
            assertThat(budget("own").events()).isEmpty();

            assertThat(Cli.run("explain", "podbudget/blue0", "-n", namespace, "--url", shard.managementUrl())
                            .assertSuccessAndGetOutput())
                    .contains("it belongs to shard blue");

            budget("sum").create(Fixtures.object("{spec: {pods: 0}}"));
            eventually(() -> assertThat(budget("sum").statusField("told")).isEqualTo("11"));
            budget("blue1").patch(Fixtures.object("{spec: {pods: 10}}"));
            eventually(() -> assertThat(budget("sum").statusField("told")).isEqualTo("20"));
            assertThat(requestsFor(audit, "blue"))
                    .as("only explain reads one by one")
                    .containsExactly("get");

            budget("blue2").patch(Fixtures.object("{metadata: {labels: {drover.dev/shard: null}}}"));
            budget("blue2").awaitReady();
        } finally {
            budget("needed").patch(Fixtures.object("{metadata: {finalizers: []}}"));
            ADMIN.kubectl("delete", "--raw", "/apis/example.com/v1/namespaces/" + namespace + "/podbudgets");
        }
    }

    /** Returns the verbs of Drover's requests for the resources whose names have a prefix. */
    private List<String> requestsFor(AuditLog audit, String prefix) {
        return audit.requestsBy(ControlPlane.OPERATOR).stream()
                .filter(request -> request.uri().contains(namespace + "/podbudgets/" + prefix))
                .map(AuditLog.Request::verb)
                .toList();
    }

    private ManagedResource budget(String name) {
        return new ManagedResource(TestCluster.CLUSTER, RouteEditingTestBase.BUDGETS, namespace, name);
    }
}
