package dev.drover.sandbox.sweep;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.MutableConfigOverride;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.drover.component.model.DroverException;
import dev.drover.sandbox.Workspace;
import dev.drover.sandbox.cloudformation.StackFault;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;

/**
 * This record holds a scenario file, which creates, changes and deletes some resources step by step.
 * docs/reference/sweep.md describes the format.
 */
record Scenario(Path file, String text) {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .withConfigOverride(String.class, Scenario::absentAsEmpty)
            .withConfigOverride(List.class, Scenario::absentAsEmpty)
            .withConfigOverride(Map.class, Scenario::absentAsEmpty)
            .build();

    /** This record holds the parsed content of a scenario file. Its components are the file's keys. */
    record Definition(
            String capability,
            List<String> settings,
            List<String> setup,
            boolean pods,
            int copies,
            String namespace,
            List<String> compare,
            List<String> once,
            Map<String, Map<String, Object>> objects,
            List<Step> steps) {}

    /** This record holds one step of a scenario file. Its components are the step's keys. */
    record Step(
            String name,
            Map<String, StackFault> failStacks,
            boolean failJobs,
            List<String> create,
            Map<String, Map<String, Object>> patch,
            List<String> delete,
            List<String> lose,
            Map<String, String> until) {
        Step withName(String other) {
            return new Step(other, failStacks, failJobs, create, patch, delete, lose, until);
        }
    }

    /**
     * Reads and validates a scenario file.
     *
     * @throws DroverException if the file is missing or is not a valid scenario
     */
    static Scenario read(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new DroverException("There is no file %s.".formatted(file));
        }
        Scenario scenario = new Scenario(file, Workspace.io(() -> Files.readString(file)));
        Definition definition = scenario.definition();
        if (definition.steps().isEmpty()) {
            throw new DroverException(file + " has no steps.");
        }
        for (Step step : definition.steps()) {
            Stream.of(
                            step.create(),
                            step.patch().keySet(),
                            step.delete(),
                            step.until().keySet())
                    .flatMap(Collection::stream)
                    .filter(name -> !definition.objects().containsKey(name))
                    .findFirst()
                    .ifPresent(name -> {
                        throw new DroverException("%s: the step \"%s\" names %s, which is not among the objects."
                                .formatted(file, step.name(), name));
                    });
        }
        return scenario;
    }

    String name() {
        return file.getFileName().toString().replaceFirst("(\\.scenario)?\\.ya?ml$", "");
    }

    /** Returns how many copies of the scenario may run side by side. */
    int copies() {
        return Math.max(definition().copies(), 1);
    }

    Definition definition() {
        return definition(Map.of());
    }

    /**
     * Parses the file after replacing its placeholders, such as {@code ${namespace}}. The values are inserted as text,
     * and must not need quoting.
     */
    Definition definition(Map<String, String> values) {

        try {
            // Jackson's own YAML parser would read a YAML alias as a plain string.
            Object tree = new Yaml(new SafeConstructor(new LoaderOptions())).load(fillPlaceholders(text, values));
            return Optional.ofNullable(MAPPER.convertValue(tree, Definition.class))
                    .orElseThrow(() -> new DroverException(file + " is empty."));
        } catch (YAMLException | IllegalArgumentException e) {
            throw new DroverException(file + ": " + DroverException.oneLine(DroverException.describe(e)), e);
        }
    }

    private static void absentAsEmpty(MutableConfigOverride type) {
        type.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY));
    }

    static String fillPlaceholders(String text, Map<String, String> values) {
        String filled = text;
        for (Map.Entry<String, String> value : values.entrySet()) {
            filled = filled.replace("${" + value.getKey() + "}", value.getValue());
        }
        return filled;
    }
}
