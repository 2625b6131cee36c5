package dev.drover.system;

import static dev.drover.system.ManagedCluster.KEY;
import static dev.drover.system.ManagedCluster.KUBECONFIG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.FakeProvisioner;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.Tools;
import dev.drover.testing.Fixtures;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tests the REST API for clusters, with requests such as {@code curl -d} sends. */
class ClusterApiIT extends ClustersTestBase {
    private static final String MASTER = "\"masterList\": [{\"ip\": \"192.0.2.1\"}]";

    private String token = ADMIN.token();

    @Test
    void aClusterIsCreatedScaledAndDeletedThroughTheApi() {
        ManagedCluster edge = cluster("edge");
        String request = """
                {"name": "edge", "region": "ignored", "timeoutMins": "5", "privateSSHKey": %s, %s, "etcdList": null,
                 "NodeList": [{"ip": "192.0.2.2", "role:omitempty": "worker"}]}""".formatted(Json.text(KEY), MASTER);
        assertThat(statusAndMessage(send("POST", "/edge", request))).isEqualTo("200 success");
        assertThat(statusAndMessage(send("POST", "/edge", request))).startsWith("409");
        FakeProvisioner create = edge.awaitJob("creating");
        assertThat(create.variable("PRIVATE_KEY")).isEqualTo(KEY);
        assertThat(Json.text(edge.stored()))
                .doesNotContain(KEY.lines().toList().get(1), "omitempty")
                .contains("\"role\":\"worker\"", "\"region\":\"north\"");
        assertThat(statusAndMessage(send("POST", "/edge/scaleup", nodes(2, 3))))
                .isEqualTo("409 The cluster is Creating. Wait until it is Running or Failed.");
        assertThat(statusAndMessage(send("DELETE", "/edge", "{}"))).startsWith("409");
        assertThat(statusAndMessage(send("GET", "/edge/logs", ""))).startsWith("400");
        create.succeed(KUBECONFIG);
        edge.awaitReady();

        assertThat(Fixtures.object(send("GET", "/edge", "").body()))
                .containsAllEntriesOf(
                        Map.of("name", "edge", "phase", "Running", "operation", "create-finished", "timeoutMins", "5"))
                .doesNotContainKey("authConfig");
        cluster("elsewhere").create("region: south");
        assertThat(Json.array(Fixtures.object(send("GET", "", "").body()).get("items")))
                .singleElement()
                .asString()
                .contains("name=edge");

        assertThat(statusAndMessage(send("POST", "/edge/scaleup", nodes(2, 3)))).isEqualTo("200 success");
        edge.awaitJob("scaling-up").send(SUCCESS);
        edge.awaitReady();
        assertThat(statusAndMessage(send("POST", "/edge/scaledown", nodes(3)))).isEqualTo("200 success");
        edge.awaitJob("scaling-down").send(SUCCESS);
        edge.awaitReady();
        assertThat(statusAndMessage(send("DELETE", "/edge", "{\"name\": \"edge\"}")))
                .isEqualTo("200 success");
        edge.awaitJob("terminating").send(SUCCESS);
        edge.awaitGone();
        assertThat(edge.api("secrets").list(namespace, ""))
                .noneMatch(secret -> secret.name().contains("edge"));
        assertThat(statusAndMessage(send("GET", "/edge", ""))).startsWith("404");
    }

    @Test
    void onlyOneOfSeveralConcurrentScalingsIsAccepted() {
        cluster("edge").createAndAwaitReady("");
        ExecutorService threads = Executors.newFixedThreadPool(8);
        List<CompletableFuture<Integer>> replies = IntStream.range(2, 10)
                .mapToObj(node -> CompletableFuture.supplyAsync(
                        () -> send("POST", "/edge/scaleup", nodes(node)).statusCode(), threads))
                .toList();

        assertThat(replies.stream().map(CompletableFuture::join))
                .containsOnlyOnce(200)
                .containsOnly(200, 409);
        threads.shutdown();
    }

    @Test
    void onlyOneOfAConcurrentDeleteAndScalingIsAccepted() {
        List<ManagedCluster> clusters = IntStream.range(0, 6)
                .mapToObj(i -> cluster("edge-" + i).create(""))
                .toList();
        clusters.forEach(edge -> edge.awaitJob("creating").succeed(KUBECONFIG));
        clusters.forEach(ManagedResource::awaitReady);
        ExecutorService threads = Executors.newFixedThreadPool(2);

        for (ManagedCluster edge : clusters) {
            CompletableFuture<Integer> scaling = CompletableFuture.supplyAsync(
                    () -> send("POST", "/" + edge.name + "/scaleup", nodes(2)).statusCode(), threads);
            CompletableFuture<Integer> deletion = CompletableFuture.supplyAsync(
                    () -> send("DELETE", "/" + edge.name, "{}").statusCode(), threads);

            assertThat(List.of(scaling.join(), deletion.join())).containsExactlyInAnyOrder(200, 409);
        }
        threads.shutdown();
    }

    @Test
    void aCreateThatIsRefusedLeavesNoKey() {
        ADMIN.kubectl(
                "create", "quota", "none", "--hard=count/" + ManagedCluster.TYPE + "=0", "--namespace", namespace);

        assertThat(statusAndMessage(
                        send("POST", "/edge", "{\"privateSSHKey\": %s, %s}".formatted(Json.text(KEY), MASTER))))
                .startsWith("400")
                .contains("quota");

        assertThat(TestCluster.api("secrets").list(namespace, "")).isEmpty();
    }

