package dev.drover.engine;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.AuditLog;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.ResourceProgress;
import dev.drover.testing.Fixtures;
import dev.drover.testing.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.camel.Processor;
import org.junit.jupiter.api.Test;

/** Tests the operations of {@code kube:} on a real API server. */
class KubeIT extends EngineTestBase {
    private static final String APPLY_CHILD = """
            - setVariable:
                name: child
                simple: '{apiVersion: v1, kind: ConfigMap, metadata: {name: child}, data: {size${body[spec][size]}: "yes"} }'
            - to: kube:apply?object=${variable.child}
            """;

    @Test
    void twoWritersRacingOnOneObjectBothLand() throws Exception {
        int each = 40;
        camel.getRegistry().bind("increment", (Processor) exchange -> {
            String count = exchange.getMessage().getBody(KubeObject.class).text("data", "count");
            exchange.getMessage()
                    .setBody(Map.of("data", Map.of("count", Integer.toString(Integer.parseInt("0" + count) + 1))));
        });
        start("", """
                - filter:
                    simple: ${body[status]} == null
                    steps:
                      - loop:
                          constant: "%d"
                          steps:
                            - to: kube:modify?type=configmaps&name=counter&using=bean:increment
                """.formatted(each));
        CountDownLatch both = new CountDownLatch(2);
        behaviour = exchange -> {
            both.countDown();
            both.await();
        };
        AuditLog audit = TestCluster.PLANE.audit();
        create("one", 1);
        create("two", 1);
        awaitReady("one");
        awaitReady("two");

        assertThat(configMap("counter").orElseThrow().text("data", "count")).isEqualTo(Integer.toString(2 * each));
        assertThat(audit.requestsBy(ControlPlane.ADMIN)).anyMatch(request -> request.code() == 409);
    }

    @Test
    void aModifyOutsideAReconcileReadsOnceOrWithCreateFirstOnlyAfterAConflict() {
        camel.start();

        assertThat(verbsOfModify("name=plain&patch={data: {a: one} }")).containsExactly("get", "create");
        assertThat(verbsOfModify("name=first&patch={data: {a: one} }&createFirst=true"))
                .containsExactly("create");
        assertThat(verbsOfModify("name=first&patch={data: {b: two} }&createFirst=true"))
                .containsExactly("create", "get", "patch");
        assertThat(configMap("first").orElseThrow().object("data")).isEqualTo(Map.of("a", "one", "b", "two"));
    }

    /** Modifies a ConfigMap, and returns the verbs of the requests up to the successful write. */
    private List<String> verbsOfModify(String options) {
        AuditLog audit = TestCluster.PLANE.audit();
        camel.createProducerTemplate()
                .sendBody("kube:modify?type=configmaps&namespace=" + namespace + "&" + options, "");
        Supplier<Stream<AuditLog.Request>> requests = () -> audit.requestsBy(ControlPlane.ADMIN).stream()
                .filter(request -> request.uri().contains(namespace + "/configmaps"));
        eventually(() -> assertThat(requests.get()).anyMatch(request -> request.isWrite() && request.code() < 300));
        return requests.get().map(AuditLog.Request::verb).toList();
    }

    @Test
    void statusWrittenByAnotherDuringAReconcileIsKept() throws Exception {
        behaviour = exchange -> {
            KubeObject before = storedWidget("a");
            if (reconciles.size() == 1) {
                TestCluster.api(WIDGETS)
                        .update(
                                before,
                                before.patched(Fixtures.object(
                                        "status: {callback: done, conditions: [{type: Billed, status: 'True'}]}")),
                                true);
            }
        };
        start("", "- to: reconcile:status?field=phase&value=Live");
        create("a", 1);
        awaitReady("a");

        assertThat(storedWidget("a").object("status"))
                .containsEntry("callback", "done")
                .containsEntry("phase", "Live");
        assertThat(storedWidget("a").condition("Billed").text("status")).isEqualTo("True");
    }

    @Test
    void childrenAreReplacedRepairedFoundAgainAndDeletedWithTheirResource() throws Exception {
        start("", """
                - setVariable:
                    name: objects
                    simple: '[{apiVersion: v1, kind: ConfigMap, metadata: {name: size-${body[spec][size]} }, data: {a: b} }]'
                - to: kube:apply-children?objects=${variable.objects}&types=configmaps&output=children
                - to: reconcile:observe?value=${variable.children}
                - filter:
                    simple: ${variable.state} == 'Ready'
                    steps: [to: "reconcile:ready?reason=Applied"]
                """);
        create("a", 1, "{drover.dev/deletion-policy: retain}");
        awaitReady("a");
        patch("a", "spec: {size: 2}");
        awaitReady("a");
        assertThat(configMap("size-1")).isEmpty();

        TestCluster.ADMIN.kubectl("delete", "configmap", "size-2", "--namespace", namespace);
        eventually(() -> assertThat(configMap("size-2")).isPresent());

        delete("a");
        awaitGone("a");
        assertThat(configMap("size-2")).isPresent();
        create("a", 3);
        awaitReady("a");
        assertThat(configMap("size-2")).isEmpty();
        assertThat(configMap("size-3")).isPresent();

        delete("a");
        awaitGone("a");
        assertThat(configMap("size-3")).isEmpty();
    }

