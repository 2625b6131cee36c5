package dev.drover.routing.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.component.model.json.Json;
import dev.drover.engine.reconcile.ReconcileOperation;
import dev.drover.engine.run.EndpointOption;
import dev.drover.engine.run.Operation;
import dev.drover.routing.DeclaredBeans;
import dev.drover.routing.catalog.ComponentScheme;
import dev.drover.routing.catalog.OptionDescription;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.MisleadingCharacters;
import dev.drover.routing.source.SpellingSuggestions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.CatalogCamelContext;
import org.apache.camel.Component;
import org.apache.camel.impl.engine.DefaultComponentResolver;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/**
 * Checks an endpoint's scheme and options. Drover's own components are checked against their {@link ComponentScheme},
 * and other components against the Camel catalog entry in their jar.
 */
final class EndpointCheck {

    private final CamelContext camel;

    EndpointCheck(CamelContext camel) {
        this.camel = camel;
    }

    List<Diagnostic> check(EndpointUri given) {
        EndpointUri uri = given.consumes() ? given.withoutLeader() : given;
        if (isComputed(uri.scheme())) {
            return List.of();
        }
        // Drover's webhooks use the scheme notify:. The usual advice, to add the component's jars, would lead the
        // author to the unrelated camel-webhook.
        if (!uri.consumes() && uri.target().matches("webhook:(send|status)")) {
            return List.of(uri.location().error("There is no endpoint %s. Use notify:%s.", uri.target(), uri.path()));
        }
        Optional<ComponentScheme> droverScheme = ComponentScheme.named(uri.scheme());
        if (droverScheme.isPresent()) {
            return camel.hasComponent(uri.scheme()) == null
                    ? List.of(uri.location().error("%s: belongs to a capability that is off.", uri.scheme()))
                    : checkDroverComponent(uri, droverScheme.get());
        }
        DeclaredBeans beans = camel.getCamelContextExtension().getContextPlugin(DeclaredBeans.class);
        Optional<String> componentBean = Stream.of(uri.scheme(), uri.scheme() + "-component")
                .filter(beans::has)
                .findFirst();
        if (componentBean.isPresent()
                && beans.classOf(componentBean.get())
                        .map(Component.class::isAssignableFrom)
                        .orElse(true)) {
            return List.of();
        }
        Optional<Diagnostic> namedInPath = checkNameInPath(uri, beans);
        if (namedInPath.isPresent()) {
            return List.of(namedInPath.get());
        }
        if (!uri.scheme().matches("[-+\\w]+")
                || camel.getCamelContextExtension()
                        .getFactoryFinder(DefaultComponentResolver.RESOURCE_PATH)
                        .findClass(uri.scheme())
                        .isEmpty()) {
            return List.of(MissingJars.check("component", uri.scheme(), uri.location())
                    .orElseGet(() -> uri.location()
                            .error(
                                    "There is no component \"%s\". %s%s",
                                    uri.scheme(),
                                    SpellingSuggestions.nearest(uri.scheme(), schemes())
                                            .map("Did you mean %s?"::formatted)
                                            .orElse("Add its jars to LOADER_PATH."),
                                    MisleadingCharacters.noteOn(uri.scheme()))));
        }
        return checkCamelComponent(uri, catalogEntry(uri.scheme()));
    }

    /** Checks the language, the data format or the method of a declared bean that an endpoint names. */
    private static Optional<Diagnostic> checkNameInPath(EndpointUri uri, DeclaredBeans beans) {
        String name = uri.path().replaceFirst("(?s):.*", "");
        return switch (uri.scheme()) {
            case "language", "dataformat" -> MissingJars.check(uri.scheme(), name, uri.location());
            case "bean" ->
                uri.parameter("method")
                        .flatMap(method -> beans.classOf(name)
                                .flatMap(type -> BeanCheck.checkMethod(name, type, method.value(), method.location())));
            default -> Optional.empty();
        };
    }

    private static List<Diagnostic> checkDroverComponent(EndpointUri uri, ComponentScheme scheme) {
        if (uri.path().isEmpty()) {
            boolean takesOperation =
                    !scheme.operations().isEmpty() && scheme.consumerOptions().isEmpty();
            return List.of(uri.location()
                    .error(
                            "%s: needs its %s, after the colon or as the parameter of that name.",
                            uri.scheme(), takesOperation ? "operation" : "target"));
        }
        if (uri.consumes() || scheme.operations().isEmpty()) {
            return checkDroverComponent(uri, scheme.consumerOptions());
        }
        Optional<Operation> operation = scheme.operation(uri.path());
        if (operation.isEmpty()) {
            List<String> allowedValues =
                    scheme.operations().stream().map(Operation::uriName).toList();
            return isComputed(uri.path())
                    ? List.of()
                    : List.of(uri.location()
                            .error(
                                    "%s is not an operation. %s",
                                    uri.target(), SpellingSuggestions.hint(uri.path(), allowedValues)));
        }
        List<Diagnostic> errors = checkDroverComponent(uri, operation.get().options());
        return errors.isEmpty()
                ? operation
                        .get()
                        .missingFrom(uri.parameters().stream()
                                .map(EndpointUri.Parameter::name)
                                .collect(Collectors.toSet()))
                        .map(option -> uri.location().error("%s needs the option %s.", uri.target(), option))
                        .stream()
                        .toList()
                : errors;
    }

