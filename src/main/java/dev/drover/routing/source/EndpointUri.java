package dev.drover.routing.source;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * This record holds an endpoint as it is written in a route. Its options come from both the URI's query and the step's
 * {@code parameters}.
 *
 * @param step the YAML key of the step that names the endpoint, such as {@code to} or {@code from}
 */
public record EndpointUri(
        String step, String scheme, String path, List<Parameter> parameters, SourceLocation location) {

    /** The schemes of Drover's own components, which {@code ComponentScheme} describes. */
    public static final Set<String> DROVER_SCHEMES = Set.of(
            "reconcile",
            "hook",
            "kube",
            "job",
            "helm",
            "aws2-cloudformation",
            "etcd",
            "snapshot",
            "notify",
            "outbox",
            "template",
            "api",
            "leader");

    /** The keys whose content is data, so that a field such as {@code to} in it is not a step. */
    public static final Set<String> DATA_KEYS = Set.of("parameters", "beans");

    private static final Set<String> STEPS = Set.of("from", "to", "toD", "wireTap", "poll");
    // Splits scheme:path?query or scheme://path?query into its three parts. The path and the query are optional.
    // A question mark inside ${...} belongs to the expression.
    private static final Pattern PARTS =
            Pattern.compile("(?s)([^:?]*)(?::(?://)?((?:\\$\\{[^}]*+}|[^?])*+))?(?:\\?(.*))?");
    // Matches one name=value of a query. A value in Camel's RAW(...) or RAW{...} may contain an ampersand.
    static final Pattern PAIR = Pattern.compile("(?s)([^&=]+)(?:=(RAW\\(.*?\\)(?=&|$)|RAW\\{.*?}(?=&|$)|[^&]*))?");

    /** This record holds one option of an endpoint. */
    public record Parameter(String name, String value, SourceLocation location) {}

    /** Returns the endpoint that a YAML field names, or empty if the field is not a step with an endpoint. */
    public static Optional<EndpointUri> of(YamlNode field) {
        if (!STEPS.contains(field.key())) {
            return Optional.empty();
        }
        Optional<YamlNode> uri = field.isScalar() ? Optional.of(field) : field.get("uri");
        return uri.map(text -> parse(field, text.text(), text.location()));
    }

    /**
     * Returns all endpoints in a YAML tree, including the endpoints in the options {@code using} and {@code afterRun}.
     */
    public static List<EndpointUri> in(YamlNode tree) {
        Set<YamlNode> options = tree.all()
                .filter(node -> DATA_KEYS.contains(node.key()))
                .flatMap(YamlNode::all)
                .collect(Collectors.toSet());
        return tree.all()
                .filter(node -> !options.contains(node))
                .flatMap(node -> of(node).stream())
                .flatMap(uri -> Stream.of(Optional.of(uri), uri.usingEndpoint(), uri.afterRun())
                        .flatMap(Optional::stream))
                .toList();
    }

    private static EndpointUri parse(YamlNode field, String text, SourceLocation location) {
        // The prefixes read: and effect: say only what the call does, and not where it leads.
        Matcher parts = PARTS.matcher(text.strip().replaceFirst("^(read|effect):(//)?", ""));
        if (!parts.matches()) {
            throw new IllegalStateException("Every text has these parts");
        }
        String scheme = parts.group(1);
        boolean asTyped = hasDroverOptions(scheme) || scheme.equals(Kamelets.SCHEME);
        // Camel joins the lines of a URI, so a line may end before or after an ampersand.
        String options = Objects.toString(parts.group(3), "");
        Stream<Parameter> query = PAIR.matcher(
                        options.contains("\n") ? options.replaceAll("\\s*\n\\s*(?=&)|(?<=&|^)\\s*\n\\s*", "") : options)
                .results()
                .map(pair -> {
                    String written = Objects.toString(pair.group(2), "");
                    String value = withoutRaw(written);
                    return new Parameter(
                            pair.group(1),
                            asTyped && value.equals(written) ? OptionText.percentDecoded(value) : value,
                            location);
                });
        Stream<Parameter> listed = field.get("parameters").stream()
                .flatMap(parameters -> parameters.fields().stream())
                .map(option -> new Parameter(
                        option.key(),
                        // The line break that ends a block of text is not a part of the value.
                        withoutRaw(option.text().replaceFirst("\n+\\z", "")),
                        option.location()));
        return new EndpointUri(
                field.key(),
                scheme,
                Objects.toString(parts.group(2), ""),
                Stream.concat(query, listed).toList(),
                location);
    }

    /** Unwraps {@code RAW(value)} and <code>RAW{value}</code>. */
    static String withoutRaw(String value) {
        return value.startsWith("RAW") ? value.replaceFirst("(?s)^RAW[({](.*)[)}]$", "$1") : value;
    }

    /** Returns whether the options go to one of Drover's components. Those of {@code leader:} go to another component. */
    public boolean hasDroverOptions() {
        return hasDroverOptions(scheme);
    }

    private static boolean hasDroverOptions(String scheme) {
        return DROVER_SCHEMES.contains(scheme) && !scheme.equals("leader");
    }

    public Optional<Parameter> parameter(String name) {
        return parameters.stream()
                .filter(parameter -> parameter.name.equals(name))
                .findFirst();
    }

    /** Returns the endpoint in the option {@code using}, which {@code kube:modify} calls to edit an object. */
    public Optional<EndpointUri> usingEndpoint() {
        return endpointIn("kube", "using");
    }

    /** Returns the endpoint in the option {@code afterRun}, which each reconcile calls once its outcome is known. */
    public Optional<EndpointUri> afterRun() {
        return endpointIn("reconcile", "afterRun");
    }

    private Optional<EndpointUri> endpointIn(String ofScheme, String option) {
        if (!scheme.equals(ofScheme)) {
            return Optional.empty();
        }
        return parameter(option).map(given -> {
            // The added colon ensures that there are two parts, even if the value has no path.
            String[] parts = (given.value + ":").split(":(//)?", -1);
            return new EndpointUri("to", parts[0], parts[1], List.of(), given.location);
        });
    }

    /**
     * Returns the endpoint that {@code leader:CAPABILITY:} wraps, or this endpoint if its scheme is not {@code leader}.
     * That prefix makes a route consume only on the replica that is the leader for the named feature.
     */
    public EndpointUri withoutLeader() {
        // Drop "CAPABILITY:", and split the rest into scheme and path. The added colon ensures that there are two
        // parts, and is removed again below.
        String[] parts = (path.replaceFirst("^[^:]*:", "") + ":").split(":(//)?", 2);
        return scheme.equals("leader")
                ? new EndpointUri(step, parts[0], parts[1].replaceFirst(":$", ""), parameters, location)
                : this;
    }

    public boolean consumes() {
        return step.equals("from");
    }

    /**
     * Returns whether the endpoint connects two routes within one exchange, and does not lead into or out of Drover.
     */
    public boolean internal() {
        return scheme.equals("direct") || scheme.equals("hook");
    }

    /** Returns whether a Simple expression or a placeholder decides where the endpoint leads. */
    public boolean dynamic() {
        return target().contains("${") || target().contains("{{");
    }

    /**
     * Returns whether the endpoint is dynamic and could resolve to the given target. It could if the target begins with
     * this endpoint's fixed prefix, which is the text before the first expression or placeholder.
     */
    public boolean mayLeadTo(String other) {
        return dynamic() && other.startsWith(target().split("\\$\\{|\\{\\{", 2)[0]);
    }

    /**
     * Returns the scheme and the path, without options. Camel also accepts the name of a {@code direct:} endpoint in
     * the option {@code name}, so that option counts as the path if the path is empty.
     */
    public String target() {
        return scheme + ":"
                + (path.isEmpty() && internal()
                        ? parameter("name").map(Parameter::value).orElse("")
                        : path);
    }
}