    @Test
    void aBadRequestIsRefusedWithTheCause() {
        ManagedCluster edge = cluster("edge").createAndAwaitReady("nodeList: [ip: 192.0.2.2]");

        assertThat(statusAndMessage(send("POST", "/new", "{\"name\": \"other\", " + MASTER + "}")))
                .startsWith("400 The name in the body");
        assertThat(statusAndMessage(send("POST", "/new", "{\"namespace\": \"other\", " + MASTER + "}")))
                .startsWith("400 The namespace in the body");
        assertThat(statusAndMessage(send("POST", "/New", "{" + MASTER + "}"))).startsWith("400");
        assertThat(statusAndMessage(send("POST", "/new", "{\"masterList\": [{\"ip\": \"${body};$(id)\"}]}")))
                .isEqualTo("400 an ip in masterList is \"${body};$(id)\", not an IP address");
        assertThat(statusAndMessage(send("POST", "/new", "{\"masterList\": [{\"ip\": []}]}")))
                .startsWith("400 The field masterList[0].ip has the wrong type");
        assertThat(statusAndMessage(send("POST", "/new", "{\"privateSSHKey\": \"hunter2\", " + MASTER + "}")))
                .startsWith("400 privateSSHKey")
                .doesNotContain("hunter2");
        assertThat(statusAndMessage(send("POST", "/edge/scaleup", nodes(3))))
                .startsWith("400")
                .contains("drops 192.0.2.2");
        assertThat(statusAndMessage(send("POST", "/edge/scaledown", "{}")))
                .startsWith("400 The field nodeList is missing");
        assertThat(statusAndMessage(send("POST", "/absent/scaleup", nodes(3)))).startsWith("404");
        assertThat(statusAndMessage(Loopback.send(
                        "POST",
                        operator.url() + "/api/v1/region/r/cluster/new?namespace=absent",
                        token,
                        "{" + MASTER + "}")))
                .startsWith("404");

        ADMIN.kubectl("create", "quota", "one", "--hard=count/" + ManagedCluster.TYPE + "=1", "--namespace", namespace);
        assertThat(statusAndMessage(send("POST", "/new", "{" + MASTER + "}")))
                .startsWith("400")
                .contains("quota");

        assertThat(edge.api(ManagedCluster.TYPE).list(namespace, ""))
                .singleElement()
                .matches(only -> only.generation() == 1);
    }

    @Test
    void theManagementClustersRbacAuthorizesEachRequest() {
        cluster("edge").createAndAwaitReady("");
        token = "";
        assertThat(statusAndMessage(send("GET", "/edge", ""))).startsWith("401");
        token = "not-a-token";
        assertThat(statusAndMessage(send("GET", "/edge", ""))).startsWith("401");

        ADMIN.kubectl("create", "serviceaccount", "reader", "--namespace", namespace);
        token = ADMIN.kubectl("create", "token", "reader", "--namespace", namespace)
                .strip();
        assertThat(statusAndMessage(send("GET", "/edge", "")))
                .isEqualTo(
                        "403 User system:serviceaccount:%s:reader may not get kubernetesclusters in the namespace %1$s."
                                .formatted(namespace));
        ADMIN.kubectl(
                "create",
                "role",
                "reader",
                "--verb=get",
                "--resource=" + ManagedCluster.TYPE,
                "--namespace",
                namespace);
        ADMIN.kubectl(
                "create",
                "rolebinding",
                "reader",
                "--role=reader",
                "--group=system:serviceaccounts:" + namespace,
                "--namespace",
                namespace);
        Fixtures.eventually(
                () -> assertThat(send("GET", "/edge", "").statusCode()).isEqualTo(200));

        assertThat(Stream.of(
                        send("GET", "", ""),
                        send("GET", "/edge/logs", ""),
                        send("POST", "/new", "{" + MASTER + "}"),
                        send("POST", "/edge/scaleup", nodes(2)),
                        send("POST", "/edge/scaledown", nodes()),
                        send("DELETE", "/edge", "{}")))
                .allMatch(reply -> reply.statusCode() == 403);
    }

    @Test
    void theOpenApiDocumentHasEveryPathAndNoOther() throws IOException {
        KubeObject document = Fixtures.object(Loopback.send("GET", operator.url() + "/api/v1/openapi.json", "", "")
                .body());
        List<String> documented = new ArrayList<>();
        document.object("paths")
                .forEach((path, verbs) -> Json.object(verbs).keySet().stream()
                        .filter(verb -> !verb.equals("parameters"))
                        .forEach(verb -> documented.add(verb + " " + path)));

        List<String> served = new ArrayList<>();
        for (Object entry : Json.array(
                Fixtures.object("all:\n" + Files.readString(Tools.project("routes/clusters/rest.camel.yaml")))
                        .get("all"))) {
            Map<String, Object> rest = Json.object(Json.object(entry).get("rest"));
            rest.forEach((verb, routes) -> Json.array(routes)
                    .forEach(route -> served.add(
                            verb + " " + rest.get("path") + Json.object(route).getOrDefault("path", ""))));
        }
        assertThat(documented).hasSize(12).containsExactlyInAnyOrderElementsOf(served);
    }

    private HttpResponse<String> send(String method, String path, String body) {
        return Loopback.send(
                method,
                operator.url() + "/api/v1/region/north/cluster" + path + "?namespace=" + namespace,
                token,
                body);
    }

    private static String nodes(int... hosts) {
        return Json.text(Map.of(
                "nodeList",
                IntStream.of(hosts)
                        .mapToObj(host -> Map.of("ip", "192.0.2." + host))
                        .toList()));
    }
}
