package dev.drover.component.helm;

import dev.drover.component.run.Access;
import dev.drover.component.run.Operation;
import java.util.List;

/** The operations of {@code helm:}. */
enum HelmOperation implements Operation {
    STATUS,
    INSTALL,
    UPGRADE,
    ROLLBACK,
    UNINSTALL,
    ADOPT,
    UNLOCK;

    @Override
    public Access access() {
        return this == STATUS ? Access.READ : Access.EFFECT;
    }

    @Override
    public List<String> required() {
        return this == STATUS ? List.of("release", "output") : List.of("order");
    }
}
