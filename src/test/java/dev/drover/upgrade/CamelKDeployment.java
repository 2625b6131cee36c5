package dev.drover.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.ClusterSession;
import dev.drover.testing.Fixtures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Derives the Deployment that a Camel K operator would make for an Integration with its own image. No such operator runs in
 * the sandbox. The rules are those of the traits in apache/camel-k, package pkg/trait, at the tag v2.10.1 and on the branch that
 * leads to 2.11.
 */
final class CamelKDeployment {
    /** The two versions differ in the default port of the probes, and in the default user. */
    enum Version {
        V2_10,
        V2_11;

        int probePort() {
            return this == V2_10 ? 8080 : 9876;
        }

        Map<String, Object> user() {
            return this == V2_10 ? Map.of("runAsNonRoot", false) : Map.of("runAsNonRoot", true, "runAsUser", 1000);
        }
    }

    private static final Set<String> MODELLED_TRAITS = Set.of(
            "camel",
            "container",
            "deployment",
            "environment",
            "health",
            "knative-service",
            "mount",
            "owner",
            "pull-secret",
            "service");
    private static final Map<String, Object> SECCOMP = Map.of("seccompProfile", Map.of("type", "RuntimeDefault"));

    private final KubeObject integration;
    private final KubeObject traits;
    private final Version version;
    private final List<Object> volumes = new ArrayList<>();
    private final List<Object> mounts = new ArrayList<>();
    private final List<Object> objects = new ArrayList<>();

    private CamelKDeployment(KubeObject integration, Version version) {
        this.integration = integration;
        this.traits = KubeObject.of(integration.object("spec", "traits"));
        this.version = version;
        assertThat(traits.keySet()).isSubsetOf(MODELLED_TRAITS);
    }

    /** Returns a List with the Deployment, and with the ConfigMap of the properties if there are any. */
    static String of(KubeObject integration, Version version, ClusterSession session) {
        CamelKDeployment derived = new CamelKDeployment(integration, version);
        derived.mountProperties();
        derived.mount("configs", "conf.d");
        derived.mount("resources", "resources.d");
        derived.objects.add(derived.deployment(session));
        return Json.text(Map.of("apiVersion", "v1", "kind", "List", "items", derived.objects));
    }

    private KubeObject deployment(ClusterSession session) {
        Map<String, Object> selector = Map.of("camel.apache.org/integration", integration.name());
        Map<String, Object> labels = new HashMap<>(selector);
        texts("owner", "targetLabels").forEach(label -> labels.put(label, integration.label(label)));
        return KubeObject.of(Map.of(
                "apiVersion",
                "apps/v1",
                "kind",
                "Deployment",
                "metadata",
                Map.of("name", integration.name(), "namespace", integration.namespace(), "labels", labels),
                "spec",
                Map.of(
                        "replicas", integration.object("spec").getOrDefault("replicas", 1),
                        "progressDeadlineSeconds", trait("deployment", "progressDeadlineSeconds", 60),
                        "selector", Map.of("matchLabels", selector),
                        "template",
                                Map.of(
                                        "metadata",
                                        Map.of("labels", labels),
                                        "spec",
                                        withTemplate(podSpec(), session)))));
    }

    private Map<String, Object> podSpec() {
        return Map.of(
                "serviceAccountName", integration.text("spec", "serviceAccountName"),
                "securityContext", KubeObject.of(version.user()).patched(SECCOMP),
                "imagePullSecrets",
                        Stream.ofNullable(traits.at("pull-secret", "secretName"))
                                .map(name -> Map.of("name", name))
                                .toList(),
                "volumes", volumes,
                "containers", List.of(container()));
    }

    /** The field spec.template is applied last, as a strategic merge patch. */
    private Map<String, Object> withTemplate(Map<String, Object> podSpec, ClusterSession session) {
        Path pod = session.workspace()
                .write(
                        "camel-k-pod.json",
                        Json.text(Map.of(
                                "apiVersion",
                                "v1",
                                "kind",
                                "Pod",
                                "metadata",
                                Map.of("name", "pod"),
                                "spec",
                                podSpec)));
        String patch = Json.text(Map.of("spec", integration.object("spec", "template", "spec")));
        return Fixtures.object(session.kubectl(
                        "patch", "--local", "-f", pod, "--type=strategic", "--patch", patch, "--output=json"))
                .object("spec");
    }

