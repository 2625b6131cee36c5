package dev.drover.capability.clusters;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.Tools;
import dev.drover.testing.Cli;
import dev.drover.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests custom routes that replace the built-in routes in {@code policy.camel.yaml}. */
class PolicyRoutesTest {
    private static final String THREE_ATTEMPTS = """
            - route:
                id: cluster-retry-policy
                from:
                  uri: direct:cluster-retry-policy
                  steps:
                    - to: reconcile:attempt?failures=${variable.step.failures}&max=3&backoff=1m..10m&free=Interrupted&output=attempt
            """;

    @Test
    void theManualsUpgradePolicyTakesOneChosenNodeFirstAndThenBatches(@TempDir Path folder) throws IOException {
        String page = Files.readString(Tools.project("docs/reference/cluster-maintenance.md"));
        Files.writeString(folder.resolve("canary.camel.yaml"), page.replaceFirst("(?s).*```yaml(.*)```.*", "$1"));
        Files.writeString(folder.resolve("canary.case.yaml"), """
                name: the chosen node comes after the master, and before the other nodes
                resource: {apiVersion: ecs.yun.com/v1, kind: KubernetesCluster, metadata: {name: edge, namespace: shop},
                           spec: {cluster: {masterList: [ip: 192.0.2.1], nodeList: [ip: 192.0.2.20, ip: 192.0.2.21, ip: 192.0.2.22]}}}
                steps:
                  - expect: {reason: Creating}
                  - observed: &succeeded {job: {state: Succeeded}}
                    callback: {success: true, kubeconfig: "{clusters: [cluster: {server: 'https://a'}], users: [user: {token: t}], contexts: [context: {}]}"}
                  - patch: {spec: {cluster: {kubeVersion: v1.34.3}}}
                  - {observed: *succeeded, expect: {message: upgrading-master for 192.0.2.1}}
                  - {observed: *succeeded, expect: {job: {spec: {template: {spec: {containers: [args: [192.0.2.21]]}}}}}}
                  - {observed: *succeeded, expect: {message: "upgrading-nodes for 192.0.2.20,192.0.2.22"}}
                """);

        assertThat(Cli.run("verify", folder).assertSuccessAndGetOutput()).contains("1 case(s), 0 failed.");
    }

    @Test
    void aRouteCanAllowMoreAttemptsButNoneAfterATakeover(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("retry.camel.yaml"), THREE_ATTEMPTS);
        Files.writeString(folder.resolve("retry.case.yaml"), """
                name: a failed Job is run again after a wait that doubles
                resource: {apiVersion: ecs.yun.com/v1, kind: KubernetesCluster, metadata: {name: edge, namespace: shop},
                           spec: {cluster: {masterList: [ip: 192.0.2.1]}}}
                steps:
                  - expect: {reason: Creating}
                  - observed: {job: {state: Failed, log: refused}}
                    expect: {reason: OperationFailed, status: {phase: Failed, log: refused}, job: {new: false}}
                  - {after: 59s, expect: {effects: [], reason: OperationFailed}}
                  - {after: 1s, expect: {reason: Creating, status: {log: null}, job: {new: true}}}
                  - observed: {job: {state: Evicted}}
                  - {after: 119s, expect: {effects: [], reason: OperationFailed}}
                  - {after: 1s, expect: {job: {new: true}}}
                  - observed: {job: {state: Failed}}
                  - {after: 4m, expect: {job: {new: true}}}
                  - observed: {job: {state: Failed}}
                  - {after: 24h, expect: {effects: [], message: Fix the spec or set drover.dev/retry}}
                  - patch: {metadata: {annotations: {drover.dev/retry: "1"}}}
                    expect: {job: {new: true}, status: {memory: {failures: null}}}
                ---
                name: a cluster that gosoon/kubernetes-operator left failed is not touched
                resource: {apiVersion: ecs.yun.com/v1, kind: KubernetesCluster, metadata: {name: edge, namespace: shop},
                           spec: {cluster: {masterList: [ip: 192.0.2.1]}}, status: {phase: Failed, jobName: old}}
                steps:
                  - expect: {reason: OperationFailed}
                  - {after: 24h, expect: {effects: [], message: Fix the spec or set drover.dev/retry, job: null}}
                """);

