package dev.drover.capability.stacks;

import static java.util.Objects.requireNonNull;

import dev.drover.component.cloudformation.model.StackDrift;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.SecretRedactor;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This class is the bean {@code stackDrift}. It says when a stack's drift is detected, and what a detection found. */
public final class DriftFunctions {
    private static final String REQUEST = "drover.dev/detect-drift";

    /** CloudFormation sends no notification when a detection ends. */
    private static final Duration POLL = Duration.ofSeconds(5);

    private static final Duration MAX_WAIT_AFTER_ERROR = Duration.ofHours(1);

    /** A reconcile that waits this long in the queue must not miss its stack's first detection. */
    private static final Duration MIN_LATENESS = Duration.ofMinutes(1);

    private static final int MAX_DIFFERENCES = 20;
    private static final int MAX_VALUE_LENGTH = 60;

    private final Duration interval;

    /** Takes the time between two detections, which is zero if drift is detected only on request. */
    public DriftFunctions(Duration interval) {
        this.interval = interval;
    }

    /** Returns the ID of the detection that is running, or null. */
    public @Nullable String runningDetection(ObservedStack observed) {
        return stored(observed)
                .map(StoredStackDrift::detection)
                .filter(id -> !id.isEmpty())
                .orElse(null);
    }

    /** Whether no detection is running, and the last result is out of date or a new one has been asked for. */
    public boolean isStale(ObservedStack observed) {
        Optional<StoredStackDrift> last = stored(observed);
        String request = observed.desired.resource.annotation(REQUEST);
        boolean requested = !request.isEmpty()
                && !request.equals(last.map(StoredStackDrift::request).orElse(""));
        // An update or a retry may have put the drift right.
        boolean mayBeRepaired = last.filter(record -> !record.differences().isEmpty()
                        && (observed.desired.intent.retry()
                                || observed.stack().changedAt().isAfter(record.startedAt())))
                .isPresent();
        return runningDetection(observed) == null
                && (requested
                        || mayBeRepaired
                        || nextDetection(observed, last)
                                .filter(time -> !time.isAfter(observed.observedAt))
                                .isPresent());
    }

    /**
     * Adds the answer of {@code detect-drift} or {@code describe-drift}, which is null if neither was called, to what is
     * stored.
     */
    public ObservedStackDrift observe(ObservedStack observed, StackObservation step, @Nullable StackDrift answer) {
        Optional<StoredStackDrift> before = stored(observed);
        Optional<StoredStackDrift> after = answer == null ? before : Optional.of(updated(observed, before, answer));
        String differences = after.map(StoredStackDrift::differences).orElse("");
        String error = after.map(StoredStackDrift::error).orElse("");
        boolean running = after.filter(record -> !record.detection().isEmpty()).isPresent();
        return new ObservedStackDrift(
                after.filter(StoredStackDrift::missing).isPresent()
                        ? ObservedStackDrift.State.Deleted
                        : differences.isEmpty()
                                ? ObservedStackDrift.State.Undisturbed
                                : ObservedStackDrift.State.Modified,
                differences,
                error,
                !differences.isEmpty()
                        && !differences.equals(
                                before.map(StoredStackDrift::differences).orElse("")),
                !error.isEmpty()
                        && !error.equals(before.map(StoredStackDrift::error).orElse("")),
                running
                        ? observed.observedAt.plus(POLL)
                        : nextDetection(observed, after)
                                .map(time -> latest(time, observed.observedAt.plus(POLL)))
                                .orElse(null),
                step.status().withMemory(requireNonNull(step.status().memory()).withDrift(after.orElse(null))));
    }

