package dev.drover.capability.stacks;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * This record is an entry under {@code properties} in a {@code KIND.kind.yaml}. It adds the items of a list in the spec
 * to a list in the template. Each key gets a capital first letter, as CloudFormation spells it.
 *
 * @param from the path of the list, such as {@code spec.lifecycleRules}
 * @param to the logical ID of a resource and the path of its property, with dots
 */
record PropertyRule(String from, String to) {
    /** No other key is passed on, so that the spec cannot put a Ref, a Condition or an Fn:: function into the template. */
    private static final Pattern PLAIN_KEY = Pattern.compile("(?!(ref|condition)$)[a-z][A-Za-z0-9]*");

    List<?> itemsIn(KubeObject resource) {
        return Json.array(resource.at(from.split("\\."))).stream()
                .map(this::capitalised)
                .toList();
    }

    private Object capitalised(Object node) {
        if (node instanceof List<?> items) {
            return items.stream().map(this::capitalised).toList();
        }
        if (!(node instanceof Map)) {
            return node;
        }
        Map<String, Object> fields = new TreeMap<>();
        Json.object(node).forEach((key, value) -> {
            if (!PLAIN_KEY.matcher(key).matches()) {
                throw new DroverException("%s cannot have the key \"%s\"".formatted(from, key));
            }
            fields.put(Character.toUpperCase(key.charAt(0)) + key.substring(1), capitalised(value));
        });
        return fields;
    }
}
