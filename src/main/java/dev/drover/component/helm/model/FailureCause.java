package dev.drover.component.helm.model;

import java.util.regex.Pattern;

/**
 * Lists the causes of a failed Helm operation. A release gets a limited number of attempts, and its retry policy lists
 * the causes that do not count towards that limit.
 */
public enum FailureCause {
    /** The chart or the values are wrong, or the cluster refuses their objects. Trying again is unlikely to help. */
    Release,
    /**
     * The cause is outside the release: the repository, the API server, Drover's permissions, disk or memory, or a
     * namespace that is terminating.
     */
    Environment,
    /** Helm was stopped from outside, as by a restart of Drover. The release may well be healthy. */
    Interruption,
    /** A patch does not fit the objects that the chart renders. Only another spec can help. */
    Spec,
    /** The chart would drop a version of a CRD in which objects are stored, and nobody has approved that. */
    Approval;

    /** The description of a revision that Drover marked as failed because its process was gone. */
    public static final String KILLED = "the Helm process was killed";

    // Helm reports errors only as text. An error from a chart's template or from a webhook may contain words such as
    // "connection refused" that ENVIRONMENT_ERRORS matches too, so this pattern is tried first.
    private static final Pattern RELEASE_ERRORS = Pattern.compile(
            "(?i)failed calling webhook|admission webhook|conversion webhook|execution error at |ValidatingAdmissionPolicy");
    private static final Pattern PATCH_ERROR = Pattern.compile("patches\\[\\d+] cannot be applied");
    private static final Pattern INTERRUPTED = Pattern.compile("(^|: |\\n)context canceled\\s*$|^" + KILLED + "$");
    private static final Pattern ENVIRONMENT_ERRORS = Pattern.compile(String.join(
            "|",
            "(?i)cluster unreachable|connection (refused|reset|lost)|: EOF|i/o timeout|TLS handshake timeout",
            "no route to host|network is unreachable|write: broken pipe|server sent GOAWAY",
            "too many requests|internal error occurred|currently unable to handle|an error on the server",
            "unable to return a response in the time allotted|request did not complete within|: Unauthorized\\s*$",
            // Helm could not discover the server's kinds. If the server refused that, the reason is just "unknown".
            "could not get (apiVersions|server version) from Kubernetes|unable to recognize \"\": unknown",
            "failed to download openapi",
            // Helm 4's wait ended before its timeout and without having seen the object, so its watch had failed.
            "not ready\\. status: Unknown, message:\\s*$",
            "etcdserver: (request timed out|leader changed)|is forbidden: User |asked for the client to provide credentials",
            "no space left on device|disk quota exceeded|too many open files|because it is being terminated",
            "another operation \\S+ is in progress|has no deployed releases"));

    /** Whether the cause is outside the release, so that the same operation may well succeed later. */
    public boolean isExternal() {
        return this == Environment || this == Interruption;
    }

    /**
     * Infers the cause from Helm's error, or from the description of a failed revision.
     *
     * @param namespace the release's own namespace. If any other namespace is missing, that is a mistake in the chart.
     */
    public static FailureCause of(String error, String namespace) {
        if (PATCH_ERROR.matcher(error).lookingAt()) {
            return Spec;
        }
        if (RELEASE_ERRORS.matcher(error).find()) {
            return Release;
        }
        if (INTERRUPTED.matcher(error).find()) {
            return Interruption;
        }
        return ENVIRONMENT_ERRORS.matcher(error).find()
                        || error.contains("namespaces \"%s\" not found".formatted(namespace))
                ? Environment
                : Release;
    }
}
