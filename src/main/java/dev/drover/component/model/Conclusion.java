package dev.drover.component.model;

/**
 * How a run has ended, for the route that follows every run.
 *
 * @param is {@code Ready}, {@code Reconciling}, {@code Stalled}, {@code Deleting} or {@code Deleted}
 * @param phase what {@code status.phase} is about to be
 * @param log and {@code status.log}
 */
public record Conclusion(String is, String reason, String message, String phase, String log) {

    /** The resource has the status fields that the run has set. */
    public static Conclusion of(KubeObject resource, Finding verdict) {
        String state = switch (verdict.level()) {
            case STALLED -> "Stalled";
            case READY -> resource.deleting() ? "Deleted" : "Ready";
            case PROGRESSING, HELD, FAILED -> resource.deleting() ? "Deleting" : "Reconciling";
        };
        return new Conclusion(
                state,
                verdict.reason(),
                verdict.message(),
                resource.text("status", "phase"),
                resource.text("status", "log"));
    }
}
