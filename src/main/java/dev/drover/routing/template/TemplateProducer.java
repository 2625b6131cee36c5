package dev.drover.routing.template;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.DataTemplate;
import dev.drover.engine.run.GuardedProducer;
import dev.drover.engine.run.OperationEndpoint;
import dev.drover.engine.run.OperationGuard;
import dev.drover.engine.run.StepFailure;
import dev.drover.routing.FailureWording;
import dev.drover.routing.source.SourceFile;
import dev.drover.routing.source.SourceLocation;
import dev.drover.routing.source.YamlNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** Implements {@code template:fill}. The template is parsed first, and each expression in it only yields a value. */
final class TemplateProducer extends GuardedProducer {
    /** This record holds a template file, with its documents as YAML nodes and its content as data. */
    private record ParsedTemplate(
            SourceFile file,
            List<YamlNode> documents,
            @Nullable Object content) {
        static ParsedTemplate of(SourceFile file) {
            List<YamlNode> documents = YamlNode.parse(file);
            return new ParsedTemplate(
                    file,
                    documents,
                    documents.size() == 1
                            ? documents.get(0).value()
                            : documents.stream().map(YamlNode::value).toList());
        }

        SourceLocation locationOf(String expression) {
            return documents.stream()
                    .flatMap(YamlNode::all)
                    .filter(node ->
                            node.key().contains(expression) || node.text().contains(expression))
                    .map(YamlNode::location)
                    .findFirst()
                    .orElse(file.firstLine());
        }
    }

    private final OperationEndpoint<TemplateOperation> endpoint;
    private final Supplier<Map<String, SourceFile>> files;
    private volatile @Nullable ParsedTemplate parsed;

    TemplateProducer(
            OperationEndpoint<TemplateOperation> endpoint,
            Supplier<Map<String, SourceFile>> files,
            OperationGuard guard) {
        super(endpoint, guard);
        this.endpoint = endpoint;
        this.files = files;
    }

    @Override
    protected Optional<Action> prepare(Exchange exchange) {
        ParsedTemplate template = activeTemplate();
        DataTemplate filler = new DataTemplate(function -> evaluate("${" + function + "}", template, exchange));
        return Optional.of(new Action(
                endpoint.describeCall(template.file().name()),
                () -> endpoint.setOutput(exchange, filler.fill(template.content()))));
    }

    /** Returns the template, which is parsed again when its file has changed. */
    private ParsedTemplate activeTemplate() {
        String name = TemplateOperation.fileName(endpoint.required(TemplateOperation.NAME));
        SourceFile file = files.get().get(name);
        if (file == null) {
            throw new DroverException("There is no file %s beside the routes.".formatted(name));
        }
        ParsedTemplate current = parsed;
        if (current == null || !current.file().equals(file)) {
            current = ParsedTemplate.of(file);
            parsed = current;
        }
        return current;
    }

    /** Evaluates an expression. It must yield a value, unless it is marked as optional with Simple's {@code ?.}. */
    private static Optional<Object> evaluate(String expression, ParsedTemplate template, Exchange exchange) {
        try {
            Object value = exchange.getContext()
                    .resolveLanguage("simple")
                    .createExpression(expression)
                    .evaluate(exchange, Object.class);
            if (value == null && !expression.contains("?.")) {
                throw new DroverException(
                        "%s has no value. If it is optional, write ?. before each field, as in ${body?.[spec]?.[size]}."
                                .formatted(expression));
            }
            return Optional.ofNullable(Json.plain(value));
        } catch (RuntimeException e) {
            StepFailure.locate(e, template.locationOf(expression).toString(), FailureWording.of(e));
            throw e;
        }
    }
}
