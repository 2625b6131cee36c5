package dev.drover.app.monitoring;

/** {@code dev.drover:type=capabilities,name=CAPABILITY}: who leads it, and whether it is paused. */
public interface CapabilityMXBean {
    String getShard();

    /** This replica's identity. */
    String getReplica();

    /** The identity of this shard's leader; empty if it has none. */
    String getLeader();

    boolean isLeading();

    boolean isPaused();

    /** Stores a pause for every replica and shard. */
    void pause();

    void resume();
}
