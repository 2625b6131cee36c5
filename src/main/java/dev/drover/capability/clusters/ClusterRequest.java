package dev.drover.capability.clusters;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.api.model.ApiRequest;
import dev.drover.component.api.model.HttpErrorException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.MergePatch;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.UserIntent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Parses and validates a user's request to the REST API for KubernetesClusters. Routes read the public methods. */
public final class ClusterRequest {

    private record Body(
            String name,
            String namespace,
            String timeoutMins,
            String clusterType,
            String podCIDR,
            String serviceCIDR,
            String externalLoadBalancer,
            String kubeVersion,
            String imagesRegistry,
            String privateSSHKey,
            @Nullable List<ClusterNode> masterList,
            @Nullable List<ClusterNode> nodeList,
            @Nullable List<ClusterNode> etcdList,
            boolean retry) {}

    private final ClusterRequestPath target;
    private final Body body;

    ClusterRequest(ApiRequest request, ClusterPolicy policy) {
        this.body = request.json(Body.class);
        this.target = ClusterRequestPath.of(request, body.name(), body.namespace(), policy);
    }

    public ClusterRequestPath target() {
        return target;
    }

    /** Tells whether the request asks to repeat an operation that failed. */
    public boolean retry() {
        return body.retry();
    }

    /** Returns the Secret to create for the SSH key in the request's body; null if the body has no key. */
    public @Nullable KubeObject keySecret() {
        return body.privateSSHKey().isBlank()
                ? null
                : SshKeySecret.of(target.ref(), SshCredentials.pem(body.privateSSHKey()));
    }

    /** Tells whether the cluster exists and logs in with the SSH key in the request's body. */
    boolean keyUsedBy(@Nullable KubeObject cluster) {
        KubeObject secret = keySecret();
        return cluster != null
                && secret != null
                && SshCredentials.secretName(cluster).equals(secret.name());
    }

    /** Returns the KubernetesCluster to create. It refers to the key's Secret and does not contain the key. */
    KubeObject resource() {
        ClusterSpec spec = new ClusterSpec(
                body.clusterType(),
                /* deployMode= */ "",
                body.timeoutMins(),
                body.podCIDR(),
                body.serviceCIDR(),
                body.externalLoadBalancer(),
                target.region(),
                body.kubeVersion(),
                body.imagesRegistry(),
                orEmpty(body.masterList()),
                orEmpty(body.nodeList()),
                orEmpty(body.etcdList()));
        KubeObject resource = KubeObject.of(Json.tree(Map.of(
                "apiVersion",
                "ecs.yun.com/v1",
                "kind",
                "KubernetesCluster",
                "metadata",
                Map.of(
                        "name",
                        target.name(),
                        "namespace",
                        target.namespace(),
                        "annotations",
                        Map.of(ClusterOperation.ANNOTATION, ClusterOperation.Create.requestedAnnotation)),
                "spec",
                Map.of("cluster", spec))));
        requireValid(resource.patched(inSpec("authConfig", Map.of("privateSSHKey", body.privateSSHKey()))));
        KubeObject secret = keySecret();
        return secret == null
                ? resource
                : resource.patched(inSpec("authConfig", Map.of("secretRef", Map.of("name", secret.name()))));
    }

    /**
     * Returns the patch that changes the cluster or retries its operation. The patch is empty unless the request is
     * acceptable for exactly this version of the resource.
     */
    Map<String, Object> patch(KubeObject cluster, ClusterAction action) {
        if (validate(Optional.of(cluster), action).verdict() != RequestValidation.Acceptable) {
            return Map.of();
        }
        String token = "api-" + cluster.resourceVersion();
        Map<String, String> annotations =
                new HashMap<>(Map.of(ClusterOperation.ANNOTATION, action.firstOperation.requestedAnnotation));
        if (action == ClusterAction.Renew) {
            annotations.put(RenewalRecord.ANNOTATION, token);
            return Map.of("metadata", Map.of("annotations", annotations));
        }
        if (!retry() && changesSpec(cluster, action)) {
            return MergePatch.apply(specPatch(cluster, action), Map.of("metadata", Map.of("annotations", annotations)));
        }
        // A request for what the spec already has counts as a request for another attempt.
        annotations.put(UserIntent.RETRY, token);
        return hasFailed(cluster) ? Map.of("metadata", Map.of("annotations", annotations)) : Map.of();
    }

    /**
     * Decides whether the cluster can accept the request. Only one operation is allowed at a time, and an edit that has
     * not been reconciled yet counts as an operation in progress.
     */
    RequestValidation.Decision validate(Optional<KubeObject> found, ClusterAction action) {
        if (found.isEmpty()) {
            return RequestValidation.Unknown.withoutDetail();
        }
        KubeObject cluster = found.get();
        String phase = cluster.text("status", "phase");
        String retryToken = cluster.annotation(UserIntent.RETRY);
        if (!List.of(ClusterStatus.RUNNING, ClusterStatus.FAILED).contains(phase)) {
            return RequestValidation.Conflict.withDetail("The cluster is %s. Wait until it is Running or Failed."
                    .formatted(phase.isEmpty() ? "new" : phase));
        }
        if (!cluster.text("status", "observedGeneration").equals(Long.toString(cluster.generation()))
                || !(retryToken.isEmpty() || retryToken.equals(cluster.text("status", UserIntent.HANDLED_RETRY)))) {
            return RequestValidation.Conflict.withDetail(
                    "Another change to the cluster has just been accepted. Wait until it is done.");
        }
        return conflict(cluster, action)
                .map(RequestValidation.Conflict::withDetail)
                .orElse(RequestValidation.Acceptable.withoutDetail());
    }

