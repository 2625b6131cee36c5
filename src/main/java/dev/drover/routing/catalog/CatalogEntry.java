package dev.drover.routing.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.engine.leader.LeaderComponent;
import dev.drover.engine.run.Operation;
import dev.drover.routing.source.SpellingSuggestions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * Describes one of Drover's Camel components in the JSON format of Camel's catalog. The jar holds an entry for each
 * component, at the path where Camel's tools look.
 */
public final class CatalogEntry {

    private CatalogEntry() {}

    /** Writes all entries. The build calls this with the folder of the compiled classes as the only argument. */
    public static void main(String[] arguments) throws IOException {
        for (ComponentScheme scheme : ComponentScheme.ALL) {
            Path file = Path.of(arguments[0], resourcePath(scheme));
            Files.createDirectories(file.getParent());
            Files.writeString(file, text(scheme.name()) + "\n");
        }
    }

    private static String resourcePath(ComponentScheme scheme) {
        return "META-INF/%s/%s.json"
                .formatted(scheme.component().getPackageName().replace('.', '/'), scheme.name());
    }

    public static String text(String name) {
        ComponentScheme scheme = ComponentScheme.named(name)
                .orElseThrow(() -> new DroverException("Drover has no component %s. %s"
                        .formatted(
                                name,
                                SpellingSuggestions.hint(
                                        name,
                                        ComponentScheme.ALL.stream()
                                                .map(ComponentScheme::name)
                                                .toList()))));
        return Json.convert(of(scheme), JsonNode.class).toPrettyString();
    }

    private static Map<String, Object> of(ComponentScheme scheme) {
        boolean pathIsOperation =
                !scheme.operations().isEmpty() && scheme.consumerOptions().isEmpty();
        String path = pathIsOperation ? "operation" : "target";
        Map<String, Object> component = new TreeMap<>(Map.of(
                "kind",
                "component",
                "name",
                scheme.name(),
                "scheme",
                scheme.name(),
                "title",
                scheme.title(),
                "description",
                scheme.description(),
                "syntax",
                scheme.name() + ":" + path,
                "javaType",
                scheme.component().getName(),
                "groupId",
                "dev.drover",
                "artifactId",
                "drover-library"));
        component.put("producerOnly", pathIsOperation);
        component.put("consumerOnly", scheme.component() == LeaderComponent.class);
        component.put("lenientProperties", scheme.component() == LeaderComponent.class);

        Map<String, Object> name = new TreeMap<>(Map.of(
                "kind",
                "path",
                "type",
                "string",
                "javaType",
                String.class.getName(),
                "required",
                true,
                "description",
                scheme.description()));
        if (pathIsOperation) {
            name.put(
                    "enum", scheme.operations().stream().map(Operation::uriName).toList());
        }
        Map<String, Object> properties = new LinkedHashMap<>(Map.of(path, name));
        OptionDescription.of(scheme.consumerOptions())
                .forEach(option -> properties.putIfAbsent(option.name(), property(option, "consumer")));
        OptionDescription.of(scheme.stepOptions())
                .forEach(option -> properties.putIfAbsent(option.name(), property(option, "producer")));
        return new TreeMap<>(Map.of("component", component, "componentProperties", Map.of(), "properties", properties));
    }

    private static Map<String, Object> property(OptionDescription option, String group) {
        Map<String, Object> property = new TreeMap<>(Map.of(
                "kind",
                "parameter",
                "group",
                group,
                "type",
                option.jsonType(),
                "javaType",
                option.type().getName(),
                "required",
                false,
                "description",
                option.description()));
        option.defaultValue().ifPresent(value -> property.put("defaultValue", value));
        if (!option.allowedValues().isEmpty()) {
            property.put("enum", option.allowedValues());
        }
        return property;
    }
}
