package dev.drover.component.helm.objects;

import dev.drover.component.helm.model.DiffFormatter;
import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.FieldChange;
import dev.drover.component.helm.model.ManifestObject;
import dev.drover.component.helm.model.ObjectComparison;
import dev.drover.component.helm.model.ReleaseException;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Compares the objects that a chart has rendered with the cluster, for {@code drover plan}. It changes nothing.
 *
 * @param asDeployer whether the requests are made as the account that would make the change. Otherwise they are made
 *     as the user who runs the plan, whose missing permissions say nothing about the change.
 */
public record ManifestDiff(ReleaseObjects objects, SecretRedactor secrets, boolean asDeployer) {

    /**
     * Returns the lines of the diff.
     *
     * @param deployed the objects of the revision that the change replaces
     * @param schemasChange whether CRDs are written first, so that the API server cannot judge custom resources yet
     * @throws ReleaseException if the API server would refuse an object
     */
    public List<String> lines(List<ManifestObject> rendered, List<ManifestObject> deployed, boolean schemasChange) {
        Map<ObjectRef, ReleaseObjects.Placed> before = new HashMap<>();
        deployed.stream()
                .flatMap(object -> objects.place(object).stream())
                .forEach(placed -> before.put(placed.ref(), placed));
        List<String> lines = new ArrayList<>();
        for (ManifestObject object : rendered) {
            lines.addAll(objects.place(object)
                    .map(placed -> linesFor(placed, Optional.ofNullable(before.get(placed.ref())), schemasChange))
                    .orElse(List.of(DiffFormatter.created(object))));
        }
        LeftoverObjects.dropped(objects, deployed.stream(), rendered)
                .forEach(live -> lines.add(DiffFormatter.deleted(live)));
        return lines;
    }

    private List<String> linesFor(
            ReleaseObjects.Placed object, Optional<ReleaseObjects.Placed> deployed, boolean schemasChange) {
        Optional<KubeObject> live = objects.live(object);
        KubeObject desired = objects.desired(object, live);
        // The group of a custom kind always has a dot.
        boolean judgeable = !schemasChange || !object.type().group().contains(".");
        Optional<KubeObject> result = judgeable ? dryRun(object, desired, live.isPresent()) : Optional.empty();
        if (live.isEmpty()) {
            return List.of(DiffFormatter.created(object.name()));
        }
        List<FieldChange> changes = new ArrayList<>(result.map(after -> ObjectComparison.ofAllFields(after, live.get()))
                .orElseGet(() -> ObjectComparison.ofDeclaredFields(desired, live.get())));
        // A dry run does not show the removal of a field that a client-side apply has set, which Helm would remove.
        deployed.map(old -> objects.desired(old, live)).stream()
                .flatMap(old -> ObjectComparison.ofAllFields(desired, old).stream())
                .filter(change -> change.expected() == null && !ObjectComparison.isEmpty(change.actual()))
                .filter(removal ->
                        changes.stream().noneMatch(known -> known.path().startsWith(removal.path())))
                .toList()
                .forEach(changes::add);
        return DiffFormatter.changed(live.get(), changes, secrets);
    }

    /** The result is empty if the API server cannot say, as for an object in a namespace that is yet to be created. */
    private Optional<KubeObject> dryRun(ReleaseObjects.Placed object, KubeObject desired, boolean exists) {
        try {
            return Optional.of(objects.asHelm().apply(object.type(), desired, /* dryRun= */ true));
        } catch (KubeApiException e) {
            if (e.connectionUnusable() || (e.lacksPermission() && !asDeployer)) {
                throw e;
            }
            // The API server also refuses a Pod or a binding while its ServiceAccount or its role does not exist yet.
            if (!exists
                    && (e.notFound()
                            || (e.forbidden() && e.messageWithoutAdvice().contains("not found")))) {
                return Optional.empty();
            }
            boolean mayQuoteData = object.type().equals(ResourceType.SECRETS) && !e.forbidden();
            throw new ReleaseException(
                    FailureCause.Release,
                    mayQuoteData ? "the API server refuses " + object.name() : e.messageWithoutAdvice());
        }
    }
}
