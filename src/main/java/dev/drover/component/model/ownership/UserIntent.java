package dev.drover.component.model.ownership;

import static java.util.stream.Collectors.joining;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * This record holds what the user asks for apart from the spec: deletion, and the annotations that every kind takes.
 * Routes read it as the variable {@code intent}.
 *
 * @param deletionPolicyStated whether the policy comes from the resource's annotation, and not from its kind's default
 * @param retryToken the value of the retry annotation, or "" if it is not set
 * @param retry whether the retry token is new, so that the counts of failed attempts start again. A token that a
 *     resource is created with is not new, because it was copied from an exported resource and was meant for that
 *     resource.
 * @param identity distinguishes the things that this resource created from those of other resources
 */
public record UserIntent(
        boolean deleting,
        DeletionPolicy deletionPolicy,
        boolean deletionPolicyStated,
        boolean suspend,
        boolean adopt,
        String retryToken,
        boolean retry,
        ResourceIdentity identity) {

    public static final String SUSPEND = "drover.dev/suspend";
    public static final String ADOPT = "drover.dev/adopt";
    public static final String RETRY = "drover.dev/retry";
    public static final String DELETION_POLICY = "drover.dev/deletion-policy";

    /** The status field that holds the last retry token that Drover has acted on. */
    public static final String HANDLED_RETRY = "lastHandledRetry";

    /**
     * Returns the intent of a resource that stalls because an annotation cannot be read. Its kind's route is not called,
     * but hooks and webhooks may tell of the stall, unless the resource is suspended too.
     */
    public static UserIntent unreadable(List<KubeObject> objects, ResourceIdentity identity) {
        return new UserIntent(
                /* deleting= */ false,
                DeletionPolicy.RETAIN,
                /* deletionPolicyStated= */ false,
                suspends(objects),
                /* adopt= */ false,
                /* retryToken= */ "",
                /* retry= */ false,
                identity);
    }

    /** Returns whether any of the objects clearly says that it is suspended. */
    public static boolean suspends(List<KubeObject> objects) {
        return objects.stream()
                .anyMatch(object -> object.annotation(SUSPEND).strip().equalsIgnoreCase("true"));
    }

    /**
     * Reads the intent from a resource and its overlay, if it has one. The resource is the first of the objects. An
     * overlay is a second object that is reconciled together with the resource. Either object may set an annotation,
     * and {@code true} wins over {@code false}. Only the resource sets the deletion policy, because the overlay may be
     * deleted first.
     *
     * @throws DroverException if an annotation has an invalid value, because guessing its meaning could do what the
     *     user meant to prevent
     */
    public static UserIntent of(List<KubeObject> objects, DeletionPolicy defaultPolicy, ResourceIdentity identity) {
        KubeObject resource = objects.get(0);
        Optional<DeletionPolicy> stated =
                annotationValues(List.of(resource), DELETION_POLICY, "delete", "retain").stream()
                        .findFirst()
                        .map(normalized -> DeletionPolicy.valueOf(normalized.toUpperCase(Locale.ROOT)));
        DeletionPolicy policy = stated.orElse(defaultPolicy);
        for (KubeObject overlay : objects.subList(1, objects.size())) {
            if (!Set.of(policy.annotationValue())
                    .containsAll(annotationValues(List.of(overlay), DELETION_POLICY, "delete", "retain"))) {
                throw new DroverException("Annotation %s is on %s, where it would be lost. Move it to %s."
                        .formatted(DELETION_POLICY, overlay, resource));
            }
        }
        String token = objects.stream()
                .map(o -> o.annotation(RETRY))
                .filter(value -> !value.isEmpty())
                .collect(joining(","));
        return new UserIntent(
                resource.deleting(),
                policy,
                stated.isPresent(),
                annotationValues(objects, SUSPEND, "true", "false").contains("true"),
                annotationValues(objects, ADOPT, "true", "false").contains("true"),
                token,
                !token.isEmpty() && resource.hasStatus() && !token.equals(resource.text("status", HANDLED_RETRY)),
                identity);
    }

    /** Returns a copy with the deletion policy {@code retain}, whatever the resource says. */
    public UserIntent retained() {
        return new UserIntent(
                deleting,
                DeletionPolicy.RETAIN,
                /* deletionPolicyStated= */ true,
                suspend,
                adopt,
                retryToken,
                retry,
                identity);
    }

    private static Set<String> annotationValues(List<KubeObject> objects, String annotation, String one, String other) {
        Set<String> values = new HashSet<>();
        for (KubeObject object : objects) {
            String value = object.annotation(annotation);
            String normalized = value.strip().toLowerCase(Locale.ROOT);
            if (normalized.equals(one) || normalized.equals(other)) {
                values.add(normalized);
            } else if (!normalized.isEmpty()) {
                throw new DroverException(
                        "Annotation %s on %s is \"%s\". Set it to \"%s\" or \"%s\"; until then nothing is done."
                                .formatted(annotation, object, value, one, other));
            }
        }
        return values;
    }
}
