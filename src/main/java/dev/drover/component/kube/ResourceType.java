package dev.drover.component.kube;

import dev.drover.component.model.KubeObject;
import dev.drover.component.model.ObjectRef;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;

/** A kind, as the API server serves it in one version. */
public record ResourceType(String group, String version, String plural, String kind, boolean namespaced) {
    public static final ResourceType SECRETS = new ResourceType("", "v1", "secrets", "Secret", true);
    public static final ResourceType CONFIG_MAPS = new ResourceType("", "v1", "configmaps", "ConfigMap", true);
    public static final ResourceType EVENTS = new ResourceType("", "v1", "events", "Event", true);
    public static final ResourceType PODS = new ResourceType("", "v1", "pods", "Pod", true);
    public static final ResourceType JOBS = new ResourceType("batch", "v1", "jobs", "Job", true);
    public static final ResourceType NAMESPACES = new ResourceType("", "v1", "namespaces", "Namespace", false);
    public static final ResourceType CRDS = new ResourceType(
            "apiextensions.k8s.io", "v1", "customresourcedefinitions", "CustomResourceDefinition", false);

    /** As in {@code jobs.batch}. */
    public String name() {
        return group.isEmpty() ? plural : plural + "." + group;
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

    String path(ObjectRef ref) {
        return (group.isEmpty() ? "/api/" : "/apis/") + apiVersion()
                + (namespaced ? "/namespaces/" + ref.namespace() : "")
                + "/" + plural + "/" + ref.name();
    }

    ResourceDefinitionContext context() {
        return new ResourceDefinitionContext.Builder()
                .withGroup(group)
                .withVersion(version)
                .withPlural(plural)
                .withKind(kind)
                .withNamespaced(namespaced)
                .build();
    }
}
