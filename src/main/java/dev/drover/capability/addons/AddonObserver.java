package dev.drover.capability.addons;

import dev.drover.capability.releases.DesiredRelease;
import dev.drover.capability.releases.ObservedRelease;
import dev.drover.capability.releases.ReleaseObserver;
import dev.drover.capability.releases.ReleaseProgress;
import dev.drover.capability.releases.ReleaseState;
import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.helm.model.ReleaseLabel;
import dev.drover.component.helm.model.ReleaseOptions;
import dev.drover.component.helm.model.ReleaseRequest;
import dev.drover.component.helm.model.ReleaseStatus;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.model.ownership.DeletionPolicy;
import dev.drover.component.model.retry.FailureRecord;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Determines the state of one component (add-on) of a Hotplug. Normally the state is {@code Managed}, and the shared
 * routes in {@code routes/helm/} decide what to do. The component gets another state if the user may not intend the
 * change: for example after Drover has taken over from KubeCube's Hotplug controller, or while the override (the
 * Hotplug named after this cluster) is missing.
 */
final class AddonObserver {
    private final Addon addon;
    private final ReleaseStatus releaseStatus;
    private final AddonPolicy policy;
    private final ObservedRelease release;
    private final ReleaseRecord stored;
    private final ReleaseRecord updated;

    AddonObserver(Addon addon, ReleaseObserver.Inputs inputs, AddonPolicy policy) {
        this.addon = addon;
        this.releaseStatus = inputs.status();
        this.policy = policy;
        String uid = addon.context().owner().uid();
        this.stored = addon.isUnrecorded()
                ? addon.record().withProgress(ReleaseProgress.startingFrom(releaseStatus, uid))
                : addon.record();
        DesiredRelease desired = addon.desired() instanceof DesiredAddon.Listed listed
                ? listed.release()
                : DesiredRelease.removal(
                        addon.release(),
                        /* serviceAccount= */ "",
                        /* waitReady= */ false,
                        policy.timeout(),
                        ReleaseOptions.DEFAULT);
        this.release = ReleaseObserver.observe(desired, addon.context().owner(), inputs, stored.progress());
        this.updated = stored.withProgress(release.progress());
    }

    AddonObservation observe() {
        boolean retained = addon.desired().equals(new DesiredAddon.Dropped(DeletionPolicy.RETAIN));
        if (releaseStatus.activeOperation().isPresent()) {
            if (retained && releaseStatus.activeOperation().get().queued()) {
                return managed(release.with(ReleaseState.Withdrawn, ""), updated);
            }
            // A running operation is stopped only for a change that will follow.
            boolean changeFollows = !retained && !needsConfirmation() && !overrideWasRemoved();
            return managed(
                    changeFollows ? release : release.without(ObservedRelease.Trait.UNWANTED_OPERATION), updated);
        }
        if (retained) {
            return releaseStatus.current().isPresent()
                    ? inAddonState(AddonState.Retained, "the deletion policy is retain")
                    : managed(release.with(ReleaseState.NotInstalled, "uninstalled"), stored);
        }
        return addon.desired().isRemoval() ? observeRemoval() : observeEnabled();
    }

    private AddonObservation observeEnabled() {
        ReleaseRequest request = release.request();
        if (request == null || release.state() == ReleaseState.Unreadable) {
            return managed(release, updated);
        }
        AcceptedReleaseRequest resolvedRequest = new AcceptedReleaseRequest(
                releaseStatus,
                request,
                AddonFunctions.OWNER,
                addon.context().owner().uid(),
                request.digest());
        Revision current = releaseStatus.current().orElse(null);
        if (current != null && current.status() == Revision.Status.DEPLOYED && resolvedRequest.matches(current)) {
            return release.state() == ReleaseState.Foreign && stored.takeover() == ReleaseRecord.Takeover.Inherited
                    ? inAddonState(AddonState.Inherited, /* detail= */ "").with(updated)
                    : managed(release, updated.withTakeover(null));
        }
        Optional<Instant> overrideDeadline =
                addon.context().overrideDeadline().filter(releaseStatus.seenAt()::isBefore);
        if (overrideDeadline.isPresent()
                && releaseStatus.relatedRevisions().stream().anyMatch(this::deployedByEarlierHotplug)) {
            return inAddonState(AddonState.AwaitingOverride, /* detail= */ "").withRetryAt(overrideDeadline.get());
        }
        // A permanent failure shows that an earlier Hotplug asked for the same chart and values, even if that upgrade
        // was rolled back.
        FailureRecord failures = release.failures();
        boolean alreadyAttempted =
                current != null && (current.madeFrom(request.digest()) || (failures != null && failures.permanent()));
        if (needsConfirmation()
                && !alreadyAttempted
                && (current != null || !addon.context().ignoredOverrides().isEmpty())) {
            return unconfirmed(
                    current == null ? "install it" : "upgrade it, as " + describeDifference(resolvedRequest, current));
        }
        return managed(release, updated.withTakeover(null));
    }

