package dev.drover.capability.releases;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.helm.model.DriftReport;
import dev.drover.component.helm.model.ObjectDrift;
import dev.drover.component.helm.model.OperationProgress;
import dev.drover.component.helm.model.ReleaseStatus;
import dev.drover.component.helm.model.Values;
import dev.drover.component.helm.model.VersionMatch;
import dev.drover.component.helm.model.VersionQuery;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.StateCodec;
import dev.drover.component.model.ownership.OwnerLabels;
import dev.drover.component.model.ownership.UserIntent;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** This class is the bean {@code releases}. It holds the pure functions behind the routes in {@code routes/helm/}. */
public final class ReleaseFunctions {
    private static final StateCodec<ReleaseProgress> STORED = new StateCodec<>("release", ReleaseProgress.class, 1);

    /**
     * Parses the release that a route asks {@code direct:release-converge} for.
     *
     * @param desired the fields of a {@link ReleaseSpec} and of {@link ReleaseOptions}, as a map or YAML text
     * @param values a map or YAML text, which takes precedence over the values in {@code desired}
     */
    public DesiredRelease read(KubeObject resource, @Nullable Object desired, @Nullable Object values) {
        if (desired == null) {
            throw new DroverException("direct:release-converge needs the variable desired.");
        }
        return ReleaseSpec.read(resource, toValues(desired), resource.deleting() ? Values.EMPTY : toValues(values));
    }

    /** Returns the query for {@code helm:resolve}, or null if there is nothing to look up. */
    public @Nullable VersionQuery versionQuery(DesiredRelease desired, ReleaseStatus status, FoundObjects found) {
        // The lookup sends credentials to a server of the tenant's choice. An account that may list the release's
        // Secrets may read every Secret of the namespace, so it learns nothing by that.
        return status.refusal().isEmpty() ? desired.versionQuery(found) : null;
    }

    /** Determines the release's state. A release that is not the resource's to remove never blocks its deletion. */
    public ObservedRelease observe(
            KubeObject resource,
            DesiredRelease desired,
            ReleaseStatus status,
            FoundObjects found,
            @Nullable VersionMatch newest,
            UserIntent intent) {
        ReleaseProgress stored =
                STORED.read(resource).orElseGet(() -> ReleaseProgress.startingFrom(status, resource.uid()));
        ObservedRelease release = ReleaseObserver.observe(
                desired,
                new ReleaseObserver.Owner(
                        OwnerLabels.digestOf(resource), resource.uid(), AcceptedReleaseRequest.approvalsOn(resource)),
                new ReleaseObserver.Inputs(status, found, newest),
                intent.retry() ? stored.retried() : stored);
        if (intent.deleting() && desired.options().suspend()) {
            return release.with(ReleaseState.NotInstalled, "the release is suspended, and stays");
        }
        return intent.deleting() && release.state() == ReleaseState.Foreign
                ? release.with(ReleaseState.NotInstalled, "the release is another's, and stays")
                : release;
    }

    /**
     * Counts the request that the routes have chosen as sent to Helm now. If too many different requests have gone to
     * Helm in a row (see {@link LoopPolicy}), the result has the state {@code Looping} or {@code Throttled} instead.
     */
    public ObservedRelease countRequest(ObservedRelease release, Instant now, String loopRequests, String loopBackoff) {
        RequestStreak before = requireNonNullElse(release.progress().streak(), RequestStreak.NONE);
        RequestStreak streak =
                before.after(requireNonNull(release.request()).digest(), now, LoopPolicy.of(loopRequests, loopBackoff));
        ObservedRelease counted = release.withProgress(release.progress().withStreak(streak));
        return streak.heldUntil() == null
                ? counted
                : counted.with(
                        before.heldUntil() == null ? ReleaseState.Looping : ReleaseState.Throttled,
                        "what is asked of the release changed again after each of %d Helm operations in a row"
                                .formatted(streak.requests()),
                        streak.heldUntil());
    }

