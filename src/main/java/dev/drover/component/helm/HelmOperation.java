package dev.drover.component.helm;

import dev.drover.component.run.Access;
import dev.drover.component.run.Operation;

/** The operations of {@code helm:}. */
enum HelmOperation implements Operation {
    STATUS,
    INSTALL,
    UPGRADE,
    ROLLBACK,
    UNINSTALL,
    CANCEL,
    ADOPT,
    UNLOCK;

    @Override
    public Access access() {
        return switch (this) {
            case STATUS -> Access.READ;
            case CANCEL -> Access.BOOKKEEPING;
            default -> Access.EFFECT;
        };
    }

    @Override
    public String required() {
        return this == STATUS ? "release output" : "order";
    }
}
