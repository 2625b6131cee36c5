package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.kube.Api;
import dev.drover.component.kube.Cluster;
import dev.drover.component.kube.ResourceType;
import dev.drover.component.model.KubeObject;
import dev.drover.sandbox.Progress;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/** One resource on one API server, as a test sees it. Nothing is cached. */
class Managed {
    final Cluster cluster;
    final String type;
    final String namespace;
    final String name;

    Managed(Cluster cluster, String type, String namespace, String name) {
        this.cluster = cluster;
        this.type = type;
        this.namespace = namespace;
        this.name = name;
    }

    Api api(String of) {
        return cluster.api(cluster.type(of));
    }

    /** Another object of its namespace. */
    Optional<KubeObject> find(String of, String named) {
        return api(of).get(api(of).type().ref(namespace, named));
    }

    KubeObject stored() {
        return find(type, name).orElseThrow();
    }

    String status(String... path) {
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

    void awaitReady() {
        eventually(() -> assertThat(Progress.of(stored())).matches(Progress::ready));
    }

    /** Returns the message. */
    String awaitReason(String reason) {
        AtomicReference<Progress> progress = new AtomicReference<>();
        eventually(() -> assertThat(progress.updateAndGet(last -> Progress.of(stored())))
                .matches(now -> now.reason().equals(reason)));
        return progress.get().message();
    }

    void awaitPhase(String phase) {
        eventually(() ->
                assertThat(status("phase")).as(Progress.of(stored()).toString()).isEqualTo(phase));
    }

    void awaitGone() {
        eventually(() -> assertThat(find(type, name).map(Progress::of)).isEmpty());
    }

    /** Each Event of any object of its name, as "Type Reason: message". */
    List<String> events() {
        return api("events").list(namespace, "").stream()
                .filter(event -> event.text("involvedObject", "name").equals(name))
                .sorted(Comparator.comparingLong(event -> Long.parseLong(event.resourceVersion())))
                .map(event -> event.text("type") + " " + event.text("reason") + ": " + event.text("message"))
                .toList();
    }
}
