package dev.drover.component.model.object;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.MergePatch;
import java.time.Instant;
import java.util.AbstractMap;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * This class holds a Kubernetes object of any kind as a read-only JSON tree. A route reads it as
 * {@code ${body[spec][size]}}. Its {@code toString} gives only the kind and name, because Camel puts values into error
 * messages and the object may be a Secret.
 */
public final class KubeObject extends AbstractMap<String, Object> {
    /** If the JSON of a resource is nested more deeply than this, the resource stalls and its route is not called. */
    public static final int MAX_DEPTH = 100;

    private final Map<String, Object> tree;

    private KubeObject(Map<String, Object> tree) {
        this.tree = tree;
    }

    public static KubeObject of(Map<String, Object> tree) {
        return tree instanceof KubeObject object ? object : new KubeObject(Json.freeze(tree));
    }

    public String apiVersion() {
        return text("apiVersion");
    }

    /** Returns the API group, which is "" for the core group. */
    public String group() {
        return apiVersion().substring(0, Math.max(apiVersion().indexOf('/'), 0));
    }

    public String kind() {
        return text("kind");
    }

    public String name() {
        return text("metadata", "name");
    }

    /** Returns the namespace, which is "" for a cluster-scoped object. */
    public String namespace() {
        return text("metadata", "namespace");
    }

    public String uid() {
        return text("metadata", "uid");
    }

    public String resourceVersion() {
        return text("metadata", "resourceVersion");
    }

    public long generation() {
        return at("metadata", "generation") instanceof Number number ? number.longValue() : 0;
    }

    public boolean deleting() {
        return at("metadata", "deletionTimestamp") != null;
    }

    /** Returns when the object's deletion was requested, or empty if it is not being deleted. */
    public Optional<Instant> deletedAt() {
        return Optional.ofNullable(at("metadata", "deletionTimestamp")).map(time -> Instant.parse(time.toString()));
    }

    /** Returns the status condition of a type, or an object with no fields if there is no such condition. */
    public KubeObject condition(String type) {
        return of(Json.array(at("status", "conditions")).stream()
                .map(Json::object)
                .filter(condition -> type.equals(condition.get("type")))
                .findFirst()
                .orElse(Map.of()));
    }

    /** Returns whether {@code status.observedGeneration} is absent or equals the object's generation. */
    public boolean statusIsCurrent() {
        return List.of("", Long.toString(generation())).contains(text("status", "observedGeneration"));
    }

    /**
     * Returns whether a controller has written a status. Drover's CRDs give a new resource a default status with an
     * observed generation of -1, so that tools built on kstatus do not take the resource for Ready. That default does
     * not count.
     */
    public boolean hasStatus() {
        return object("status").keySet().stream()
                .anyMatch(field -> !field.equals("observedGeneration")
                        || !text("status", field).equals("-1"));
    }

    public List<String> finalizers() {
        return Json.array(at("metadata", "finalizers")).stream()
                .map(String::valueOf)
                .toList();
    }

    /** Returns the value, or "" if the key is not set. */
    public String annotation(String key) {
        return text("metadata", "annotations", key);
    }

    /** Returns the value, or "" if the key is not set. */
    public String label(String key) {
        return text("metadata", "labels", key);
    }

    /** Returns the scalar at a path as text, or "" if there is none. */
    public String text(String... path) {
        return Objects.toString(at(path), "");
    }

    /** Returns the JSON object at a path, or an empty map if there is none. */
    public Map<String, Object> object(String... path) {
        return Json.object(at(path));
    }

    public @Nullable Object at(String... path) {
        Object node = tree;
        for (String key : path) {
            node = Json.object(node).get(key);
        }
        return node;
    }

    /** Returns the decoded text under a key of a Secret, or "" if there is none. */
    public String secretText(String key) {
        return new String(Base64.getDecoder().decode(text("data", key)), UTF_8);
    }

    /**
     * Returns a copy with a Secret's {@code stringData} moved into {@code data}, as the API server stores it. A null
     * becomes an empty text. An object of any other kind is returned as it is.
     *
     * @throws DroverException if a value is not text. An unquoted {@code 1.10} has already become {@code 1.1} here,
     *     so converting it would store something that the user did not type.
     */
    public KubeObject withStringDataEncoded() {
        if (!group().isEmpty() || !kind().equals("Secret")) {
            return this;
        }
        Map<String, Object> data = new HashMap<>();
        object("stringData").forEach((key, value) -> {
            if (value != null && !(value instanceof String)) {
                throw new DroverException(
                        "%s: stringData.%s must be text. Put the value in quotes, or convert it with jq's tostring."
                                .formatted(this, key));
            }
            data.put(
                    key,
                    Base64.getEncoder()
                            .encodeToString(Objects.toString(value, "").getBytes(UTF_8)));
        });
        return data.isEmpty()
                ? this
                : patched(Map.of("data", data)).patched(Collections.singletonMap("stringData", null));
    }

    /** Returns the UIDs in the object's owner references. */
    public List<String> owners() {
        return Json.array(at("metadata", "ownerReferences")).stream()
                .map(owner -> String.valueOf(Json.object(owner).get("uid")))
                .toList();
    }

    /** Returns the owner reference that makes this object the controller of another object. */
    public Map<String, Object> asOwner() {
        return Map.of("apiVersion", apiVersion(), "kind", kind(), "name", name(), "uid", uid(), "controller", true);
    }

    /** Returns a copy with a JSON merge patch applied. */
    public KubeObject patched(Map<String, Object> patch) {
        return of(MergePatch.apply(tree, patch));
    }

    @Override
    public @Nullable Object get(Object key) {
        return tree.get(key);
    }

    @Override
    public Set<Map.Entry<String, Object>> entrySet() {
        return tree.entrySet();
    }

    @Override
    public String toString() {
        return kind() + " " + ObjectRef.key(namespace(), name());
    }
}
