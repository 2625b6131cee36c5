package dev.drover.component.kube.client;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.RequestRefusedException;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.ConnectException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.SSLHandshakeException;

/** Signals that the API server refused a request or did not answer. The code is the HTTP status, or 0 for no answer. */
public final class KubeApiException extends DroverException {
    private final int code;

    private final String messageWithoutAdvice;

    private KubeApiException(String messageWithoutAdvice, String advice, int code, Throwable cause) {
        super(advice.isEmpty() ? messageWithoutAdvice : messageWithoutAdvice + ". " + advice, cause);
        this.messageWithoutAdvice = messageWithoutAdvice;
        this.code = code;
    }

    /** Creates the exception for a request that the in-memory API server refuses with this HTTP status. */
    public static KubeApiException ofStatus(int code, String message) {
        return new KubeApiException(
                message, /* advice= */ "", code, new KubernetesClientException(message, code, /* status= */ null));
    }

    /**
     * Makes a request, and turns a failure into an exception with a one-line message. The client's own message is not
     * used, because it may contain the request's body.
     */
    static <T> T translate(KubernetesClient client, String action, Supplier<T> request) {
        try {
            return request.get();
        } catch (KubernetesClientException e) {
            throw of(client, action, e);
        }
    }

    static KubeApiException of(KubernetesClient client, String action, Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof KubernetesClientException refused && refused.getCode() > 0) {
                return new KubeApiException(
                        "Cannot %s: %s".formatted(action, describeRefusal(refused)),
                        advice(refused),
                        refused.getCode(),
                        failure);
            }
        }
        return new KubeApiException(
                "Cannot %s: the Kubernetes API server at %s does not answer (%s)"
                        .formatted(action, client.getMasterUrl(), describeNoAnswer(failure)),
                "Check that it is up and that KUBECONFIG names the right cluster.",
                0,
                failure);
    }

    /**
     * Returns the same failure, worded for a request to a target cluster, which is a cluster that Drover reaches
     * through a kubeconfig.
     */
    public DroverException forTargetCluster() {
        String message = "In the target cluster: " + messageWithoutAdvice;
        return refused() ? new RequestRefusedException(message, this) : new DroverException(message, this);
    }

    private static String describeRefusal(KubernetesClientException refused) {
        return refused.getCode() == 401
                ? "the API server does not accept Drover's credentials"
                : Optional.ofNullable(refused.getStatus())
                        .map(Status::getMessage)
                        .orElse("HTTP " + refused.getCode());
    }

    private static String advice(KubernetesClientException refused) {
        if (refused.getCode() == 401) {
            return "Renew those in KUBECONFIG.";
        }
        // Quotas and admission policies also answer 403, but only a message from RBAC names the user.
        return refused.getCode() == 403 && describeRefusal(refused).contains("User \"")
                ? "Grant that permission to Drover's account; deploy/chart/files/roles.yaml lists what it needs."
                : "";
    }

    private static String describeNoAnswer(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ConnectException) {
                return "no connection";
            }
            if (cause instanceof SSLHandshakeException) {
                return "TLS fails: " + describe(failure);
            }
        }
        return describe(failure);
    }

    /** Returns the message without the advice, because the advice applies only to Drover's own cluster. */
    public String messageWithoutAdvice() {
        return messageWithoutAdvice;
    }

    /** Returns whether the API server did not answer or rejected the credentials, so that other requests fail too. */
    public boolean connectionUnusable() {
        return code == 0 || code == 401;
    }

    /**
     * Returns whether the request itself was refused, for example for a quota or a missing namespace. A failure caused
     * by Drover's own credentials or permissions is not permanent. Such a failure is recognised by the advice in its
     * message.
     */
    public boolean permanent() {
        return refused() && messageWithoutAdvice.equals(getMessage());
    }

    boolean refused() {
        return List.of(400, 403, 404, 422).contains(code);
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

    /** Returns whether the user lacks a permission, as opposed to a refusal by a quota or an admission policy. */
    public boolean lacksPermission() {
        return forbidden() && !permanent();
    }

    /** Returns whether the API server found the object invalid. An apply with an unknown field gets the status 500. */
    public boolean invalid() {
        return code == 400 || code == 422 || messageWithoutAdvice.contains("failed to create typed patch object");
    }
}
