package dev.drover.component.helm.objects;

import dev.drover.component.helm.model.CrdChange;
import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.HelmMetadata;
import dev.drover.component.helm.model.ManifestObject;
import dev.drover.component.helm.model.ReleaseException;
import dev.drover.component.kube.client.FieldManagerApi;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.dependency.Readiness;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.MergePatch;
import dev.drover.component.model.object.KubeObject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Applies the objects of a chart's {@code crds/} folders before Helm runs, as {@link CrdChange} decides. Helm itself
 * would create missing CRDs on an install, and do nothing on an upgrade. No CRD is ever deleted.
 */
public final class ChartCrds {
    private static final String FIELD_MANAGER = "drover";
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final Duration POLL = Duration.ofMillis(100);

    /** An API server may go on writing the old storage version for a moment after the CRD has changed. */
    private static final Duration STORAGE_VERSION_DELAY = Duration.ofSeconds(2);

    private final ReleaseObjects objects;
    private final CrdChange.Occasion occasion;
    private final List<CrdChange> changes = new ArrayList<>();
    private final List<KubeObject> fromTemplates = new ArrayList<>();

    /** Reads the existing CRDs, and decides what to do. Nothing is written yet. */
    public ChartCrds(ReleaseObjects objects, List<ManifestObject> crds, CrdChange.Occasion occasion) {
        this.objects = objects;
        this.occasion = occasion;
        try {
            for (ManifestObject crd : crds) {
                Optional<KubeObject> live = objects.place(crd).flatMap(objects::live);
                changes.add(CrdChange.of(crd, live, occasion));
                live.filter(CrdChange::isCrd)
                        .filter(found -> HelmMetadata.releaseOf(found).equals(Optional.of(objects.release()))
                                && !HelmMetadata.isKept(found))
                        .ifPresent(fromTemplates::add);
            }
        } catch (KubeApiException e) {
            throw toReleaseException(e);
        }
    }

    public List<CrdChange> changes() {
        return List.copyOf(changes);
    }

    public String warning() {
        return CrdChange.warning(changes, objects.release());
    }

    /** Whether the API server will know a kind, or a field, that it does not know now. */
    public boolean changeAnything() {
        return !toWrite().isEmpty();
    }

    /** Writes the CRDs, and returns once the API server serves them. Nothing is written unless all may be. */
    public void apply(Set<String> approvals) throws InterruptedException {
        CrdChange.requireApproval(changes, approvals);
        try {
            fromTemplates.forEach(this::protectFromHelm);
            for (CrdChange change : toWrite()) {
                write(change);
            }
            for (CrdChange change : toWrite()) {
                if (CrdChange.isCrd(change.crd().header())) {
                    awaitServed(change.crd().header().name());
                }
            }
        } catch (KubeApiException e) {
            throw toReleaseException(e);
        }
    }

    /** Helm would delete a CRD that has moved from the chart's templates to {@code crds/}, with all its resources. */
    private void protectFromHelm(KubeObject crd) {
        objects.server().api(ResourceType.CRDS).update(crd, HelmMetadata.markKept(crd), /* statusSubresource= */ false);
    }

    private List<CrdChange> toWrite() {
        return changes.stream().filter(CrdChange::writes).toList();
    }

    private void write(CrdChange change) throws InterruptedException {
        ReleaseObjects.Placed placed = objects.place(change.crd())
                .orElseThrow(() -> new ReleaseException(
                        FailureCause.Release,
                        "the cluster does not serve %s, which %s in crds/ has"
                                .formatted(change.crd().header().apiVersion(), change.crd())));
        KubeObject manifest = change.manifest(occasion)
                .patched(Collections.singletonMap("status", null))
                .patched(Map.of(
                        "metadata",
                        Collections.singletonMap(
                                "namespace",
                                placed.type().namespaced() ? placed.ref().namespace() : null)));
        if (change.action() == CrdChange.Action.CREATE) {
            // If another release has created it since, it is that release's.
            objects.server().api(placed.type()).createIfAbsent(manifest);
            return;
        }
        if (!change.droppedVersions().isEmpty()) {
            migrateStorage(manifest, change.droppedVersions());
        }
        new FieldManagerApi(objects.server(), FIELD_MANAGER).apply(placed.type(), manifest, /* dryRun= */ false);
    }

