package dev.drover.component.model;

/**
 * How the connection to another cluster stands.
 *
 * @param clusterId the UID of its namespace kube-system, which tells it from a successor at the same address
 */
public record Link(State state, String detail, String clusterId) {
    public static final Link CONNECTING = new Link(State.Connecting, "", "");

    /** By the names that routes compare with. */
    public enum State {
        /** The first try has not ended. */
        Connecting,
        Up,
        Down,
        /** The address guard forbids its address. */
        Forbidden
    }

    @OneOf(State.class)
    public String is() {
        return state.name();
    }
}
