package dev.drover.routing.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.ReleaseSecret;
import dev.drover.component.helm.model.Values;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/**
 * Simulates Helm inside the Job that installs an application's chart, by storing and removing the Secrets that hold the
 * release's revisions. Any other Job names no release, and so leaves no revision.
 *
 * @param environment the Job's environment variables, as application-job.template.yaml defines them
 * @param values the values in the Job's Secret
 */
record SimulatedHelmJob(SimulatedCluster cluster, Map<String, String> environment, Values values) {
    private static final Pattern LABEL = Pattern.compile("([^,=]+)=([^,]*)");

    void succeed() {
        if (variable("VERB").equals("uninstall")) {
            revisions().forEach(cluster::remove);
        } else if (variable("VERB").equals("rollback")) {
            KubeObject target = revisions().stream()
                    .filter(revision -> revision.label("version").equals(variable("REVISION")))
                    .findFirst()
                    .orElseThrow();
            int number = revisions().size() + 1;
            Map<String, Object> labels = new HashMap<>(target.object("metadata", "labels"));
            labels.put("version", Integer.toString(number));
            labels.put("status", "deployed");
            supersedeDeployed();
            cluster.apply(KubeObject.of(Map.of(
                    "apiVersion",
                    "v1",
                    "kind",
                    "Secret",
                    "metadata",
                    metadata(number, labels),
                    "data",
                    target.object("data"))));
        } else {
            storeRevision("deployed", /* testPhase= */ "Succeeded");
        }
    }

    /** Stores the revision of a Job that does not succeed. If that revision is deployed, the chart's test has failed. */
    void fail(String status) {
        storeRevision(status, /* testPhase= */ "Failed");
    }

    private void storeRevision(String status, String testPhase) {
        if (release().name().isEmpty()) {
            return;
        }
        int number = revisions().size() + 1;
        Map<String, String> labels = new HashMap<>(Map.of(
                "owner", "helm", "name", release().name(), "version", Integer.toString(number), "status", status));
        LABEL.matcher(variable("LABELS") + "," + variable("OWNER_LABELS"))
                .results()
                .forEach(label -> labels.put(label.group(1), label.group(2)));
        Map<String, Object> test =
                Map.of("kind", "Pod", "events", List.of("test"), "last_run", Map.of("phase", testPhase));
        if (status.equals("deployed")) {
            supersedeDeployed();
        }
        Map<String, Object> content = Map.of(
                "config", values.tree(),
                "hooks", variable("TEST").equals("true") ? List.of(test) : List.of(),
                "info", Map.of("status", status),
                "chart", Map.of("metadata", Map.of("name", variable("CHART"), "version", variable("VERSION"))));
        cluster.apply(KubeObject.of(Map.of(
                "apiVersion",
                "v1",
                "kind",
                "Secret",
                "metadata",
                metadata(number, labels),
                "stringData",
                Map.of("release", packed(content)))));
    }

    private void supersedeDeployed() {
        revisions().stream()
                .filter(revision -> revision.label("status").equals("deployed"))
                .forEach(revision ->
                        cluster.patch(revision, Map.of("metadata", Map.of("labels", Map.of("status", "superseded")))));
    }

    private Map<String, Object> metadata(int number, Map<String, ?> labels) {
        return Map.of(
                "name",
                ReleaseSecret.ref(release(), number).name(),
                "namespace",
                release().namespace(),
                "labels",
                labels);
    }

    private List<KubeObject> revisions() {
        return cluster.inMemoryCluster()
                .list(ResourceType.SECRETS, release().namespace(), ReleaseSecret.selector(Set.of(release())));
    }

    private ReleaseId release() {
        return new ReleaseId(variable("HELM_NAMESPACE"), variable("RELEASE"));
    }

    private String variable(String name) {
        return environment.getOrDefault(name, "");
    }

    /** Encodes a revision as Helm stores it: JSON, compressed with gzip, in Base64. */
    private static String packed(Map<String, Object> content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(Json.text(content).getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }
}
