package dev.drover.sandbox.sweep;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.drover.component.model.json.Json;
import dev.drover.sandbox.Await;
import dev.drover.sandbox.ResourceProgress;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import java.io.File;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;

/**
 * This record holds a file in {@code src/test/resources/walks}, which supplies the values for {@link FieldWalk}.
 *
 * <p>The file's first YAML document is a {@link Scenario} without steps. The second document holds the {@link Rules}.
 * For each field of each tested object it gives either {@code [A, B, BAD]}, which are two valid values and an invalid
 * value, or a map with that list under {@code values} and the options of a {@link Field}.
 */
record WalkFile(Scenario scenario, String walk) {
    /**
     * This record holds the second document of a walk file.
     *
     * @param acceptedReasons the reasons, besides being Ready, that mean that Drover has accepted a resource which can
     *     get no further in this sandbox
     * @param refusedReasons the reasons, besides being Stalled, that mean that Drover has refused a resource
     * @param statePaths the paths in a resource that are part of its end state
     * @param lastJob whether the inputs of the resource's last Job are part of its end state
     * @param subjects the tested objects, by their keys in the scenario
     */
    record Rules(
            @JsonProperty("rests") List<String> acceptedReasons,
            @JsonProperty("waits") List<String> refusedReasons,
            @JsonProperty("shows") List<String> statePaths,
            boolean lastJob,
            Map<String, Subject> subjects) {
        boolean accepts(ResourceProgress progress) {
            return progress.ready() || acceptedReasons.contains(progress.reason());
        }
    }

    /** This record describes one tested object: the objects to create before it, and its fields by path. */
    record Subject(List<String> needs, Map<String, Object> fields) {}

    /** This enum says how a field takes effect. A walk file selects a constant with the key {@code is}. */
    enum FieldEffect {
        /** The values A and B lead to different outcomes. */
        plain,
        /** The field takes effect with the next Job, Pod or transfer, so BAD is tried on a new resource. */
        later,
        /** The field controls how an operation runs, and leaves no trace. Other tests observe such operations. */
        traceless,
        /** The CRD says that the field is not used. */
        unused,
        /** Any value is refused. */
        refused
    }

    /**
     * This record describes one field and the values to try.
     *
     * @param with a patch that the resource needs for the field to matter
     * @param kept whether the field is never removed, because its default names something that the sandbox does not
     *     have
     */
    record Field(
            String subject,
            String path,
            Object a,
            Object b,
            Object bad,
            FieldEffect effect,
            Map<String, Object> with,
            boolean kept) {
        @Override
        public String toString() {
            return subject + " " + path;
        }
    }

    static List<WalkFile> all() {
        return FileUtils.listFiles(Tools.project("src/test/resources/walks").toFile(), new String[] {"yaml"}, false)
                .stream()
                .map(File::toPath)
                .sorted()
                .map(file -> {
                    String[] documents =
                            Workspace.io(() -> Files.readString(file)).split("(?m)^---\n", 2);
                    return new WalkFile(new Scenario(file, documents[0]), documents[1]);
                })
                .toList();
    }

    WalkFile with(Map<String, String> values) {
        return new WalkFile(
                new Scenario(scenario.file(), Scenario.fillPlaceholders(scenario.text(), values)),
                Scenario.fillPlaceholders(walk, values));
    }

    Rules rules(Map<String, String> values) {
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(500);
        Map<String, Object> tree = new Yaml(options).load(Scenario.fillPlaceholders(walk, values));
        tree.putIfAbsent("lastJob", false);
        return Json.convert(tree, Rules.class);
    }

    List<Field> fields(Map<String, String> values) {
        List<Field> fields = new ArrayList<>();
        rules(values)
                .subjects()
                .forEach((name, subject) -> subject.fields().forEach((path, row) -> {
                    Map<String, Object> keys = row instanceof List ? Map.of("values", row) : Json.object(row);
                    List<Object> triple = new ArrayList<>(Json.array(keys.get("values")));
                    triple.addAll(Collections.nCopies(3 - triple.size(), null));
                    fields.add(new Field(
                            name,
                            path,
                            triple.get(0),
                            triple.get(1),
                            triple.get(2),
                            FieldEffect.valueOf(keys.getOrDefault("is", "plain").toString()),
                            Json.object(keys.get("with")),
                            keys.containsKey("kept")));
                }));
        return fields;
    }

    /** Creates the objects that a subject needs, and waits until Drover has accepted them. */
    void prepare(ScenarioObjects objects, String subject) {
        Rules rules = rules(Map.of());
        for (String name : rules.subjects().get(subject).needs()) {
            objects.create(name);
            Await.until(
                    name + " to be accepted",
                    AllKindsFixture.TIMEOUT,
                    Duration.ofMillis(50),
                    () -> List.of("v1", "rbac.authorization.k8s.io/v1")
                                    .contains(objects.manifest(name).apiVersion())
                            || rules.accepts(
                                    ResourceProgress.of(objects.find(name).orElseThrow())));
        }
    }
}
