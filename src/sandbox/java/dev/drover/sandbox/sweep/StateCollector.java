package dev.drover.sandbox.sweep;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.engine.run.ReconcileTrigger;
import dev.drover.sandbox.ResourceProgress;
import dev.drover.sandbox.WebhookReceiver;
import dev.drover.sandbox.cloudformation.FakeCloudFormation;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes a {@link StateSnapshot} of one scenario instance from Kubernetes, the fake CloudFormation and the webhook
 * receiver.
 */
final class StateCollector {
    private static final List<String> TYPES = List.of(
            "configmaps",
            "secrets",
            "services",
            "serviceaccounts",
            "rolebindings.rbac.authorization.k8s.io",
            "persistentvolumeclaims");

    private final SweepEnvironment environment;
    /** The namespace of the copy, which is also part of the names of its stacks, webhooks and records. */
    private final String namespace;

    private final String comparedNamespace;
    private final Scenario.Definition definition;
    private final Set<String> earlierEntryIds;
    private final Set<String> knownResourceUids = new HashSet<>();

    /** Creates a collector that ignores the Jobs, stacks, releases and volume claims that were created before now. */
    StateCollector(SweepEnvironment environment, String namespace, Scenario.Definition definition) {
        this.environment = environment;
        this.namespace = namespace;
        this.comparedNamespace = definition.namespace().isEmpty() ? namespace : definition.namespace();
        this.definition = definition;
        this.earlierEntryIds = entries().map(CreationLog.Entry::id).collect(Collectors.toSet());
    }

    StateSnapshot snapshot(List<KubeObject> resources, List<InjectionPoint> effects) {
        resources.forEach(resource -> knownResourceUids.add(resource.uid()));
        List<CreationLog.Entry> entries =
                entries().filter(entry -> !earlierEntryIds.contains(entry.id())).toList();
        List<KubeObject> objects = objects().toList();
        Stream<String> state = Stream.of(
                        resources.stream()
                                .filter(resource -> resource.containsKey("status"))
                                .map(StateCollector::describeResource),
                        objects.stream()
                                .filter(object -> !object.text("type").equals(FakeJobRelease.TYPE))
                                .map(StateCollector::describeObject),
                        entries.stream().filter(entry -> !entry.revision()).map(CreationLog.Entry::description),
                        releases(objects),
                        lastWebhooks(),
                        records())
                .flatMap(lines -> lines);
        Stream<String> repeatableWork = Stream.concat(
                entries.stream().filter(CreationLog.Entry::revision).map(CreationLog.Entry::description),
                effects.stream()
                        .map(InjectionPoint::call)
                        .filter(call -> definition.once().stream().anyMatch(call::startsWith))
                        .map("a call of "::concat));
        return new StateSnapshot(state.toList(), repeatableWork.toList());
    }

    /** Describes each object that still exists although it is being deleted or its owner is gone. */
    List<String> pendingDeletions(List<KubeObject> resources) {
        Set<String> gone = new HashSet<>(knownResourceUids);
        resources.forEach(resource -> gone.remove(resource.uid()));
        return objects()
                .filter(object -> object.deleting() || !Collections.disjoint(object.owners(), gone))
                .map(object -> object + " is not deleted")
                .toList();
    }

    /**
     * Returns the UIDs in the owner references of the compared objects, which are the namespace's objects of the types
     * in {@link #TYPES} and in the scenario's {@code compare} list.
     */
    Set<String> ownerUids() {
        return objects().flatMap(object -> object.owners().stream()).collect(Collectors.toSet());
    }

    /** Returns the names, by UID, of the compared objects that are not declared in the scenario. */
    Map<String, String> createdObjects(List<KubeObject> declared) {
        Map<String, String> created =
                objects().collect(Collectors.toMap(KubeObject::uid, KubeObject::toString, (a, b) -> a));
        declared.forEach(object -> created.remove(object.uid()));
        return created;
    }

