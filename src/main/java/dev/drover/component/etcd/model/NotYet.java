package dev.drover.component.etcd.model;

import dev.drover.component.model.Problem;

/** etcd has put a change off: its members have not been in touch for long enough, or a learner is behind. */
public final class NotYet extends Problem {
    public NotYet(String message, Throwable cause) {
        super(message, cause);
    }
}
