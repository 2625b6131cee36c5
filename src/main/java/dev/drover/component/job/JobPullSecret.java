package dev.drover.component.job;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.RequestRefusedException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Lets a Job pull its image from a private registry. Kubernetes takes a pull secret only from the Pod's own namespace, so
 * each Job gets a copy, which the garbage collector deletes with the Job.
 */
final class JobPullSecret {
    private static final String KEY = ".dockerconfigjson";

    private final Object login;

    /**
     * Reads the original Secret.
     *
     * @param reference the Secret's NAMESPACE/NAME
     */
    JobPullSecret(KubeCluster cluster, String reference) {
        ObjectRef ref = ObjectRef.ofKey(ResourceType.SECRETS.name(), reference);
        this.login = cluster.api(ResourceType.SECRETS)
                .get(ref)
                .map(secret -> secret.at("data", KEY))
                .orElseThrow(() -> new DroverException(
                        "The pull secret %s does not exist, or lacks the key %s.".formatted(reference, KEY)));
    }

    /** Creates the copy before the Job, because a Pod that starts without it would fail. Each step is safe to repeat. */
    void start(KubeCluster cluster, KubeObject job) {
        ResourceApi secrets = cluster.api(ResourceType.SECRETS);
        ResourceApi jobs = cluster.api(ResourceType.JOBS);
        String name = job.name() + "-pull";
        KubeObject wanted = KubeObject.of(Map.of(
                "apiVersion", "v1",
                "kind", "Secret",
                "metadata",
                        Map.of("name", name, "namespace", job.namespace(), "labels", job.object("metadata", "labels")),
                "type", "kubernetes.io/dockerconfigjson",
                "data", Map.of(KEY, login)));
        KubeObject copy = createOrGet(secrets, wanted);
        if (!copy.label(ManagedObjectLabels.OWNER).equals(job.label(ManagedObjectLabels.OWNER))) {
            throw new DroverException("%s is not Drover's, so the Job cannot get its pull secret.".formatted(copy));
        }
        List<Object> pullSecrets = new ArrayList<>(Json.array(job.at("spec", "template", "spec", "imagePullSecrets")));
        pullSecrets.add(Map.of("name", name));
        KubeObject created;
        try {
            created = createOrGet(
                    jobs,
                    job.patched(Map.of(
                            "spec", Map.of("template", Map.of("spec", Map.of("imagePullSecrets", pullSecrets))))));
        } catch (RequestRefusedException refused) {
            secrets.delete(secrets.type().ref(copy), copy.uid());
            throw refused;
        }
        Map<String, String> owner =
                Map.of("apiVersion", "batch/v1", "kind", "Job", "name", created.name(), "uid", created.uid());
        secrets.update(
                copy,
                copy.patched(Map.of("metadata", Map.of("ownerReferences", List.of(owner)))),
                /* statusSubresource= */ false);
    }

    private static KubeObject createOrGet(ResourceApi api, KubeObject object) {
        return api.createIfAbsent(object)
                .or(() -> api.get(api.type().ref(object)))
                .orElseThrow(() -> new DroverException(object + " was deleted while Drover created it."));
    }
}
