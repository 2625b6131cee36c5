package dev.drover.capability.stacks;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;

/**
 * Defines one stack kind, such as SQSQueue, by its mapping file, {@code KIND.kind.yaml}, and its built-in template. A
 * kind needs no Java.
 */
public final class StackKind {
    /** The record type into which a mapping file is read. The file's keys are checked against its components. */
    public static final Class<? extends Record> MAPPING = Mapping.class;

    /**
     * This record holds a {@code KIND.kind.yaml} file. In the texts of {@code output}, {@code service} and
     * {@code configMap}, {@code {Name}} stands for the stack output of that name. {@code {region}} and
     * {@code {account}}, {@code {partition}} and {@code {domain}} are those of the stack, and {@code {objectName}} is the name of the Service and the ConfigMap.
     *
     * @param output the fields of the resource's {@code output}
     * @param service candidate addresses. The first address whose host and port have values becomes an ExternalName
     *     Service.
     * @param configMap the data of the ConfigMap, or null if the kind has no ConfigMap
     * @param carryOver maps parameters to properties, each written as {@code LOGICAL_ID.PROPERTY}. When the kind's
     *     template replaces a template that set the property, the parameter becomes true, so that the property stays
     *     set.
     * @param anyTemplate whether the kind has no template of its own, and takes template and parameters from the spec
     * @param tags whether {@code spec.tags} are tags of the stack. A custom kind may use that field for something else.
     * @param properties the lists of the spec that are written into the template, since a parameter cannot hold them
     * @param latches maps a parameter to another. The first becomes true, and stays so, once a stack has had the second
     *     true.
     * @param capabilities the capabilities that the kind's template needs
     * @param deleteAdvice what to tell the user if a delete of the stack fails
     */
    record Mapping(
            String kind,
            List<ParameterRule> parameters,
            @Nullable Map<String, String> output,
            List<Address> service,
            @Nullable Map<String, String> configMap,
            @Nullable Shared shared,
            @Nullable Map<String, String> carryOver,
            boolean anyTemplate,
            boolean tags,
            List<PropertyRule> properties,
            @Nullable Map<String, String> latches,
            List<String> capabilities,
            @Nullable Importable importable,
            @Nullable Confirmation confirmation,
            String deleteAdvice) {}

    /**
     * This record says how an existing AWS resource is imported as a resource of the kind's template.
     *
     * @param resource the logical ID of that resource
     * @param name the parameter that holds its name in AWS
     * @param identifier the properties by which CloudFormation finds it. In their values, {@code {name}} stands for that
     *     name.
     * @param properties the properties that the import declares, because CloudFormation requires them or could not add
     *     them later
     */
    record Importable(String resource, String name, Map<String, String> identifier, List<String> properties) {}

    /**
     * This record names the output with the ARN of an SNS subscription. The subscription needs a confirmation if the
     * parameter has one of the values.
     */
    record Confirmation(String output, String parameter, List<String> values) {}

    /**
     * This record names a type of AWS resource of which AWS keeps only one for each place, such as the policy of a
     * queue. If several stacks declare it for the same place, deleting it in one stack deletes it for all of them.
     *
     * @param place the parameter that identifies the place, such as the URL of a queue
     */
    record Shared(String type, String place) {}

    record Address(String host, String port) {}

    private final Mapping mapping;
    private final StackTemplate template;

    public StackKind(String mappingYaml, String templateText) {
        this.mapping = Json.convert(new Yaml().load(mappingYaml), Mapping.class);
        this.template = mapping.anyTemplate() ? StackTemplate.NONE : StackTemplate.parse(templateText);
    }

    /** Returns the kind in lower case, as it appears in the names of stacks and topics. */
    public String type() {
        return mapping.kind().toLowerCase(Locale.ROOT);
    }

    /** Returns the names of the parameters that the built-in template declares. */
    public Set<String> parameters() {
        return template.parameters();
    }

    /** Whether the mapping file has a rule for the parameter. */
    public boolean maps(String parameter) {
        return mapping.parameters().stream().anyMatch(rule -> rule.name().equals(parameter));
    }

    /** Returns the rules that apply to a resource. If several apply to one parameter, only the first is returned. */
    List<ParameterRule> rules(KubeObject resource) {
        Map<String, ParameterRule> rules = new LinkedHashMap<>();
        mapping.parameters().stream()
                .filter(rule -> rule.appliesTo(resource))
                .forEach(rule -> rules.putIfAbsent(rule.name(), rule));
        return List.copyOf(rules.values());
    }

    Mapping mapping() {
        return mapping;
    }

    StackTemplate template() {
        return template;
    }
}