    /**
     * The API server refuses to drop a version in which objects may be stored, since it could no longer read them. So
     * the dropped versions are kept at first, while each object is written again in the new storage version. Every step
     * can be repeated after a crash.
     */
    private void migrateStorage(KubeObject manifest, List<String> dropped) throws InterruptedException {
        ResourceApi crds = objects.server().api(ResourceType.CRDS);
        KubeObject before = crds.get(ResourceType.CRDS.ref(manifest)).orElseThrow();
        List<Map<String, Object>> versions = Stream.concat(
                        CrdChange.versionsOf(manifest).stream(),
                        CrdChange.versionsOf(before).stream()
                                .filter(version -> dropped.contains(String.valueOf(version.get("name"))))
                                .map(version -> MergePatch.apply(version, Map.of("storage", false))))
                .toList();
        KubeObject interim = crds.update(
                before, before.patched(Map.of("spec", Map.of("versions", versions))), /* statusSubresource= */ false);
        awaitServed(manifest.name());
        Thread.sleep(STORAGE_VERSION_DELAY.toMillis());

        ResourceType stored = servedTypes(interim).get(0);
        ResourceApi resources = objects.server().api(stored);
        for (KubeObject resource : resources.list(/* namespace= */ "", /* labelSelector= */ "")) {
            try {
                // A patch that changes nothing still stores the object again.
                resources.update(resource, resource, /* statusSubresource= */ false);
            } catch (KubeApiException e) {
                // Whoever has changed or deleted the object meanwhile has done the same.
                if (!e.conflict() && !e.notFound()) {
                    throw e;
                }
            }
        }
        KubeObject current = crds.get(ResourceType.CRDS.ref(manifest)).orElseThrow();
        List<?> kept = Json.array(current.at("status", "storedVersions")).stream()
                .filter(version -> !dropped.contains(String.valueOf(version)))
                .toList();
        crds.update(
                current,
                current.patched(Map.of("status", Map.of("storedVersions", kept))),
                /* statusSubresource= */ true);
    }

    private void awaitServed(String name) throws InterruptedException {
        Instant deadline = Instant.now().plus(TIMEOUT);
        while (true) {
            KubeObject crd = objects.server()
                    .api(ResourceType.CRDS)
                    .get(ResourceType.CRDS.ref(/* namespace= */ "", name))
                    .orElseThrow(
                            () -> new ReleaseException(FailureCause.Environment, "CRD %s was deleted".formatted(name)));
            if (crd.condition("NamesAccepted").text("status").equals("False")) {
                throw new ReleaseException(
                        FailureCause.Release,
                        "CRD %s clashes with another CRD: %s"
                                .formatted(name, crd.condition("NamesAccepted").text("message")));
            }
            if (Readiness.isReady(crd)
                    && servedTypes(crd).stream()
                            .allMatch(type -> objects.server().api(type).served())) {
                return;
            }
            if (Instant.now().isAfter(deadline)) {
                throw new ReleaseException(
                        FailureCause.Environment,
                        "CRD %s is not served after %d s".formatted(name, TIMEOUT.toSeconds()));
            }
            Thread.sleep(POLL.toMillis());
        }
    }

    private static List<ResourceType> servedTypes(KubeObject crd) {
        return CrdChange.versionsOf(crd).stream()
                .filter(version -> Boolean.TRUE.equals(version.get("served")))
                .map(version -> new ResourceType(
                        crd.text("spec", "group"),
                        String.valueOf(version.get("name")),
                        crd.text("spec", "names", "plural"),
                        crd.text("spec", "names", "kind"),
                        crd.text("spec", "scope").equals("Namespaced")))
                .toList();
    }

    private static ReleaseException toReleaseException(KubeApiException failure) {
        String advice = failure.forbidden()
                ? ". The chart has CRDs: allow the account to manage them, or have an administrator apply them and set crds to skip"
                : "";
        return new ReleaseException(
                failure.invalid() ? FailureCause.Release : FailureCause.Environment,
                failure.messageWithoutAdvice() + advice);
    }
}
