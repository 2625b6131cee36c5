package dev.drover.component.helm.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.MergePatch;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads and edits the gzipped JSON in a revision's Secret. A small Secret can unpack to millions of nodes, so the JSON
 * is always streamed. The templates and the manifest are skipped, and the parts that are kept must stay within the
 * limits of {@link ValuesSize}.
 */
final class ReleasePayload {
    static final int MAX_MIB = 32;
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(ValuesSize.MAX_TEXT_MIB << 20)
                    .build())
            .build();

    private static final JsonFactory JSON_WITH_MANIFEST = JSON.rebuild()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(ManifestObject.MAX_MANIFEST_MIB << 20)
                    .build())
            .build();

    private final byte[] packed;

    /**
     * Decodes the two layers of base64.
     *
     * @param data the Secret's key {@code release}, as the API server gives it
     */
    ReleasePayload(String data) {
        this.packed = Base64.getDecoder().decode(Base64.getDecoder().decode(data));
    }

    Revision.Content content() throws IOException {
        Map<String, Object> kept = new HashMap<>();
        List<ChartHook> hooks = List.of();
        try (JsonParser json = open()) {
            while (nextField(json)) {
                switch (json.currentName()) {
                    case "info", "config", "apply_method" -> kept.put(json.currentName(), tree(json));
                    case "chart" -> kept.put("metadata", seek(json, "metadata") ? readAndSkipRest(json) : null);
                    case "hooks" -> hooks = hooks(json);
                    default -> json.skipChildren();
                }
            }
        }
        Map<String, Object> metadata = Json.object(kept.get("metadata"));
        if (metadata.isEmpty()) {
            throw new IOException("it names no chart");
        }
        Map<String, Object> info = Json.object(kept.get("info"));
        return new Revision.Content(
                new ChartVersion(text(metadata, "name"), text(metadata, "version")),
                text(metadata, "appVersion"),
                Values.of(Json.object(kept.get("config"))),
                text(info, "description"),
                "ssa".equals(kept.get("apply_method")),
                text(info, "first_deployed").isEmpty()
                        ? Optional.empty()
                        : Optional.of(Instant.parse(text(info, "first_deployed"))),
                hooks);
    }

    /** Returns the YAML of the revision's objects, which does not include its hooks. */
    String manifest() throws IOException {
        try (JsonParser json = JSON_WITH_MANIFEST.createParser(unpacked())) {
            json.nextToken();
            return seek(json, "manifest") ? json.getValueAsString("") : "";
        }
    }

    /** Reads the list of hooks at the parser's position, and skips the manifest of each. */
    private static List<ChartHook> hooks(JsonParser json) throws IOException {
        List<ChartHook> hooks = new ArrayList<>();
        ValuesSize size = new ValuesSize();
        boolean isList = json.isExpectedStartArrayToken();
        while (isList && json.nextToken() == JsonToken.START_OBJECT) {
            size.count(0, 0);
            Map<String, Object> fields = new HashMap<>();
            while (nextField(json)) {
                if (!json.currentName().equals("manifest")) {
                    fields.put(json.currentName(), tree(json, size, 1));
                }
            }
            hooks.add(new ChartHook(
                    text(fields, "kind"),
                    text(fields, "name"),
                    Json.array(fields.get("events")).stream()
                            .map(String::valueOf)
                            .toList(),
                    text(Json.object(fields.get("last_run")), "phase")));
        }
        return hooks;
    }

    /**
     * Returns the Secret's data with some fields of {@code info} replaced, and every other byte of the JSON unchanged.
     */
    String withInfo(Map<String, Object> fields) throws IOException {
        long start;
        long end;
        Map<String, Object> info;
        try (JsonParser json = open()) {
            if (!seek(json, "info") || !json.isExpectedStartObjectToken()) {
                throw new IOException("it has no info");
            }
            start = json.currentTokenLocation().getByteOffset();
            info = MergePatch.apply(Json.object(tree(json)), fields);
            end = json.currentLocation().getByteOffset();
        }
        ByteArrayOutputStream repacked = new ByteArrayOutputStream();
        try (InputStream from = unpacked();
                OutputStream to = new GZIPOutputStream(repacked)) {
            to.write(from.readNBytes(Math.toIntExact(start)));
            from.skipNBytes(end - start);
            to.write(Json.text(info).getBytes(UTF_8));
            from.transferTo(to);
        }
        return Base64.getEncoder().encodeToString(Base64.getEncoder().encode(repacked.toByteArray()));
    }

    /** Returns a parser that is positioned at the start of the outermost object. */
    private JsonParser open() throws IOException {
        JsonParser json = JSON.createParser(unpacked());
        json.nextToken();
        return json;
    }

    private InputStream unpacked() throws IOException {
        return new GZIPInputStream(new ByteArrayInputStream(packed)) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                if (inf.getBytesWritten() > MAX_MIB << 20) {
                    throw new IOException("it unpacks to more than %d MiB".formatted(MAX_MIB));
                }
                return super.read(into, offset, length);
            }
        };
    }

    /** Moves to the value of an object's next field. Returns false at the end of that object. */
    private static boolean nextField(JsonParser json) throws IOException {
        return json.nextToken() == JsonToken.FIELD_NAME && json.nextToken() != null;
    }

    /** Moves from the start of an object to the value of a field, or else to the end of that object. */
    private static boolean seek(JsonParser json, String field) throws IOException {
        if (!json.isExpectedStartObjectToken()) {
            throw new IOException("an object is missing");
        }
        while (nextField(json)) {
            if (json.currentName().equals(field)) {
                return true;
            }
            json.skipChildren();
        }
        return false;
    }

    /** Reads the value at the parser's position, and skips the remaining fields of the object that holds the value. */
    private static @Nullable Object readAndSkipRest(JsonParser json) throws IOException {
        Object value = tree(json);
        while (nextField(json)) {
            json.skipChildren();
        }
        return value;
    }

    private static @Nullable Object tree(JsonParser json) throws IOException {
        return tree(json, new ValuesSize(), 0);
    }

    private static @Nullable Object tree(JsonParser json, ValuesSize size, int depth) throws IOException {
        JsonToken token = json.currentToken();
        size.count(token == JsonToken.VALUE_STRING ? json.getTextLength() : 0, depth);
        return switch (token) {
            case START_OBJECT -> {
                Map<String, Object> fields = new HashMap<>();
                while (nextField(json)) {
                    String key = json.currentName();
                    size.count(key.length(), depth + 1);
                    fields.put(key, tree(json, size, depth + 1));
                }
                yield fields;
            }
            case START_ARRAY -> {
                List<Object> items = new ArrayList<>();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    items.add(tree(json, size, depth + 1));
                }
                yield items;
            }
            case VALUE_STRING -> json.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> json.getNumberValue();
            case VALUE_TRUE, VALUE_FALSE -> json.getBooleanValue();
            default -> null;
        };
    }

    private static String text(Map<String, Object> fields, String key) {
        return fields.get(key) instanceof String text ? text : "";
    }
}