    private Map<String, Object> container() {
        Map<String, Object> container = new HashMap<>(Map.of(
                "name", "integration",
                "image", traits.text("container", "image"),
                "imagePullPolicy", trait("container", "imagePullPolicy", "IfNotPresent"),
                "env", environment(),
                "volumeMounts", mounts,
                "resources",
                        Map.of(
                                "requests",
                                        Map.of(
                                                "cpu",
                                                trait("container", "requestCPU", "125m"),
                                                "memory",
                                                trait("container", "requestMemory", "128Mi")),
                                "limits",
                                        Map.of(
                                                "cpu",
                                                trait("container", "limitCPU", "500m"),
                                                "memory",
                                                trait("container", "limitMemory", "512Mi"))),
                "securityContext",
                        KubeObject.of(SECCOMP)
                                .patched(Map.of(
                                        "runAsNonRoot", trait("container", "runAsNonRoot", false),
                                        "allowPrivilegeEscalation", false,
                                        "capabilities", Map.of("drop", List.of("ALL"))))));
        Stream.of("startup", "readiness", "liveness")
                .filter(name -> trait("health", "enabled", false).equals(true)
                        && trait("health", name + "ProbeEnabled", name.equals("readiness"))
                                .equals(true))
                .forEach(name -> container.put(
                        name + "Probe",
                        Map.of(
                                "httpGet",
                                        Map.of(
                                                "path",
                                                traits.text("health", name + "Probe"),
                                                "scheme",
                                                trait("health", name + "Scheme", "HTTP"),
                                                "port",
                                                trait("health", name + "Port", version.probePort())),
                                "periodSeconds", trait("health", name + "Period", 10),
                                "timeoutSeconds", trait("health", name + "Timeout", 1),
                                "failureThreshold", trait("health", name + "FailureThreshold", 3))));
        return container;
    }

    private List<Object> environment() {
        Stream<String> own = Stream.of(
                "CAMEL_K_CONF=/etc/camel/application.properties",
                "CAMEL_K_CONF_D=/etc/camel/conf.d",
                "CAMEL_K_INTEGRATION=" + integration.name());
        return Stream.<Object>concat(
                        Stream.concat(own, texts("environment", "vars"))
                                .map(variable -> variable.split("=", 2))
                                .map(parts -> Map.of("name", parts[0], "value", parts[1])),
                        Map.of("NAMESPACE", "metadata.namespace", "POD_NAME", "metadata.name").entrySet().stream()
                                .map(field -> Map.of(
                                        "name",
                                        field.getKey(),
                                        "valueFrom",
                                        Map.of("fieldRef", Map.of("fieldPath", field.getValue())))))
                .toList();
    }

    private void mountProperties() {
        String properties = texts("camel", "properties").collect(Collectors.joining("\n"));
        if (!properties.isEmpty()) {
            String name = integration.name() + "-user-properties";
            objects.add(Map.of(
                    "apiVersion",
                    "v1",
                    "kind",
                    "ConfigMap",
                    "metadata",
                    Map.of("name", name, "namespace", integration.namespace()),
                    "data",
                    Map.of("user.properties", properties)));
            volumes.add(Map.of("name", "user-properties", "configMap", Map.of("name", name)));
            mounts.add(Map.of(
                    "name",
                    "user-properties",
                    "mountPath",
                    "/etc/camel/conf.d/user.properties",
                    "subPath",
                    "user.properties",
                    "readOnly",
                    true));
        }
    }

    /** Mounts the entries of the form configmap:NAME and secret:NAME. */
    private void mount(String field, String folder) {
        texts("mount", field).map(entry -> entry.split(":", 2)).forEach(parts -> {
            volumes.add(
                    parts[0].equals("secret")
                            ? Map.of("name", parts[1], "secret", Map.of("secretName", parts[1]))
                            : Map.of("name", parts[1], "configMap", Map.of("name", parts[1])));
            mounts.add(Map.of(
                    "name",
                    parts[1],
                    "mountPath",
                    "/etc/camel/%s/_%ss/%s".formatted(folder, parts[0], parts[1]),
                    "readOnly",
                    true));
        });
    }

    private Object trait(String name, String field, Object otherwise) {
        return traits.object(name).getOrDefault(field, otherwise);
    }

    private Stream<String> texts(String trait, String field) {
        return Json.array(traits.at(trait, field)).stream().map(String::valueOf);
    }
}
