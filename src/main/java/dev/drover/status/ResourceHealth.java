package dev.drover.status;

/** This enum says how a resource or an item is doing. The constants that need attention most come first. */
public enum ResourceHealth {
    /** Nothing will change until someone acts. */
    Stalled("Stalled"),
    /** Drover is working, waiting or trying again, or has not seen the latest spec. */
    NotReady("Not ready"),
    /** It is Ready, but has a further condition that marks something unusual, such as Unreachable. */
    Degraded("Degraded"),
    /** It is Ready, but someone has changed what Drover deployed. */
    Drifted("Drifted"),
    /** It is Ready, but Drover may not change anything. */
    Suspended("Suspended"),
    Ready("Ready");

    private final String label;

    ResourceHealth(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    public boolean isReady() {
        return compareTo(Degraded) >= 0;
    }
}
