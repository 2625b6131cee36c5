package dev.drover.capability.releases;

import static dev.drover.capability.releases.ObservedRelease.Trait.ADOPTABLE;
import static dev.drover.capability.releases.ObservedRelease.Trait.CAN_ROLL_BACK;
import static dev.drover.capability.releases.ObservedRelease.Trait.UNWANTED_OPERATION;
import static dev.drover.capability.releases.ObservedRelease.Trait.WAITS_LONG;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.helm.model.ChartMetadata;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.DeployedChart;
import dev.drover.component.helm.model.HelmPolicy;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.helm.model.ReleaseLabel;
import dev.drover.component.helm.model.ReleaseRequest;
import dev.drover.component.helm.model.ReleaseSecret;
import dev.drover.component.helm.model.ReleaseStatus;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.helm.model.VersionMatch;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.retry.FailureRecord;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Determines the state of a release in Drover's own cluster, for {@link ReleaseFunctions} and for add-ons. The checks
 * run in a fixed order, and the first that applies gives the state. An outcome counts as announced once a route has
 * reported it and {@link ReleaseProgress} has recorded that.
 */
public final class ReleaseObserver {

    /**
     * This record describes the resource that wants the release.
     *
     * @param label the value that the label {@code drover.dev/owner} has on the resource's own releases
     * @param uid tells the resource's own revisions from the revisions of an earlier resource of the same name
     * @param approvals the values of the resource's annotation {@code drover.dev/approve-change}
     */
    public record Owner(String label, String uid, Set<String> approvals) {}

    /**
     * This record holds what the reconcile has read.
     *
     * @param newest the result of {@code helm:resolve}, if the chart's version is a range
     */
    public record Inputs(
            ReleaseStatus status,
            FoundObjects found,
            @Nullable VersionMatch newest) {}

    /**
     * Matches the values of the label {@code drover.dev/owner} that stand for a resource in this cluster: "hotplug" for
     * an add-on, or a digest for any other kind. An SDSApplication, which may be in another cluster, writes its UID and
     * so does not match.
     */
    private static final Pattern LOCAL_OWNER = Pattern.compile("hotplug|v1-.+");

    private final Owner owner;
    private final ReleaseStatus status;
    private final FoundObjects found;
    private final VersionMatch newest;
    private final @Nullable Revision current;
    private final Set<ObservedRelease.Trait> traits = EnumSet.noneOf(ObservedRelease.Trait.class);
    private DesiredRelease desired;

    private ReleaseProgress progress;
    private @Nullable ReleaseRequest request;

    private ReleaseObserver(DesiredRelease desired, Owner owner, Inputs inputs, ReleaseProgress stored) {
        this.desired = desired;
        this.owner = owner;
        this.status = inputs.status();
        this.found = inputs.found();
        this.newest = requireNonNullElse(inputs.newest(), VersionMatch.PENDING);
        this.current = status.current().orElse(null);
        this.progress = stored;
    }

    /** Returns the release's state, with its updated progress. */
    public static ObservedRelease observe(DesiredRelease desired, Owner owner, Inputs inputs, ReleaseProgress stored) {
        return new ReleaseObserver(desired, owner, inputs, stored).observe();
    }

    private ObservedRelease observe() {
        if (!status.refusal().isEmpty()) {
            return result(ReleaseState.Forbidden, status.refusal());
        }
        Optional<ObservedRelease> unresolved = resolveRequest();
        if (status.activeOperation().isPresent()) {
            return operationUnderWay(status.activeOperation().get());
        }
        know(progress.known()
                .withDeployed(status.lastDeployed()
                        .filter(unused -> status.ownedBy(owner.label()))
                        .map(DeployedChart::of)
                        .orElse(null)));
        if (current == null) {
            // The next release starts again at revision 1.
            progress = progress.withFailedRevision(null);
        }
        if (unresolved.isPresent()) {
            return unresolved.get().withProgress(progress);
        }
        AcceptedReleaseRequest resolved = new AcceptedReleaseRequest(
                status,
                requireNonNull(request),
                owner.label(),
                owner.uid(),
                request.digest(),
                HelmPolicy.DEFAULT,
                owner.approvals());
        return desired.uninstall() ? observeUninstall(resolved) : observeInstall(resolved);
    }

    /** Sets {@link #request}, or else returns the state that says why there is none. */
    private Optional<ObservedRelease> resolveRequest() {
        ChartSource chart = desired.chart();
        String version = chart == null || !chart.hasRange() || !newest.version().isEmpty()
                ? newest.version()
                : progress.known().newestOf(chart).orElse("");
        if (chart != null && chart.hasRange() && !version.isEmpty()) {
            know(progress.known().withNewest(chart, version));
            desired = desired.withVersion(version);
        }
        ReleaseRequest resolved;
        try {
            resolved = desired.resolve(found, status, owner.label());
        } catch (DroverException e) {
            return Optional.of(result(ReleaseState.MissingInput, DroverException.describe(e)));
        }
        if (chart != null && chart.hasRange() && version.isEmpty()) {
            return Optional.of(
                    newest.pending()
                            ? result(ReleaseState.Resolving, "looking up the versions of " + chart.name())
                            : result(ReleaseState.MissingInput, newest.error()));
        }
        request = resolved;
        return Optional.empty();
    }

