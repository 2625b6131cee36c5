package dev.drover.component.kube.client;

import com.google.common.net.UrlEscapers;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Describes a kind as the API server serves it in one version. The group is "" for the core API group. */
public record ResourceType(String group, String version, String plural, String kind, boolean namespaced) {
    public static final ResourceType SECRETS = new ResourceType("", "v1", "secrets", "Secret", true);
    public static final ResourceType CONFIG_MAPS = new ResourceType("", "v1", "configmaps", "ConfigMap", true);
    public static final ResourceType EVENTS = new ResourceType("", "v1", "events", "Event", true);
    public static final ResourceType PODS = new ResourceType("", "v1", "pods", "Pod", true);
    public static final ResourceType JOBS = new ResourceType("batch", "v1", "jobs", "Job", true);
    public static final ResourceType LEASES = new ResourceType("coordination.k8s.io", "v1", "leases", "Lease", true);
    public static final ResourceType NAMESPACES = new ResourceType("", "v1", "namespaces", "Namespace", false);
    public static final ResourceType CRDS = new ResourceType(
            "apiextensions.k8s.io", "v1", "customresourcedefinitions", "CustomResourceDefinition", false);

    // A name becomes a segment of a URL's path, where "." or "..", or a name with /, %, ?, # or white space, would make
    // the URL address something else.
    private static final Pattern PATH_SEGMENT = Pattern.compile("(?!\\.\\.?$)[^/%?#\\s]+");

    /** Returns the plural with the group, such as {@code jobs.batch}. */
    public String name() {
        return group.isEmpty() ? plural : plural + "." + group;
    }

    /** Returns whether a name that a user typed is this type's kind, plural or full name, ignoring case. */
    public boolean matchesName(String userInput) {
        return Stream.of(kind, plural, name()).anyMatch(userInput::equalsIgnoreCase);
    }

    public String apiVersion() {
        return group.isEmpty() ? version : group + "/" + version;
    }

    public ObjectRef ref(String namespace, String name) {
        return new ObjectRef(name(), namespaced ? namespace : "", name);
    }

    public ObjectRef ref(KubeObject object) {
        return ref(object.namespace(), object.name());
    }

    /** Returns the reference, or throws if its name or namespace is not safe to put in a URL's path. */
    public ObjectRef checked(ObjectRef ref) {
        if (!PATH_SEGMENT.matcher(ref.name()).matches()) {
            throw new DroverException("\"%s\" cannot be the name of a %s.".formatted(ref.name(), kind));
        }
        if (namespaced && !PATH_SEGMENT.matcher(ref.namespace()).matches()) {
            throw new DroverException(
                    "\"%s\" cannot be the namespace of %s %s.".formatted(ref.namespace(), kind, ref.name()));
        }
        return ref;
    }

    /** Returns the path of an object, or throws if the reference is not safe in a path. */
    String path(ObjectRef ref) {
        return collectionPath(checked(ref).namespace()) + "/"
                + UrlEscapers.urlPathSegmentEscaper().escape(ref.name());
    }

    /** Returns the path of the objects in a namespace, or in all namespaces for "". */
    String collectionPath(String namespace) {
        if (namespaced
                && !namespace.isEmpty()
                && !PATH_SEGMENT.matcher(namespace).matches()) {
            throw new DroverException("\"%s\" cannot be a namespace.".formatted(namespace));
        }
        return (group.isEmpty() ? "/api/" : "/apis/") + apiVersion()
                + (namespaced && !namespace.isEmpty()
                        ? "/namespaces/" + UrlEscapers.urlPathSegmentEscaper().escape(namespace)
                        : "")
                + "/" + plural;
    }
}
