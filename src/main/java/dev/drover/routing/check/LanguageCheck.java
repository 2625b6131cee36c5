package dev.drover.routing.check;

import com.google.common.base.Throwables;
import com.jayway.jsonpath.JsonPath;
import dev.drover.routing.RouteLoader;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.SourceLocation;
import dev.drover.routing.source.YamlNode;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.jsonpath.easypredicate.EasyPredicateParser;
import org.apache.camel.model.DataFormatDefinition;
import org.apache.camel.model.DataFormatDefinitionAware;
import org.apache.camel.model.MarshalDefinition;
import org.apache.camel.model.UnmarshalDefinition;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/**
 * Checks that the languages, data formats and steps of an element are on the class path, and checks the syntax of jq and
 * jsonpath. Camel finds these faults only when it builds the route, and then names no line.
 */
final class LanguageCheck {

    /** This record names the artifact that a step or an option needs, and a class by which to recognise that artifact. */
    private record Requirement(String artifact, String className) {}

    // Camel's catalog does not say which artifact implements a step.
    private static final Map<String, Requirement> STEPS = Map.of(
            "faultToleranceConfiguration",
                    new Requirement(
                            "camel-microprofile-fault-tolerance",
                            "component.microprofile.faulttolerance.FaultToleranceProcessor"),
            "jtaTransactionErrorHandler", new Requirement("camel-jta", "jta.JtaTransactionPolicy"),
            "saga", new Requirement("camel-lra", "service.lra.LRASagaService"),
            "tokenizer",
                    new Requirement(
                            "camel-langchain4j-tokenizer", "component.langchain4j.tokenizer.LangChain4JTokenizer"));

    private LanguageCheck() {}

    static Stream<Diagnostic> check(YamlNode node, RouteElement element, RouteLoader loader) {
        if (EndpointUri.DATA_KEYS.contains(node.key())) {
            return Stream.empty();
        }
        Optional<Diagnostic> error = switch (node.key()) {
            case "" -> Optional.empty();
            case "jq", "jsonpath" -> checkSyntax(node, loader.context());
            case "language" ->
                MissingJars.check("language", node.isScalar() ? node.text() : node.text("language"), node.location());
            case "marshal", "unmarshal" -> checkDataFormat(node, element, loader);
            default -> checkStep(node).or(() -> MissingJars.check("language", node.key(), node.location()));
        };
        // The fields of a data format may have the name of a language.
        return node.key().matches("marshal|unmarshal|language")
                ? error.stream()
                : Stream.concat(
                        error.stream(),
                        Stream.concat(node.fields().stream(), node.items().stream())
                                .flatMap(child -> check(child, element, loader)));
    }

    private static Optional<Diagnostic> checkStep(YamlNode step) {
        return Optional.ofNullable(STEPS.get(step.key()))
                .filter(needed -> !MissingJars.isOnClassPath(
                        "org/apache/camel/" + needed.className().replace('.', '/') + ".class"))
                .map(needed -> MissingJars.error(step.key(), needed.artifact(), step.location()));
    }

    /** Camel's model is asked for the name, because an option such as {@code library} can decide it. */
    private static Optional<Diagnostic> checkDataFormat(YamlNode step, RouteElement element, RouteLoader loader) {
        DataFormatDefinitionAware definition = step.key().equals("marshal")
                ? loader.parse(element, step, MarshalDefinition.class)
                : loader.parse(element, step, UnmarshalDefinition.class);
        SourceLocation location = step.fields().stream()
                .filter(field -> !field.isScalar())
                .findFirst()
                .orElse(step)
                .location();
        return Optional.ofNullable(definition.getDataFormatType())
                .map(DataFormatDefinition::getDataFormatName)
                .flatMap(name -> MissingJars.check("dataformat", name, location));
    }

    private static Optional<Diagnostic> checkSyntax(YamlNode field, CamelContext camel) {
        YamlNode source = field.get("expression").orElse(field);
        String text = source.text().strip();
        // The values of placeholders may be known only to the operator.
        if (text.contains("{{") || text.startsWith("resource:")) {
            return Optional.empty();
        }
        try {
            if (field.key().equals("jq")) {
                camel.resolveLanguage("jq").createExpression(text).init(camel);
            } else if (!text.contains("${")) {
                // Camel compiles a path only when it runs, after it has filled in any Simple expression. It also takes
                // a plain comparison, such as "spec.size > 3".
                var unused = JsonPath.compile(new EasyPredicateParser().parse(text));
            }
            return Optional.empty();
        } catch (RuntimeException e) {
            return Optional.of(syntaxError(field.key(), source, e));
        }
    }

    private static Diagnostic syntaxError(String language, YamlNode source, RuntimeException failure) {
        String message = String.valueOf(Throwables.getRootCause(failure).getMessage())
                .lines()
                .findFirst()
                .orElse("");
        // In a block of text that keeps its lines, the parser's line can be turned into a line of the file.
        Matcher position = Pattern.compile("at line (\\d+)").matcher(message);
        SourceLocation location = source.location();
        if (source.node() instanceof ScalarNode text
                && text.getScalarStyle() == ScalarStyle.LITERAL
                && position.find()) {
            location = new SourceLocation(location.file(), location.line() + Integer.parseInt(position.group(1)));
        }
        return location.error("%s cannot read this: %s", language, message);
    }
}