    /** Clears the {@link RequestStreak}. A release that is backing off after a failure is not in a loop. */
    public ObservedRelease resetStreak(ObservedRelease release) {
        return release.withProgress(release.progress().withStreak(null));
    }

    /** Adds what a running operation waits for. The state becomes {@code Superseded} if it waits in vain. */
    public ObservedRelease withProgress(ObservedRelease release, OperationProgress operation) {
        boolean superseded =
                operation.interruptible() && release.traits().contains(ObservedRelease.Trait.UNWANTED_OPERATION);
        return operation.waitingFor().isEmpty()
                ? release
                : release.with(
                        superseded ? ReleaseState.Superseded : ReleaseState.InProgress,
                        "%s, waiting for %s"
                                .formatted(
                                        release.detail(),
                                        requireNonNull(release.request())
                                                .knownSecrets()
                                                .mask(operation.waitingFor())),
                        release.retryAt());
    }

    /**
     * Adds the drift of a deployed release, whose state becomes {@code Drifted} if it has any. While the release cannot
     * be compared, the drift that was last seen stands.
     *
     * @param report null if the release's cluster cannot be reached
     */
    public ObservedRelease withDrift(ObservedRelease release, @Nullable DriftReport report) {
        KnownRelease known = release.progress().known();
        DriftRecord before = requireNonNullElse(known.drift(), DriftRecord.NONE);
        DriftReport found = requireNonNullElse(report, DriftReport.NOTHING);
        boolean compared = !found.objects().isEmpty()
                || (found.deployed() != null && found.error().isEmpty());
        DriftRecord drift = compared ? before.after(found) : before;
        ObservedRelease updated = release.withProgress(release.progress()
                .withKnown((known.deployed() == null ? known.withDeployed(found.deployed()) : known).withDrift(drift)));
        if (drift.drifted()) {
            return updated.with(ReleaseState.Drifted, drift.description())
                    .withDrift(new ObservedDrift(
                            found.objects(),
                            drift.missing(),
                            drift.releaseChanged(),
                            !drift.key().equals(before.key())));
        }
        return found.error().isEmpty()
                ? updated
                : updated.with(
                        ReleaseState.Deployed,
                        "%s; its drift cannot be checked: %s".formatted(release.detail(), found.error()));
    }

    /**
     * Leaves out of a correction the objects that another controller keeps changing; see {@link FightPolicy}. If no
     * other object is left, the state becomes {@code Contested}.
     */
    public ObservedRelease withoutContested(
            ObservedRelease release, Instant now, String fightCorrections, String fightWindow) {
        ObservedDrift drift = requireNonNull(release.drift());
        DriftRecord checked =
                driftOf(release).checkedForFights(drift.names(), FightPolicy.of(fightCorrections, fightWindow), now);
        List<ObjectDrift> left = drift.objects().stream()
                .filter(object -> !checked.isContested(object.object()))
                .toList();
        return withDriftRecord(release, checked)
                .with(
                        left.isEmpty() ? ReleaseState.Contested : ReleaseState.Drifted,
                        left.isEmpty() ? release.detail() : DriftRecord.describe(left))
                .withDrift(new ObservedDrift(left, drift.missing(), drift.releaseChanged(), drift.unreported()));
    }

    public ObservedRelease countCorrection(ObservedRelease release, Instant now) {
        return withDriftRecord(
                release,
                driftOf(release).corrected(requireNonNull(release.drift()).names(), now));
    }

    private static DriftRecord driftOf(ObservedRelease release) {
        return requireNonNull(release.progress().known().drift());
    }

    private static ObservedRelease withDriftRecord(ObservedRelease release, DriftRecord drift) {
        return release.withProgress(
                release.progress().withKnown(release.progress().known().withDrift(drift)));
    }

    private static Values toValues(@Nullable Object variable) {
        Object given = Json.plain(variable);
        if (given instanceof String text) {
            return Values.parse(text);
        }
        if (given != null && !(given instanceof Map)) {
            throw new DroverException("The variables desired and values each take a map or YAML text.");
        }
        return Values.of(Json.object(given));
    }
}
