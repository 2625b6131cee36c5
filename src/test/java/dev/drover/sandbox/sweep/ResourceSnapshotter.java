package dev.drover.sandbox.sweep;

import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.FakeProvisioner;
import dev.drover.sandbox.ResourceProgress;
import dev.drover.sandbox.cloudformation.FakeCloudFormation;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Describes the objects, releases, stacks and Jobs that a resource has produced, for {@link FieldWalk}. Namespaces and
 * hashes are masked, so that two resources in different namespaces can be compared.
 */
final class ResourceSnapshotter {
    private static final List<String> TYPES =
            List.of("configmaps", "services", "serviceaccounts", "rolebindings.rbac.authorization.k8s.io");
    private static final String SECOND_TARGET = "-near";
    private static final Pattern VARYING = Pattern.compile(String.join(
            "|",
            "copy-\\d{5}",
            "kube-api-access-\\w+",
            "_v\\d+_[-:\\d]+",
            "(?<!digest: \"v1-)(?<![a-zA-Z0-9])(\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-)?[0-9a-f]{8,}",
            "(?<!digest: \"v1-)(?<=-)[0-9a-f]{5,7}\\b"));

    private final SweepEnvironment environment;
    private final Map<String, Map<String, Object>> lastJobs = new ConcurrentHashMap<>();

    ResourceSnapshotter(SweepEnvironment environment) {
        this.environment = environment;
        environment.jobs().onPod(this::recordJobInputs);
    }

    /** Records the inputs of a Job. The Job's Secrets are deleted when the Job ends, so they are read now. */
    private void recordJobInputs(KubeObject pod, FakeProvisioner job) {
        Map<String, Object> inputs = new TreeMap<>(job.environment());
        inputs.put("pod", pod.object("spec"));
        for (Object volume : Json.array(pod.at("spec", "volumes"))) {
            String name = KubeObject.of(Json.object(volume)).text("secret", "secretName");
            if (!name.isEmpty()) {
                KubeObject secret = environment.jobs().awaitSecret(ResourceType.SECRETS.ref(pod.namespace(), name));
                secret.object("data")
                        .keySet()
                        .forEach(key -> inputs.put(
                                key,
                                key.endsWith(".tgz") ? secret.text("data", key).length() : secret.secretText(key)));
            }
        }
        environment
                .cluster()
                .api(ResourceType.JOBS)
                .get(ResourceType.JOBS.ref(pod.namespace(), pod.label("job-name")))
                .ifPresent(owner -> inputs.put("deadline", owner.text("spec", "activeDeadlineSeconds")));
        inputs.remove("CALLBACK_TOKEN");
        // An install and an upgrade leave the same release, so the two verbs count as equal.
        inputs.replace("VERB", "upgrade", "install");
        // The numbers of revisions count the edits so far.
        inputs.computeIfPresent(
                "OWNER_LABELS", (name, labels) -> labels.toString().replaceAll("/(revision|replaces)=\\d+", "/$1=*"));
        // A bundle's Jobs for its two targets run in either order, so the second target has a last Job of its own.
        String suffix = String.valueOf(inputs.get("RELEASE")).endsWith(SECOND_TARGET) ? SECOND_TARGET : "";
        lastJobs.compute(pod.namespace().replaceFirst("-b$", "") + suffix, (namespace, last) -> {
            if (!"uninstall".equals(inputs.get("VERB"))) {
                return inputs;
            }
            return last != null
                            && Stream.of("RELEASE", "HELM_NAMESPACE")
                                    .allMatch(key -> Objects.equals(last.get(key), inputs.get(key)))
                    ? null
                    : last;
        });
    }

