package dev.drover.component.helm.model;

import dev.drover.component.model.DroverException;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;

/** Parses Helm's timeouts and error output, whether Drover runs Helm as its own process or in a Kubernetes Job. */
public final class HelmText {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,3}h)?(\\d{1,4}m)?(\\d{1,7}s)?");
    private static final Pattern ERROR = Pattern.compile("(?ms)^Error: (?:(?:INSTALLATION|UPGRADE) FAILED: )?(.*)");

    /** Helm's advice for this error is to update an index that it has only just downloaded. */
    private static final Pattern MISSING_VERSION = Pattern.compile(
            "(?s)chart \"([^\"]*)\" matching (.*?) not found in \\S+ index\\. \\(try 'helm repo update'\\).*");

    /** Helm 3 ends the line with ": [CAUSE]", and Helm 4 with " error="[CAUSE]"". */
    private static final Pattern DELETION_REFUSAL =
            Pattern.compile("(?m)uninstall: Failed to delete release.*?\\[(.*)]\"?\\s*$");

    private HelmText() {}

    public static Duration timeout(String text) {
        return duration("timeout", text);
    }

    /** Parses a duration above zero. An error message names the given field. */
    public static Duration duration(String field, String text) {
        // With the prefix PT, a duration such as 1h30m is in the ISO 8601 form that Duration.parse reads.
        Duration duration =
                !text.isEmpty() && DURATION.matcher(text).matches() ? Duration.parse("PT" + text) : Duration.ZERO;
        if (duration.isZero()) {
            throw new DroverException("%s \"%s\" is not a duration such as 90s, 5m or 1h30m".formatted(field, text));
        }
        return duration;
    }

    /** Extracts the error message from Helm's output, without the warnings before it. */
    public static Optional<String> errorMessage(String output) {
        return ERROR.matcher(output)
                .results()
                .findFirst()
                // Under --debug, Helm 3 follows the error with a stack trace.
                .map(error -> error.group(1).replaceFirst("(?s)\\n[^\\n]*\\[debug].*", ""))
                .map(error -> MISSING_VERSION
                        .matcher(error)
                        .replaceFirst("the repository has no chart $1 with a version that matches \"$2\""))
                .map(error -> deletionRefusal(output)
                        .map(cause -> error.strip() + ": " + cause)
                        .orElse(error));
    }

    /** Extracts why an uninstall could not delete an object. Helm says that only in its log, under {@code --debug}. */
    private static Optional<String> deletionRefusal(String output) {
        return DELETION_REFUSAL
                .matcher(output)
                .results()
                .findFirst()
                .map(cause -> cause.group(1).replace("\\\"", "\""));
    }
}
