package dev.drover.component.reconcile;

import dev.drover.component.run.Access;
import dev.drover.component.run.Operation;

/** The operations of {@code reconcile:} as a producer. All but the checkpoint touch only memory. */
enum Step implements Operation {
    ITEM("output"),
    READY("reason"),
    PROGRESSING("reason"),
    HOLD("reason"),
    FAILED("reason"),
    STALLED("reason"),
    KEEP("value"),
    COLLECT("output"),
    STATUS("value"),
    CHECKPOINT,
    EVENT("reason"),
    REQUEUE("retry"),
    SKIP,
    DEPENDENCIES("output"),
    INDEX("value"),
    FIND("value"),
    WAKE;

    private final String required;

    Step() {
        this("");
    }

    Step(String required) {
        this.required = required;
    }

    @Override
    public Access access() {
        return this == CHECKPOINT ? Access.BOOKKEEPING : Access.READ;
    }

    @Override
    public String required() {
        return required;
    }
}
