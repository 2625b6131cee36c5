package dev.drover.routing.rbac;

import java.util.Set;

/** Holds two constants. In {@link Shape} itself, their initialization could deadlock with that of its subclasses. */
final class CommonShapes {
    static final Shape UNKNOWN = new Shape.Unknown();

    /** The shape of null, and of an expression that yields nothing. */
    static final Shape NOTHING = new Shape.AnyOf(Set.of());

    private CommonShapes() {}
}
