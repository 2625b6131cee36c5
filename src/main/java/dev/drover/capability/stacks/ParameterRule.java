package dev.drover.capability.stacks;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This record is an entry under {@code parameters} in a {@code KIND.kind.yaml}. It maps one field of a resource to a
 * template parameter. An unset field leaves the parameter at the template's default. The component names are the keys
 * of the file, and a text that the file omits is "".
 *
 * @param name the name of the template parameter
 * @param from the path of the field, with dots, such as {@code spec.port}
 * @param fallback the value to send for an unset field, in place of the template's default
 * @param required whether an unset field makes the spec invalid
 * @param zeroIsUnset whether 0 counts as unset. The AWS Service Operator stored 0 for a number that was not given.
 * @param list whether the field is a comma-separated list, from which white space is removed
 * @param pattern a regular expression that the field must match
 * @param rule describes {@code pattern} in words, for the error message
 * @param when the values that other fields must have for this rule to apply
 * @param lookUp if set, the field names another resource of the same namespace, and an output of that resource is sent
 * @param gatherBy the path of a field. If set, the value is a list that is gathered from all resources of the kind and
 *     namespace that have the same value in that field.
 * @param ofOthers with {@code gatherBy}, whether the value is a digest of the other resources' fields, and not a list
 * @param otherwiseAs the parameter to use if the template does not declare {@code name}
 * @param loweringLoses says what is lost if the number is lowered. If set, lowering the number needs approval.
 * @param needsBuiltInTemplate whether an edit of the field needs the kind's built-in template, because the template of
 *     a stack that another tool created handles the field wrongly
 * @param ifSet whether the rule applies only if its field is set, so that a later rule can fill the same parameter
 * @param json whether the field is an object, which is sent as JSON text
 * @param formerDefault the default that the built-in template had before, which the stacks of that time keep
 */
record ParameterRule(
        String name,
        String from,
        @JsonProperty("default") String fallback,
        boolean required,
        boolean zeroIsUnset,
        boolean list,
        String pattern,
        String rule,
        @Nullable Map<String, String> when,
        @Nullable LookUp lookUp,
        String gatherBy,
        boolean ofOthers,
        String otherwiseAs,
        String loweringLoses,
        boolean needsBuiltInTemplate,
        boolean ifSet,
        boolean json,
        String formerDefault) {

    /** This record names the type of resource that a field refers to, and the output to read from that resource. */
    record LookUp(String type, String output) {}

    boolean appliesTo(KubeObject resource) {
        if (ifSet && valueIn(resource).isEmpty()) {
            return false;
        }
        return when == null
                || when.entrySet().stream()
                        .allMatch(field -> text(resource, field.getKey()).equals(field.getValue()));
    }

    /**
     * Returns the name of the parameter under which the template takes the value; empty if it declares neither name.
     */
    Optional<String> nameIn(StackTemplate template) {
        return Stream.of(name, otherwiseAs)
                .filter(template.parameters()::contains)
                .findFirst();
    }

    /** Whether the value is empty, zero or false. A template need not have a parameter for such a value. */
    static boolean isBlank(String value) {
        return List.of("", "0", "false").contains(value);
    }

    /** Returns the value of the field in the resource, or "" if the field is unset. */
    String valueIn(KubeObject resource) {
        if (json) {
            Map<String, Object> object = resource.object(from.split("\\."));
            return object.isEmpty() ? "" : Json.text(object);
        }
        String value = text(resource, from);
        return zeroIsUnset && value.equals("0") ? "" : list ? value.replaceAll("\\s", "") : value;
    }

    Optional<ObjectRef> reference(KubeObject resource) {
        String target = valueIn(resource);
        return lookUp == null || !target.matches("[a-z0-9][-.a-z0-9]*")
                ? Optional.empty()
                : Optional.of(new ObjectRef(lookUp.type(), resource.namespace(), target));
    }

    /**
     * Returns the output of the resource that the field refers to, or "" while there is no such output. It reads {@code
     * status.outputs}, and not the top-level field {@code output}, which anyone who may edit that resource could forge.
     */
    String referencedOutput(KubeObject resource, FoundObjects found) {
        return reference(resource)
                .flatMap(found::get)
                .map(target ->
                        target.text("status", "outputs", requireNonNull(lookUp).output()))
                .orElse("");
    }

    /** Whether the field refers to a resource that the AWS Service Operator left, and Drover has not reconciled yet. */
    boolean refersToUnreconciled(KubeObject resource, FoundObjects found) {
        return reference(resource)
                .flatMap(found::get)
                .map(StackStatus::of)
                .filter(status -> !status.stackID().isEmpty() && status.memory() == null)
                .isPresent();
    }

    String digestOfOthers(KubeObject resource, List<KubeObject> siblings) {
        return Digest.of(group(resource, siblings)
                .filter(member -> !member.name().equals(resource.name()))
                .map(this::valueIn)
                .filter(value -> !value.isEmpty())
                .sorted()
                .toList());
    }

    /**
     * Returns the resource itself, and those of its siblings (the other resources of its kind and namespace) that have
     * the same value in the field {@code gatherBy}.
     */
    Stream<KubeObject> group(KubeObject resource, List<KubeObject> siblings) {
        Stream<KubeObject> others = gatherBy.isEmpty()
                ? Stream.empty()
                : siblings.stream()
                        .filter(other ->
                                appliesTo(other) && text(other, gatherBy).equals(text(resource, gatherBy)));
        return Stream.concat(Stream.of(resource), others);
    }

    private static String text(KubeObject resource, String path) {
        return resource.text(path.split("\\."));
    }
}
