package dev.drover.component.helm.model;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * This record says what is to be done with one object of a chart's {@code crds/} folders. Those objects are shared by
 * the whole cluster, and the API server drops from every custom resource the fields that its CRD no longer has. So only
 * a CRD that is known to be the release's own is ever changed, and never to the copy of an earlier chart.
 *
 * @param droppedVersions the versions in which objects are stored, and which the chart's CRD no longer has
 */
public record CrdChange(ManifestObject crd, Action action, List<String> droppedVersions) {
    /** Names the release that manages a CRD, as NAMESPACE/NAME. A user may set it, to hand a CRD to a release. */
    public static final String RELEASE = "drover.dev/release";

    private static final String CHART_VERSION = "drover.dev/chart-version";

    /** Helm creates a chart's CRDs and waits up to a minute for them, and then renders and dates the first revision. */
    private static final Duration CREATION_BEFORE_RELEASE = Duration.ofMinutes(2);

    private static final Duration CLOCK_SKEW = Duration.ofSeconds(5);

    public enum Action {
        NONE,
        CREATE,
        UPDATE,
        /** The CRD differs from the chart's, but belongs to another release or tool. */
        LEAVE_FOREIGN
    }

    /**
     * This record describes the install or upgrade that the CRDs are for.
     *
     * @param current the content of the release's last deployed revision, or else of its latest revision
     */
    public record Occasion(
            ReleaseId release, String chartVersion, CrdPolicy policy, Optional<Revision.Content> current) {

        public static Occasion of(ReleaseId release, String chartVersion, CrdPolicy policy, ReleaseHistory history) {
            return new Occasion(
                    release,
                    chartVersion,
                    policy,
                    history.lastDeployed().or(history::current).flatMap(Revision::content));
        }
    }

    /**
     * Decides on one object.
     *
     * @param existing the object in the cluster, with its managed fields
     */
    public static CrdChange of(ManifestObject crd, Optional<KubeObject> existing, Occasion occasion) {
        if (existing.isEmpty()) {
            return new CrdChange(crd, Action.CREATE, List.of());
        }
        KubeObject live = existing.get();
        KubeObject desired = crd.content();
        if (occasion.policy() != CrdPolicy.upgrade
                || !isCrd(desired)
                || live.annotation(ManagedObjectLabels.APPLIED).equals(Digest.of(desired))
                || isDowngrade(live, occasion)) {
            return new CrdChange(crd, Action.NONE, List.of());
        }
        if (!belongsToRelease(live, desired, occasion)) {
            boolean differs = ObjectComparison.ofDeclaredFields(desired, live).stream()
                    .anyMatch(change -> change.path().startsWith("spec."));
            return new CrdChange(crd, differs ? Action.LEAVE_FOREIGN : Action.NONE, List.of());
        }
        List<String> kept = versionsOf(desired).stream()
                .map(KubeObject::of)
                .map(version -> version.text("name"))
                .toList();
        return new CrdChange(
                crd,
                Action.UPDATE,
                Json.array(live.at("status", "storedVersions")).stream()
                        .map(String::valueOf)
                        .filter(stored -> !kept.contains(stored))
                        .toList());
    }

    /** Whether the object is to be created or updated. */
    public boolean writes() {
        return action == Action.CREATE || action == Action.UPDATE;
    }

    /** Returns the object to write. A CRD is annotated with its release, its chart's version and its own digest. */
    public KubeObject manifest(Occasion occasion) {
        KubeObject desired = crd.content();
        return !isCrd(desired)
                ? desired
                : desired.patched(Map.of(
                        "metadata",
                        Map.of(
                                "annotations",
                                Map.of(
                                        RELEASE,
                                        occasion.release().toString(),
                                        CHART_VERSION,
                                        occasion.chartVersion(),
                                        ManagedObjectLabels.APPLIED,
                                        Digest.of(desired)))));
    }