    private static List<Diagnostic> checkDroverComponent(EndpointUri uri, List<EndpointOption<?>> options) {
        return uri.parameters().stream()
                .flatMap(parameter -> OptionDescription.of(options).stream()
                        .filter(option -> option.name().equals(parameter.name()))
                        .findFirst()
                        .map(option -> checkValue(
                                parameter,
                                // The option retry is a Simple expression, but a fixed value must be a duration.
                                option.option().equals(ReconcileOperation.RETRY) || option.type() == Duration.class
                                        ? "duration"
                                        : option.jsonType(),
                                option.allowedValues()))
                        .orElseGet(() -> Optional.of(unknownOption(
                                uri,
                                parameter,
                                options.stream().map(EndpointOption::name).toList())))
                        .stream())
                .toList();
    }

    private static List<Diagnostic> checkCamelComponent(EndpointUri uri, JsonNode entry) {
        if (entry.at(uri.consumes() ? "/component/producerOnly" : "/component/consumerOnly")
                        .asBoolean()
                && !uri.step().equals("poll")) {
            return List.of(uri.location().error("%s: cannot be used in \"%s\".", uri.scheme(), uri.step()));
        }
        JsonNode options = entry.path("properties");
        List<Diagnostic> errors = new ArrayList<>();
        for (EndpointUri.Parameter parameter : uri.parameters()) {
            JsonNode option = options.path(parameter.name());
            if (!option.isMissingNode() && parameter.value().strip().contains("\n")) {
                errors.add(parameter
                        .location()
                        .error(
                                "Camel would join the lines of the option %s. Put the text in a header or in the body.",
                                parameter.name()));
            } else if (!option.isMissingNode()) {
                checkValue(
                                parameter,
                                option.path("type").asText(),
                                option.path("enum")
                                        .valueStream()
                                        .map(JsonNode::asText)
                                        .toList())
                        .ifPresent(errors::add);
            } else if (!options.isMissingNode() && !parameter.name().contains(".") && !isComputed(parameter.name())) {
                List<String> names =
                        options.properties().stream().map(Map.Entry::getKey).toList();
                // A lenient component passes unknown options on, as http does in its query string.
                if (!entry.at("/component/lenientProperties").asBoolean()) {
                    errors.add(unknownOption(uri, parameter, names));
                } else if (parameter.name().length() > "query".length()) {
                    // Short names are skipped, because they resemble some option too easily.
                    SpellingSuggestions.nearest(parameter.name(), names)
                            .ifPresent(name -> errors.add(parameter
                                    .location()
                                    .warning(
                                            "%s: passes %s on, as it is not an option. Did you mean %s?",
                                            uri.scheme(), parameter.name(), name)));
                }
            }
        }
        return errors;
    }

    private static Optional<Diagnostic> checkValue(
            EndpointUri.Parameter parameter, String type, List<String> allowedValues) {
        String value = parameter.value();
        // A value that starts with # names a bean.
        if (isComputed(value) || value.startsWith("#")) {
            return Optional.empty();
        }
        return adviceFor(value, type, allowedValues)
                .map(advice ->
                        parameter.location().error("The option %s is \"%s\". %s", parameter.name(), value, advice));
    }

    /** Returns how to correct a value, or empty if the value fits the option's type. */
    private static Optional<String> adviceFor(String value, String type, List<String> allowedValues) {
        return switch (type) {
            case "boolean" -> adviceUnless(value.matches("(?i)true|false"), "Give it true or false.");
            case "integer" -> adviceUnless(value.matches("-?\\d+"), "Give it a whole number.");
            // Camel accepts milliseconds (500), units (1m30s) and ISO 8601 (PT30S).
            case "duration" ->
                adviceUnless(value.matches("-?\\d+|(\\d+(ms|[dhms]))+|P\\S+"), "Give it a duration such as 30s or 5m.");
            default ->
                adviceUnless(
                        allowedValues.isEmpty()
                                || allowedValues.stream()
                                        .anyMatch(allowed ->
                                                withoutSeparators(allowed).equalsIgnoreCase(withoutSeparators(value))),
                        SpellingSuggestions.hint(value, allowedValues));
        };
    }

    private static Optional<String> adviceUnless(boolean valid, String advice) {
        return valid ? Optional.empty() : Optional.of(advice);
    }

    private static Diagnostic unknownOption(EndpointUri uri, EndpointUri.Parameter parameter, List<String> names) {
        return parameter
                .location()
                .error(
                        "%s has no option %s. %s",
                        uri.target(), parameter.name(), SpellingSuggestions.hint(parameter.name(), names));
    }

    /** Removes separators, because Camel accepts an enum constant with or without them, and in upper or lower case. */
    private static String withoutSeparators(String allowed) {
        return allowed.replaceAll("[-_]", "");
    }

    /** Returns whether the text has a placeholder or a Simple expression, so that its value is not known yet. */
    private static boolean isComputed(String text) {
        return text.contains("{{") || text.contains("${");
    }

    private JsonNode catalogEntry(String scheme) {
        try {
            String json = ((CatalogCamelContext) camel).getComponentParameterJsonSchema(scheme);
            return Json.parse(requireNonNullElse(json, "{}").getBytes(UTF_8), JsonNode.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> schemes() {
        try {
            Resource[] services = new PathMatchingResourcePatternResolver()
                    .getResources("classpath*:" + DefaultComponentResolver.RESOURCE_PATH + "*");
            return Stream.concat(
                            Stream.of(services).map(service -> String.valueOf(service.getFilename())),
                            ComponentScheme.ALL.stream().map(ComponentScheme::name))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
