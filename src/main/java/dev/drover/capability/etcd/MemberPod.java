package dev.drover.capability.etcd;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** This record reads a member's Pod, whether Drover or coreos/etcd-operator created that Pod. */
record MemberPod(KubeObject object) {
    static final String CONTAINER = "etcd";
    static final String VERSION_ANNOTATION = "etcd.version";
    /**
     * Each time its container starts, etcd takes its initial cluster state, "new" or "existing", from this annotation.
     */
    static final String CLUSTER_STATE = "drover.dev/cluster-state";

    /** This annotation holds the digest of the settings that the Pod was created with. See {@link PodRoll}. */
    static final String SETTINGS_ANNOTATION = "drover.dev/pod-settings";

    /** This annotation holds the ID of the container that an upgrade replaces. */
    private static final String REPLACED_CONTAINER_ANNOTATION = "drover.dev/replaces";

    String name() {
        return object.name();
    }

    String address() {
        return object.text("status", "podIP");
    }

    /** Returns the etcd version that the Pod asks for, which is its image's tag without the {@code v}. */
    String tag() {
        return object.annotation(VERSION_ANNOTATION);
    }

    /** Returns whether the Pod has ended and will never run again. */
    boolean ended() {
        return List.of("Failed", "Succeeded").contains(object.text("status", "phase"));
    }

    boolean live() {
        return !ended() && !object.deleting();
    }

    boolean running() {
        return live()
                && object.text("status", "phase").equals("Running")
                && !address().isEmpty();
    }

    /**
     * Returns whether the Pod is ready. After an upgrade, the Ready condition stays true until the kubelet has noticed
     * the new image, so the Pod does not count as ready while it still runs the replaced container.
     */
    boolean ready() {
        return live()
                && containerId()
                        .filter(object.annotation(REPLACED_CONTAINER_ANNOTATION)::equals)
                        .isEmpty()
                && object.condition("Ready").text("status").equals("True");
    }

    /** Returns whether the Pod's readiness probe is of the given type, such as {@code exec} or {@code httpGet}. */
    boolean hasProbe(String type) {
        return container().at("readinessProbe", type) != null;
    }

    /** Returns the environment variables of the etcd container. */
    List<?> environment() {
        return Json.array(container().get("env"));
    }

    /** Returns whether coreos/etcd-operator created the Pod. */
    boolean isLegacy() {
        return object.annotation(CLUSTER_STATE).isEmpty();
    }

    /** Returns the time at which the last successful init container finished. */
    Optional<Instant> lastInitContainerFinishedAt() {
        return statuses("initContainerStatuses")
                .filter(status -> status.text("state", "terminated", "exitCode").equals("0"))
                .map(status -> Instant.parse(status.text("state", "terminated", "finishedAt")))
                .max(Comparator.naturalOrder());
    }

    /** Returns whether the member would bootstrap a new cluster if it lost its data. */
    boolean inBootstrapMode() {
        return EtcdObjects.inBootstrapMode(object);
    }

    /**
     * Returns whether an init container after the DNS check is running. The DNS check is the first init container, and
     * those of a restore follow it. The download of a large snapshot can keep such a container running for a long time.
     */
    boolean restoreContainerRunning() {
        return statuses("initContainerStatuses").skip(1).anyMatch(status -> status.at("state", "running") != null);
    }

    /** Describes the last exit of an init container that has been restarted and has failed again. */
    Optional<String> initContainerFailure() {
        return statuses("initContainerStatuses")
                .filter(status -> status.at("restartCount") instanceof Integer restarts && restarts > 0)
                .filter(status -> status.at("state", "running") == null && !Boolean.TRUE.equals(status.get("ready")))
                .flatMap(status -> lastExit(status).stream())
                .findFirst();
    }

    /** Returns what keeps etcd from running, as far as Kubernetes knows. */
    Optional<String> whyNotRunning() {
        if (!live()) {
            return Optional.of(ended() ? "its Pod has ended" : "its Pod is being deleted");
        }
        KubeObject scheduled = object.condition("PodScheduled");
        if (scheduled.text("status").equals("False")) {
            return Optional.of("its Pod cannot be scheduled: " + scheduled.text("message"));
        }
        return Stream.concat(statuses("initContainerStatuses"), statuses("containerStatuses"))
                .filter(status -> status.at("state", "running") == null && !Boolean.TRUE.equals(status.get("ready")))
                .flatMap(status -> status.text("state", "waiting", "reason").contains("Image")
                        ? Stream.of("its Pod cannot pull " + status.text("image"))
                        : lastExit(status).stream())
                .findFirst()
                .or(() -> running() ? Optional.empty() : Optional.of("its Pod is starting"));
    }

    /**
     * Returns the patch that restarts etcd with another image. The Pod is kept, and with it the data of a member that
     * has no volume.
     *
     * @param restartCertain whether the patch is sure to replace the running container. Only then is that container's
     *     ID recorded for {@link #ready}, because the Pod would never count as ready if the container stayed.
     */
    Map<String, Object> upgradePatch(String version, String image, boolean restartCertain) {
        List<KubeObject> containers = Json.array(object.at("spec", "containers")).stream()
                .map(container -> KubeObject.of(Json.object(container)))
                .map(container -> container.text("name").equals(CONTAINER)
                        ? container.patched(Map.of("image", image))
                        : container)
                .toList();
        return Map.of(
                "metadata",
                Map.of(
                        "annotations",
                        Map.of(
                                VERSION_ANNOTATION,
                                version,
                                REPLACED_CONTAINER_ANNOTATION,
                                restartCertain ? containerId().orElse("") : "")),
                "spec",
                Map.of("containers", containers));
    }

    private KubeObject container() {
        return Json.array(object.at("spec", "containers")).stream()
                .map(container -> KubeObject.of(Json.object(container)))
                .filter(container -> container.text("name").equals(CONTAINER))
                .findFirst()
                .orElse(KubeObject.of(Map.of()));
    }

    private Optional<String> containerId() {
        return statuses("containerStatuses")
                .filter(status -> status.text("name").equals(CONTAINER))
                .map(status -> status.text("containerID"))
                .filter(id -> !id.isEmpty())
                .findFirst();
    }

    private static Optional<String> lastExit(KubeObject status) {
        return Stream.of("state", "lastState")
                .map(when -> KubeObject.of(status.object(when, "terminated")))
                .filter(exit -> !exit.isEmpty())
                .findFirst()
                .filter(exit -> !exit.text("exitCode").equals("0"))
                .map(exit -> "container %s ended with exit code %s. %s"
                        .formatted(
                                status.text("name"),
                                exit.text("exitCode"),
                                DroverException.oneLine(exit.text("message")))
                        // Drop the separator if the container left no message.
                        .replaceFirst("\\. $", ""));
    }

    private Stream<KubeObject> statuses(String field) {
        return Json.array(object.at("status", field)).stream().map(status -> KubeObject.of(Json.object(status)));
    }
}