    /** Describes each of the given objects that has been deleted, even if a new object has taken its name. */
    Stream<String> deletedSince(Map<String, String> created) {
        Set<String> present = objects().map(KubeObject::uid).collect(Collectors.toSet());
        return created.entrySet().stream()
                .filter(object -> !present.contains(object.getKey()))
                .map(object -> object.getValue() + " was deleted");
    }

    private Stream<KubeObject> objects() {
        return Stream.concat(TYPES.stream(), definition.compare().stream())
                .flatMap(type -> environment
                        .cluster()
                        .fullCache(environment.cluster().type(type))
                        .list(comparedNamespace, ReconcileTrigger.NOBODY)
                        .stream());
    }

    private Stream<CreationLog.Entry> entries() {
        return Stream.concat(
                environment.creationLog().of(comparedNamespace),
                environment.aws().cloudFormation().stacks().stream()
                        .filter(stack -> stack.name().endsWith(namespace))
                        .map(stack -> new CreationLog.Entry(
                                stack.id(),
                                "the stack %s, %s, with %s".formatted(stack.name(), stack.status(), parameters(stack)),
                                /* revision= */ false)));
    }

    private static String describeResource(KubeObject resource) {
        return "%s: %s %s, finalizers %s, spec %s, output %s"
                .formatted(
                        resource,
                        resource.text("status", "phase"),
                        ResourceProgress.of(resource).reason(),
                        resource.finalizers(),
                        Json.text(resource.object("spec")),
                        Json.text(resource.object("output")));
    }

    /** Describes an object, without a Secret's values or a Service's IP address, which differ in every run. */
    private static String describeObject(KubeObject object) {
        return object + ": "
                + switch (object.kind()) {
                    case "Secret" -> new TreeSet<>(object.object("data").keySet());
                    case "ConfigMap" ->
                        object.name().equals("kube-root-ca.crt") ? "" : Json.text(object.object("data"));
                    case "RoleBinding" ->
                        object.text("roleRef", "name") + " for " + Json.text(Json.array(object.get("subjects")));
                    case "Service" -> object.text("spec", "externalName");
                    case "PersistentVolumeClaim" -> object.deleting() ? "being deleted" : "present";
                    default -> Json.text(object.object("spec"));
                };
    }

    private static Stream<String> releases(List<KubeObject> objects) {
        return objects.stream()
                .filter(object -> object.text("type").equals(FakeJobRelease.TYPE))
                .sorted(Comparator.comparingInt(secret -> Integer.parseInt(secret.label("version"))))
                .collect(Collectors.toMap(
                        secret -> secret.label("name"), secret -> secret.label("status"), (older, newer) -> newer))
                .entrySet()
                .stream()
                .map(release -> "the release %s is %s".formatted(release.getKey(), release.getValue()));
    }

    /**
     * Describes the last webhook to each path. Earlier webhooks are not compared, because a webhook may be delivered
     * twice, and the webhook for a transient state may not be sent at all.
     */
    private Stream<String> lastWebhooks() {
        return environment.receiver().calls().stream()
                .filter(call -> call.path().startsWith("/" + namespace))
                .collect(Collectors.toMap(
                        WebhookReceiver.Call::path, WebhookReceiver.Call::summary, (older, newer) -> newer))
                .entrySet()
                .stream()
                .map(last -> "the last webhook to %s: %s".formatted(last.getKey(), last.getValue()));
    }

    private Stream<String> records() {
        return environment.records().records().entrySet().stream()
                .filter(record -> record.getKey().contains(namespace))
                .map(record -> "the record %s: %s".formatted(record.getKey(), record.getValue()));
    }

    /**
     * Returns a stack's parameters without {@code ResourceVersion}, which differs in every run. Drover sends that
     * parameter for the sake of older templates.
     */
    static Map<String, String> parameters(FakeCloudFormation.Stack stack) {
        Map<String, String> parameters = new TreeMap<>(stack.parameters());
        parameters.remove("ResourceVersion");
        return parameters;
    }
}
