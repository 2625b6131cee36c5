package dev.drover.capability.stacks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.SimilarNames;
import dev.drover.component.model.connection.ClusterCredentials;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectNames;
import dev.drover.component.model.object.ObjectRef;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the parameters of a Stack, which lists them in {@code spec.parameters} and {@code spec.parametersFrom}. */
final class ListedParameters {
    /** Drover fills these in, so that a shared template can tell its users apart. */
    static final String NAMESPACE = "DroverNamespace";

    static final String NAME = "DroverName";

    private static final String SECRETS = "secrets";
    private static final String CONFIG_MAPS = "configmaps";
    private static final int MAX_VALUE_BYTES = 4096;

    /** This record is an entry of {@code spec.parametersFrom}. It has no namespace, because it is always the Stack's. */
    record Source(String parameter, String kind, String name, String valuesKey) {
        /** Returns the object to read; empty if the entry names none that a Stack may read. */
        Optional<ObjectRef> ref(String namespace, List<StackKind> kinds) {
            Optional<String> type = switch (kind) {
                case "Secret" -> Optional.of(SECRETS);
                case "ConfigMap" -> Optional.of(CONFIG_MAPS);
                default ->
                    kinds.stream()
                            .map(each -> each.mapping().kind())
                            .filter(kind::equals)
                            .findFirst();
            };
            return ObjectNames.isSubdomain(name)
                    ? type.map(found -> new ObjectRef(found, namespace, name))
                    : Optional.empty();
        }

        String key() {
            return valuesKey.isEmpty() ? parameter : valuesKey;
        }
    }

    private ListedParameters() {}

    static Stream<ObjectRef> references(KubeObject resource, List<StackKind> kinds) {
        return sources(resource).stream().flatMap(source -> source.ref(resource.namespace(), kinds).stream());
    }

    static boolean isSecretOrConfigMap(ObjectRef ref) {
        return List.of(SECRETS, CONFIG_MAPS).contains(ref.type());
    }

    static boolean readsSecret(KubeObject resource) {
        return sources(resource).stream().anyMatch(source -> source.kind().equals("Secret"));
    }

    static StackInputs.Parameters of(
            KubeObject resource, FoundObjects found, List<StackKind> kinds, StackTemplate template) {
        // The names are checked first, so that a mistake is reported at once and not after a wait for some output.
        checkNames(resource, template);
        Map<String, String> given = new TreeMap<>();
        resource.object("spec", "parameters").forEach((name, value) -> given.put(name, text(name, value)));
        Map<String, String> secretVersions = new TreeMap<>();
        for (Source source : sources(resource)) {
            boolean secret = source.kind().equals("Secret");
            if (secret
                    && !requireNonNull(template.declared().get(source.parameter()))
                            .noEcho()) {
                throw new DroverException(
                        "the parameter %s comes from a Secret, so the template must declare it with NoEcho: true"
                                .formatted(source.parameter()));
            }
            ObjectRef ref = source.ref(resource.namespace(), kinds)
                    .orElseThrow(() -> new DroverException(
                            "spec.parametersFrom needs the name of a Secret, a ConfigMap or a resource of a stack kind for %s, and has %s \"%s\""
                                    .formatted(source.parameter(), source.kind(), source.name())));
            KubeObject object = found.get(ref)
                    .orElseThrow(() ->
                            new StackInputs.InputMissing("the %s \"%s\"".formatted(source.kind(), source.name())));
            ClusterCredentials.referenceError("spec.parametersFrom", object).ifPresent(why -> {
                throw new DroverException(why);
            });
            given.put(source.parameter(), read(source, object, ref));
            if (secret) {
                secretVersions.put(
                        source.parameter(), String.join("/", object.uid(), object.resourceVersion(), source.key()));
            }
        }
        given.forEach((name, value) -> {
            if (value.getBytes(UTF_8).length > MAX_VALUE_BYTES) {
                throw new DroverException(
                        "the parameter %s has more than the %d bytes that AWS takes".formatted(name, MAX_VALUE_BYTES));
            }
            requireNonNull(template.declared().get(name)).check("the parameter " + name, value);
        });
        return new StackInputs.Parameters(given, /* fallbacks= */ Map.of(), secretVersions);
    }

    private static void checkNames(KubeObject resource, StackTemplate template) {
        Set<String> settable = new TreeSet<>(template.parameters());
        settable.removeAll(List.of(NAMESPACE, NAME));
        Set<String> named = new HashSet<>();
        Stream.concat(
                        resource.object("spec", "parameters").keySet().stream(),
                        sources(resource).stream().map(Source::parameter))
                .forEach(name -> {
                    if (name.equals(NAMESPACE) || name.equals(NAME)) {
                        throw new DroverException(
                                "Drover sets the parameter %s. Remove it from the spec.".formatted(name));
                    }
                    if (!settable.contains(name)) {
                        throw new DroverException("the template has no parameter %s. %s"
                                .formatted(name, SimilarNames.hint(name, settable))
                                .strip());
                    }
                    if (!named.add(name)) {
                        throw new DroverException("the parameter %s is given twice".formatted(name));
                    }
                });
        List<String> missing = settable.stream()
                .filter(name -> !named.contains(name)
                        && requireNonNull(template.declared().get(name)).required())
                .toList();
        if (!missing.isEmpty()) {
            throw new DroverException("the template has no default for %s. Add a value to spec.parameters."
                    .formatted(String.join(", ", missing)));
        }
    }

    private static String read(Source source, KubeObject object, ObjectRef ref) {
        if (isSecretOrConfigMap(ref) && object.at("data", source.key()) != null) {
            return ref.type().equals(SECRETS) ? object.secretText(source.key()) : object.text("data", source.key());
        }
        Map<String, Object> available =
                isSecretOrConfigMap(ref) ? object.object("data") : object.object("status", "outputs");
        String value = Objects.toString(available.get(source.key()), "");
        if (value.isEmpty()) {
            throw new StackInputs.InputMissing("%s of the %s \"%s\". %s"
                    .formatted(
                            source.key(),
                            source.kind(),
                            source.name(),
                            hintOnMissingKey(source, object, available.keySet()))
                    .strip());
        }
        return value;
    }

    private static String hintOnMissingKey(Source source, KubeObject object, Set<String> keys) {
        if (keys.contains(source.key())) {
            return "";
        }
        return SimilarNames.hint(source.key(), keys)
                + (readsSecret(object)
                        ? " An output that holds a secret is only in that Stack's writeOutputsTo.secretName."
                        : "");
    }

    /** CloudFormation takes every value as text, and a list as text with commas. */
    private static String text(String name, @Nullable Object value) {
        if (value instanceof List<?> items) {
            List<String> texts = items.stream().map(item -> text(name, item)).toList();
            if (texts.stream().anyMatch(item -> item.contains(","))) {
                throw new DroverException(
                        "an item of spec.parameters.%s has a comma, at which AWS would split it".formatted(name));
            }
            return String.join(",", texts);
        }
        if (value == null || value instanceof Map) {
            throw new DroverException(
                    "spec.parameters.%s must be a text, a number, a boolean or a list of those".formatted(name));
        }
        return value instanceof Double number
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : value.toString();
    }

    private static List<Source> sources(KubeObject resource) {
        return Json.array(resource.at("spec", "parametersFrom")).stream()
                .map(entry -> Json.convert(entry, Source.class))
                .toList();
    }
}
