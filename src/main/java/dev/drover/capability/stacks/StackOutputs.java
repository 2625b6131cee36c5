package dev.drover.capability.stacks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectNames;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.ownership.OwnerLabels;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the outputs of a stack into the resource's {@code output} field, a Service and a ConfigMap, as the kind's
 * {@code KIND.kind.yaml} describes, or into the Secret and the ConfigMap that a Stack names. Routes have it in the variable {@code published}, and read its public methods.
 */
public final class StackOutputs {
    private static final String SERVICES = "services";
    private static final String CONFIG_MAPS = "configmaps";
    private static final String SECRETS = "secrets";
    /** What DescribeStacks shows as the value of a NoEcho parameter. */
    private static final String HIDDEN_VALUE = "****";

    private static final String WRITTEN_TO = "outputsWrittenTo";
    private static final Pattern SERVICE_NAME = Pattern.compile("[a-z]([-a-z0-9]{0,61}[a-z0-9])?");

    private final ObservedStack observed;
    private final StackKind.Mapping mapping;
    private final KindFilePlaceholders placeholders;

    StackOutputs(ObservedStack observed) {
        this.observed = observed;
        this.mapping = observed.desired.kind.mapping();
        Map<String, String> values = new HashMap<>(observed.stack().outputs());
        values.put("objectName", name());
        this.placeholders = new KindFilePlaceholders(observed.stack().stackId(), values);
    }

    /** Returns the name of the Service and of the ConfigMap. */
    public String name() {
        return DesiredStack.sanitiseName(observed.desired.resource.name());
    }

    /**
     * Whether the resource gets a Service. It gets none if the stack has no address, or if the name is not valid for a
     * Service, such as the name of a bucket that starts with a digit.
     */
    public boolean hasService() {
        return address().isPresent() && SERVICE_NAME.matcher(name()).matches();
    }

    /** Returns the name of the ConfigMap, or null if the resource gets none. */
    public @Nullable String configMapName() {
        return nameOf(CONFIG_MAPS, observed.desired).orElse(null);
    }

    /** Returns the name of the Secret, or null if the resource gets none. */
    public @Nullable String secretName() {
        return nameOf(SECRETS, observed.desired).orElse(null);
    }

    /**
     * Returns the outputs for the status. An output of a Stack that repeats a secret parameter is left out. If it were
     * masked instead, a release or another stack would take the masked text for the value.
     */
    public Map<String, String> output() {
        if (!mapping.anyTemplate()) {
            return placeholders.expandAll(mapping.output());
        }
        Map<String, String> outputs = new TreeMap<>(observed.stack().outputs());
        outputs.values().removeIf(observed.desired::revealsSecret);
        return outputs;
    }

    /**
     * Whether the outputs may be published. An import has none yet. And while the spec differs from a stack that has a
     * hidden parameter, an output could hold the value of a Secret that the spec no longer names, and so cannot recognise.
     */
    public boolean available() {
        boolean mayHoldSecret = mapping.anyTemplate()
                && (ListedParameters.readsSecret(observed.desired.resource)
                        || observed.stack().parameters().containsValue(HIDDEN_VALUE));
        return !observed.importing() && (observed.inSync() || !mayHoldSecret);
    }

    /** Returns the status field in which a Stack lists its objects, so that it finds them after it has renamed them. */
    public Map<String, Object> status() {
        return mapping.anyTemplate()
                ? Map.of(
                        WRITTEN_TO,
                        currentRefs(observed.desired)
                                .map(ref -> ref.type() + "/" + ref.name())
                                .toList())
                : Map.of();
    }

    /** Returns the objects that a Stack has written its outputs to, and no longer names. */
    public List<ObjectRef> formerRefs() {
        List<ObjectRef> current = currentRefs(observed.desired).toList();
        return refs(observed.desired).stream()
                .filter(ref -> !current.contains(ref))
                .toList();
    }

    public Map<String, Object> resourcePatch() {
        Map<String, Object> patch =
                new HashMap<>(Map.of("metadata", Map.of("annotations", Map.of(DesiredStack.STACK_ID, observed.id()))));
        if (mapping.anyTemplate()) {
            return patch;
        }
        Map<String, Object> objects = new HashMap<>();
        if (hasService()) {
            objects.put("services", List.of(name()));
        }
        if (configMapName() != null) {
            objects.put("configMaps", List.of(name()));
        }
        patch.put("output", output());
        if (!objects.isEmpty()) {
            patch.put("additionalResources", objects);
        }
        return patch;
    }

    /** Returns references to the objects that the resource may have. */
    static List<ObjectRef> refs(DesiredStack desired) {
        Stream<ObjectRef> written = Json.array(desired.resource.at("status", WRITTEN_TO)).stream()
                .map(entry -> String.valueOf(entry).split("/", 2))
                .filter(parts ->
                        parts.length == 2 && List.of(SECRETS, CONFIG_MAPS).contains(parts[0]))
                .map(parts -> new ObjectRef(parts[0], desired.resource.namespace(), parts[1]));
        return Stream.concat(currentRefs(desired), written).distinct().toList();
    }

