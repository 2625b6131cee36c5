package dev.drover.component.model.json;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds a JSON object that cannot change at any depth, with its keys in their original order. The caches hold many
 * objects that have the same keys, so such objects share one list of keys, and each holds only an array of values. A
 * changed copy of a tree shares the unchanged branches with the original.
 */
public final class FrozenMap extends AbstractMap<String, Object> {
    /** Up to this many keys are searched one by one, which is faster than hashing. */
    private static final int MAX_UNINDEXED_KEYS = 16;

    private static final RecentValues<List<String>> KEY_LISTS = new RecentValues<>();

    private final List<String> keys;
    private final @Nullable Object[] values;
    private final @Nullable Map<String, Integer> positions;

    /** Takes distinct keys, and their values, which must already be frozen. */
    FrozenMap(List<String> keys, @Nullable Object[] values) {
        this.values = values;
        if (keys.size() <= MAX_UNINDEXED_KEYS) {
            this.keys = KEY_LISTS.shared(keys);
            this.positions = null;
        } else {
            this.keys = keys;
            this.positions = new HashMap<>();
            for (int position = 0; position < keys.size(); position++) {
                positions.put(keys.get(position), position);
            }
        }
    }

    private int positionOf(@Nullable Object key) {
        if (positions != null) {
            return positions.getOrDefault(key, -1);
        }
        return key == null ? -1 : keys.indexOf(key);
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        int position = positionOf(key);
        return position < 0 ? null : values[position];
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return positionOf(key) >= 0;
    }

    @Override
    public int size() {
        return values.length;
    }

    @Override
    @SuppressWarnings("NullAway") // A JSON tree has nulls, although its type does not say so.
    public void forEach(BiConsumer<? super String, ? super Object> action) {
        for (int position = 0; position < values.length; position++) {
            action.accept(keys.get(position), values[position]);
        }
    }

    @Override
    public Set<Entry<String, Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return values.length;
            }

            @Override
            public Iterator<Entry<String, Object>> iterator() {
                return new Iterator<>() {
                    private int position;

                    @Override
                    public boolean hasNext() {
                        return position < values.length;
                    }

                    @Override
                    @SuppressWarnings("NullAway") // A JSON tree has nulls, although its type does not say so.
                    public Entry<String, Object> next() {
                        return new SimpleImmutableEntry<>(keys.get(position), values[position++]);
                    }
                };
            }
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return (other instanceof FrozenMap frozen && keys.equals(frozen.keys))
                ? Arrays.equals(values, frozen.values)
                : super.equals(other);
    }

    @Override
    public int hashCode() {
        int hash = 0;
        for (int position = 0; position < values.length; position++) {
            hash += keys.get(position).hashCode() ^ Objects.hashCode(values[position]);
        }
        return hash;
    }
}