    private ObservedRelease operationUnderWay(ReleaseStatus.ActiveOperation operation) {
        boolean own = operation.owner().equals(owner.label());
        boolean wanted = request != null && request.digest().equals(operation.digest());
        Instant begunAt = operation.begunAt();
        if (own && begunAt == null && (!wanted || desired.options().suspend())) {
            // Cancelling needs only the release's name, and the request's inputs may no longer exist.
            request = DesiredRelease.removal(
                            desired.release(),
                            desired.serviceAccount(),
                            /* waitReady= */ false,
                            /* timeout= */ "",
                            desired.options())
                    .resolve(found, status, owner.label());
            return result(ReleaseState.Withdrawn, /* detail= */ "");
        }
        String detail = "helm %s is in progress".formatted(operation.verb().command());
        if (!own || !operation.verb().takesChart() || operation.stopping()) {
            return result(ReleaseState.InProgress, detail);
        }
        if (begunAt != null && ObservedRelease.isLongWait(begunAt, status.seenAt())) {
            traits.add(WAITS_LONG);
        }
        if (!wanted) {
            traits.add(UNWANTED_OPERATION);
        }
        return result(
                ReleaseState.InProgress,
                detail,
                ObservedRelease.nextLookAt(requireNonNullElse(begunAt, status.seenAt()), status.seenAt()));
    }

    private ObservedRelease observeInstall(AcceptedReleaseRequest resolved) {
        FailureCounter counter = new FailureCounter(resolved, desired.attemptKey(resolved, found));
        if (current != null) {
            if (current.content().isEmpty() && current.status() != Revision.Status.SUPERSEDED) {
                return unreadable(current);
            }
            if (!status.ownedBy(owner.label())) {
                return foreign();
            }
            if (current.status() == Revision.Status.DEPLOYED && isAsDesired(current, resolved)) {
                return awaitsTests(current)
                        ? newFailure(counter).orElseGet(() -> result(ReleaseState.Untested, ""))
                        : deployed(current, resolved);
            }
            if (current.status() == Revision.Status.PENDING) {
                return locked(current, resolved).orElseGet(() -> result(ReleaseState.StaleLock, /* detail= */ ""));
            }
        } else {
            // After an uninstall by hand, the new revision 1 must be tested and announced like the first.
            progress = progress.withRevision(0);
        }
        progress = counter.withInheritedFailure(progress);
        return newFailure(counter).or(this::rolledBack).orElseGet(() -> notAsDesired(counter));
    }

    private ObservedRelease observeUninstall(AcceptedReleaseRequest resolved) {
        if (current == null) {
            boolean unannounced = progress.revision() > 0;
            progress = progress.withRevision(0).withFailures(null).withKnown(KnownRelease.NOTHING);
            return unannounced
                    ? result(ReleaseState.Uninstalled, /* detail= */ "")
                    : result(ReleaseState.NotInstalled, "uninstalled");
        }
        if (!status.ownedBy(owner.label())) {
            return foreign();
        }
        // Record a revision, so that uninstalling a release that was never deployed still emits its Event.
        progress = progress.withRevision(progress.revision() == 0 ? current.number() : progress.revision());
        return newFailure(new FailureCounter(resolved, desired.removalKey(resolved)))
                .or(() -> locked(current, resolved))
                .orElseGet(() -> result(ReleaseState.Unwanted, /* detail= */ ""));
    }

    /** A revision that an earlier Drover made has no label for the archive's content, so the status stands in for it. */
    private boolean isAsDesired(Revision revision, AcceptedReleaseRequest resolved) {
        return resolved.matches(revision)
                && (revision.label(ReleaseLabel.CONTENT).isPresent()
                        || !resolved.archiveReplacedSince(progress.known().content()));
    }

    /** Tests belong to a change. Once that has been announced, a test that someone runs by hand changes nothing. */
    private boolean awaitsTests(Revision revision) {
        return desired.options().test()
                && progress.revision() != revision.number()
                && revision.madeByDrover()
                && revision.hasTestToPass();
    }

    private ObservedRelease deployed(Revision latest, AcceptedReleaseRequest resolved) {
        int announced = progress.revision();
        progress = progress.withRevision(latest.number()).withFailures(null);
        if (latest.label(ReleaseLabel.CONTENT).isEmpty()
                && !resolved.contentDigest().isEmpty()) {
            know(progress.known().withContent(resolved.contentDigest()));
        }
        if (announced == latest.number()) {
            return result(
                    ReleaseState.Deployed,
                    "release is running"
                            + (newest.error().isEmpty() ? "" : "; a newer version cannot be found: " + newest.error()));
        }
        String undone = status.revisions()
                .replacedByLatest()
                .filter(replaced -> announced > 0 && replaced.number() > announced && !replaced.madeByDrover())
                .map(replaced -> ", in place of revision %d, which was made by hand".formatted(replaced.number()))
                .orElse("");
        boolean first =
                announced == 0 || latest.number() == 1 || latest.description().startsWith("Install ");
        return result(
                first ? ReleaseState.Installed : ReleaseState.Upgraded,
                DeployedChart.of(latest).describe() + " runs" + undone);
    }

