package dev.drover.component.helm.objects;

import dev.drover.component.helm.model.DriftOptions;
import dev.drover.component.helm.model.DriftRules;
import dev.drover.component.helm.model.FieldChange;
import dev.drover.component.helm.model.HelmMetadata;
import dev.drover.component.helm.model.ManifestObject;
import dev.drover.component.helm.model.ObjectComparison;
import dev.drover.component.helm.model.ObjectDrift;
import dev.drover.component.helm.model.ReleaseRequest;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.kube.client.FieldManagerApi;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.JsonPointer;
import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.object.KubeObject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Compares one object with its release's manifest, and corrects it. A server-side dry run of Helm's own apply tells
 * what differs, so defaults, other spellings of a value and the fields of other managers do not count.
 */
record DriftCheck(ReleaseObjects objects, DriftOptions options, SecretRedactor secrets) {

    /**
     * This record holds the result for one object.
     *
     * @param live the object that was compared; empty if it is missing
     * @param correction sends the write that would undo the drift
     */
    record Finding(Optional<KubeObject> live, Optional<ObjectDrift> drift, Runnable correction) {
        static Finding inSync(KubeObject live) {
            return new Finding(Optional.of(live), Optional.empty(), () -> {});
        }
    }

    /**
     * Prepares to check a revision.
     *
     * @param request the request that the revision was made from, which knows the values that must not be shown
     */
    static DriftCheck of(ReleaseObjects objects, ReleaseRequest request, Revision revision) {
        // A hook may have added values, and Drover cannot know where those came from.
        Stream<String> added =
                revision.content().stream().flatMap(content -> content.values().textsNotIn(request.helmValues()));
        return new DriftCheck(
                objects, request.options().drift(), request.knownSecrets().and(added));
    }

    /** Returns the objects of a revision that can drift. */
    List<ManifestObject> objectsToCheck(KubeObject secret) {
        return ReleaseObjects.manifestIn(secret).stream()
                .filter(object ->
                        !DriftRules.runsOnce(object) && !ignoredIn(object).contains(JsonPointer.ROOT))
                .toList();
    }

    Finding check(ManifestObject object) {
        return objects.place(object)
                .map(this::check)
                .orElseGet(() ->
                        new Finding(Optional.empty(), Optional.of(ObjectDrift.ofMissing(object.toString())), () -> {
                            throw new DroverException("the cluster does not serve the kind of " + object);
                        }));
    }

    private Finding check(ReleaseObjects.Placed object) {
        KubeObject live = objects.live(object).orElse(null);
        KubeObject desired = objects.desired(object, Optional.ofNullable(live));
        if (live == null) {
            return new Finding(
                    Optional.empty(),
                    Optional.of(ObjectDrift.ofMissing(object.name())),
                    () -> objects.asHelm().apply(object.type(), desired, /* dryRun= */ false));
        }
        // An object that is being deleted counts once it is gone. One that another release has taken is left to it.
        if (live.deleting()
                || !HelmMetadata.releaseOf(live).orElse(objects.release()).equals(objects.release())) {
            return Finding.inSync(live);
        }
        List<JsonPointer> ignored = ignoredIn(object.manifest());
        KubeObject wanted = DriftRules.yielding(desired, live, ignored);
        boolean onlyHelmWrote = ObjectComparison.managersOf(live).keySet().stream()
                .allMatch(manager -> manager.name().equals(HelmMetadata.FIELD_MANAGER));
        if (onlyHelmWrote && ObjectComparison.ofDeclaredFields(wanted, live).isEmpty()) {
            return Finding.inSync(live);
        }
        // The version makes the API server refuse a dry run or a correction that is based on an outdated read.
        KubeObject conditional = wanted.patched(Map.of("metadata", Map.of("resourceVersion", live.resourceVersion())));
        return compare(object.type(), conditional, live, ignored);
    }

    /**
     * An edit can leave an object in a state on which the apply is invalid: if the number of a named port was changed,
     * the apply would add a second port of that name. A merge patch replaces the list instead. If that is invalid too,
     * as for a field that cannot be changed, the fields are compared without the API server's help.
     */
    private Finding compare(ResourceType type, KubeObject wanted, KubeObject live, List<JsonPointer> ignored) {
        FieldManagerApi api = objects.asHelm();
        Function<Boolean, KubeObject> apply = dryRun -> api.apply(type, wanted, dryRun);
        Function<Boolean, KubeObject> merge = dryRun -> api.merge(type, wanted, dryRun);
        for (Function<Boolean, KubeObject> write : List.of(apply, merge)) {
            try {
                return finding(live, ObjectComparison.ofAllFields(write.apply(true), live), ignored, write);
            } catch (KubeApiException e) {
                if (!e.invalid()) {
                    throw e;
                }
            }
        }
        return finding(live, ObjectComparison.ofDeclaredFields(wanted, live), ignored, apply);
    }

    private Finding finding(
            KubeObject live,
            List<FieldChange> changes,
            List<JsonPointer> ignored,
            Function<Boolean, KubeObject> write) {
        List<FieldChange> drifted = changes.stream()
                .filter(change -> !DriftRules.isIgnored(change, ignored))
                .toList();
        return drifted.isEmpty()
                ? Finding.inSync(live)
                : new Finding(Optional.of(live), Optional.of(ObjectDrift.ofChanged(live, drifted, secrets)), () -> {
                    var unused = write.apply(false);
                });
    }

    /**
     * Runs a step on a fresh finding, and again if the object changes meanwhile, as it does while its controller writes
     * its status.
     */
    <T> T withFinding(ManifestObject object, Function<Finding, T> step) {
        for (int conflicts = 0; ; conflicts++) {
            try {
                return step.apply(check(object));
            } catch (KubeApiException e) {
                if (!e.conflict() || conflicts == 10) {
                    throw e;
                }
            }
        }
    }

    /** Describes a failure. The API server's reason for refusing a Secret is left out, since it may quote the data. */
    String describe(ManifestObject object, DroverException failure) {
        return object.header().kind().equals("Secret")
                        && failure instanceof KubeApiException refused
                        && refused.invalid()
                ? "the API server refuses " + object + " as invalid"
                : secrets.mask(ReleaseObjects.describe(failure));
    }

    private List<JsonPointer> ignoredIn(ManifestObject object) {
        return options.ignoredIn(object.header().kind(), object.header().name());
    }
}
