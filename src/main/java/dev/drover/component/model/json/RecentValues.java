package dev.drover.component.model.json;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets equal immutable values share one instance. It remembers one value for each of a fixed number of hash codes, so
 * its size is bounded. A value that recurs often is nearly always found, and any other value is soon forgotten.
 */
final class RecentValues<T> {
    private static final int SLOTS = 4096;

    /**
     * Threads use the slots without a lock. That is safe for immutable values, and a lost write costs only some
     * sharing.
     */
    private final List<@Nullable T> slots = new ArrayList<>(Collections.nCopies(SLOTS, null));

    /** Returns a recent value that equals the given value, or else the given value. */
    T shared(T value) {
        int slot = Math.floorMod(value.hashCode(), SLOTS);
        T recent = slots.get(slot);
        if (recent != null && recent.equals(value)) {
            return recent;
        }
        slots.set(slot, value);
        return value;
    }
}
