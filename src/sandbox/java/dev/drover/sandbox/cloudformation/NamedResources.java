package dev.drover.sandbox.cloudformation;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the AWS resources that have a name of their own, which no second resource may take. Such a resource outlives
 * its stack if it is retained, and can then be imported.
 *
 * <p>Tests and sweeps run side by side in one fake, with the same names in different namespaces. So the name of a
 * resource that a stack has created is taken only for stacks with the same tag {@code Namespace}, which AWS does not do.
 */
final class NamedResources {
    private static final String EVERY_NAMESPACE = "*";

    private record Name(AccountRegion location, String namespace, String type, String name) {}

    /** The ID of the stack that holds each resource, or "" if no stack does. */
    private final Map<Name, String> holders = new HashMap<>();

    void addUnmanaged(AccountRegion location, String type, String name) {
        holders.put(new Name(location, EVERY_NAMESPACE, type, name), "");
    }

    boolean exists(AccountRegion location, String type, String name) {
        return holders.keySet().stream().anyMatch(key -> key.equals(new Name(location, key.namespace(), type, name)));
    }

    /** Returns the holder of the resource that has the name which a template gives to one of its resources. */
    Optional<String> holder(FakeStack stack, ResolvedTemplate template, String id) {
        return names(stack, template, id)
                .map(holders::get)
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** Records that a stack has gone from one template to another. An absent template has no resources. */
    void apply(FakeStack stack, @Nullable ResolvedTemplate before, @Nullable ResolvedTemplate after) {
        if (before != null) {
            before.resources.forEach((id, resource) -> names(stack, before, id)
                    .forEach(name -> holders.computeIfPresent(
                            name,
                            (key, holder) -> !holder.equals(stack.id) ? holder : resource.retained() ? "" : null)));
        }
        if (after != null) {
            after.resources
                    .keySet()
                    .forEach(id -> names(stack, after, id)
                            .filter(name -> holders.containsKey(name)
                                    || !name.namespace().equals(EVERY_NAMESPACE))
                            .forEach(name -> holders.put(name, stack.id)));
        }
    }

    private static Stream<Name> names(FakeStack stack, ResolvedTemplate template, String id) {
        String type = requireNonNull(template.resources.get(id)).type();
        return template.customName(id).stream()
                .flatMap(name -> Stream.of(EVERY_NAMESPACE, stack.tags.getOrDefault("Namespace", ""))
                        .map(namespace -> new Name(stack.location, namespace, type, name)));
    }
}
