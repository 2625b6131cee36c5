package dev.drover.component.model;

/**
 * What a run says of its resource, or of one item of it. The conditions are made from these.
 *
 * @param item empty for the resource as a whole
 * @param reason one CamelCase word
 */
public record Finding(Level level, String item, String reason, String message) {
    /** The reason of a failure that came from an exception, and so says nothing of the item itself. */
    public static final String ERROR = "Error";

    private static final int MAX_MESSAGE = 1000;

    /** In rising order of concern. */
    public enum Level {
        READY,
        PROGRESSING,
        HELD,
        /** It went wrong and will be tried again. */
        FAILED,
        /** It will not change until someone acts. */
        STALLED
    }

    public Finding {
        message = Problem.shorten(message, MAX_MESSAGE);
    }

    public Finding about(String otherItem) {
        return new Finding(level, otherItem, reason, message);
    }

    public boolean ready() {
        return level == Level.READY;
    }

    public boolean failing() {
        return level == Level.FAILED || level == Level.STALLED;
    }

    /** The message, led by the item's name. */
    public String line() {
        return item.isEmpty() ? message : item + ": " + message;
    }
}
