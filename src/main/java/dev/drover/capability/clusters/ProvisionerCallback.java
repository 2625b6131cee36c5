package dev.drover.capability.clusters;

import dev.drover.component.api.model.ApiRequest;
import dev.drover.component.api.model.HttpErrorException;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.connection.Kubeconfig;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses and validates the HTTP callback in which a provisioner Job, which installs or removes Kubernetes on a
 * cluster's hosts, reports its result or the hosts' SSH keys. Each {@link JobAttempt} has its own bearer token. The
 * routes in callbacks.camel.yaml read the public methods.
 */
public final class ProvisionerCallback {
    private static final String DELIVERED_BY = "drover.dev/attempt";
    private static final int MAX_MESSAGE_LENGTH = 600;
    // A Job gets the host keys in an environment variable, which Linux limits to 128 KiB.
    private static final Pattern HOST_KEYS = Pattern.compile("[\\p{Print}\\s]{0,120000}");

    private record Body(
            String name,
            String namespace,
            String kubeconfig,
            String message,
            String knownHosts,
            @Nullable Boolean success) {}

    private final ClusterRequestPath target;
    private final ClusterOperation operation;
    private final String tokenDigest;
    private final ApiRequest request;
    private final ClusterPolicy policy;
    private @Nullable Body body;

    ProvisionerCallback(ApiRequest request, ClusterPolicy policy) {
        this.request = request;
        this.policy = policy;
        this.target = ClusterRequestPath.of(request, /* bodyName= */ "", /* bodyNamespace= */ "", policy);
        this.operation = ClusterOperation.ofPathSegment(target.action())
                .orElseThrow(() -> new HttpErrorException(404, "There is no such callback."));
        this.tokenDigest = Digest.of(request.bearerToken());
    }

    public ClusterRequestPath target() {
        return target;
    }

    /** Tells whether the callback delivers the hosts' SSH keys instead of a result. */
    public boolean hasHostKeys() {
        return !body().knownHosts().isEmpty();
    }

    /** Tells whether the callback reports a successful create or renewal, which must deliver a kubeconfig. */
    public boolean hasKubeconfig() {
        return operation.deliversKubeconfig() && success();
    }

    public boolean success() {
        return Optional.ofNullable(body().success())
                .orElseThrow(
                        () -> HttpErrorException.badRequest("The field success is missing. Give it true or false."));
    }

    RequestValidation.Decision validate(Optional<KubeObject> cluster) {
        if (cluster.isEmpty()) {
            return RequestValidation.Unknown.withoutDetail();
        }
        // A repeated callback may arrive after the next attempt has begun, so the stored callback is checked first.
        Optional<StoredCallback> stored =
                StoredCallback.of(cluster.get()).filter(result -> result.token().equals(tokenDigest));
        if (stored.isEmpty() && attemptOfToken(cluster.get()).isEmpty()) {
            return RequestValidation.BadToken.withoutDetail();
        }
        if (hasHostKeys()) {
            return attemptOfToken(cluster.get()).isEmpty()
                    ? RequestValidation.BadToken.withoutDetail()
                    : RequestValidation.Acceptable.withoutDetail();
        }
        if (stored.isPresent()) {
            return stored.get().operation() == operation && stored.get().success() == success()
                    ? RequestValidation.Repeat.withoutDetail()
                    : RequestValidation.Conflict.withDetail("This attempt has already reported another result.");
        }
        JobAttempt attempt = attemptOfToken(cluster.get()).orElseThrow();
        if (attempt.operation() != operation) {
            return RequestValidation.Conflict.withDetail("The cluster is %s, not %s."
                    .formatted(attempt.operation().requestedAnnotation, operation.requestedAnnotation));
        }
        return !success() && attempt.stage() == JobAttempt.Stage.Succeeded
                ? RequestValidation.Conflict.withDetail("This attempt's Job has already succeeded.")
                : RequestValidation.Acceptable.withoutDetail();
    }

    /** Returns the patch for the kubeconfig Secret, which stores the text exactly as it was sent. */
    Map<String, Object> secretPatch(KubeObject cluster) {
        try {
            Kubeconfig.parse(body().kubeconfig());
        } catch (DroverException e) {
            throw HttpErrorException.badRequest(
                    "A create or a renewal that succeeded must bring a usable kubeconfig. This one %s."
                            .formatted(e.getMessage()));
        }
        return KubeObject.of(ManagedObjectLabels.secretPatch(
                        cluster, Map.of(ClusterResource.KUBECONFIG, body().kubeconfig())))
                .patched(Map.of(
                        "metadata",
                        Map.of(
                                "annotations",
                                Map.of(
                                        DELIVERED_BY,
                                        attemptOfToken(cluster).orElseThrow().job()))));
    }

    /** Returns the patch that stores the host keys in the Job's Secret. */
    Map<String, Object> hostKeysPatch(KubeObject cluster) {
        String keys = body().knownHosts();
        if (body().success() != null || !HOST_KEYS.matcher(keys).matches()) {
            throw HttpErrorException.badRequest(
                    "knownHosts comes with no success, and has at most 120,000 characters of ASCII.");
        }
        return KubeObject.of(ManagedObjectLabels.secretPatch(cluster, Map.of(JobPlan.KNOWN_HOSTS, keys)));
    }

    static boolean deliveredBy(JobAttempt attempt, KubeObject secret) {
        return secret.annotation(DELIVERED_BY).equals(attempt.job());
    }

    /**
     * Returns the patch for {@code status.callback}. The patch is empty unless the callback is acceptable for exactly
     * this version of the resource.
     */
    Map<String, Object> statusPatch(KubeObject cluster, Optional<KubeObject> jobSecret) {
        if (validate(Optional.of(cluster)).verdict() != RequestValidation.Acceptable) {
            return Map.of();
        }
        // On success the message is the Job's whole output. It is not stored, since the path /logs serves it.
        String message = success()
                ? ""
                : DroverException.shorten(
                        DroverException.oneLine(JobPlan.secretsIn(jobSecret).maskLog(body().message())),
                        MAX_MESSAGE_LENGTH);
        StoredCallback result = new StoredCallback(
                attemptOfToken(cluster).orElseThrow().number(), operation, tokenDigest, success(), message);
        return Map.of("status", Map.of("callback", result));
    }

    /** Returns the body. It is read from the connection on first use, which comes only after the token is accepted. */
    private Body body() {
        if (body == null) {
            Body read = request.json(Body.class);
            ClusterRequestPath named = ClusterRequestPath.of(request, read.name(), read.namespace(), policy);
            if (!named.equals(target)) {
                throw HttpErrorException.badRequest("The namespace in the body differs from the one in the query.");
            }
            body = read;
        }
        return body;
    }

    private Optional<JobAttempt> attemptOfToken(KubeObject cluster) {
        return ClusterMemory.of(cluster)
                .flatMap(ClusterMemory::lastAttempt)
                .filter(last -> last.token().equals(tokenDigest));
    }

    @Override
    public String toString() {
        return "%s callback for %s".formatted(operation.pathSegment(), target.key());
    }
}
