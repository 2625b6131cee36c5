package dev.drover.routing.live;

import dev.drover.component.model.Problem;
import java.util.List;

/** Thrown when work in flight keeps a change waiting. Nothing has changed, and it can be tried again. */
final class Busy extends Problem {

    Busy(List<String> inside) {
        super("The change waits for " + inside.get(0)
                + (inside.size() > 1 ? " and %d more.".formatted(inside.size() - 1) : "."));
    }
}