    /**
     * Throws unless every dropped version has been approved. The approval names the CRDs and the versions, so it
     * approves no later drop.
     */
    public static void requireApproval(List<CrdChange> changes, Set<String> approvals) {
        List<String> drops = changes.stream()
                .filter(change -> !change.droppedVersions.isEmpty())
                .map(change -> "%s of %s"
                        .formatted(
                                String.join(" and ", change.droppedVersions),
                                change.crd.header().name()))
                .toList();
        String approval = Digest.shortHex(12, drops);
        if (!drops.isEmpty() && !approvals.contains(approval)) {
            throw new ReleaseException(
                    FailureCause.Approval,
                    "the chart drops a CRD version in which objects are stored, so annotate with %s=%s to have Drover rewrite those objects in the new version, which loses any field that it lacks. Dropped: %s"
                            .formatted(
                                    AcceptedReleaseRequest.APPROVAL,
                                    approval,
                                    DroverException.listSome(drops, 3, ", ")));
        }
    }

    /** Returns a sentence about the CRDs that are left alone although they differ, or "" if there are none. */
    public static String warning(List<CrdChange> changes, ReleaseId release) {
        List<String> foreign = changes.stream()
                .filter(change -> change.action == Action.LEAVE_FOREIGN)
                .map(change -> change.crd.header().name())
                .toList();
        return foreign.isEmpty()
                ? ""
                : "these CRDs differ from the chart's, but belong to another release or tool and were left alone: %s. To hand one to this release, annotate it with %s=%s"
                        .formatted(DroverException.listSome(foreign, 5, ", "), RELEASE, release);
    }

    public static List<Map<String, Object>> versionsOf(KubeObject crd) {
        return Json.array(crd.at("spec", "versions")).stream().map(Json::object).toList();
    }

    public static boolean isCrd(KubeObject object) {
        return object.kind().equals("CustomResourceDefinition")
                && object.group().equals("apiextensions.k8s.io");
    }

    private static boolean isDowngrade(KubeObject live, Occasion occasion) {
        String applied = live.annotation(RELEASE).equals(occasion.release().toString())
                        && !live.annotation(CHART_VERSION).isEmpty()
                ? live.annotation(CHART_VERSION)
                : occasion.current().map(content -> content.chart().version()).orElse("");
        return SemanticVersion.isEarlier(occasion.chartVersion(), applied);
    }

    /**
     * Helm itself leaves no mark on the CRDs that it creates. Such a CRD counts as the release's own if it was created
     * just before the release's first revision, and nothing but Helm has written its versions since. Another release that was installed at the same time passes that test too, so the chart's copy must also lose nothing that the CRD has.
     */
    private static boolean belongsToRelease(KubeObject live, KubeObject desired, Occasion occasion) {
        String templateOwner = ObjectRef.key(
                live.annotation(HelmMetadata.RELEASE_NAMESPACE), live.annotation(HelmMetadata.RELEASE_NAME));
        String owner = templateOwner.isEmpty() ? live.annotation(RELEASE) : templateOwner;
        if (!owner.isEmpty()) {
            return owner.equals(occasion.release().toString());
        }
        Instant created = Instant.parse(live.text("metadata", "creationTimestamp"));
        boolean onlyHelmWrote = ObjectComparison.managersOf(live).entrySet().stream()
                .filter(manager -> Json.object(manager.getValue().get("f:spec")).containsKey("f:versions"))
                .allMatch(manager -> manager.getKey().name().equals(HelmMetadata.FIELD_MANAGER));
        return onlyHelmWrote
                && !CrdSchemas.losesFields(live, desired)
                && occasion.current()
                        .flatMap(Revision.Content::firstDeployed)
                        .filter(installed -> created.isAfter(installed.minus(CREATION_BEFORE_RELEASE))
                                && created.isBefore(installed.plus(CLOCK_SKEW)))
                        .isPresent();
    }
}
