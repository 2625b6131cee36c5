package dev.drover.capability.clusters;

import dev.drover.component.api.model.ApiRequest;
import dev.drover.component.api.model.RequiredPermission;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;

/**
 * Holds the pure functions behind the REST API for KubernetesClusters, and behind the HTTP callbacks in which a
 * cluster's Jobs report their results. Routes know this class as the bean {@code clusterApi}.
 */
public final class ClusterApiFunctions {
    private static final String EVERY_REGION = "-";

    private final ClusterPolicy policy;
    private final KubeObject openApi;

    public ClusterApiFunctions(ClusterPolicy policy, String openApi) {
        this.policy = policy;
        this.openApi = KubeObject.of(Json.object(new Yaml().load(openApi)));
    }

    public Map<String, Object> openApi() {
        return openApi;
    }

    /** Builds the TokenReview that asks the API server whose bearer token the request carries. */
    public KubeObject tokenReview(ApiRequest request) {
        return request.tokenReview();
    }

    public ClusterRequest request(ApiRequest request) {
        return new ClusterRequest(request, policy);
    }

    /**
     * Returns the permission that the caller needs: the given verb on the KubernetesCluster or, for the verb
     * {@code logs}, permission to read the logs of Pods.
     */
    public RequiredPermission requiredPermission(ClusterRequest request, String verb) {
        ClusterRequestPath target = request.target();
        if (verb.equals("logs")) {
            return new RequiredPermission("get", "", "pods/log", target.namespace(), "");
        }
        // Retrying a create changes a cluster that already exists, so it needs the verb patch.
        String needed = verb.equals("create") && request.retry() ? "patch" : verb;
        // The API server authorizes a create without the object's name, so a rule with resourceNames never allows a
        // create. The name is left out here so that the same holds for this API.
        return new RequiredPermission(
                needed,
                "ecs.yun.com",
                "kubernetesclusters",
                target.namespace(),
                needed.equals("create") ? "" : target.name());
    }

    public KubeObject accessReview(RequiredPermission permission, KubeObject tokenReview) {
        return permission.review(tokenReview);
    }

    public KubeObject resource(ClusterRequest request) {
        return request.resource();
    }

    /** Tells whether the Secret that holds the request's SSH key is unused, so that it can be deleted. */
    public boolean keyUnused(ClusterRequest request, @Nullable KubeObject cluster) {
        return !request.keyUsedBy(cluster);
    }

    public RequestValidation.Decision validateRequest(
            ClusterRequest request, @Nullable KubeObject cluster, String operation) {
        return request.validate(Optional.ofNullable(cluster), ClusterAction.valueOf(operation));
    }

    public Map<String, Object> patch(ClusterRequest request, KubeObject cluster, String operation) {
        return request.patch(cluster, ClusterAction.valueOf(operation));
    }

    /** Describes a cluster with the field names of a REST request. It adds the status and omits credentials. */
    public Map<String, Object> describe(KubeObject cluster) {
        Map<String, Object> fields = Json.tree(ClusterSpec.of(cluster));
        Optional.ofNullable(fields.remove("timeout_mins")).ifPresent(minutes -> fields.put("timeoutMins", minutes));
        fields.putAll(Map.of(
                "name",
                cluster.name(),
                "namespace",
                cluster.namespace(),
                "operation",
                cluster.annotation(ClusterOperation.ANNOTATION)));
        Stream.of("phase", "reason", "jobName", "lastTransitionTime")
                .forEach(field -> fields.put(field, cluster.text("status", field)));
        Stream.of("version", "nodes", "readyNodes", "certificatesExpireAt")
                .forEach(field ->
                        Optional.ofNullable(cluster.at("status", field)).ifPresent(value -> fields.put(field, value)));
        return fields;
    }

    public Map<String, Object> list(ClusterRequest request, List<KubeObject> clusters) {
        String region = request.target().region();
        return Map.of(
                "items",
                clusters.stream()
                        .filter(cluster -> region.equals(EVERY_REGION)
                                || ClusterSpec.of(cluster).regionOrDefault().equals(region))
                        .map(this::describe)
                        .toList());
    }

    /** Returns a Job's log in which the token, the key and the password from the Job's Secret are masked. */
    public String masked(String log, @Nullable KubeObject jobSecret) {
        return JobPlan.secretsIn(Optional.ofNullable(jobSecret)).maskLog(log);
    }

    public ProvisionerCallback callback(ApiRequest request) {
        return new ProvisionerCallback(request, policy);
    }

    public RequestValidation.Decision validateCallback(ProvisionerCallback callback, @Nullable KubeObject cluster) {
        return callback.validate(Optional.ofNullable(cluster));
    }

    public Map<String, Object> kubeconfigPatch(ProvisionerCallback callback, KubeObject cluster) {
        return callback.secretPatch(cluster);
    }

    public Map<String, Object> hostKeysPatch(ProvisionerCallback callback, KubeObject cluster) {
        return callback.hostKeysPatch(cluster);
    }

    public Map<String, Object> resultPatch(
            ProvisionerCallback callback, KubeObject cluster, @Nullable KubeObject jobSecret) {
        return callback.statusPatch(cluster, Optional.ofNullable(jobSecret));
    }
}
