package dev.drover.upgrade;

import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.AuditLog;
import dev.drover.sandbox.ControlPlane;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reports every change to the things that Drover manages since this detector was created. Labels, annotations and owner
 * references are Drover's own bookkeeping and may change. Drover may also add ConfigMaps and Secrets for its records.
 */
final class ChangeDetector {
    private static final List<String> TYPES = List.of(
            "pods",
            "persistentvolumeclaims",
            "services",
            "configmaps",
            "secrets",
            "serviceaccounts",
            "poddisruptionbudgets.policy",
            "rolebindings.rbac.authorization.k8s.io",
            "clusterrolebindings.rbac.authorization.k8s.io");
    private static final List<String> NAMESPACES = List.of("", "shop", "storefront", "platform");
    private static final String READ_ACTIONS = "(Describe|Get|List|Validate).*";

    private final InstallationUnderTest installation;
    private final AuditLog audit;
    private final int earlierStackCalls;
    private final Set<String> resourceUids;
    private final Map<String, String> before;

    ChangeDetector(InstallationUnderTest installation) {
        this.installation = installation;
        this.audit = installation.plane.audit();
        this.earlierStackCalls = installation.aws.cloudFormation().calls().size();
        this.resourceUids = resourceUids();
        this.before = state();
    }

    /** Returns the names of the objects, stacks and S3 files that this detector watches. */
    Set<String> watched() {
        return before.keySet();
    }

    /** Returns the UIDs in the owner references of the watched objects. */
    Set<String> owners() {
        return objects().flatMap(object -> object.owners().stream()).collect(Collectors.toSet());
    }

    /** Describes each change, or returns an empty list if nothing has changed. */
    List<String> changes() {
        Map<String, String> after = state();
        List<String> changes = new ArrayList<>();
        before.forEach((name, was) -> {
            if (!was.equals(after.get(name))) {
                changes.add("%s was %s, and is %s".formatted(name, was, after.getOrDefault(name, "gone")));
            }
        });
        after.keySet().stream()
                .filter(name -> !before.containsKey(name) && !mayBeRecord(name))
                .forEach(name -> changes.add(name + " is new"));
        Stream.of(helmOperationsAndJobs(), stackChanges(), awaitingGarbageCollection())
                .flatMap(lines -> lines)
                .distinct()
                .forEach(changes::add);
        return changes;
    }

    private static boolean mayBeRecord(String name) {
        return name.matches("(ConfigMap|Secret) .*") && !name.contains("sh.helm.release");
    }

    private Stream<String> helmOperationsAndJobs() {
        return Stream.of(
                        ControlPlane.OPERATOR, "system:serviceaccount:drover:drover", InstallationUnderTest.TARGET_USER)
                .flatMap(user -> audit.requestsBy(user).stream())
                .filter(request -> request.byHelm() || (request.uri().contains("/jobs") && startsJob(request)))
                .map(request -> "%s sent %s %s".formatted(request.agent(), request.verb(), request.uri()));
    }

    /** Returns whether a request creates an object. A server-side apply does so with a patch that returns 201. */
    private static boolean startsJob(AuditLog.Request request) {
        return request.verb().equals("create") || request.code() == 201;
    }

    private Stream<String> stackChanges() {
        return installation.aws.cloudFormation().calls().stream()
                .skip(earlierStackCalls)
                .filter(call -> !call.matches(READ_ACTIONS))
                .map("CloudFormation got "::concat);
    }

    /**
     * Describes the objects whose owner is gone. The garbage collector will delete them, but perhaps only after the
     * test has looked.
     */
    private Stream<String> awaitingGarbageCollection() {
        Set<String> present = resourceUids();
        return objects()
                .filter(object ->
                        object.owners().stream().anyMatch(uid -> resourceUids.contains(uid) && !present.contains(uid)))
                .map(object -> object + " is owned by a resource that is gone");
    }

    private Set<String> resourceUids() {
        return installation.resources().stream().map(KubeObject::uid).collect(Collectors.toSet());
    }

    private Map<String, String> state() {
        Map<String, String> state = new TreeMap<>();
        objects().forEach(object -> state.put(object.toString(), describe(object)));
        installation.aws.cloudFormation().stacks().forEach(stack -> state.put("stack " + stack.id(), stack.status()));
        installation
                .s3
                .listObjectsV2(request -> request.bucket(InstallationUnderTest.BUCKET))
                .contents()
                .forEach(file -> state.put(
                        "S3 object " + file.key(),
                        // Uploading the same template again is harmless, but a snapshot that is taken again is a
                        // change.
                        file.key().startsWith("snapshots/")
                                ? file.eTag() + " of " + file.lastModified()
                                : file.eTag()));
        return state;
    }

    /** Lists the watched objects. It omits the user's own objects, those of Drover's chart, and the Pods of Jobs, which Drover may prune. */
    private Stream<KubeObject> objects() {
        return TYPES.stream()
                .flatMap(type -> installation.api(type).list("", "").stream())
                .filter(object -> NAMESPACES.contains(object.namespace()))
                .filter(object -> !installation.isInManifests(object))
                .filter(object -> !object.name().startsWith("system:"))
                .filter(object -> !object.label("app.kubernetes.io/instance").equals("drover"))
                .filter(object -> object.label("job-name").isEmpty());
    }

    private static String describe(KubeObject object) {
        Map<String, Object> content = new HashMap<>(object);
        content.keySet().removeAll(List.of("apiVersion", "kind", "metadata", "status"));
        if (object.kind().equals("Secret")) {
            Map<String, Object> digests = new HashMap<>(object.object("data"));
            digests.replaceAll((key, value) -> Digest.shortHex(8, value));
            content.put("data", digests);
        }
        if (object.kind().equals("Pod")) {
            content.put("spec", Digest.shortHex(8, object.object("spec")));
            content.put(
                    "containers",
                    Json.array(object.at("status", "containerStatuses")).stream()
                            .map(status -> Json.object(status).get("containerID"))
                            .toList());
        }
        return object.uid() + (object.deleting() ? " being deleted " : " ") + Json.text(content);
    }
}
