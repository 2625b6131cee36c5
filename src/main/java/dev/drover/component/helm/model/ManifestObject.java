package dev.drover.component.helm.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * This class holds one object of the YAML that Helm has rendered. The object is kept compressed, because drift
 * detection holds the objects of every release in memory, and needs each only when it has changed.
 */
public final class ManifestObject {
    /** The longest manifest that Drover reads, in MiB. */
    public static final int MAX_MANIFEST_MIB = 16;

    private static final int MAX_OBJECTS = 5_000;
    private static final Pattern DOCUMENT_START = Pattern.compile("(?m)^---(?=\\s|$)");

    private final KubeObject header;
    private final byte[] packed;

    private ManifestObject(KubeObject object) {
        this.header = KubeObject.of(Map.of(
                "apiVersion", object.apiVersion(),
                "kind", object.kind(),
                "metadata", Map.of("name", object.name(), "namespace", object.namespace())));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(Json.text(object).getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        this.packed = bytes.toByteArray();
    }

    /**
     * Parses a manifest, one document at a time. An object whose name the API server generates is left out, since it
     * cannot be found again.
     *
     * @throws DroverException if the manifest is not YAML, or has too many objects
     */
    public static List<ManifestObject> parse(String manifest) {
        List<ManifestObject> objects = DOCUMENT_START
                .splitAsStream(manifest)
                .map(ValuesYaml::node)
                .flatMap(ManifestObject::objectsIn)
                .filter(object -> !object.kind().isEmpty() && !object.name().isEmpty())
                .limit(MAX_OBJECTS + 1)
                .map(ManifestObject::new)
                .toList();
        if (objects.size() > MAX_OBJECTS) {
            throw new DroverException("the chart renders more than %d objects".formatted(MAX_OBJECTS));
        }
        return objects;
    }

    /** Returns only the API version, the kind, the name, and the namespace if the chart gives one. */
    public KubeObject header() {
        return header;
    }

    /** Returns the object, without the fields that the chart sets to null. */
    public KubeObject content() {
        return contentBeside(KubeObject.of(Map.of()));
    }

    /**
     * Returns the object for a comparison with its counterpart in the cluster. A null usually stands for a field that
     * is not set, but in a map of texts, such as annotations, the API server stores it as "". Only the schema tells
     * the two apart, so a null becomes "" wherever the counterpart has that, and in the data of ConfigMaps and Secrets.
     */
    public KubeObject contentBeside(KubeObject live) {
        try (InputStream gzip = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            Map<String, Object> object = new TreeMap<>(Json.object(Json.parse(gzip.readAllBytes(), Object.class)));
            if (header.apiVersion().equals("v1")) {
                Stream.of("data", "stringData", "binaryData")
                        .forEach(field -> object.computeIfPresent(field, (unused, data) -> withEmptyTexts(data)));
            }
            return KubeObject.of(Json.object(asStored(object, live)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, Object> withEmptyTexts(Object data) {
        Map<String, Object> texts = new TreeMap<>(Json.object(data));
        texts.replaceAll((key, text) -> requireNonNullElse(text, ""));
        return texts;
    }

    /** Returns the object in a document, or the items if the document is a List. */
    private static Stream<KubeObject> objectsIn(@Nullable Object document) {
        KubeObject object = KubeObject.of(Json.object(document));
        return object.kind().endsWith("List") && object.get("items") instanceof List<?> items
                ? items.stream().flatMap(ManifestObject::objectsIn)
                : Stream.of(object);
    }

    /** Resolves nulls, and writes a whole number such as 2.0 as an integer. A null result means that the field is not set. */
    private static @Nullable Object asStored(@Nullable Object node, @Nullable Object live) {
        if (node instanceof List<?> items) {
            List<?> liveItems = Json.array(live);
            return IntStream.range(0, items.size())
                    .mapToObj(i -> asStored(items.get(i), i < liveItems.size() ? liveItems.get(i) : null))
                    .filter(Objects::nonNull)
                    .toList();
        }
        if (node instanceof Map) {
            Map<String, Object> fields = new TreeMap<>(Json.object(node));
            fields.replaceAll((key, value) -> asStored(value, Json.object(live).get(key)));
            fields.values().removeIf(Objects::isNull);
            return fields;
        }
        if (node == null) {
            return "".equals(live) ? "" : null;
        }
        return node instanceof Double number && number == number.longValue() ? (Object) number.longValue() : node;
    }

    @Override
    public String toString() {
        return header.toString();
    }
}