    private ObservedRelease notAsDesired(FailureCounter counter) {
        if (status.chart() instanceof ChartMetadata.Missing missing) {
            return result(
                    ReleaseState.MissingInput, FailureCounter.message(status, HelmVerb.UPGRADE, missing.reason()));
        }
        if (current == null || status.revisions().neverInstalled()) {
            return result(current == null ? ReleaseState.Absent : ReleaseState.InstallFailed, /* detail= */ "");
        }
        if (counter.canRollBack(progress.failures())) {
            traits.add(CAN_ROLL_BACK);
        }
        return result(current.status() == Revision.Status.DEPLOYED ? ReleaseState.Outdated : ReleaseState.Broken, "");
    }

    private ObservedRelease unreadable(Revision latest) {
        return result(
                ReleaseState.Unreadable,
                "revision %d is damaged or past the limits (%s); restore or delete the Secret %s"
                        .formatted(
                                latest.number(),
                                ReleaseSecret.LIMITS,
                                ReleaseSecret.ref(status.release(), latest.number())
                                        .key()));
    }

    /**
     * A release of another resource in this cluster cannot be adopted, because two resources that both may adopt would
     * take the release from each other without end.
     */
    private ObservedRelease foreign() {
        progress = progress.withRevision(
                status.lastDeployed().map(Revision::number).orElse(0));
        if (status.owner().filter(LOCAL_OWNER.asMatchPredicate()).isPresent()) {
            return result(
                    ReleaseState.Foreign,
                    "release %s belongs to another resource and is left alone. To move it, let that resource retain it, remove the label drover.dev/owner from the release's Secrets, and set drover.dev/adopt to \"true\"."
                            .formatted(status.release()));
        }
        traits.add(ADOPTABLE);
        return result(
                ReleaseState.Foreign,
                "release %s was made by another tool and is left alone. Set drover.dev/adopt to \"true\", or the field adopt, to take it over, or stop asking for it."
                        .formatted(status.release()));
    }

    /**
     * Returns the state {@code Locked} while a Helm process may still be working on a pending revision. The lock ends
     * when the process is known to have ended, or when it is overdue.
     */
    private Optional<ObservedRelease> locked(Revision latest, AcceptedReleaseRequest resolved) {
        Instant deadline = latest.overdueAt(resolved.timeout());
        boolean ended =
                status.failure().filter(failure -> failure.leftPending(latest)).isPresent();
        if (latest.status() != Revision.Status.PENDING
                || ended
                || !status.seenAt().isBefore(deadline)) {
            return Optional.empty();
        }
        String detail = "another Helm process may be at work on the release; it is repaired at " + deadline;
        return Optional.of(result(ReleaseState.Locked, detail, deadline));
    }

    private Optional<ObservedRelease> newFailure(FailureCounter counter) {
        progress = counter.withoutObsoleteFailures(progress);
        return counter.countNew(progress).map(counted -> {
            progress = counted.progress();
            return result(
                    ReleaseState.Failed, DroverException.shorten(counted.message(), FailureRecord.MAX_MESSAGE_LENGTH));
        });
    }

    /** Returns the state {@code RolledBack} if a failure was followed by a deployed revision that differs from the request. */
    private Optional<ObservedRelease> rolledBack() {
        FailureRecord failures = progress.failures();
        Integer failed = progress.failedRevision();
        if (current == null
                || failures == null
                || failed == null
                || current.status() != Revision.Status.DEPLOYED
                || current.number() <= Math.max(failed, progress.revision())) {
            return Optional.empty();
        }
        FailureRecord explained = ReleaseFailures.afterRollback(failures, DeployedChart.of(current));
        progress = progress.withRevision(current.number()).withFailures(explained);
        return Optional.of(result(ReleaseState.RolledBack, explained.message()));
    }

    private void know(KnownRelease known) {
        progress = progress.withKnown(known);
    }

    private ObservedRelease result(ReleaseState state, String detail) {
        return result(state, detail, null);
    }

    private ObservedRelease result(ReleaseState state, String detail, @Nullable Instant retryAt) {
        boolean settled = state == ReleaseState.Deployed || state == ReleaseState.NotInstalled;
        return new ObservedRelease(
                desired.release(),
                state,
                detail,
                retryAt,
                Set.copyOf(traits),
                desired.options(),
                request,
                /* drift= */ null,
                settled ? progress.withStreak(null) : progress);
    }
}
