package dev.drover.component.helm.model;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Builds values from SnakeYAML's parser events. SnakeYAML's own constructors follow YAML 1.1, which differs from Helm's
 * parser in scalars, in the precedence of {@code <<}, and in keys that are not strings.
 */
final class ValuesYaml {
    private static final int MAX_DEPTH = ValuesSize.MAX_DEPTH;
    private static final int MAX_TABS = 500;
    private static final int MAX_NODES = ValuesSize.MAX_NODES;
    private static final int MAX_TEXT_MIB = ValuesSize.MAX_TEXT_MIB;

    /** This record holds an anchored node, with the node count, text length and depth that each alias of it adds. */
    private record Anchored(@Nullable Object node, int size, long text, int depth) {}

    private final Parser events;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private int nodes;
    private long characters;
    private int deepest;

    private ValuesYaml(String text) {
        events = new ParserImpl(new StreamReader(text), new LoaderOptions());
    }

    /** Parses a values file, each of whose documents must be a map. */
    static List<Map<String, Object>> documents(String text) {
        return parse(text, /* mapsOnly= */ true).stream().map(Json::object).toList();
    }

    /** Parses a text with at most one document, which may be any node. */
    static @Nullable Object node(String text) {
        List<@Nullable Object> documents = parse(text, /* mapsOnly= */ false).stream()
                .filter(Objects::nonNull)
                .toList();
        if (documents.size() > 1) {
            throw new DroverException("there is more than one YAML document");
        }
        return documents.isEmpty() ? null : documents.get(0);
    }

    private static List<@Nullable Object> parse(String text, boolean mapsOnly) {
        try {
            return withTabsAsSpaces(text, mapsOnly);
        } catch (MarkedYAMLException e) {
            // SnakeYAML's full message quotes the YAML, which may be secret, so only its short problem text is used.
            // Some problem texts end in a quotation too, such as "but found X", and the pattern cuts that ending off.
            String error = e.getProblem().replaceFirst("(?s)(,? but (found|got)|: |(?<=escape character) ).*", "");
            throw new DroverException("line %d: %s".formatted(e.getProblemMark().getLine() + 1, error));
        } catch (YAMLException e) {
            throw new DroverException(DroverException.describe(e));
        }
    }

    /**
     * Parses text that may have tabs between tokens, which Helm accepts and SnakeYAML refuses. Only a tab at which
     * SnakeYAML has stopped is replaced by a space, so no tab inside a value is changed. Indentation may have tabs only
     * in a document that is one flow mapping, as JSON is.
     */
    private static List<@Nullable Object> withTabsAsSpaces(String original, boolean mapsOnly) {
        // In a single flow mapping the indentation has no meaning, so each line's indentation becomes one space.
        String text = original.stripLeading().startsWith("{") && !original.contains("\n---")
                ? original.replaceAll("(?m)^[ \\t]+", " ")
                : original;
        for (int replaced = 0; ; replaced++) {
            try {
                return new ValuesYaml(text).documents(mapsOnly);
            } catch (MarkedYAMLException e) {
                int at = text.offsetByCodePoints(0, e.getProblemMark().getIndex());
                boolean indentation =
                        text.substring(text.lastIndexOf('\n', at - 1) + 1, at).isBlank();
                if (!text.startsWith("\t", at) || indentation || replaced == MAX_TABS) {
                    throw e;
                }
                text = text.substring(0, at) + " " + text.substring(at + 1);
            }
        }
    }

    private List<@Nullable Object> documents(boolean mapsOnly) {
        List<@Nullable Object> documents = new ArrayList<>();
        while (!events.checkEvent(Event.ID.StreamEnd)) {
            if (events.getEvent().is(Event.ID.DocumentStart)) {
                anchors.clear();
                Event first = events.peekEvent();
                Object root = node(1);
                if (mapsOnly && root != null && !(root instanceof Map)) {
                    throw errorAt(first, "the values must be a map of keys");
                }
                documents.add(root);
            }
        }
        return documents;
    }

    private @Nullable Object node(int depth) {
        NodeEvent event = (NodeEvent) events.getEvent();
        if (event instanceof AliasEvent) {
            Anchored anchored = anchors.get(event.getAnchor());
            if (anchored == null) {
                throw errorAt(event, "an alias has no anchor before it; quote text that starts with *");
            }
            count(event, anchored.size(), anchored.text(), depth + anchored.depth());
            return anchored.node();
        }
        int nodesBefore = nodes;
        long charactersBefore = characters;
        int deepestBefore = deepest;
        deepest = 0;
        count(event, 1, event instanceof ScalarEvent scalar ? scalar.getValue().length() : 0, depth);
        Object node = event instanceof ScalarEvent scalar
                ? scalar(scalar)
                : event.is(Event.ID.MappingStart) ? mapping(depth) : sequence(depth);
        if (event.getAnchor() != null) {
            anchors.put(
                    event.getAnchor(),
                    new Anchored(node, nodes - nodesBefore, characters - charactersBefore, deepest - depth));
        }
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    private Map<String, Object> mapping(int depth) {
        Map<String, Object> map = new HashMap<>();
        while (!events.checkEvent(Event.ID.MappingEnd)) {
            Event keyEvent = events.peekEvent();
            Object key = node(depth + 1);
            Object value = node(depth + 1);
            if (keyEvent instanceof ScalarEvent scalar && scalar.isPlain() && "<<".equals(key)) {
                merge(keyEvent, value, map);
            } else {
                map.put(
                        YamlScalars.key(key)
                                .orElseThrow(() -> errorAt(keyEvent, "a key must be text, a number or a boolean")),
                        value);
            }
        }
        events.getEvent();
        return map;
    }

    /** Applies {@code <<} as Helm does: it overrides the keys written above it, and in a list the first map wins. */
    private static void merge(Event event, @Nullable Object merged, Map<String, Object> into) {
        List<?> sources = merged instanceof List<?> list ? list : Collections.singletonList(merged);
        for (int i = sources.size() - 1; i >= 0; i--) {
            if (!(sources.get(i) instanceof Map)) {
                throw errorAt(event, "<< takes a map or a list of maps");
            }
            into.putAll(Json.object(sources.get(i)));
        }
    }

    private List<@Nullable Object> sequence(int depth) {
        List<@Nullable Object> items = new ArrayList<>();
        while (!events.checkEvent(Event.ID.SequenceEnd)) {
            items.add(node(depth + 1));
        }
        events.getEvent();
        return items;
    }

    private static @Nullable Object scalar(ScalarEvent event) {
        try {
            return YamlScalars.value(event.getValue(), event.getTag(), event.isPlain());
        } catch (DroverException e) {
            throw errorAt(event, DroverException.describe(e));
        }
    }

    private void count(Event event, int size, long text, int depth) {
        nodes += size;
        characters += text;
        deepest = Math.max(deepest, depth);
        if (nodes > MAX_NODES) {
            throw errorAt(event, "the values have more than %d nodes, with aliases expanded".formatted(MAX_NODES));
        }
        if (characters > MAX_TEXT_MIB << 20) {
            throw errorAt(
                    event, "the values have more than %d MiB of text, with aliases expanded".formatted(MAX_TEXT_MIB));
        }
        if (depth > MAX_DEPTH) {
            throw errorAt(event, "the values are nested more than %d deep".formatted(MAX_DEPTH));
        }
    }

    private static DroverException errorAt(Event event, String error) {
        return new DroverException("line %d: %s".formatted(event.getStartMark().getLine() + 1, error));
    }
}
