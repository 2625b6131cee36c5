package dev.drover.routing.source;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * This record holds a route with parameters, from a {@code routeTemplate} or a Kamelet. Drover fills a template in when
 * it reads the files, so the result is a plain route for the checks, the guard and a reload.
 *
 * @param label names the template in messages
 * @param route the route's fields, such as {@code from}
 * @param beans the beans of which each route gets its own copy
 */
record RouteTemplate(
        String name,
        String label,
        SourceFile file,
        SourceLocation location,
        YamlNode route,
        List<YamlNode> beans,
        Map<String, Declaration> parameters) {

    /** This record holds what a template says about one parameter. */
    record Declaration(Optional<String> defaultValue, boolean required, List<String> allowedValues) {}

    /** This record holds a route that was made from a template, and the beans that belong to that route. */
    record Instance(YamlNode route, List<YamlNode> beans) {}

    // Matches {{name}}, {{?name}}, {{!name}} and {{name:default}}. The groups are the mark, the name and the default.
    private static final Pattern PLACEHOLDER =
            Pattern.compile("(?<!\\\\)\\{\\{(?!(?:secret|env|sys):)([?!]?)([^{}:]+)(?::([^{}]*))?}}");

    static RouteTemplate ofRouteTemplate(SourceFile file, YamlNode template) {
        requireOnly(template, "id", "description", "note", "parameters", "beans", "route", "from");
        Map<String, Declaration> parameters = new LinkedHashMap<>();
        for (YamlNode parameter : template.items("parameters")) {
            requireOnly(parameter, "name", "defaultValue", "required", "description");
            parameters.put(
                    requiredText(parameter, "name"),
                    new Declaration(
                            parameter.get("defaultValue").map(YamlNode::text),
                            !parameter.text("required").equalsIgnoreCase("false"),
                            List.of()));
        }
        String name = requiredText(template, "id");
        return of(name, "The route template " + name, file, template, parameters);
    }

    static RouteTemplate ofKamelet(SourceFile file, YamlNode kamelet) {
        Optional<YamlNode> spec = kamelet.get("spec");
        String name =
                kamelet.get("metadata").map(metadata -> metadata.text("name")).orElse("");
        YamlNode template = spec.flatMap(found -> found.get("template"))
                .filter(unused -> kamelet.text("kind").equals("Kamelet") && name.matches("\\w[-\\w]*"))
                .orElseThrow(() -> new InvalidFilesException(kamelet.location()
                        .error("A Kamelet needs kind: Kamelet, a metadata.name and a spec.template.")));
        requireOnly(template, "id", "description", "note", "beans", "route", "from");
        Map<String, Declaration> parameters = new LinkedHashMap<>();
        spec.flatMap(found -> found.get("definition")).ifPresent(definition -> {
            List<String> required = texts(definition.items("required"));
            required.forEach(property -> parameters.put(property, new Declaration(Optional.empty(), true, List.of())));
            definition.get("properties").stream()
                    .flatMap(properties -> properties.fields().stream())
                    .forEach(property -> parameters.put(
                            property.key(),
                            new Declaration(
                                    property.get("default").map(YamlNode::text),
                                    required.contains(property.key()),
                                    property.text("type").equals("boolean")
                                            ? List.of("true", "false")
                                            : texts(property.items("enum")))));
        });
        return of(name, "The Kamelet " + name, file, template, parameters);
    }

    private static RouteTemplate of(
            String name, String label, SourceFile file, YamlNode template, Map<String, Declaration> parameters) {
        YamlNode route =
                template.get("route").orElseGet(() -> YamlEdits.without(template, "id", "note", "parameters", "beans"));
        if (route.get("from").flatMap(EndpointUri::of).isEmpty()) {
            throw new InvalidFilesException(template.location().error("%s needs a from, with a uri and steps.", label));
        }
        return new RouteTemplate(
                name,
                label,
                file,
                template.location(),
                PathParameters.intoUris(route),
                template.items("beans"),
                parameters);
    }

    /**
     * Fills the template in.
     *
     * @param ownBeans the beans that the user of the template adds to the template's beans
     * @param use the location of the step or item that uses the template
     */
    Instance fill(String routeId, List<EndpointUri.Parameter> given, List<YamlNode> ownBeans, SourceLocation use) {
        Map<String, String> values = valuesFrom(given, use);
        values.putIfAbsent("routeId", routeId);
        values.putIfAbsent("templateId", name);
        Map<String, YamlNode> beansByName = new LinkedHashMap<>();
        Stream.concat(beans.stream(), ownBeans.stream())
                .forEach(bean -> beansByName.put(requiredText(bean, "name"), bean));
        UnaryOperator<String> uniqueName = bean -> routeId.replace('.', '-') + "-" + bean;
        beansByName.keySet().forEach(bean -> values.put(bean, uniqueName.apply(bean)));

        YamlNode filled = YamlEdits.with(fill(route, values), YamlEdits.text("id", routeId, route));
        return new Instance(
                // Camel wants the ids of steps to be unique among all routes.
                YamlEdits.with(PathParameters.intoUris(filled), YamlEdits.text("nodePrefixId", routeId + "-", route)),
                beansByName.values().stream()
                        .map(bean -> YamlEdits.with(
                                fill(bean, values), YamlEdits.text("name", uniqueName.apply(bean.text("name")), bean)))
                        .toList());
    }

    private Map<String, String> valuesFrom(List<EndpointUri.Parameter> given, SourceLocation use) {
        Map<String, String> values = new HashMap<>();
        parameters.forEach((key, declared) -> declared.defaultValue().ifPresent(value -> values.put(key, value)));
        for (EndpointUri.Parameter parameter : given) {
            check(parameter);
            values.put(parameter.name(), parameter.value());
        }
        InvalidFilesException.throwIfAny(parameters.entrySet().stream()
                .filter(declared -> declared.getValue().required() && !values.containsKey(declared.getKey()))
                .map(declared -> use.error("%s needs the parameter %s.", label, declared.getKey())));
        return values;
    }

    private void check(EndpointUri.Parameter given) {
        Declaration declared = parameters.get(given.name());
        // Camel lets a template use a parameter that it does not declare.
        if (declared == null && !file.text().matches("(?s).*\\{\\{[?!]?" + Pattern.quote(given.name()) + "[:}].*")) {
            throw new InvalidFilesException(given.location()
                    .error(
                            "%s has no parameter %s. %s",
                            label, given.name(), SpellingSuggestions.hint(given.name(), parameters.keySet())));
        }
        if (declared != null
                && !declared.allowedValues().isEmpty()
                && !declared.allowedValues().contains(given.value())
                && !given.value().contains("{")) {
            throw new InvalidFilesException(given.location()
                    .error(
                            "The parameter %s is \"%s\". %s",
                            given.name(),
                            given.value(),
                            SpellingSuggestions.hint(given.value(), declared.allowedValues())));
        }
    }

    private YamlNode fill(YamlNode node, Map<String, String> values) {
        if (node.isScalar()) {
            String text = node.key().equals("uri") || EndpointUri.of(node).isPresent()
                    ? fillUri(node, values)
                    : fill(node.text(), node, values);
            return text.equals(node.text()) ? node : YamlEdits.withText(node, text);
        }
        String[] unset = node.fields().stream()
                .filter(field -> isUnset(field.text(), values))
                .map(YamlNode::key)
                .toArray(String[]::new);
        YamlNode filled = YamlEdits.mapChildren(
                unset.length == 0 ? node : YamlEdits.without(node, unset), child -> fill(child, values));
        // Camel joins the parameters of its own components into a URI without encoding them.
        return EndpointUri.of(filled)
                .filter(uri -> !uri.hasDroverOptions())
                .flatMap(unused -> filled.get("parameters"))
                .map(options -> YamlEdits.with(filled, YamlEdits.mapChildren(options, option -> {
                    String written = node.get("parameters").orElseThrow().text(option.key());
                    return option.isScalar() ? YamlEdits.withText(option, asOneValue(written, option.text())) : option;
                })))
                .orElse(filled);
    }

    /** Fills in a URI option by option, so that no value can add an option. */
    private String fillUri(YamlNode uri, Map<String, String> values) {
        // The question mark of {{?name}} does not start the query.
        String[] parts = uri.text().split("(?<!\\{\\{)\\?", 2);
        String target = fill(parts[0], uri, values);
        if (parts.length == 1) {
            return target;
        }
        String query = EndpointUri.PAIR
                .matcher(parts[1])
                .results()
                .filter(pair -> pair.group(2) == null || !isUnset(EndpointUri.withoutRaw(pair.group(2)), values))
                .map(pair -> pair.group(2) == null
                        ? fill(pair.group(), uri, values)
                        : fill(pair.group(1), uri, values) + "="
                                + asOneValue(pair.group(2), fill(pair.group(2), uri, values)))
                .collect(Collectors.joining("&"));
        return query.isEmpty() ? target : target + (target.contains("?") ? "&" : "?") + query;
    }

    private static String asOneValue(String written, String filled) {
        if (filled.equals(written) || !filled.matches("(?s).*[&+%].*")) {
            return filled;
        }
        String value = EndpointUri.withoutRaw(filled);
        return (value.contains(")&") ? "RAW{%s}" : "RAW(%s)").formatted(value);
    }

    /** Returns whether a text is only an optional parameter that has no value. Its field or option is then left out. */
    private boolean isUnset(String text, Map<String, String> values) {
        Matcher placeholder = PLACEHOLDER.matcher(text);
        return placeholder.matches()
                && placeholder.group(1).equals("?")
                && placeholder.group(3) == null
                && parameters.containsKey(placeholder.group(2))
                && !values.containsKey(placeholder.group(2));
    }

    /** Fills in the template's parameters. Any other placeholder names a setting or a Secret, and stays. */
    private String fill(String text, YamlNode at, Map<String, String> values) {
        return PLACEHOLDER.matcher(text).replaceAll(placeholder -> {
            String parameter = placeholder.group(2);
            if (!values.containsKey(parameter) && !parameters.containsKey(parameter)) {
                return Matcher.quoteReplacement(placeholder.group());
            }
            String value = values.getOrDefault(parameter, placeholder.group(3));
            if (value == null && !placeholder.group(1).equals("?")) {
                throw new InvalidFilesException(at.location()
                        .error(
                                "The parameter %s has no value. Give it one or a default, or write {{?%1$s}}.",
                                parameter));
            }
            return Matcher.quoteReplacement(
                    placeholder.group(1).equals("!") ? negated(String.valueOf(value)) : Objects.toString(value, ""));
        });
    }

    private static String negated(String value) {
        return value.startsWith("{{") ? "{{!" + value.substring(2) : String.valueOf(!Boolean.parseBoolean(value));
    }

    static void requireOnly(YamlNode mapping, String... keys) {
        InvalidFilesException.throwIfAny(mapping.fields().stream()
                .filter(field -> !List.of(keys).contains(field.key()))
                .map(field -> field.location()
                        .error(
                                "There is no field %s here. %s",
                                field.key(), SpellingSuggestions.hint(field.key(), List.of(keys)))));
    }

    static String requiredText(YamlNode mapping, String key) {
        if (mapping.text(key).isEmpty()) {
            throw new InvalidFilesException(mapping.location().error("This needs the field %s.", key));
        }
        return mapping.text(key);
    }

    private static List<String> texts(List<YamlNode> scalars) {
        return scalars.stream().map(YamlNode::text).toList();
    }
}
