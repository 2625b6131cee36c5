package dev.drover.component.kube.cache;

import dev.drover.component.model.object.KubeObject;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the values of built-in kinds that the API server stores in another form than it was sent. It stores a
 * quantity as canonical text, so {@code 5} becomes {@code "5"} and {@code 1024Mi} becomes {@code "1Gi"}. In some fields
 * it also omits {@code false}, {@code 0} or {@code ""}.
 *
 * <p>Both are recognised by their place. Elsewhere the version {@code "1.10"} is not {@code "1.1"}, and a missing
 * {@code allowPrivilegeEscalation} is not {@code false}. A place that is not listed here costs only a write that changes
 * nothing. The API server is not asked with a dry run, because a plan compares objects without one.
 */
final class ServerRewrites {
    private static final Set<String> GROUPS = Set.of(
            "",
            "apps",
            "autoscaling",
            "batch",
            "networking.k8s.io",
            "node.k8s.io",
            "policy",
            "rbac.authorization.k8s.io");

    private static final Set<String> QUANTITY_MAPS = Set.of(
            "requests",
            "limits",
            "hard",
            "capacity",
            "overhead",
            "podFixed",
            "min",
            "max",
            "default",
            "defaultRequest",
            "maxLimitRequestRatio");
    private static final Set<String> QUANTITY_FIELDS =
            Set.of("emptyDir.sizeLimit", "resourceFieldRef.divisor", "target.value", "target.averageValue");
    private static final Pattern QUANTITY =
            Pattern.compile("\\d{0,20}\\.?\\d{1,20}([numkMGTPE]|[KMGTPE]i|[eE][+-]?\\d{1,2})?");

    private static final Set<String> OMITTED_IF_FALSE = Set.of(
            "hostIPC",
            "hostNetwork",
            "hostPID",
            "paused",
            "publishNotReadyAddresses",
            "readOnly",
            "stdin",
            "stdinOnce",
            "tty");
    private static final Set<String> OMITTED_IF_ZERO = Set.of("hostPort", "initialDelaySeconds", "minReadySeconds");

    // These include the name of the enclosing field, because labels and a ConfigMap's data keep an empty text.
    private static final Set<String> OMITTED_IF_EMPTY = Set.of(
            "emptyDir.medium",
            "env.value",
            "rules.host",
            "spec.priorityClassName",
            "spec.serviceAccountName",
            "subjects.apiGroup",
            "tolerations.effect",
            "tolerations.key",
            "tolerations.value",
            "volumeMounts.subPath");

    private ServerRewrites() {}

    /** Returns whether the object's kind has such values. A custom resource is stored as it was sent. */
    static boolean affect(KubeObject object) {
        return GROUPS.contains(object.group());
    }

    /**
     * Returns whether the stored value is what the API server makes of the sent value.
     *
     * @param parent the name of the map that has the field, or of the list that has that map
     */
    static boolean explain(String parent, String field, @Nullable Object stored, @Nullable Object sent) {
        String place = parent + "." + field;
        if (stored == null) {
            return (OMITTED_IF_FALSE.contains(field) && sent instanceof Boolean flag && !flag)
                    || (OMITTED_IF_ZERO.contains(field) && sent instanceof Number number && number.longValue() == 0)
                    || (OMITTED_IF_EMPTY.contains(place) && "".equals(sent));
        }
        return (QUANTITY_MAPS.contains(parent) || QUANTITY_FIELDS.contains(place))
                && stored instanceof String text
                && sameAmount(text, String.valueOf(sent));
    }

    private static boolean sameAmount(String stored, String sent) {
        return QUANTITY.matcher(stored).matches()
                && QUANTITY.matcher(sent).matches()
                && new Quantity(stored).compareTo(new Quantity(sent)) == 0;
    }
}
