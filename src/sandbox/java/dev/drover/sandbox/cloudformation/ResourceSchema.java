package dev.drover.sandbox.cloudformation;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.installed.InstalledTools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** This record holds what AWS's schema says about a type of resource. The schemas are those that cfn-lint installs. */
record ResourceSchema(
        Set<String> properties,
        List<String> required,
        Set<String> replacing,
        Set<String> conditionallyReplacing,
        String identifier) {
    private static final Map<String, Optional<ResourceSchema>> BY_TYPE = new ConcurrentHashMap<>();

    /** Returns the schema; empty if AWS has no such type. */
    static Optional<ResourceSchema> of(String type) {
        return BY_TYPE.computeIfAbsent(type, unused -> {
            try {
                return read(type.startsWith("Custom::") ? "AWS::CloudFormation::CustomResource" : type);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static Optional<ResourceSchema> read(String type) throws IOException {
        Path schemas = InstalledTools.pythonPackage("cfnlint").resolve("data/schemas");
        // The index is a Python file, which maps each type to the name of its schema.
        Matcher entry = Pattern.compile(Pattern.quote("\"" + type + "\": \"") + "(\\w+)")
                .matcher(Files.readString(schemas.resolve("providers/us_west_2.py")));
        if (!entry.find()) {
            return Optional.empty();
        }
        KubeObject schema = KubeObject.of(
                Json.object(Json.parse(Files.readString(schemas.resolve("resources/" + entry.group(1) + ".json")))));
        return Optional.of(new ResourceSchema(
                Boolean.FALSE.equals(schema.get("additionalProperties"))
                        ? schema.object("properties").keySet()
                        : Set.of(),
                names(schema, "required").toList(),
                names(schema, "createOnlyProperties").collect(Collectors.toSet()),
                names(schema, "conditionalCreateOnlyProperties").collect(Collectors.toSet()),
                names(schema, "primaryIdentifier").findFirst().orElse("")));
    }

    /** Returns what early validation finds wrong with a resource's properties. It looks only at the top level. */
    Stream<String> errorsIn(Map<String, Object> given) {
        return Stream.concat(
                required.stream()
                        .filter(name -> !given.containsKey(name))
                        .map("Required property [%s] not found"::formatted),
                given.keySet().stream()
                        .filter(name -> !properties.isEmpty() && !properties.contains(name))
                        .map("Unsupported property [%s]"::formatted));
    }

    private static Stream<String> names(KubeObject schema, String list) {
        return Json.array(schema.get(list)).stream()
                .map(pointer -> pointer.toString().replaceFirst("^/properties/", ""));
    }
}
