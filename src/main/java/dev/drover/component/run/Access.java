package dev.drover.component.run;

/** What an operation does to the world outside its run. */
public enum Access {
    /** Nothing. */
    READ,
    /** It changes something. */
    EFFECT,
    /** An effect on Drover's own account of a resource: status, Events, the finalizer. Suspension lets these by. */
    BOOKKEEPING
}
