package dev.drover.sandbox.cloudformation;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.MergePatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** This record lists the differences between two resolved templates, as a change set reports them. */
record DeploymentDiff(List<Change> all) {
    /**
     * This record describes the change to one property.
     *
     * @param recreation Never, Conditionally or Always, as AWS's schema says
     */
    record Property(
            String name,
            String recreation,
            @Nullable Object before,
            @Nullable Object after) {}

    /**
     * This record describes the change to one resource.
     *
     * @param retained whether the template that the stack has keeps the resource in AWS
     */
    record Change(String action, String id, String type, boolean retained, List<Property> properties) {
        /** Returns True, False or Conditional for a modification. Otherwise it is "", and the response omits it. */
        String replacement() {
            List<String> all = properties.stream().map(Property::recreation).toList();
            return !action.equals("Modify")
                    ? ""
                    : all.contains("Always") ? "True" : all.contains("Conditionally") ? "Conditional" : "False";
        }

        /** Whether the update does replace. The fake replaces whenever the schema says that it might. */
        boolean replaces() {
            return List.of("True", "Conditional").contains(replacement());
        }

        Map<String, Object> describe(boolean imported, boolean withValues) {
            Map<String, Object> fields = new HashMap<>(Map.of(
                    "Action",
                    imported ? "Import" : action,
                    "LogicalResourceId",
                    id,
                    "ResourceType",
                    type,
                    "Replacement",
                    replacement(),
                    "PolicyAction",
                    action.equals("Remove")
                            ? (retained ? "Retain" : "Delete")
                            : replacement().equals("True") ? (retained ? "ReplaceAndRetain" : "ReplaceAndDelete") : "",
                    "Details",
                    properties.stream()
                            .map(property -> Map.of("Target", target(property, withValues)))
                            .toList()));
            fields.values().removeIf(""::equals);
            return Map.of("Type", "Resource", "ResourceChange", fields);
        }

        private static Map<String, Object> target(Property property, boolean withValues) {
            Map<String, Object> target = new HashMap<>(Map.of(
                    "Attribute", "Properties", "Name", property.name(), "RequiresRecreation", property.recreation()));
            if (withValues) {
                target.put("Path", "/Properties/" + property.name());
                Optional.ofNullable(property.before()).ifPresent(value -> target.put("BeforeValue", text(value)));
                Optional.ofNullable(property.after()).ifPresent(value -> target.put("AfterValue", text(value)));
            }
            return target;
        }

        private static String text(Object value) {
            return value instanceof String text ? text : Json.text(value);
        }
    }

    static DeploymentDiff between(ResolvedTemplate before, ResolvedTemplate after) {
        List<Change> changes = new ArrayList<>();
        after.resources.forEach((id, resource) -> {
            ResolvedTemplate.Resource old = before.resources.get(id);
            if (old == null) {
                changes.add(new Change("Add", id, resource.type(), /* retained= */ false, List.of()));
            } else if (!old.equals(resource)) {
                changes.add(
                        new Change("Modify", id, resource.type(), old.retained(), changedProperties(old, resource)));
            }
        });
        before.resources.forEach((id, resource) -> {
            if (!after.resources.containsKey(id)) {
                changes.add(new Change("Remove", id, resource.type(), resource.retained(), List.of()));
            }
        });
        return new DeploymentDiff(changes);
    }

    private static List<Property> changedProperties(ResolvedTemplate.Resource old, ResolvedTemplate.Resource next) {
        ResourceSchema schema = next.schema();
        return MergePatch.between(old.properties(), next.properties()).keySet().stream()
                .sorted()
                .map(name -> new Property(
                        name,
                        schema.replacing().contains(name)
                                ? "Always"
                                : schema.conditionallyReplacing().contains(name) ? "Conditionally" : "Never",
                        old.properties().get(name),
                        next.properties().get(name)))
                .toList();
    }
}
