package dev.drover.sandbox.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.ReleaseSecret;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/**
 * Writes the release Secrets that the Job that runs Helm for an SDSApplication would leave, for {@link FakeJobRunner}.
 * The Secrets have Helm's labels, and hold a release without objects.
 */
final class FakeJobRelease {
    static final String TYPE = "helm.sh/release.v1";
    private static final Map<String, Object> SUPERSEDED =
            Map.of("metadata", Map.of("labels", Map.of("status", "superseded")));

    private FakeJobRelease() {}

    /** Adds a revision, or removes every revision for an uninstall, as the Job's environment variables specify. */
    static void writeRevisions(KubeCluster cluster, Map<String, String> job, boolean success) {
        ResourceApi secrets = cluster.api(ResourceType.SECRETS);
        ReleaseId release =
                new ReleaseId(requireNonNull(job.get("HELM_NAMESPACE")), requireNonNull(job.get("RELEASE")));
        List<KubeObject> revisions =
                secrets.list(release.namespace(), ReleaseSecret.SELECTOR + ",name=" + release.name());
        if (!"uninstall".equals(job.get("VERB"))) {
            cluster.ensureNamespace(release.namespace());
            int number = revisions.size() + 1;
            Map<String, String> labels = new HashMap<>(Map.of("owner", "helm", "name", release.name()));
            Stream.of(job.get("LABELS"), job.get("OWNER_LABELS"))
                    .filter(Objects::nonNull)
                    .flatMap(list -> Stream.of(list.split(",", -1)))
                    .map(label -> label.split("=", 2))
                    .forEach(label -> labels.put(label[0], label[1]));
            labels.put("version", String.valueOf(number));
            labels.put("status", success ? "deployed" : "failed");
            Map<String, Object> metadata = Map.of(
                    "namespace", release.namespace(),
                    "name", ReleaseSecret.ref(release, number).name(),
                    "labels", labels);
            secrets.create(KubeObject.of(Map.of(
                    "apiVersion",
                    "v1",
                    "kind",
                    "Secret",
                    "type",
                    TYPE,
                    "metadata",
                    metadata,
                    "stringData",
                    Map.of("release", payload(job, labels)))));
            revisions.stream()
                    .filter(earlier -> success && earlier.label("status").equals("deployed"))
                    .forEach(earlier ->
                            secrets.update(earlier, earlier.patched(SUPERSEDED), /* statusSubresource= */ false));
        } else if (success) {
            revisions.forEach(revision -> secrets.delete(secrets.type().ref(revision), revision.uid()));
        }
    }

    /** Encodes a revision as Helm stores it: JSON, compressed with gzip, in Base64. */
    private static String payload(Map<String, String> job, Map<String, String> labels) {
        Map<String, String> chart =
                Map.of("name", job.getOrDefault("CHART", ""), "version", job.getOrDefault("VERSION", ""));
        Map<String, Object> content = Map.of(
                "info",
                Map.of("status", requireNonNull(labels.get("status"))),
                "chart",
                Map.of("metadata", chart),
                "manifest",
                "",
                "apply_method",
                "true".equals(job.get("SERVER_SIDE")) ? "ssa" : "csa");
        return Workspace.io(() -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (OutputStream gzip = new GZIPOutputStream(bytes)) {
                gzip.write(Json.text(content).getBytes(UTF_8));
            }
            return Base64.getEncoder().encodeToString(bytes.toByteArray());
        });
    }
}