    private static Stream<ObjectRef> currentRefs(DesiredStack desired) {
        return Stream.of(SERVICES, CONFIG_MAPS, SECRETS)
                .flatMap(type ->
                        nameOf(type, desired)
                                .map(name -> new ObjectRef(type, desired.resource.namespace(), name))
                                .stream());
    }

    private static Optional<String> nameOf(String type, DesiredStack desired) {
        StackKind.Mapping mapping = desired.kind.mapping();
        if (mapping.anyTemplate()) {
            return Optional.ofNullable(Map.of(SECRETS, "secretName", CONFIG_MAPS, "configMapName")
                            .get(type))
                    .map(field -> desired.resource.text("spec", "writeOutputsTo", field))
                    .filter(ObjectNames::isSubdomain);
        }
        boolean mapped = type.equals(SERVICES)
                ? !mapping.service().isEmpty()
                : type.equals(CONFIG_MAPS) && mapping.configMap() != null;
        return mapped ? Optional.of(DesiredStack.sanitiseName(desired.resource.name())) : Optional.empty();
    }

    /** Whether the object was created for this resource, or for an earlier resource of the same kind and name. */
    static boolean madeFor(KubeObject resource, KubeObject object) {
        return object.label(OwnerLabels.RESOURCE).equals(OwnerLabels.digestOf(resource))
                || owners(object).stream().anyMatch(owner -> refersTo(resource, owner));
    }

    /**
     * Returns the merge patch for the Service or the ConfigMap. The object gets an ownership label and no owner
     * reference, because with an owner reference the garbage collector would delete the object together with the
     * resource, even if the stack is retained and Pods still use it.
     *
     * @param current the object as it is in the cluster. It has no UID if it does not exist yet.
     */
    Map<String, Object> patchFor(KubeObject current) {
        KubeObject resource = observed.desired.resource;
        if (!current.uid().isEmpty() && !madeFor(resource, current) && !isUnlabelledButOwn(current)) {
            throw new DroverException(
                    "%s exists and is not this resource's. Remove it, or choose another name.".formatted(current));
        }
        List<?> others = owners(current).stream()
                .filter(owner -> !refersTo(resource, owner))
                .toList();
        Map<String, @Nullable Object> metadata = new HashMap<>();
        metadata.put("labels", Map.of(OwnerLabels.RESOURCE, OwnerLabels.digestOf(resource)));
        metadata.put("ownerReferences", others.isEmpty() ? null : others);
        Map<String, Object> patch = new HashMap<>(Map.of("metadata", metadata));
        if (current.kind().equals("Service")) {
            StackKind.Address address = address().orElseThrow();
            int port = Integer.parseInt(address.port());
            patch.put(
                    "spec",
                    Map.of(
                            "type",
                            "ExternalName",
                            "externalName",
                            address.host(),
                            "ports",
                            List.of(Map.of("protocol", "TCP", "port", port, "targetPort", port))));
        } else {
            patch.put(
                    "data",
                    mapping.anyTemplate() ? allOutputsFor(current) : placeholders.expandAll(mapping.configMap()));
        }
        return patch;
    }

    /**
     * Whether an object with no owner reference and no ownership label belongs to this resource all the same. A backup
     * drops owner references, and the AWS Service Operator never set any.
     */
    private boolean isUnlabelledButOwn(KubeObject object) {
        if (mapping.anyTemplate()
                || !owners(object).isEmpty()
                || !object.label(OwnerLabels.RESOURCE).isEmpty()) {
            return false;
        }
        boolean service = object.kind().equals("Service");
        boolean sameContent = service
                ? object.text("spec", "externalName")
                        .equals(address().orElseThrow().host())
                : object.object("data").equals(placeholders.expandAll(mapping.configMap()));
        // The AWS Service Operator listed the objects that it created by name, or as "" after an update.
        List<?> listed =
                Json.array(observed.desired.resource.at("additionalResources", service ? "services" : "configMaps"));
        return sameContent || (observed.memory.inherited() && !Collections.disjoint(listed, List.of(name(), "")));
    }

    private static List<?> owners(KubeObject object) {
        return Json.array(object.at("metadata", "ownerReferences"));
    }

    private static boolean refersTo(KubeObject resource, Object owner) {
        KubeObject reference = KubeObject.of(Json.object(owner));
        return reference.apiVersion().equals(resource.apiVersion())
                && reference.kind().equals(resource.kind())
                && reference.text("name").equals(resource.name());
    }

    private Optional<StackKind.Address> address() {
        return mapping.service().stream()
                .map(address ->
                        new StackKind.Address(placeholders.expand(address.host()), placeholders.expand(address.port())))
                .filter(address -> !address.host().isEmpty() && address.port().matches("\\d{1,5}"))
                .findFirst();
    }

    /** Returns the patch for the data of a Stack's Secret or ConfigMap, in which null removes an output that is gone. */
    private Map<String, @Nullable Object> allOutputsFor(KubeObject current) {
        Map<String, @Nullable Object> data = new HashMap<>();
        current.object("data").keySet().forEach(key -> data.put(key, null));
        if (current.kind().equals("Secret")) {
            observed.stack()
                    .outputs()
                    .forEach(
                            (name, value) -> data.put(name, Base64.getEncoder().encodeToString(value.getBytes(UTF_8))));
        } else {
            data.putAll(output());
        }
        return data;
    }
}
