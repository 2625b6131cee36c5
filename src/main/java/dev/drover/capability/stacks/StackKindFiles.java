package dev.drover.capability.stacks;

import static java.util.Objects.requireNonNull;

import dev.drover.capability.TemplateFiles;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.InvalidFilesException;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SourceFile;
import dev.drover.routing.source.SpellingSuggestions;
import dev.drover.routing.source.YamlFieldCheck;
import dev.drover.routing.source.YamlNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;

/**
 * Reads each {@code KIND.kind.yaml} of a route set, together with its {@code KIND.template.yaml}. It throws
 * {@link InvalidFilesException} for a file that cannot be used.
 */
final class StackKindFiles {
    private static final String KIND_SUFFIX = SourceFile.Role.STACK_KIND.ending();
    private static final String TEMPLATE_SUFFIX = SourceFile.Role.TEMPLATE.ending();

    private StackKindFiles() {}

    /** Returns the names of the kinds, in lower case. */
    static List<String> types(RouteSet routes) {
        return routes.nonRouteFiles().keySet().stream()
                .filter(name -> name.endsWith(KIND_SUFFIX))
                .map(name -> name.replace(KIND_SUFFIX, ""))
                .toList();
    }

    static Set<String> templateNames(RouteSet routes) {
        return types(routes).stream().map(type -> type + TEMPLATE_SUFFIX).collect(Collectors.toSet());
    }

    static List<StackKind> kinds(RouteSet routes) {
        return types(routes).stream().map(type -> kind(routes, type)).toList();
    }

    private static StackKind kind(RouteSet routes, String type) {
        SourceFile file = requireNonNull(routes.nonRouteFiles().get(type + KIND_SUFFIX));

        YamlNode mapping = YamlNode.document(file);
        InvalidFilesException.throwIfAny(YamlFieldCheck.check(mapping, StackKind.MAPPING).stream());
        if (!mapping.text("kind").equalsIgnoreCase(type) || !type.matches("[a-z][a-z0-9]*")) {
            throw new InvalidFilesException(file.firstLine()
                    .error("The file's name must be its kind in lower case, followed by %s.", KIND_SUFFIX));
        }
        if (mapping.text("anyTemplate").equals("true")) {
            return new StackKind(file.text(), /* templateText= */ "");
        }
        SourceFile template = Optional.ofNullable(routes.nonRouteFiles().get(type + TEMPLATE_SUFFIX))
                .orElseThrow(() -> new InvalidFilesException(
                        file.firstLine().error("This kind needs the file %s.", type + TEMPLATE_SUFFIX)));
        // This call only checks the template's syntax, so that an error names its line.
        YamlNode.document(template);
        StackKind kind = TemplateFiles.read(template, () -> new StackKind(file.text(), template.text()));
        InvalidFilesException.throwIfAny(
                mapping.items("parameters").stream().flatMap(rule -> check(rule, kind).stream()));
        return kind;
    }

    private static Optional<Diagnostic> check(YamlNode rule, StackKind kind) {
        String name = rule.text("name");
        if (name.isEmpty() || !rule.text("from").matches("(spec|metadata|status)(\\.[-\\w]+)+")) {
            return Optional.of(rule.location().error("A parameter needs a name, and a from such as spec.size."));
        }
        try {
            Pattern.compile(rule.text("pattern"));
        } catch (PatternSyntaxException e) {
            return Optional.of(
                    rule.location().error("The pattern is not a regular expression: %s.", e.getDescription()));
        }
        // A template may omit a parameter on purpose, so only a name that is close to a declared name counts as a typo.
        return SpellingSuggestions.nearest(name, kind.parameters())
                .filter(near -> !kind.parameters().contains(name)
                        && !kind.parameters().contains(rule.text("otherwiseAs"))
                        && !kind.maps(near))
                .map(near -> rule.location().error("The template has no parameter %s. Did you mean %s?", name, near));
    }
}
