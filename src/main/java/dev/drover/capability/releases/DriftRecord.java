package dev.drover.capability.releases;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.drover.component.helm.model.DriftReport;
import dev.drover.component.helm.model.ObjectDrift;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Digest;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * This record holds a release's drift as it was last seen, and the corrections by which a fight with another controller
 * is recognised. It is stored in the status.
 *
 * @param key a digest of the drifted objects and fields, so that the same drift causes only one Event; "" for no drift
 * @param releaseChanged whether the release itself was changed; see {@link DriftReport#releaseChanged}
 * @param corrections the recent corrections of each object
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record DriftRecord(
        String key,
        String description,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean missing,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean releaseChanged,
        Map<String, Corrections> corrections) {
    static final DriftRecord NONE = ofCorrections(Map.of());

    private static final int MAX_OBJECTS_DESCRIBED = 3;
    private static final int MAX_DESCRIPTION_LENGTH = 700;
    private static final int MAX_OBJECTS_COUNTED = 10;

    /**
     * This record counts the corrections of one object that followed each other closely.
     *
     * @param contested whether Drover has stopped correcting the object
     */
    public record Corrections(int count, Instant last, boolean contested) {}

    public DriftRecord {
        corrections = Map.copyOf(requireNonNullElse(corrections, Map.of()));
    }

    public boolean drifted() {
        return !key.isEmpty();
    }

    /** Takes in a new report. An object that is as it should be again is no longer contested. */
    DriftRecord after(DriftReport report) {
        List<ObjectDrift> objects = report.objects();
        Map<String, Corrections> kept = new HashMap<>(corrections);
        kept.entrySet()
                .removeIf(entry -> entry.getValue().contested()
                        && objects.stream().noneMatch(drift -> drift.object().equals(entry.getKey())));
        return new DriftRecord(
                objects.isEmpty()
                        ? ""
                        : Digest.of(objects.stream()
                                .map(drift -> List.of(drift.object(), drift.fields()))
                                .toList()),
                describe(objects),
                objects.stream().anyMatch(ObjectDrift::missing),
                report.releaseChanged(),
                kept);
    }

    /** Marks each of the objects as contested if it has drifted again after too many corrections in a row. */
    DriftRecord checkedForFights(List<String> objects, FightPolicy policy, Instant now) {
        Map<String, Corrections> checked = new HashMap<>(corrections);
        checked.values()
                .removeIf(earlier ->
                        !earlier.contested() && !now.isBefore(earlier.last().plus(policy.window())));
        objects.forEach(object -> checked.computeIfPresent(
                object,
                (unused, earlier) -> new Corrections(
                        earlier.count(),
                        earlier.last(),
                        earlier.contested() || earlier.count() >= policy.corrections())));
        return new DriftRecord(key, description, missing, releaseChanged, checked);
    }

    boolean isContested(String object) {
        return Optional.ofNullable(corrections.get(object))
                .filter(Corrections::contested)
                .isPresent();
    }

    /** Counts a correction of the objects. The drift counts as gone until a report shows it again. */
    DriftRecord corrected(List<String> objects, Instant now) {
        Map<String, Corrections> counted = new HashMap<>(corrections);
        objects.forEach(object -> counted.merge(
                object,
                new Corrections(1, now.truncatedTo(ChronoUnit.SECONDS), /* contested= */ false),
                (earlier, first) -> new Corrections(earlier.count() + 1, first.last(), /* contested= */ false)));
        Map<String, Corrections> mostOften = counted.entrySet().stream()
                .sorted(Comparator.comparing((Map.Entry<String, Corrections> entry) ->
                                -entry.getValue().count())
                        .thenComparing(Map.Entry::getKey))
                .limit(MAX_OBJECTS_COUNTED)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        return ofCorrections(mostOften);
    }

    /** The counts stay, because in a target cluster a new revision may itself be a correction. */
    DriftRecord forNextRevision() {
        Map<String, Corrections> uncontested = new HashMap<>(corrections);
        uncontested.values().removeIf(Corrections::contested);
        return ofCorrections(uncontested);
    }

    private static DriftRecord ofCorrections(Map<String, Corrections> corrections) {
        return new DriftRecord(
                /* key= */ "", /* description= */ "", /* missing= */ false, /* releaseChanged= */ false, corrections);
    }

    DriftRecord withoutCorrections() {
        return new DriftRecord(key, description, missing, releaseChanged, Map.of());
    }

    static String describe(List<ObjectDrift> objects) {
        return DroverException.shorten(
                DroverException.listSome(
                        objects.stream().map(ObjectDrift::description).toList(), MAX_OBJECTS_DESCRIBED, "; "),
                MAX_DESCRIPTION_LENGTH);
    }
}