    /** Describes the state that must depend only on the resource's current spec, and not on its earlier specs. */
    List<String> endState(ScenarioObjects objects, KubeObject resource, WalkFile.Rules rules) {
        String namespace = objects.namespace();
        return masked(Stream.of(
                Stream.of(
                        ResourceProgress.of(resource).reason(),
                        Json.text(resource.object("output").keySet())),
                rules.statePaths().stream()
                        .map(path -> path + ": "
                                + Json.text(Optional.ofNullable(resource.at(path.split("\\.")))
                                        .orElse(""))),
                objects(namespace, Stream.concat(TYPES.stream(), objects.definition().compare().stream()))
                        .filter(object -> !object.uid().equals(resource.uid()))
                        // Drover never deletes a service account that a spec names, so such accounts are not compared.
                        .filter(object -> !object.kind().equals("ServiceAccount")
                                || !object.label("drover.dev/uid").isEmpty())
                        .map(ResourceSnapshotter::describe),
                environment
                        .cluster()
                        .api(environment.cluster().type("clusterrolebindings.rbac.authorization.k8s.io"))
                        .list("", "drover.dev/uid")
                        .stream()
                        .map(ResourceSnapshotter::describe)
                        .filter(binding -> binding.contains(namespace)),
                releases(namespace).map(release -> release.label("name") + " has " + release.label("drover.dev/chart")),
                environment.aws().cloudFormation().stacks().stream()
                        .filter(stack -> stack.name().endsWith(namespace)
                                && !stack.status().equals("DELETE_COMPLETE"))
                        .map(stack -> describe(stack)),
                lastJob(namespace).filter(line -> rules.lastJob() && !line.startsWith("pod="))));
    }

    /**
     * Describes the by-products that may depend on earlier specs, such as the last Job and existing Pods. They show
     * whether a field had any effect.
     */
    List<String> traces(ScenarioObjects objects) {
        String namespace = objects.namespace();
        return masked(Stream.of(
                lastJob(namespace),
                releases(namespace)
                        .map(release -> release.label("name") + " may take " + release.label("drover.dev/timeout")),
                objects(namespace, Stream.of("persistentvolumeclaims", "pods"))
                        .filter(object -> object.label("job-name").isEmpty())
                        .map(object -> describe(object)
                                + object.object("metadata", "labels")
                                + object.object("metadata", "annotations"))));
    }

    /** Describes a stack by its parameters, and by the tags and the lists that its spec has given it. */
    private static String describe(FakeCloudFormation.Stack stack) {
        Map<String, Object> inputs = new TreeMap<>(StateCollector.parameters(stack));
        // A bucket's stack remembers, on purpose, that it once had logging.
        inputs.remove("KeepLoggingBucket");
        stack.tags().forEach((key, value) -> {
            if (key.matches("[a-z]+")) {
                inputs.put("tag " + key, value);
            }
        });
        stack.resources()
                .values()
                .forEach(properties -> properties.forEach((name, value) -> {
                    if (name.matches(".*Indexes|AttributeDefinitions|LifecycleConfiguration")) {
                        inputs.put(name, value);
                    }
                }));
        return stack.name() + inputs;
    }

    private Stream<String> lastJob(String namespace) {
        return Stream.of(namespace, namespace + SECOND_TARGET)
                .flatMap(key -> lastJobs.getOrDefault(key, Map.of()).entrySet().stream())
                .map(inputs -> inputs.getKey() + "=" + Json.text(inputs.getValue()));
    }

    private Stream<KubeObject> releases(String namespace) {
        return objects(namespace, Stream.of("secrets"))
                .filter(secret -> secret.label("status").equals("deployed"));
    }

    /**
     * Lists the objects in a namespace and in its companion. A walk file that needs a second namespace appends "-b" to
     * the name of the first.
     */
    private Stream<KubeObject> objects(String namespace, Stream<String> types) {
        return types.map(type -> environment.cluster().api(environment.cluster().type(type)))
                .flatMap(api -> Stream.of(namespace, namespace + "-b").flatMap(each -> api.list(each, "").stream()))
                .filter(object -> !List.of("default", "kube-root-ca.crt").contains(object.name()));
    }

    private static String describe(KubeObject object) {
        Map<String, Object> content = new TreeMap<>(object);
        content.keySet().removeAll(List.of("metadata", "status"));
        return object
                + (object.kind().equals("Service")
                        ? object.text("spec", "externalName") + object.at("spec", "ports")
                        : Json.text(content));
    }

    private static List<String> masked(Stream<Stream<String>> lines) {
        return lines.flatMap(each -> each)
                .map(line -> VARYING.matcher(line).replaceAll("*"))
                .sorted()
                .toList();
    }
}
