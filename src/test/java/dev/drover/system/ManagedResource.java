package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.ResourceProgress;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/** Lets a test create, change and wait for one resource on one API server. Every read goes to the server. */
class ManagedResource {
    final KubeCluster cluster;
    final String type;
    final String namespace;
    final String name;

    ManagedResource(KubeCluster cluster, String type, String namespace, String name) {
        this.cluster = cluster;
        this.type = type;
        this.namespace = namespace;
        this.name = name;
    }

    ResourceApi api(String objectType) {
        return cluster.api(cluster.type(objectType));
    }

    /** Reads another object in the resource's namespace. */
    Optional<KubeObject> find(String objectType, String objectName) {
        return api(objectType).get(api(objectType).type().ref(namespace, objectName));
    }

    KubeObject stored() {
        return find(type, name).orElseThrow();
    }

    String statusField(String... path) {
        return KubeObject.of(stored().object("status")).text(path);
    }

    void create(Map<String, Object> fields) {
        ResourceType kind = cluster.type(type);
        api(type)
                .create(KubeObject.of(Map.of(
                                "apiVersion",
                                kind.apiVersion(),
                                "kind",
                                kind.kind(),
                                "metadata",
                                Map.of("name", name, "namespace", namespace)))
                        .patched(fields));
    }

    void patch(Map<String, Object> patch) {
        eventually(() -> {
            KubeObject before = stored();
            api(type).update(before, before.patched(patch), patch.containsKey("status"));
        });
    }

    void annotate(String key, String value) {
        patch(Map.of("metadata", Map.of("annotations", Map.of("drover.dev/" + key, value))));
    }

    /**
     * Asks for another attempt, and waits until the conditions show that it has begun. They are written at the end of the
     * reconcile, and so after the status fields of the attempt.
     */
    void retry(String token) {
        annotate("retry", token);
        eventually(() -> {
            KubeObject now = stored();
            assertThat(now.text("status", "lastHandledRetry")).isEqualTo(token);
            assertThat(now.condition("Stalled").text("status")).isEqualTo("False");
        });
    }

    void awaitReady() {
        eventually(() -> assertThat(ResourceProgress.of(stored())).matches(ResourceProgress::ready));
    }

    /** Waits until the Ready condition has the given reason, and returns the condition's message. */
    String awaitReason(String reason) {
        AtomicReference<ResourceProgress> progress = new AtomicReference<>();
        eventually(() -> assertThat(progress.updateAndGet(last -> ResourceProgress.of(stored())))
                .matches(now -> now.reason().equals(reason)));
        return progress.get().message();
    }

    void awaitPhase(String phase) {
        eventually(() -> assertThat(statusField("phase"))
                .as(ResourceProgress.of(stored()).toString())
                .isEqualTo(phase));
    }

    void awaitGone() {
        eventually(() -> assertThat(find(type, name).map(ResourceProgress::of)).isEmpty());
    }

    /** Returns the Events of every object with the resource's name, oldest first, as "Type Reason: message". */
    List<String> events() {
        return api("events").list(namespace, "").stream()
                .filter(event -> event.text("involvedObject", "name").equals(name))
                .sorted(Comparator.comparingLong(event -> Long.parseLong(event.resourceVersion())))
                .map(event -> event.text("type") + " " + event.text("reason") + ": " + event.text("message"))
                .toList();
    }
}
