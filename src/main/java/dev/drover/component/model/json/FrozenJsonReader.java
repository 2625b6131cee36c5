package dev.drover.component.model.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Parses JSON straight into a frozen tree, and accepts any JSON that an API server can send. The API server stores
 * objects that are nested 10,000 levels deep, and keys of any length. If the parser rejected one such object, the list
 * of the whole kind would fail. So keys have no limit here, and values that are nested too deeply are read as null.
 */
public final class FrozenJsonReader {
    private static final JsonFactory UNBOUNDED = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    /** A text up to this length, such as a kind, a namespace or a reason, is likely to recur in other objects. */
    private static final int MAX_SHARED_TEXT = 64;

    private static final RecentValues<String> TEXTS = new RecentValues<>();

    /** Decides which fields are left out of the tree. */
    @FunctionalInterface
    public interface FieldFilter {
        /** Takes the name of a field, and the path to that field, which is computed only on demand. */
        boolean skips(String name, Supplier<String> pointer);
    }

    private final int maxDepth;
    private final FieldFilter filter;

    public FrozenJsonReader(int maxDepth, FieldFilter filter) {
        this.maxDepth = maxDepth;
        this.filter = filter;
    }

    /** Parses a JSON object. */
    public Map<String, Object> read(byte[] text) throws IOException {
        try (JsonParser parser = UNBOUNDED.createParser(text)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new JsonParseException(parser, "it is not a JSON object");
            }
            return readObject(parser);
        }
    }

    private Map<String, Object> readObject(JsonParser parser) throws IOException {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            if (filter.skips(
                    name, () -> parser.getParsingContext().pathAsPointer().toString())) {
                parser.skipChildren();
            } else {
                fields.put(name, readValue(parser));
            }
        }
        return new FrozenMap(List.copyOf(fields.keySet()), fields.values().toArray());
    }

    private @Nullable Object readValue(JsonParser parser) throws IOException {
        if (parser.getParsingContext().getNestingDepth() >= maxDepth) {
            parser.skipChildren();
            return null;
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> readObject(parser);
            case START_ARRAY -> readArray(parser);
            case VALUE_STRING ->
                parser.getTextLength() <= MAX_SHARED_TEXT ? TEXTS.shared(parser.getText()) : parser.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> null;
        };
    }

    private List<?> readArray(JsonParser parser) throws IOException {
        List<@Nullable Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(readValue(parser));
        }
        return items.stream().toList();
    }
}
