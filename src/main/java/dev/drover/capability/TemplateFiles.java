package dev.drover.capability;

import static java.util.Objects.requireNonNull;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.DataTemplate;
import dev.drover.component.model.object.ObjectTemplate;
import dev.drover.routing.ActiveTemplates;
import dev.drover.routing.source.InvalidFilesException;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SourceFile;
import dev.drover.routing.source.SpellingSuggestions;
import dev.drover.routing.source.YamlNode;
import dev.drover.routing.template.TemplateOperation;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * Reads the {@code *.template.yaml} files that lie beside the routes, for each {@link Capability}. Each method throws
 * {@link InvalidFilesException} for a file that cannot be used.
 */
public final class TemplateFiles {
    private TemplateFiles() {}

    /** Returns a supplier of the active template for a Kubernetes object. The template is reloaded with the routes. */
    public static Supplier<ObjectTemplate> reloadingTemplate(
            ActiveTemplates templates, String name, Set<String> placeholders) {
        return templates.registerParser(routes -> parseObjectTemplate(routes, name, placeholders));
    }

    /**
     * Refuses a user's template file that no capability or route reads. Without this check, a template with a misspelt name
     * would silently leave the built-in template active.
     *
     * @return always true, because the check runs as a reader of {@link ActiveTemplates}, and a reader must return a
     *     value
     */
    public static boolean requireAllUsed(RouteSet routes, List<Capability> capabilities) {
        Set<String> used = new TreeSet<>();
        capabilities.forEach(capability -> used.addAll(capability.templateNames(routes)));
        routes.elements().stream()
                .filter(element -> !element.builtIn())
                .flatMap(element -> element.calls().stream())
                .forEach(step -> TemplateOperation.fileNamedBy(step).ifPresent(used::add));
        InvalidFilesException.throwIfAny(routes.customFiles().stream()
                .filter(file -> file.name().endsWith(SourceFile.Role.TEMPLATE.ending()) && !used.contains(file.name()))
                .map(file -> file.firstLine()
                        .error(
                                "Nothing uses a template of this name. %s",
                                SpellingSuggestions.hint(file.name(), used))));
        return true;
    }

    /** Runs a parser, and reports a {@link DroverException} from the parser as an error in the file. */
    public static <T> T read(SourceFile file, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (DroverException e) {
            throw new InvalidFilesException(
                    file.firstLine().error("This file cannot be used: %s", DroverException.describe(e)));
        }
    }

    private static ObjectTemplate parseObjectTemplate(RouteSet routes, String name, Set<String> placeholders) {
        SourceFile file = requireNonNull(routes.nonRouteFiles().get(name));
        InvalidFilesException.throwIfAny(YamlNode.document(file)
                .all()
                .flatMap(node -> DataTemplate.placeholdersIn(node.text()).stream()
                        .filter(used -> !placeholders.contains(used))
                        .map(used -> node.location()
                                .error("There is no ${%s}. %s", used, SpellingSuggestions.hint(used, placeholders)))));
        return read(file, () -> new ObjectTemplate(name, file.text(), placeholders));
    }
}
