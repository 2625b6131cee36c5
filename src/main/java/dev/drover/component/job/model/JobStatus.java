package dev.drover.component.job.model;

import dev.drover.component.model.data.DataField;
import dev.drover.component.model.data.Observation;
import dev.drover.component.model.data.PlainData;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This record holds a Job and its Pods as they were at one moment. Pods can outlast their Job.
 *
 * @param refusal why the API server has refused to create the Job's Pod, or "" if it is not known to have done so
 */
public record JobStatus(
        Optional<KubeObject> job,
        List<Pod> pods,
        String refusal,
        Instant seenAt,

        @DataField(
                "The time at which an unfinished Job counts as DeadlineExceeded. This field is set only if job:observe has the option timeout.")
        @Nullable
        Instant retryAt)
        implements Observation, PlainData {
    /** This enum lists the states of a Job, which routes compare by name. docs/reference/steps.md describes them. */
    public enum State {
        Absent,
        Pending,
        Running,
        Succeeded,
        Failed,
        Interrupted,
        DeadlineExceeded
    }

    private static final Set<String> IMAGE_PULL_FAILURES =
            Set.of("ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName");
    /** A container ends with this reason if the runtime could not start its program. */
    private static final String START_ERROR = "StartError";

    /** An exit code above this value means that a signal killed the process. */
    private static final int SIGNAL_EXIT_CODE_BASE = 128;

    private static final Duration POD_CREATION_TIME = Duration.ofSeconds(2);

    /** The number of characters of a log that {@link #tail} keeps. */
    private static final int MAX_TAIL = 2000;

    /**
     * This record holds the parts of a Pod's status that decide the state of its Job.
     *
     * @param job the name of the Pod's Job
     * @param interrupted whether the Pod was deleted, evicted or killed, so that its failure does not show that the
     *     Job's command is at fault
     * @param obstacle the reason why the Pod has not started, such as ImagePullBackOff; "" if there is none
     * @param detail the message that goes with the obstacle, or else how the Pod failed; "" if there is neither
     */
    public record Pod(
            String job,
            boolean scheduled,
            boolean started,
            boolean ended,
            boolean interrupted,
            String obstacle,
            String detail) {

        public static Pod of(KubeObject pod) {
            List<KubeObject> containers = Stream.of("initContainerStatuses", "containerStatuses")
                    .flatMap(field -> objects(pod, "status", field))
                    .toList();
            Optional<KubeObject> obstacle = Stream.concat(
                            objects(pod, "status", "conditions")
                                    .filter(condition ->
                                            condition.text("reason").equals("Unschedulable")),
                            containers.stream().map(container -> KubeObject.of(container.object("state", "waiting"))))
                    .filter(cause -> !cause.text("message").isEmpty())
                    .findFirst();
            String failure = containers.stream()
                    .map(container -> KubeObject.of(container.object("state", "terminated")))
                    .filter(end -> !end.isEmpty() && !end.text("exitCode").equals("0"))
                    .map(end -> "exit code " + end.text("exitCode")
                            + (end.text("reason").equals("Error") ? "" : ", " + end.text("reason"))
                            + (end.text("reason").equals(START_ERROR) ? ": " + end.text("message") : ""))
                    .findFirst()
                    .orElse(pod.text("status", "message"));
            return new Pod(
                    pod.label("job-name"),
                    !pod.text("spec", "nodeName").isEmpty(),
                    containers.stream()
                            .anyMatch(container -> container.at("state", "waiting") == null
                                    && !container
                                            .text("state", "terminated", "reason")
                                            .equals(START_ERROR)),
                    List.of("Succeeded", "Failed").contains(pod.text("status", "phase")),
                    pod.deleting()
                            || !pod.text("status", "reason").isEmpty()
                            || containers.stream()
                                    .anyMatch(container ->
                                            container.at("state", "terminated", "exitCode") instanceof Integer code
                                                    && code > SIGNAL_EXIT_CODE_BASE),
                    obstacle.map(cause -> cause.text("reason")).orElse(""),
                    obstacle.map(cause -> cause.text("message")).orElse(failure));
        }
    }

    /** Returns a copy with a deadline, which counts from the Job's creation. */
    public JobStatus within(Duration timeout) {
        return new JobStatus(job, pods, refusal, seenAt, createdAt().plus(timeout));
    }

    /** Returns whether the Job has never had a Pod, although the Job controller has had the time to create one. */
    public boolean mayBeRefused() {
        return neverHadPod() && !seenAt.isBefore(createdAt().plus(POD_CREATION_TIME));
    }

    /**
     * Returns when to look again at a Job that waits for its Pod. A refusal changes neither the Job nor any Pod, and so
     * triggers no reconcile. The pauses grow with the Job's age.
     */
    public Optional<Instant> nextLookForRefusal() {
        Duration halfAge = Duration.between(createdAt(), seenAt).dividedBy(2);
        return neverHadPod() && active()
                ? Optional.of(seenAt.plus(Collections.max(List.of(POD_CREATION_TIME, halfAge))))
                : Optional.empty();
    }

    /** The Job controller sets the start time when it first tries to create a Pod. */
    private boolean neverHadPod() {
        return pods.isEmpty()
                && job.filter(present -> present.at("status", "startTime") != null
                                && Stream.of("active", "failed", "succeeded")
                                        .allMatch(count -> present.at("status", count) == null))
                        .isPresent();
    }

    /** Returns when the Job was created, or the present time if it does not exist. */
    public Instant createdAt() {
        return job.map(present -> Instant.parse(present.text("metadata", "creationTimestamp")))
                .orElse(seenAt);
    }

    @Override
    @DataField("The state of the Job.")
    public State state() {
        if (job.isEmpty()) {
            return State.Absent;
        }
        if (!condition("Complete").isEmpty()) {
            return State.Succeeded;
        }
        if (condition("Failed").text("reason").equals("DeadlineExceeded")) {
            return State.DeadlineExceeded;
        }
        if (!condition("Failed").isEmpty()) {
            return pods.stream().allMatch(Pod::interrupted) ? State.Interrupted : State.Failed;
        }
        if (pods.stream().anyMatch(pod -> IMAGE_PULL_FAILURES.contains(pod.obstacle()))) {
            return State.Failed;
        }
        if (retryAt != null && !seenAt.isBefore(retryAt)) {
            return State.DeadlineExceeded;
        }
        return started() ? State.Running : State.Pending;
    }

    @Override
    @DataField("The state and its cause, as a phrase that can follow \"the Job\".")
    public String detail() {
        KubeObject failed = condition("Failed");
        return switch (state()) {
            case Absent -> "does not exist";
            case Pending -> withDetails("has not started");
            case Running -> withDetails("is running");
            case Succeeded -> "has succeeded";
            case DeadlineExceeded -> withDetails("passed its deadline");
            case Failed, Interrupted ->
                (failed.isEmpty() ? "cannot pull its image (%s)" : "failed (%s)")
                        .formatted(details().orElse(failed.text("message")));
        };
    }

    @DataField("Whether a container has started.")
    public boolean started() {
        return pods.stream().anyMatch(Pod::started);
    }

    public String withDetails(String text) {
        return text + details().map(details -> ": " + details).orElse("");
    }

    /** Says what keeps the Job's Pod from starting, or how the Pod failed. */
    public Optional<String> details() {
        return Stream.concat(pods.stream().map(Pod::detail), Stream.of(refusal))
                .filter(detail -> !detail.isEmpty())
                .findFirst();
    }

    @DataField("Whether the Job has a Pod that has not ended, or may still get a Pod.")
    public boolean active() {
        return pods.stream().anyMatch(pod -> !pod.ended())
                || (job.isPresent()
                        && Stream.of("Complete", "Failed", "Suspended")
                                .allMatch(type -> condition(type).isEmpty()));
    }

    /** Tells whether the Job is active and has not been suspended. */
    public boolean stoppable() {
        return active()
                && job.filter(present -> !Boolean.TRUE.equals(present.at("spec", "suspend")))
                        .isPresent();
    }

    /**
     * Returns as much of the end of a log as fits in a status. Mask the secrets in the log first, because a secret that
     * the cut splits would no longer be recognized.
     */
    public static String tail(String log) {
        String text = log.strip();
        int length = text.codePointCount(0, text.length());
        return length <= MAX_TAIL ? text : "..." + text.substring(text.offsetByCodePoints(0, length - MAX_TAIL));
    }

    /** Returns the Job's condition of this type if its status is True, and otherwise an empty object. */
    private KubeObject condition(String type) {
        return job.map(present -> present.condition(type))
                .filter(condition -> condition.text("status").equals("True"))
                .orElse(KubeObject.of(Map.of()));
    }

    private static Stream<KubeObject> objects(KubeObject parent, String... path) {
        return Json.array(parent.at(path)).stream().map(Json::object).map(KubeObject::of);
    }

    /** Returns the environment that a Job's first container would get, including the values from Secrets. */
    public static Map<String, String> environment(KubeObject job, Function<String, Optional<KubeObject>> secrets) {
        KubeObject container = KubeObject.of(Json.object(
                Json.array(job.at("spec", "template", "spec", "containers")).get(0)));
        Map<String, String> environment = new TreeMap<>();
        for (Object entry : Json.array(container.get("env"))) {
            KubeObject variable = KubeObject.of(Json.object(entry));
            KubeObject reference = KubeObject.of(variable.object("valueFrom", "secretKeyRef"));
            environment.put(
                    variable.text("name"),
                    reference.isEmpty()
                            ? variable.text("value")
                            : secrets.apply(reference.text("name"))
                                    .map(secret -> secret.secretText(reference.text("key")))
                                    .orElse(""));
        }
        return environment;
    }
}