    private AddonObservation observeRemoval() {
        if (releaseStatus.current().isEmpty()) {
            // A release that KubeCube installed may be in a namespace that only the correct override names, so the
            // record keeps its takeover value until that release can be found.
            boolean inherited = stored.takeover() == ReleaseRecord.Takeover.Inherited;
            return managed(
                    release, updated.withEnabledByOverride(false).withTakeover(inherited ? stored.takeover() : null));
        }
        boolean foreign = release.state() == ReleaseState.Foreign;
        if (addon.desired() instanceof DesiredAddon.Dropped && foreign) {
            return inAddonState(AddonState.Retained, "Drover neither made it nor took it over");
        }
        if (needsConfirmation()) {
            return unconfirmed("uninstall it");
        }
        if (foreign) {
            return managed(release, updated.withTakeover(null));
        }
        return overrideWasRemoved()
                ? inAddonState(AddonState.OverrideRemoved, /* detail= */ "")
                : managed(release, updated);
    }

    private boolean overrideWasRemoved() {
        return addon.desired() instanceof DesiredAddon.Disabled && stored.enabledByOverride();
    }

    /**
     * Whether a change must wait for {@code drover.dev/adopt}. A revision that this Hotplug asked for needs no
     * confirmation, even if the reconcile that started the revision never stored the Hotplug's status.
     */
    private boolean needsConfirmation() {
        ReleaseRecord.Takeover takeover = stored.takeover();
        boolean madeByThisHotplug =
                releaseStatus.current().filter(this::madeByThisHotplug).isPresent();
        return takeover != null
                && switch (takeover) {
                    case Retained -> releaseStatus.ownedBy(AddonFunctions.OWNER) && !madeByThisHotplug;
                    case Inherited -> !madeByThisHotplug;
                    case Unconfirmed -> true;
                };
    }

    private boolean madeByThisHotplug(Revision revision) {
        return revision.label(ReleaseLabel.UID)
                .equals(Optional.of(addon.context().owner().uid()));
    }

    private boolean deployedByEarlierHotplug(Revision revision) {
        return revision.status() == Revision.Status.DEPLOYED
                && revision.label(ReleaseLabel.OWNER).equals(Optional.of(AddonFunctions.OWNER))
                && !madeByThisHotplug(revision);
    }

    private AddonObservation unconfirmed(String change) {
        List<String> ignored = addon.context().ignoredOverrides();
        return inAddonState(
                AddonState.Unconfirmed,
                "taking over as cluster \"%s\" would %s. Overrides ignored: %s"
                        .formatted(policy.cluster(), change, ignored.isEmpty() ? "none" : String.join(", ", ignored)));
    }

    private static String describeDifference(AcceptedReleaseRequest resolvedRequest, Revision current) {
        if (current.status() != Revision.Status.DEPLOYED) {
            return "it is not deployed";
        }
        return resolvedRequest.sameValues(current) ? "its chart differs" : "its values differ";
    }

    private AddonObservation managed(ObservedRelease observed, ReleaseRecord record) {
        return new AddonObservation(AddonState.Managed, observed.detail(), null, observed, record);
    }

    /**
     * Gives the component a state of its own. While that state lasts, no Event reports an outcome of the release. The
     * stored record therefore stays unchanged, so that the outcome can be reported later.
     */
    private AddonObservation inAddonState(AddonState state, String detail) {
        return new AddonObservation(state, detail, null, release, stored);
    }
}
