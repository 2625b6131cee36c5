package dev.drover.component.kube;

import dev.drover.component.model.Problem;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.ConnectException;
import java.util.Optional;
import java.util.function.Supplier;

/** A request that the API server refused or did not answer. */
public final class ApiProblem extends Problem {
    private final int code;

    private ApiProblem(String message, int code, Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    /** Makes a request, and turns its failure into one line. The client's own message may hold the request's body. */
    static <T> T during(KubernetesClient client, String doing, Supplier<T> request) {
        try {
            return request.get();
        } catch (KubernetesClientException e) {
            throw of(client, doing, e);
        }
    }

    static ApiProblem of(KubernetesClient client, String doing, Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof KubernetesClientException refused && refused.getCode() > 0) {
                return new ApiProblem("Cannot %s: %s".formatted(doing, refusal(refused)), refused.getCode(), failure);
            }
        }
        return new ApiProblem(
                "Cannot %s: the Kubernetes API server at %s does not answer (%s). Check that it is up and that KUBECONFIG names the right cluster."
                        .formatted(doing, client.getMasterUrl(), silence(failure)),
                0,
                failure);
    }

    private static String refusal(KubernetesClientException refused) {
        String said =
                Optional.ofNullable(refused.getStatus()).map(Status::getMessage).orElse("HTTP " + refused.getCode());
        if (refused.getCode() == 401) {
            return "the API server does not accept Drover's credentials. Renew those in KUBECONFIG.";
        }
        // Quotas and admission policies answer 403 as well; only RBAC speaks of the user.
        return refused.getCode() == 403 && said.contains("User \"")
                ? said + ". Grant that right to Drover's account; deploy/rbac.yaml lists what it needs."
                : said;
    }

    private static String silence(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ConnectException) {
                return "no connection";
            }
        }
        return describe(failure);
    }

    public boolean conflict() {
        return code == 409;
    }

    public boolean notFound() {
        return code == 404;
    }

    public boolean forbidden() {
        return code == 403;
    }
}