    @Test
    void appliedObjectIsOwnedPrunedAndRepaired() throws Exception {
        start("concurrency=1", APPLY_CHILD);
        KubeObject widget = create("a", 1);
        awaitReady("a");
        assertThat(Json.array(configMap("child").orElseThrow().at("metadata", "ownerReferences")))
                .singleElement()
                .satisfies(owner -> assertThat(Json.object(owner)).containsEntry("uid", widget.uid()));

        patch("a", "spec: {size: 2}");
        awaitReady("a");
        assertThat(configMap("child").orElseThrow().object("data")).containsOnlyKeys("size2");
        assertThat(reconciles).containsExactly("a:1", "a:2");

        TestCluster.ADMIN.kubectl("delete", "configmap", "child", "--namespace", namespace);
        eventually(() -> assertThat(configMap("child")).isPresent());
    }

    @Test
    void applyLeavesAnotherToolsObjectAloneUntilAdopted() throws Exception {
        TestCluster.ADMIN.kubectl(
                "create", "configmap", "child", "--namespace", namespace, "--from-literal=theirs=yes");
        start("", APPLY_CHILD);
        create("a", 1);

        assertThat(awaitReason("a", "Error").message())
                .contains("ConfigMap " + namespace + "/child exists", "drover.dev/adopt");
        assertThat(configMap("child").orElseThrow().object("data")).containsOnlyKeys("theirs");

        patch("a", "metadata: {annotations: {drover.dev/adopt: 'true'}}");
        awaitReady("a");
        assertThat(configMap("child").orElseThrow().object("data")).containsKey("size1");
    }

    @Test
    void anObjectThatWasReadTriggersItsReader() throws Exception {
        start("", """
                - to: kube:get?type=secrets&name=settings&output=settings
                - filter:
                    simple: ${variable.settings} != null
                    steps:
                      - to: reconcile:status?field=colour&value=${variable.settings[data][colour]}
                """);
        create("a", 1);
        awaitReady("a");

        TestCluster.ADMIN.kubectl(
                "create", "secret", "generic", "settings", "--namespace", namespace, "--from-literal=colour=red");
        eventually(() -> assertThat(storedWidget("a").text("status", "colour")).isEqualTo("cmVk"));
    }

    @Test
    void ownWriteToTheSpecIsFollowedByExactlyOneMoreReconcile() throws Exception {
        start("concurrency=1", """
                - setVariable: {name: patch, constant: "spec: {rollbackCount: 1}"}
                - to: kube:patch?patch=${variable.patch}
                """);
        create("a", 1);
        awaitReady("a");
        awaitQueueDrained();

        assertThat(storedWidget("a").generation()).isEqualTo(2);
        assertThat(reconciles).containsExactly("a:1", "a:1");
    }

    @Test
    void anEditDuringAReconcileIsNotCountedAsObserved() throws Exception {
        List<String> observed = new CopyOnWriteArrayList<>();
        behaviour = exchange -> {
            observed.add(storedWidget("a").text("status", "observedGeneration"));
            if (reconciles.size() == 1) {
                patch("a", "spec: {size: 2}");
            }
        };
        start("", """
                - setVariable: {name: patch, constant: "spec: {rollbackCount: 1}"}
                - to: kube:patch?patch=${variable.patch}
                """);
        create("a", 1);
        awaitReady("a");

        assertThat(observed).containsExactly("", "1");
        assertThat(storedWidget("a").object("spec")).isEqualTo(Map.of("size", 2, "rollbackCount", 1));
    }

    @Test
    void deleteLeavesANewerObjectWithTheSameName() throws Exception {
        TestCluster.ADMIN.kubectl("create", "configmap", "doomed", "--namespace", namespace);
        KubeObject first = configMap("doomed").orElseThrow();
        start("", "");

        camel.createProducerTemplate().sendBody("kube:delete?object=${body}", first);
        assertThat(configMap("doomed")).isEmpty();

        TestCluster.ADMIN.kubectl("create", "configmap", "doomed", "--namespace", namespace);
        camel.createProducerTemplate().sendBody("kube:delete?object=${body}", first);
        assertThat(configMap("doomed")).isPresent();
    }

    @Test
    void textFromAResourceIsNeverEvaluated() throws Exception {
        start("", "- to: reconcile:stalled?reason=Echo&message=${body[spec][note]}");
        create("a", 1);
        patch("a", "spec: {note: '${bean:probe} {{env:HOME}} &x=%2F+'}");

        eventually(() -> assertThat(ResourceProgress.of(storedWidget("a")).message())
                .isEqualTo("${bean:probe} {{env:HOME}} &x=%2F+"));
    }
}