    private Optional<String> conflict(KubeObject cluster, ClusterAction action) {
        ClusterMemory memory = ClusterMemory.of(cluster).orElse(ClusterMemory.EMPTY);
        Optional<ClusterDifferences> differences = ClusterDifferences.of(memory, ClusterSpec.of(cluster));
        if (cluster.deleting() && !(retry() && action == ClusterAction.Delete)) {
            return Optional.of("The cluster's teardown has failed. Repeat it with DELETE and \"retry\": true.");
        }
        if (action == ClusterAction.Renew) {
            return cluster.condition("Ready").text("status").equals("True")
                    ? Optional.empty()
                    : Optional.of("The cluster is not Ready, so its certificates cannot be renewed yet.");
        }
        if (retry()) {
            return hasFailed(cluster) && repeatsOnly(action, cluster, differences)
                    ? Optional.empty()
                    : Optional.of("The cluster has no failed %s to retry.".formatted(action.noun));
        }
        if (action == ClusterAction.Delete) {
            return Optional.empty();
        }
        if (differences.isEmpty()) {
            return Optional.of("The cluster has not been built, so it cannot be changed. Retry its create first.");
        }
        ClusterSpec built = differences.get().built();
        ClusterSpec requested = ClusterSpec.of(requireValid(cluster.patched(specPatch(cluster, action))));
        List<ClusterNode> dropped = NodeSets.minus(built.nodeList(), requested.nodeList());
        if (action == ClusterAction.ScaleUp && !dropped.isEmpty()) {
            throw HttpErrorException.badRequest(
                    "nodeList is the complete list, and this one drops %s. Only scaledown removes nodes."
                            .formatted(NodeSets.joined(dropped)));
        }
        return ClusterEditRules.refusal(
                new ClusterDifferences(memory.forSpec(requested), built, requested), cluster.text("status", "version"));
    }

    /** Tells whether another attempt would do the action, and not something that the caller may not have in mind. */
    private static boolean repeatsOnly(
            ClusterAction action, KubeObject cluster, Optional<ClusterDifferences> differences) {
        return switch (action) {
            case Create -> differences.isEmpty();
            case ScaleUp ->
                differences
                        .filter(work -> work.leavingNodes().isEmpty() && !work.mastersDiffer())
                        .isPresent();
            case ScaleDown -> differences.filter(work -> !work.mastersDiffer()).isPresent();
            case Upgrade ->
                differences.filter(ClusterDifferences::upgradeUnderWay).isPresent();
            case ChangeMasters ->
                differences.filter(ClusterDifferences::mastersDiffer).isPresent();
            case Renew -> false;
            case Delete -> cluster.deleting();
        };
    }

    private boolean changesSpec(KubeObject cluster, ClusterAction action) {
        ClusterSpec now = ClusterSpec.of(cluster);
        ClusterSpec requested = ClusterSpec.of(cluster.patched(specPatch(cluster, action)));
        return !requested.kubeVersion().equals(now.kubeVersion())
                || !NodeSets.same(requested.masterList(), now.masterList())
                || !NodeSets.same(requested.nodeList(), now.nodeList());
    }

    private Map<String, Object> specPatch(KubeObject cluster, ClusterAction action) {
        if (action == ClusterAction.Upgrade) {
            if (body.kubeVersion().isEmpty()) {
                throw HttpErrorException.badRequest(
                        "The field kubeVersion is missing. Give it the version to upgrade to.");
            }
            return inSpec("kubeVersion", body.kubeVersion());
        }
        if (action == ClusterAction.ChangeMasters) {
            ClusterSpec requested =
                    ClusterSpec.of(cluster).withMasters(required(body.masterList(), "masterList", "masters"));
            return Json.tree(Map.of(
                    "spec",
                    Map.of(
                            "cluster",
                            Map.of(
                                    "masterList",
                                    requested.masterList(),
                                    "nodeList",
                                    requested.nodeList(),
                                    "etcdList",
                                    requested.etcdList()))));
        }
        return inSpec("nodeList", required(body.nodeList(), "nodeList", "nodes"));
    }

    private static List<ClusterNode> required(@Nullable List<ClusterNode> hosts, String field, String what) {
        if (hosts == null) {
            throw HttpErrorException.badRequest(
                    "The field %s is missing. Give it all the %s that the cluster is to have.".formatted(field, what));
        }
        return NodeSets.distinct(hosts.stream().filter(Objects::nonNull));
    }

    private static boolean hasFailed(KubeObject cluster) {
        return ClusterMemory.of(cluster).flatMap(ClusterMemory::lastFailure).isPresent();
    }

    private static KubeObject requireValid(KubeObject resource) {
        ClusterSpecValidator.errors(resource).ifPresent(errors -> {
            throw HttpErrorException.badRequest(errors);
        });
        return resource;
    }

    private static Map<String, Object> inSpec(String field, Object value) {
        return Json.tree(Map.of("spec", Map.of("cluster", Map.of(field, value))));
    }

    private static List<ClusterNode> orEmpty(@Nullable List<ClusterNode> nodes) {
        return requireNonNullElse(nodes, List.of());
    }

    @Override
    public String toString() {
        return "request for " + target.key();
    }
}
