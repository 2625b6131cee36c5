package dev.drover.component.cloudformation;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.model.DroverException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.function.Supplier;
import org.apache.camel.util.concurrent.CamelThreadFactory;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.regions.Region;

/**
 * Builds all AWS clients with the same options, and turns their exceptions into one-line messages. A message has no
 * request ID, so a repeated error gives the same text each time.
 */
public final class AwsClientSupport {
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(30);
    private static final Set<String> BAD_CREDENTIALS = Set.of(
            "ExpiredToken",
            "ExpiredTokenException",
            "InvalidClientTokenId",
            "SignatureDoesNotMatch",
            "InvalidAccessKeyId");

    /** Each client would otherwise have five threads of its own to time its calls. */
    private static final ScheduledThreadPoolExecutor TIMEOUTS = new ScheduledThreadPoolExecutor(
            2, new CamelThreadFactory("#name#-#counter#", "aws-timeouts", /* daemon= */ true));

    static {
        TIMEOUTS.setRemoveOnCancelPolicy(true);
    }

    private AwsClientSupport() {}

    /** Builds a client, without sending any request. */
    public static <B extends AwsClientBuilder<B, C>, C> C client(
            B builder, String region, ExecutionInterceptor... interceptors) {
        return builder.region(Region.of(region))
                .overrideConfiguration(options -> options.apiCallTimeout(CALL_TIMEOUT)
                        .scheduledExecutorService(TIMEOUTS)
                        .executionInterceptors(List.of(interceptors)))
                .build();
    }

    /**
     * Makes an AWS call, and turns an SDK exception into a {@link DroverException}.
     *
     * @param action words that complete "Cannot ...", such as "describe the stack"
     */
    static <T> T call(String action, Supplier<T> request) {
        try {
            return request.get();
        } catch (AwsServiceException e) {
            String code = requireNonNullElse(e.awsErrorDetails().errorCode(), "HTTP " + e.statusCode());
            String advice = adviceOn(code);
            throw new DroverException(
                    "Cannot %s: %s (%s).%s"
                            .formatted(
                                    action,
                                    Objects.toString(e.awsErrorDetails().errorMessage(), "refused"),
                                    code,
                                    advice),
                    e);
        } catch (SdkException e) {
            boolean noCredentials = String.valueOf(e.getMessage()).contains("load credentials");
            throw new DroverException(
                    "Cannot %s: %s"
                            .formatted(
                                    action,
                                    noCredentials
                                            ? "there are no AWS credentials. Give Drover some through the SDK's usual variables."
                                            : "AWS does not answer (%s).".formatted(DroverException.describe(e))),
                    e);
        }
    }

    private static String adviceOn(String code) {
        if (BAD_CREDENTIALS.contains(code)) {
            return " Renew Drover's AWS credentials.";
        }
        if (code.startsWith("InsufficientCapabilities")) {
            return " List them in spec.capabilities of a Stack, or in the template's annotation drover.dev/capabilities.";
        }
        return code.startsWith("AccessDenied") || code.equals("AuthorizationError")
                ? " deploy/iam-policy.json lists the permissions that Drover needs."
                : "";
    }
}
