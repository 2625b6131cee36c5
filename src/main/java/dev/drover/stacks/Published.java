package dev.drover.stacks;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.model.Json;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.Problem;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a live stack's outputs become in the cluster. Routes read its public methods. */
public final class Published {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");
    private static final Pattern SERVICE_NAME = Pattern.compile("[a-z]([-a-z0-9]{0,61}[a-z0-9])?");

    private final Seen seen;
    private final StackKind.Mapping mapping;
    private final Map<String, String> values;

    Published(Seen seen) {
        this.seen = seen;
        this.mapping = seen.wanted.kind.mapping();
        this.values = new HashMap<>(seen.stack().outputs());
        values.putAll(Map.of(
                "region",
                seen.stack().id().region(),
                "account",
                seen.stack().id().account(),
                "objectName",
                name()));
    }

    /** That of the Service and the ConfigMap. */
    public String name() {
        return Wanted.sanitised(seen.wanted.resource.name());
    }

    /** There is none for a name that a Service cannot have, such as a bucket's that starts with a digit. */
    public boolean hasService() {
        return address().isPresent() && SERVICE_NAME.matcher(name()).matches();
    }

    public boolean hasConfigMap() {
        return mapping.configMap() != null;
    }

    public Map<String, Object> output() {
        return filled(mapping.output());
    }

    public Map<String, Object> resourcePatch() {
        Map<String, Object> objects = new HashMap<>();
        if (hasService()) {
            objects.put("services", List.of(name()));
        }
        if (hasConfigMap()) {
            objects.put("configMaps", List.of(name()));
        }
        Map<String, Object> output = output();
        return objects.isEmpty() ? Map.of("output", output) : Map.of("output", output, "additionalResources", objects);
    }

    /** The merge patch for the Service or ConfigMap as it is, which has no UID if it does not exist. */
    Map<String, Object> patchFor(KubeObject current) {
        KubeObject resource = seen.wanted.resource;
        boolean service = current.kind().equals("Service");
        List<?> owners = Json.array(current.at("metadata", "ownerReferences"));
        boolean owned = owners.stream()
                .anyMatch(owner -> resource.uid().equals(Json.object(owner).get("uid")));
        // The original operator set no owner, but listed what it made: by name, or after an update as "".
        boolean inherited = owners.isEmpty()
                && seen.memory.inherited()
                && !Collections.disjoint(
                        Json.array(resource.at("additionalResources", service ? "services" : "configMaps")),
                        List.of(name(), ""));
        if (!current.uid().isEmpty() && !owned && !inherited) {
            throw new Problem("%s exists and is not this resource's. Remove it, or give this resource another name."
                    .formatted(current));
        }
        Map<String, Object> patch = new HashMap<>();
        if (!owned) {
            patch.put("metadata", Map.of("ownerReferences", List.of(resource.asOwner())));
        }
        if (service) {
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
            patch.put("data", filled(mapping.configMap()));
        }
        return patch;
    }

    private Optional<StackKind.Address> address() {
        return mapping.service().stream()
                .map(address -> new StackKind.Address(fill(address.host()), fill(address.port())))
                .filter(address -> !address.host().isEmpty() && address.port().matches("\\d{1,5}"))
                .findFirst();
    }

    private Map<String, Object> filled(@Nullable Map<String, String> texts) {
        Map<String, Object> filled = new HashMap<>();
        requireNonNullElse(texts, Map.<String, String>of()).forEach((key, text) -> filled.put(key, fill(text)));
        return filled;
    }

    /** Empty if the stack lacks any output that the text names. */
    private String fill(String text) {
        boolean complete = PLACEHOLDER
                .matcher(text)
                .results()
                .noneMatch(match -> values.getOrDefault(match.group(1), "").isEmpty());
        return complete
                ? PLACEHOLDER
                        .matcher(text)
                        .replaceAll(match -> Matcher.quoteReplacement(values.getOrDefault(match.group(1), "")))
                : "";
    }
}
