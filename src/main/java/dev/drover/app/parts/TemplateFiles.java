package dev.drover.app.parts;

import static java.util.Objects.requireNonNull;

import dev.drover.applications.Applications;
import dev.drover.clusters.Clusters;
import dev.drover.component.model.ObjectTemplate;
import dev.drover.component.model.Problem;
import dev.drover.etcd.EtcdTemplate;
import dev.drover.routing.source.Fault;
import dev.drover.routing.source.Faulty;
import dev.drover.routing.source.Fields;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SourceFile;
import dev.drover.routing.source.Spelling;
import dev.drover.routing.source.Tree;
import dev.drover.stacks.StackKind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Reads the templates and the stack kinds of a set. Each method throws {@link Faulty} for a file that cannot be used. */
final class TemplateFiles {
    private static final Pattern PLACEHOLDER = Pattern.compile("(?<!\\$)\\$\\{([^}]*)}");
    private static final String KIND = SourceFile.Role.STACK_KIND.ending();
    private static final String TEMPLATE = SourceFile.Role.STACK_TEMPLATE.ending();

    private TemplateFiles() {}

    static ObjectTemplate object(RouteSet routes, String name, Set<String> placeholders) {
        SourceFile file = requireNonNull(routes.data().get(name));
        Faulty.raise(Tree.document(file)
                .all()
                .flatMap(node -> PLACEHOLDER
                        .matcher(node.text())
                        .results()
                        .map(match -> match.group(1))
                        .filter(used -> !placeholders.contains(used))
                        .map(used ->
                                node.place().fault("There is no ${%s}. %s", used, Spelling.hint(used, placeholders)))));
        return at(file, () -> new ObjectTemplate(name, file.text(), placeholders));
    }

    static List<String> stackTypes(RouteSet routes) {
        return routes.data().keySet().stream()
                .filter(name -> name.endsWith(KIND))
                .map(name -> name.replace(KIND, ""))
                .toList();
    }

    static List<StackKind> stackKinds(RouteSet routes) {
        return stackTypes(routes).stream().map(type -> stackKind(routes, type)).toList();
    }

    /** A template under a misspelt name would leave the built-in one in force. */
    static boolean allUsed(RouteSet routes) {
        Set<String> used = new TreeSet<>(Set.of(Clusters.JOB_TEMPLATE, Applications.JOB_TEMPLATE));
        Stream.of(EtcdTemplate.values()).map(EtcdTemplate::file).forEach(used::add);
        stackTypes(routes).forEach(type -> used.add(type + TEMPLATE));
        Faulty.raise(routes.ownFiles().stream()
                .filter(file -> file.name().endsWith(TEMPLATE) && !used.contains(file.name()))
                .map(file -> file.top()
                        .fault("Nothing uses a template of this name. %s", Spelling.hint(file.name(), used))));
        return true;
    }

    private static StackKind stackKind(RouteSet routes, String type) {
        SourceFile file = requireNonNull(routes.data().get(type + KIND));
        SourceFile template = Optional.ofNullable(routes.data().get(type + TEMPLATE))
                .orElseThrow(() -> new Faulty(file.top().fault("This kind needs the file %s.", type + TEMPLATE)));
        Tree mapping = Tree.document(file);
        Faulty.raise(Fields.check(mapping, StackKind.MAPPING).stream());
        if (!mapping.text("kind").equalsIgnoreCase(type) || !type.matches("[a-z][a-z0-9]*")) {
            throw new Faulty(file.top().fault("The file's name must be its kind in lower case, followed by %s.", KIND));
        }
        Tree.document(template);
        StackKind kind = at(template, () -> new StackKind(file.text(), template.text()));
        Faulty.raise(mapping.items("parameters").stream().flatMap(rule -> check(rule, kind).stream()));
        return kind;
    }

    private static Optional<Fault> check(Tree rule, StackKind kind) {
        String name = rule.text("name");
        if (name.isEmpty() || !rule.text("from").matches("(spec|metadata|status)(\\.[-\\w]+)+")) {
            return Optional.of(rule.place().fault("A parameter needs a name, and a from such as spec.size."));
        }
        try {
            Pattern.compile(rule.text("pattern"));
        } catch (PatternSyntaxException e) {
            return Optional.of(rule.place().fault("The pattern is not a regular expression: %s.", e.getDescription()));
        }
        // A template may leave a parameter out, so only a near miss is taken for a slip.
        return Spelling.nearest(name, kind.parameters())
                .filter(near -> !kind.parameters().contains(name)
                        && !kind.parameters().contains(rule.text("otherwiseAs"))
                        && !kind.maps(near))
                .map(near -> rule.place().fault("The template has no parameter %s. Did you mean %s?", name, near));
    }

    private static <T> T at(SourceFile file, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (Problem e) {
            throw new Faulty(file.top().fault("This file cannot be used: %s", Problem.describe(e)));
        }
    }
}
