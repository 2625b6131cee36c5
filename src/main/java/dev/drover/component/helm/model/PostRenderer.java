package dev.drover.component.helm.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.JsonPointer;
import dev.drover.component.model.json.MergePatch;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Builds the files of the post-renderer, the program through which Helm passes a chart's objects so that a release's
 * patches apply. The program is the script {@code helm/patch.sh}, which calls the Kustomize in kubectl. Drover's own
 * Helm processes and the Jobs in target clusters use the same files.
 */
public final class PostRenderer {
    /** The name by which Helm 4 knows the post-renderer, as a plug-in. Helm 3 runs the script directly. */
    public static final String PLUGIN = "drover-patches";

    public static final String SCRIPT = "patch.sh";

    /** The file in which the script explains a failure, since Helm 4 discards a post-renderer's error output. */
    public static final String ERROR_FILE = "patch.error";

    private static final String REMOVED = "drover-removes-this";

    private PostRenderer() {}

    /**
     * Returns the files by name, or no files if there are no patches. All must go into one writable folder.
     *
     * @throws DroverException if a patch is not well-formed
     */
    public static Map<String, String> files(List<KustomizePatch> patches) {
        Map<String, String> files = new TreeMap<>();
        for (int i = 0; i < patches.size(); i++) {
            Map<String, Object> entry = patches.get(i).forKustomize("patches[%d]".formatted(i));
            files.put("patch-%d.json".formatted(i), kustomization(withRemovals(entry)));
            // Kustomize ignores a target that matches nothing. A trial patch that marks the matches shows that mistake.
            String marker = "[{\"op\": \"add\", \"path\": \"/droverPatchTarget\", \"value\": true}]";
            files.put(
                    "patch-%d-trial.json".formatted(i),
                    kustomization(List.of(MergePatch.overlay(entry, Map.of("patch", marker)))));
        }
        if (!patches.isEmpty()) {
            files.put(SCRIPT, resource(SCRIPT));
            files.put("plugin.yaml", resource("plugin.yaml"));
        }
        return files;
    }

    /**
     * Returns a patch, followed by JSON patches that remove the labels and annotations that it sets to null. In a patch
     * with a target, Kustomize would set those to the text "null". So the patch marks them instead.
     */
    private static List<Map<String, Object>> withRemovals(Map<String, Object> entry) {
        Object patch = Json.parse(String.valueOf(entry.get("patch")));
        List<Map<String, Object>> removals = new ArrayList<>();
        for (String kind : List.of("label", "annotation")) {
            JsonPointer field = JsonPointer.ROOT.child("metadata").child(kind + "s");
            Map<String, Object> marked = new TreeMap<>(Json.object(field.readFrom(requireNonNull(patch))));
            for (String key : List.copyOf(marked.keySet())) {
                if (marked.putIfAbsent(key, REMOVED) == null) {
                    String path = "/metadata/%ss/%s".formatted(kind, key.replace("/", "~1"));
                    removals.add(Map.of(
                            "target",
                            Map.of(kind + "Selector", key + "=" + REMOVED),
                            "patch",
                            Json.text(List.of(Map.of("op", "remove", "path", path)))));
                }
            }
            patch = field.replaceIn(patch, marked);
        }
        Map<String, Object> marking = MergePatch.overlay(entry, Map.of("patch", Json.text(requireNonNull(patch))));
        return Stream.concat(Stream.of(marking), removals.stream()).toList();
    }

    private static String kustomization(List<Map<String, Object>> patches) {
        return Json.text(Map.of("resources", List.of("objects.yaml"), "patches", patches));
    }

    private static String resource(String name) {
        try (InputStream file = requireNonNull(PostRenderer.class.getResourceAsStream("/helm/" + name))) {
            return new String(file.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
