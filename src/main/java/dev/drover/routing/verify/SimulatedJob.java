package dev.drover.routing.verify;

import dev.drover.component.helm.model.Values;
import dev.drover.component.job.model.JobStatus;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.routing.verify.SimulatedJobs.Job;
import dev.drover.routing.verify.SimulatedJobs.State;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Simulates one Job and its only Pod.
 *
 * @param manifest the Job as it was created
 */
record SimulatedJob(SimulatedCluster cluster, KubeObject manifest) {
    // Kubernetes cuts the prefix of a generated name to this length, and adds five random characters.
    private static final int MAX_POD_PREFIX_LENGTH = 58;
    private static final int SIGKILL_EXIT_CODE = 137;

    Optional<KubeObject> stored() {
        return cluster.get(manifest);
    }

    Map<String, String> environment() {
        return JobStatus.environment(manifest, name -> cluster.get(sibling("Secret", name)));
    }

    void moveTo(State state, Job change, Instant now) {
        KubeObject pod = pod();
        cluster.remove(pod);
        podStatus(state, change).ifPresent(status -> cluster.apply(pod.patched(Map.of("status", status))));
        cluster.apiServer().setLog(pod, change.log());
        condition(state)
                .map(condition -> condition.patched(Map.of("status", "True", "lastTransitionTime", now.toString())))
                .ifPresent(condition -> stored().ifPresent(job ->
                        cluster.patch(job, Map.of("status", Map.of("conditions", List.of(condition))))));
        if (state == State.Deleted) {
            cluster.remove(manifest);
        }
        SimulatedHelmJob helm = new SimulatedHelmJob(cluster, environment(), values());
        if (state == State.Succeeded) {
            helm.succeed();
        } else if (!change.release().isEmpty()) {
            helm.fail(change.release());
        }
    }

    /** Returns the Helm values in the Secret that the Job mounts, if it mounts any. */
    private Values values() {
        return Json.array(manifest.at("spec", "template", "spec", "volumes")).stream()
                .map(volume -> KubeObject.of(Json.object(volume)).text("secret", "secretName"))
                .filter(name -> !name.isEmpty())
                .flatMap(name -> cluster.get(sibling("Secret", name)).stream())
                .map(secret -> Values.parse(secret.secretText("values.yaml")))
                .reduce(Values.EMPTY, Values::overlaidWith);
    }

    private static Optional<KubeObject> condition(State state) {
        Map<String, Object> fields = switch (state) {
            case Pending, Running, Deleted -> Map.of();
            case Succeeded -> Map.of("type", "Complete");
            case Failed, Evicted -> Map.of("type", "Failed", "reason", "BackoffLimitExceeded");
            case DeadlineExceeded -> Map.of("type", "Failed", "reason", "DeadlineExceeded");
            case Suspended -> Map.of("type", "Suspended");
        };
        return fields.isEmpty() ? Optional.empty() : Optional.of(KubeObject.of(fields));
    }

    /** Returns the Pod's status, or empty for the states in which Kubernetes deletes the Pod. */
    private static Optional<KubeObject> podStatus(State state, Job change) {
        String reason = change.reason().isEmpty() ? "Error" : change.reason();
        return switch (state) {
            case Pending ->
                Optional.of(
                        status("Pending", "waiting", Map.of("reason", change.reason(), "message", change.message())));
            case Running -> Optional.of(status("Running", "running", Map.of()));
            case Succeeded -> Optional.of(terminated(0, "Completed", /* message= */ ""));
            case Failed ->
                Optional.of(terminated(reason.equals("OOMKilled") ? SIGKILL_EXIT_CODE : 1, reason, change.message()));
            case Evicted ->
                Optional.of(
                        terminated(SIGKILL_EXIT_CODE, reason, change.message()).patched(Map.of("reason", "Evicted")));
            case DeadlineExceeded, Suspended, Deleted -> Optional.empty();
        };
    }

    private static KubeObject terminated(int exitCode, String reason, String message) {
        return status(
                exitCode == 0 ? "Succeeded" : "Failed",
                "terminated",
                Map.of("exitCode", exitCode, "reason", reason, "message", message));
    }

    private static KubeObject status(String phase, String containerState, Map<String, Object> details) {
        return KubeObject.of(
                Map.of("phase", phase, "containerStatuses", List.of(Map.of("state", Map.of(containerState, details)))));
    }

    private KubeObject pod() {
        String prefix = manifest.name() + "-";
        return sibling("Pod", prefix.substring(0, Math.min(prefix.length(), MAX_POD_PREFIX_LENGTH)) + "x7k2p")
                .patched(manifest.object("spec", "template"))
                .patched(Map.of(
                        "metadata", Map.of("labels", Map.of("job-name", manifest.name())),
                        "spec", Map.of("nodeName", "node")));
    }

    private KubeObject sibling(String kind, String name) {
        return KubeObject.of(Map.of(
                "apiVersion", "v1", "kind", kind, "metadata", Map.of("name", name, "namespace", manifest.namespace())));
    }
}
