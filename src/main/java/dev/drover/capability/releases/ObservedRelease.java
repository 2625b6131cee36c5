package dev.drover.capability.releases;

import dev.drover.component.helm.model.DeployedChart;
import dev.drover.component.helm.model.DriftOptions;
import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.ReleaseOptions;
import dev.drover.component.helm.model.ReleaseRequest;
import dev.drover.component.model.data.DataField;
import dev.drover.component.model.data.Observation;
import dev.drover.component.model.retry.FailureRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This record is the route variable {@code release}. It holds everything that the routes in {@code routes/helm/} decide
 * on, whether Helm runs as a process of Drover's or in a Job.
 */
public record ObservedRelease(
        ReleaseId id,
        @DataField("The release's state.") ReleaseState state,
        @DataField("A message that explains the state.") String detail,

        @DataField("When the state ends by itself, or must be looked at again.") @Nullable
        Instant retryAt,

        Set<Trait> traits,
        @DataField("The options in the resource's spec.") ReleaseOptions options,

        @DataField("The request for Helm. It is absent if an input is missing.") @Nullable
        ReleaseRequest request,

        @DataField("How the release has drifted, in the states Drifted and Contested.") @Nullable
        ObservedDrift drift,

        @DataField("The state to store once the branch for the release's state has run to its end.")
        ReleaseProgress progress)
        implements Observation {

    /** Lists what can be true of a release in addition to its state. The methods that test them say what each means. */
    public enum Trait {
        ADOPTABLE,
        CAN_ROLL_BACK,
        WAITS_LONG,
        /** The running install or upgrade is not what the resource wants any longer. */
        UNWANTED_OPERATION
    }

    private static final Duration LONG_WAIT = Duration.ofSeconds(3);
    private static final Set<String> CAUSES =
            Stream.of(FailureCause.values()).map(FailureCause::name).collect(Collectors.toSet());

    @DataField("The release's name.")
    public String name() {
        return id.name();
    }

    @DataField("The release's namespace.")
    public String namespace() {
        return id.namespace();
    }

    @DataField("Whether the release may be adopted. This is false if another resource in this cluster owns it.")
    public boolean adoptable() {
        return traits.contains(Trait.ADOPTABLE);
    }

    @DataField("Whether an upgrade to this request has failed, and there is a deployed revision to go back to.")
    public boolean canRollBack() {
        return traits.contains(Trait.CAN_ROLL_BACK);
    }

    @DataField(
            "Whether an install or an upgrade has been running for some seconds, so that Helm must be waiting for something.")
    public boolean waitsLong() {
        return traits.contains(Trait.WAITS_LONG) && request != null;
    }

    @DataField("Whether the release is deployed as desired, and its drift mode is not disabled.")
    public boolean mayHaveDrifted() {
        return state == ReleaseState.Deployed && options.drift().mode() != DriftOptions.Mode.disabled;
    }

    @DataField("The failures of the current request, if it has had any.")
    public @Nullable FailureRecord failures() {
        FailureRecord failures = progress.failures();
        return failures == null ? null : failures.withKnownCauses(CAUSES);
    }

    @DataField("The revision that was last seen deployed, if there is one.")
    public @Nullable DeployedChart deployed() {
        return progress.known().deployed();
    }

    public ObservedRelease with(ReleaseState other, String cause) {
        return with(other, cause, null);
    }

    ObservedRelease with(ReleaseState other, String cause, @Nullable Instant until) {
        return new ObservedRelease(id, other, cause, until, Set.of(), options, request, drift, progress);
    }

    public ObservedRelease without(Trait trait) {
        Set<Trait> others = traits.stream().filter(other -> other != trait).collect(Collectors.toSet());
        return new ObservedRelease(id, state, detail, retryAt, others, options, request, drift, progress);
    }

    ObservedRelease withDrift(ObservedDrift observed) {
        return new ObservedRelease(id, state, detail, retryAt, traits, options, request, observed, progress);
    }

    public ObservedRelease withProgress(ReleaseProgress next) {
        return new ObservedRelease(id, state, detail, retryAt, traits, options, request, drift, next);
    }

    /** Returns when to look again at an operation that began at some time: soon at first, and less often later. */
    public static Instant nextLookAt(Instant begunAt, Instant now) {
        long seconds = Duration.between(begunAt, now).toSeconds();
        return now.plusSeconds(Math.max(LONG_WAIT.toSeconds(), Math.min(seconds / 2, 30)));
    }

    /** Whether an operation that began at some time has had long enough to apply its objects. */
    public static boolean isLongWait(Instant begunAt, Instant now) {
        return !now.isBefore(begunAt.plus(LONG_WAIT));
    }

    @Override
    public String toString() {
        return "ObservedRelease[%s, %s]".formatted(id, state);
    }
}