        assertThat(Cli.run("verify", folder).assertSuccessAndGetOutput()).contains("2 case(s), 0 failed.");
    }

    /** The attempt number 0 stands for a takeover, whose failure no policy retries. */
    @ParameterizedTest
    @CsvSource({
        "1, false, OperationFailed",
        "0, false, OperationFailed",
        "0, true, OperationFailed",
        "1, true, Creating"
    })
    void aFailureStoredByVersion1StaysUnlessThePolicyAllowsMoreAttempts(
            int number, boolean more, String reason, @TempDir Path folder) throws IOException {
        KubeObject cluster = Fixtures.object("""
                {apiVersion: ecs.yun.com/v1, kind: KubernetesCluster, metadata: {name: edge, namespace: shop, uid: u},
                 spec: {cluster: {masterList: [ip: 192.0.2.1]}}}""");
        String digest = number == 0 ? Digest.of("u", false) : new ClusterResource(cluster).requestDigest();
        KubeObject old = cluster.patched(Fixtures.object("""
                {"status": {"phase": "Failed", "reason": "the [creating] job failed", "log": "refused", "jobName": "old", "memory": {
                  "version": 1, "tried": {"masterList": [{"ip": "192.0.2.1"}]}, "jobs": ["old"],
                  "attempt": {"number": %d, "operation": "Create", "job": "old", "spec": {"masterList": [{"ip": "192.0.2.1"}]},
                              "digest": "%2$s", "token": "v1-0", "stage": "Failed", "stopAt": "2020-01-01T00:00:00Z"},
                  "halt": {"digest": "%2$s", "cause": "the [creating] job failed"}}}}""".formatted(number, digest)));
        String expectation = reason.equals("Creating")
                ? "{reason: Creating, job: {new: true}}"
                : "{message: job failed. Fix the spec, job: null, status: {phase: Failed, log: refused, memory: {version: 3, halt: null}}}";
        if (more) {
            Files.writeString(folder.resolve("retry.camel.yaml"), THREE_ATTEMPTS);
        }
        Files.writeString(folder.resolve("old.case.yaml"), """
                name: a cluster whose failure was stored by version 1
                now: "2030-01-01T00:00:00Z"
                resource: %s
                steps: [expect: %s, {after: 1m, expect: {reason: %s, job: %s}}]
                """.formatted(
                        Json.text(old), expectation, reason, reason.equals("Creating") ? "{new: false}" : "null"));

        assertThat(Cli.run("verify", folder).assertSuccessAndGetOutput()).contains("1 case(s), 0 failed.");
    }

    @Test
    void aRouteCanRunAnInterruptedJobAgain(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("again.camel.yaml"), """
                - route:
                    id: cluster-interrupted
                    from:
                      uri: direct:cluster-interrupted
                      steps:
                        - to: direct:cluster-failed
                        - to:
                            uri: kube:patch
                            parameters:
                              patch: "metadata: { annotations: { drover.dev/retry: ${variable.resource.job} } }"
                """);
        Files.writeString(folder.resolve("again.case.yaml"), """
                name: only an interrupted Job is run again
                resource: {apiVersion: ecs.yun.com/v1, kind: KubernetesCluster, metadata: {name: edge, namespace: shop},
                           spec: {cluster: {masterList: [ip: 192.0.2.1]}}}
                steps:
                  - expect: {reason: Creating}
                  - observed: {job: {state: Evicted}}
                    expect: {reason: Creating, job: {new: true}}
                  - observed: {job: {state: Failed}}
                    expect: {reason: OperationFailed, job: {new: false}}
                """);

        assertThat(Cli.run("verify", folder).assertSuccessAndGetOutput()).contains("1 case(s), 0 failed.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ScaleDown", "Delete"})
    void choosingAnOperationThatTheNodesDoNotNeedStartsNoJob(String choice, @TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("choice.camel.yaml"), """
                - route:
                    id: cluster-choose-scaling
                    from:
                      uri: direct:cluster-choose-scaling
                      steps:
                        - setVariable: {name: scaling, constant: %s}
                """.formatted(choice));
        Files.writeString(folder.resolve("choice.case.yaml"), """
                name: a node is only added
                resource: {apiVersion: ecs.yun.com/v1, kind: KubernetesCluster, metadata: {name: edge, namespace: shop},
                           spec: {cluster: {masterList: [ip: 192.0.2.1], nodeList: [ip: 192.0.2.2]}}}
                steps:
                  - expect: {reason: Creating}
                  - observed: {job: {state: Succeeded}}
                    callback:
                      success: true
                      kubeconfig: "{clusters: [cluster: {server: 'https://192.0.2.1'}], users: [user: {token: t}], contexts: [context: {}]}"
                  - patch: {spec: {cluster: {nodeList: [ip: 192.0.2.2, ip: 192.0.2.3]}}}
                    expect: {effects: [], message: 'chose "%s". It must choose ScaleUp for the nodes to add, [192.0.2.3]'}
                """.formatted(choice));

        assertThat(Cli.run("verify", folder).assertSuccessAndGetOutput()).contains("1 case(s), 0 failed.");
    }
}
