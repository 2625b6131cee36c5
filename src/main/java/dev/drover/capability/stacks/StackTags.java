package dev.drover.capability.stacks;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Turns {@code spec.tags} into tags of the stack, which CloudFormation passes on to the stack's AWS resources. */
final class StackTags {
    /** AWS takes 50 tags, of which Drover and its hooks need some. */
    private static final int MAX_TAGS = 35;

    /** These tags say who owns a stack. IAM ignores the case of a tag's key, so this pattern does too. */
    private static final Pattern RESERVED =
            Pattern.compile("(?i)(aws:|drover\\.dev/).*|ResourceName|ResourceVersion|Namespace|ClusterName|Heritage");

    private StackTags() {}

    static Map<String, String> ofSpec(KubeObject resource) {
        Map<String, String> tags = new TreeMap<>();
        resource.object("spec", "tags").forEach((key, value) -> {
            if (RESERVED.matcher(key.strip()).matches()) {
                throw new DroverException("spec.tags has the key %s, which AWS or Drover reserves".formatted(key));
            }
            String text = Objects.toString(value, "");
            if (key.isEmpty() || key.length() > 128 || text.isEmpty() || text.length() > 256) {
                throw new DroverException(
                        "spec.tags has the key \"%s\", but AWS takes keys of 1 to 128 characters and values of 1 to 256"
                                .formatted(DroverException.shorten(key, 40)));
            }
            tags.put(key, text);
        });
        if (tags.size() > MAX_TAGS) {
            throw new DroverException("spec.tags has %d tags, and the most is %d".formatted(tags.size(), MAX_TAGS));
        }
        return tags;
    }

    /** Returns all tags for the stack's next update; empty if the stack keeps the tags that it has. */
    static Map<String, String> forUpdate(ObservedStack observed, StackInputs.Resolved inputs) {
        // While the applied digest is unknown, the change set serves to find out whether the stack matches the spec.
        // Only an empty change set shows a match, so this one must add no ownership tags.
        Map<String, String> owned = observed.memory.appliedDigest().isEmpty()
                ? Map.of()
                : StackOwnership.updatedTags(observed.desired, observed.stack());
        if (areApplied(observed, inputs)) {
            return owned;
        }
        Map<String, String> tags =
                new TreeMap<>(owned.isEmpty() ? observed.stack().tags() : owned);
        tags.keySet()
                .removeIf(key ->
                        key.startsWith("aws:") || observed.memory.tagKeys().contains(key));
        tags.putAll(inputs.tags());
        return tags;
    }

    /** Whether the stack has the spec's tags, and none that the spec has dropped. */
    static boolean areApplied(ObservedStack observed, StackInputs.Resolved inputs) {
        Map<String, String> fromSpec = new TreeMap<>(observed.stack().tags());
        fromSpec.keySet().retainAll(observed.memory.tagKeys());
        return fromSpec.equals(inputs.tags());
    }
}
