package dev.drover.component.model;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;

/** Signals a failure whose message is all that a user needs: one line with the cause and how to fix it. */
public class DroverException extends RuntimeException {

    public DroverException(String message) {
        super(message);
    }

    public DroverException(String message, Throwable cause) {
        super(message, cause);
    }

    /**
     * Describes any failure in one line. The text is the message of the outermost {@code DroverException} in the chain
     * of causes, or else the message of the root cause.
     */
    public static String describe(Throwable failure) {
        Throwable cause = failure;
        while (!(cause instanceof DroverException) && cause.getCause() != null) {
            cause = cause.getCause();
        }
        return oneLine(requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName()));
    }

    public static String oneLine(String text) {
        return text.strip().replaceAll("\\s+", " ");
    }

    public static String shorten(String text, int codePoints) {
        return text.codePointCount(0, text.length()) <= codePoints
                ? text
                : text.substring(0, text.offsetByCodePoints(0, codePoints - 3)) + "...";
    }

    /** Joins the first few texts, and says how many more there are. */
    public static String listSome(List<String> texts, int limit, String separator) {
        String shown = texts.stream().limit(limit).collect(joining(separator));
        return texts.size() > limit ? "%s%sand %d more".formatted(shown, separator, texts.size() - limit) : shown;
    }
}
