package dev.drover.component.model.retry;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.DataField;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * This record holds the failures of one request, such as an upgrade to a given spec, in the form in which a status
 * stores them. It holds only facts. A route chooses, in {@code reconcile:attempt}, which failures spend an attempt, how
 * many attempts there are and how long to wait.
 *
 * @param knownCauses every cause that the code which counts these failures can report, or empty if that code has not
 *     declared its causes. This field is not stored.
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record FailureRecord(
        @DataField("Names the request. A failure of another request starts the count again.")
        String key,

        @DataField("How many failures each cause has had.") Map<String, Integer> counts,
        @DataField("The cause of the last failure.") String cause,
        @DataField("The message of the last failure.") String message,
        @DataField("When the last failure was counted.") Instant at,

        @DataField("Whether trying again cannot help, so that no attempt is left under any policy.")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean permanent,

        @JsonIgnore Set<String> knownCauses) {

    public static final int MAX_MESSAGE_LENGTH = 700;

    public FailureRecord {
        counts = Map.copyOf(counts);
        message = DroverException.shorten(message, MAX_MESSAGE_LENGTH);
        at = at.truncatedTo(ChronoUnit.MILLIS);
        knownCauses = Set.copyOf(knownCauses);
    }

    /** Creates a record from the stored fields, with no known causes. */
    @JsonCreator
    public FailureRecord(
            @JsonProperty("key") String key,
            @JsonProperty("counts") Map<String, Integer> counts,
            @JsonProperty("cause") String cause,
            @JsonProperty("message") String message,
            @JsonProperty("at") Instant at,
            @JsonProperty("permanent") boolean permanent) {
        this(key, counts, cause, message, at, permanent, Set.of());
    }

    /**
     * Declares every cause that these failures can have, so that {@link RetryPolicy} can refuse a misspelt name among
     * the causes that spend no attempt. The declaration is not stored, so a bean repeats it each time it hands the
     * record to a route.
     */
    public FailureRecord withKnownCauses(Set<String> causes) {
        return new FailureRecord(key, counts, cause, message, at, permanent, causes);
    }

    /**
     * Adds a failure to the earlier failures. The count starts again if the earlier failures were of another request.
     */
    public static FailureRecord count(
            @Nullable FailureRecord earlier, String key, String cause, String message, Instant at) {
        Map<String, Integer> counts = new HashMap<>();
        Optional.ofNullable(ofRequest(earlier, key)).ifPresent(same -> counts.putAll(same.counts));
        counts.merge(cause, 1, Integer::sum);
        return new FailureRecord(key, counts, cause, message, at, /* permanent= */ false);
    }

    /** Returns the stored failures if they belong to the request with this key, and otherwise null. */
    public static @Nullable FailureRecord ofRequest(@Nullable FailureRecord stored, String key) {
        return stored != null && stored.key.equals(key) ? stored : null;
    }

    public FailureRecord withMessage(String other) {
        return new FailureRecord(key, counts, cause, other, at, permanent, knownCauses);
    }

    public FailureRecord asPermanent() {
        return new FailureRecord(key, counts, cause, message, at, true, knownCauses);
    }

    public int total() {
        return totalExcept(Set.of());
    }

    public int totalExcept(Set<String> causes) {
        return counts.entrySet().stream()
                .filter(count -> !causes.contains(count.getKey()))
                .mapToInt(Map.Entry::getValue)
                .sum();
    }
}