    private static StoredStackDrift updated(
            ObservedStack observed, Optional<StoredStackDrift> before, StackDrift answer) {
        Optional<StoredStackDrift> running =
                before.filter(record -> !record.detection().isEmpty());
        // A detection that fails, or checks only some resources, does not show that earlier drift is gone.
        boolean conclusive = answer.checked()
                && (answer.error().isEmpty() || !answer.differences().isEmpty());
        return new StoredStackDrift(
                answer.detection(),
                running.map(StoredStackDrift::request).orElse(observed.desired.resource.annotation(REQUEST)),
                // AWS's clock may be ahead of Drover's, and the last update must not look newer than this detection.
                running.map(StoredStackDrift::startedAt)
                        .orElse(latest(observed.observedAt, observed.stack().changedAt())),
                conclusive
                        ? describe(observed, answer.differences())
                        : before.map(StoredStackDrift::differences).orElse(""),
                conclusive
                        ? answer.differences().stream()
                                .anyMatch(difference -> difference.property().isEmpty())
                        : before.filter(StoredStackDrift::missing).isPresent(),
                answer.detection().isEmpty()
                        ? DroverException.shorten(observed.desired.mask(answer.error()), 700)
                        : before.map(StoredStackDrift::error).orElse(""));
    }

    /**
     * Each stack has its own moment in the interval, which follows from its name. So stacks that were created together
     * are not checked together.
     */
    private Optional<Instant> nextDetection(ObservedStack observed, Optional<StoredStackDrift> last) {
        if (interval.isZero()) {
            return Optional.empty();
        }
        if (last.filter(record -> !record.error().isEmpty()).isPresent()) {
            return last.map(
                    record -> record.startedAt().plus(Collections.min(List.of(interval, MAX_WAIT_AFTER_ERROR))));
        }
        // A stack that has never been checked does not make up for a moment that has long passed. Otherwise every stack
        // would be due at once when Drover is upgraded.
        Duration lateness = Collections.max(List.of(interval.dividedBy(20), MIN_LATENESS));
        Instant earliest = last.map(record -> record.startedAt().plus(interval.dividedBy(2)))
                .orElse(latest(
                        observed.stack().changedAt().plus(interval.dividedBy(2)), observed.observedAt.minus(lateness)));
        long moment = Long.parseLong(Digest.shortHex(12, observed.stack().name()), 16);
        return Optional.of(earliest.plusMillis(Math.floorMod(moment - earliest.toEpochMilli(), interval.toMillis())));
    }

    private static String describe(ObservedStack observed, List<StackDrift.Difference> differences) {
        // AWS shows the values that parameters and dynamic references have been resolved to, which may be secret.
        boolean withValues = observed.desired.inputs instanceof StackInputs.Resolved inputs
                && inputs.template().hiddenParameters().isEmpty()
                && !inputs.template().text().contains("{{resolve:")
                && inputs.specParameters().values().stream().noneMatch(DynamicReferences::occursIn);
        return DroverException.listSome(
                differences.stream()
                        .sorted(Comparator.comparing((StackDrift.Difference difference) ->
                                        !difference.property().isEmpty())
                                .thenComparing(StackDrift.Difference::toString))
                        .map(difference -> describe(difference, withValues))
                        .toList(),
                MAX_DIFFERENCES,
                "; ");
    }

    private static String describe(StackDrift.Difference difference, boolean withValues) {
        if (difference.property().isEmpty()) {
            return "%s (%s) is gone".formatted(difference.resource(), difference.type());
        }
        String property = difference.resource() + difference.property().replace('/', '.');
        return withValues && Stream.of(difference.property().split("/", -1)).noneMatch(SecretRedactor::sensitive)
                ? "%s is %s, not %s".formatted(property, value(difference.actual()), value(difference.expected()))
                : property + " has been changed";
    }

    private static String value(String text) {
        return List.of("", "null").contains(text)
                ? "unset"
                : DroverException.shorten(DroverException.oneLine(text), MAX_VALUE_LENGTH);
    }

    private static Optional<StoredStackDrift> stored(ObservedStack observed) {
        return Optional.ofNullable(observed.memory.drift());
    }

    private static Instant latest(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }
}
