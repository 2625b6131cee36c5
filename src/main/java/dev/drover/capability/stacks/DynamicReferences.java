package dev.drover.capability.stacks;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds dynamic references in a resource. A dynamic reference is text that CloudFormation would replace with a value
 * from Parameter Store or Secrets Manager, which it reads with Drover's AWS permissions.
 */
final class DynamicReferences {

    /**
     * Matches the opening of a reference (two braces and {@code resolve:}), and also any first part of that opening
     * that stands before a comma or at the end of a value. A template may join two values, or the items of a list, and
     * so complete the reference.
     */
    private static final Pattern REFERENCE =
            Pattern.compile("(?i)\\{\\{resolve:|\\{(\\{(r|re|res|reso|resol|resolv|resolve)?)?(,|$)");

    private DynamicReferences() {}

    /**
     * Returns the path of the first field that holds a dynamic reference. It searches the whole spec, and every other
     * field from which the kind takes a parameter.
     */
    static Optional<String> firstIn(KubeObject resource, StackKind kind) {
        return Stream.concat(Stream.of("spec"), kind.rules(resource).stream().map(ParameterRule::from))
                .flatMap(path -> findIn(path, resource.at(path.split("\\."))))
                .findFirst();
    }

    /** Whether a value holds a reference. White space is ignored, because it is removed from lists before they are sent. */
    static boolean occursIn(String value) {
        return REFERENCE.matcher(value.replaceAll("\\s", "")).find();
    }

    private static Stream<String> findIn(String path, @Nullable Object node) {
        if (node instanceof String text) {
            return occursIn(text) ? Stream.of(path) : Stream.empty();
        }
        return Stream.concat(
                Json.array(node).stream().flatMap(item -> findIn(path, item)),
                Json.object(node).entrySet().stream()
                        .flatMap(field -> findIn(path + "." + field.getKey(), field.getValue())));
    }
}
