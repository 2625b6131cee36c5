package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.ResourceProgress;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import dev.drover.testing.Fixtures;
import dev.drover.testing.PodCluster;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;
import org.awaitility.core.ThrowingRunnable;

/** This class lets a test edit an EtcdCluster that runs on the real node, and act as a client of that etcd. */
final class ManagedEtcd extends ManagedResource {
    static final String VOLUMES =
            "pod: {persistentVolumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}";
    static final String VERSION = Tools.etcdVersion();
    static final String LARGE_VALUE = "x".repeat(1 << 20);

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Map<String, Integer> ports = new ConcurrentHashMap<>();

    ManagedEtcd(KubeCluster cluster, String namespace, String name) {
        super(cluster, "etcdclusters.etcd.database.coreos.com", namespace, name);
    }

    ManagedEtcd create(String spec) {
        create(Fixtures.object("spec: {%s}".formatted(spec)));
        return this;
    }

    ManagedEtcd edit(String spec) {
        patch(Fixtures.object("spec: {%s}".formatted(spec)));
        return this;
    }

    /** Waits until the cluster is Ready with this number of members, and has a ready Pod for each and no other Pod. */
    List<String> awaitMembers(int count) {
        awaitAsserted(() -> {
            assertThat(ResourceProgress.of(stored())).matches(ResourceProgress::ready);
            assertThat(readyMemberNames()).hasSize(count).containsExactlyInAnyOrderElementsOf(ownedObjectNames("pods"));
            assertThat(ownedObjects("pods"))
                    .allMatch(pod -> pod.condition("Ready").text("status").equals("True") && !pod.deleting());
        });
        return readyMemberNames();
    }

    void awaitAsserted(ThrowingRunnable assertion) {
        try {
            await().atMost(Duration.ofMinutes(3))
                    .pollInterval(Duration.ofMillis(250))
                    .pollInSameThread()
                    .ignoreExceptions()
                    .untilAsserted(assertion);
        } catch (ConditionTimeoutException e) {
            throw new AssertionError(
                    stored().object("status")
                            + PodCluster.admin().kubectl("get", "pods,pvc,events", "--namespace", namespace),
                    e);
        }
    }

    /** Returns the names of the healthy members. */
    List<String> readyMemberNames() {
        return Json.array(stored().at("status", "members", "ready")).stream()
                .map(String::valueOf)
                .toList();
    }

    List<KubeObject> ownedObjects(String of) {
        return api(of).list(namespace, "app=etcd,etcd_cluster=" + name);
    }

    List<String> ownedObjectNames(String of) {
        return ownedObjects(of).stream().map(KubeObject::name).toList();
    }

    String kubectl(Object... arguments) {
        return PodCluster.admin()
                .kubectl(Stream.concat(Stream.of("--namespace", namespace), Stream.of(arguments))
                        .toArray());
    }

    /** Runs etcdctl in a member's Pod, which may have no shell. The arguments are split at spaces. */
    String etcdctl(String member, String arguments) {
        return kubectl(Stream.concat(
                        Stream.of("exec", member, "--container=etcd", "--", "etcdctl"),
                        Stream.of(arguments.split(" ", -1)))
                .toArray());
    }

    long countEvents(String text) {
        return events().stream().filter(event -> event.contains(text)).count();
    }

    List<String> podUids() {
        return ownedObjects("pods").stream().map(KubeObject::uid).toList();
    }

    /** Overwrites one large value until etcd refuses that for lack of space, and waits until Drover has recovered. */
    void exceedQuotaAndRecover() {
        long recoveries = countEvents("SpaceRecovered");
        awaitAsserted(() -> assertThatThrownBy(() -> put("large", LARGE_VALUE)).hasMessageContaining("space exceeded"));
        awaitAsserted(() -> assertThat(countEvents("SpaceRecovered")).isGreaterThan(recoveries));
    }

    /** Edits the spec, and waits until the cluster is Ready with none of the Pods that it had. */
    void roll(String spec) {
        List<String> before = podUids();
        edit(spec)
                .awaitAsserted(() -> assertThat(podUids()).hasSameSizeAs(before).doesNotContainAnyElementsOf(before));
        awaitMembers(before.size());
    }

    String leaderName() {
        return readyMemberNames().stream()
                .filter(member ->
                        etcdctl(member, "endpoint status").split(", ", -1)[4].equals("true"))
                .findFirst()
                .orElseThrow();
    }

    /** Returns the loopback address that leads to the cluster's client Service. */
    String address() {
        String service = find("services", name + "-client").orElseThrow().text("spec", "clusterIP") + ":2379";
        return Loopback.HOST + ":" + ports.computeIfAbsent(service, PodCluster.node()::forwardPort);
    }

    /** Returns the URL of the client Service, as a backup in the same namespace names it. */
    String endpoint() {
        return "http://%s-client:2379".formatted(name);
    }

    void put(String key, String value) {
        call("put", Map.of("key", base64(key), "value", base64(value)));
    }

    /** Returns every key with its value, by a linearizable read. */
    Map<String, String> readAllKeys() {
        AtomicReference<KubeObject> reply = new AtomicReference<>();
        eventually(() -> reply.set(call("range", Map.of("key", base64("\0"), "range_end", base64("\0")))));
        return Json.array(reply.get().get("kvs")).stream()
                .map(Json::object)
                .collect(toMap(entry -> text(entry.get("key")), entry -> text(entry.get("value"))));
    }

    private KubeObject call(String operation, Map<String, String> request) {
        HttpResponse<String> response = Workspace.io(() -> HTTP.send(
                HttpRequest.newBuilder(URI.create("http://%s/v3beta/kv/%s".formatted(address(), operation)))
                        .timeout(Duration.ofSeconds(3))
                        .POST(HttpRequest.BodyPublishers.ofString(Json.text(request)))
                        .build(),
                HttpResponse.BodyHandlers.ofString()));
        assertThat(response.statusCode()).as("%s", response.body()).isEqualTo(200);
        return KubeObject.of(
                Workspace.io(() -> Json.object(new ObjectMapper().readValue(response.body(), Object.class))));
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    private static String text(Object base64) {
        return new String(Base64.getDecoder().decode(base64.toString()), UTF_8);
    }
}
