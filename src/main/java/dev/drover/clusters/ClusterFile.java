package dev.drover.clusters;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.model.Digest;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.Marks;
import dev.drover.component.model.Names;
import dev.drover.component.model.ObjectRef;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A KubernetesCluster as it is stored, and the names of the objects that belong to it. */
public final class ClusterFile {
    static final String TYPE = "kubernetesclusters.ecs.yun.com";
    static final String KUBECONFIG = "kubeconfig";

    private static final int JOB_HASH = 5;

    final KubeObject resource;
    final ClusterSpec spec;
    final Optional<Memory> memory;

    ClusterFile(KubeObject resource) {
        this.resource = resource;
        this.spec = ClusterSpec.of(resource);
        this.memory = Memory.of(resource);
    }

    /** The current or last Job; empty if there has been none. */
    public String job() {
        return memory.map(known -> known.last().map(Attempt::job).orElse(""))
                .orElse(resource.text("status", "jobName"));
    }

    /** The name of the Secret, and of the original's ConfigMap. */
    public String kubeconfigName() {
        return Names.fit(stem(), "-kubeconfig", Names.MAX_SUBDOMAIN);
    }

    /** The Secret from which Jobs get their token and the key. */
    public String jobSecretName() {
        return Names.fit(stem(), "-provisioner", Names.MAX_SUBDOMAIN);
    }

    /** All that a run reads besides the current Job. */
    public List<ObjectRef> references() {
        Stream<ObjectRef> secrets = Stream.of(kubeconfigName(), jobSecretName(), Credentials.secretName(resource))
                .filter(Names::isSubdomain)
                .map(this::secret);
        Stream<ObjectRef> original = memory.isEmpty() ? Stream.of(configMap()) : Stream.empty();
        return Stream.of(
                        secrets,
                        original,
                        memory.stream().flatMap(known -> known.jobs().stream()).map(this::jobRef))
                .flatMap(refs -> refs)
                .toList();
    }

    ObjectRef secret(String name) {
        return new ObjectRef("secrets", resource.namespace(), name);
    }

    ObjectRef configMap() {
        return new ObjectRef("configmaps", resource.namespace(), kubeconfigName());
    }

    ObjectRef jobRef(String name) {
        return new ObjectRef("jobs.batch", resource.namespace(), name);
    }

    String jobName(ClusterOperation operation, int attempt) {
        // A container has this name too, and may have no dot.
        String stem = operation.jobPrefix + "-" + stem().replace('.', '-');
        return Names.fit(stem, "-job-" + Digest.brief(JOB_HASH, resource.uid(), attempt), Names.MAX_LABEL);
    }

    /** Of all that the user asks for. A failed attempt is repeated when this changes. */
    String digest() {
        return Digest.of(resource.uid(), spec, resource.object("spec", "cluster", "authConfig"), resource.deleting());
    }

    /** The patch that makes a Secret this cluster's, with these texts. It has no owner, so that it goes last. */
    Map<String, Object> secretPatch(Map<String, String> texts) {
        Map<String, String> data = new HashMap<>();
        texts.forEach((key, text) -> data.put(key, Base64.getEncoder().encodeToString(text.getBytes(UTF_8))));
        return Map.of("metadata", Map.of("labels", Marks.of(resource)), "data", data);
    }

    private String stem() {
        return resource.namespace() + "-" + resource.name();
    }

    @Override
    public String toString() {
        return resource.toString();
    }
}
