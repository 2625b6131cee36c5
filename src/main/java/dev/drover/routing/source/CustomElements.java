package dev.drover.routing.source;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Reads the elements of all custom files together, because a file may use the route templates, Kamelets and beans of
 * another file.
 */
final class CustomElements {

    private final RouteSet builtIn;
    private final List<Diagnostic> diagnostics;
    private final Map<String, RouteTemplate> templates = new TreeMap<>();
    private final Map<String, RouteTemplate> kamelets = new TreeMap<>();
    private final Set<String> usedTemplates = new HashSet<>();
    private final Map<SourceFile, RouteFile> routeFiles = new LinkedHashMap<>();

    private CustomElements(RouteSet builtIn, List<Diagnostic> diagnostics) {
        this.builtIn = builtIn;
        this.diagnostics = diagnostics;
    }

    /** Returns the elements that can be read, and adds an error to the given list for each of the others. */
    static List<RouteElement> of(List<SourceFile> files, RouteSet builtIn, List<Diagnostic> diagnostics) {
        return new CustomElements(builtIn, diagnostics).read(files);
    }

    private List<RouteElement> read(List<SourceFile> files) {
        files.forEach(this::readDefinitions);
        List<RouteElement> written = new ArrayList<>();
        for (RouteFile file : routeFiles.values()) {
            written.addAll(file.elements());
            file.templatedRoutes().forEach(use -> attempt(() -> written.addAll(instantiate(use, file))));
            file.generatedIds().forEach(this::refuseIfBuiltIn);
        }
        // Camel also lets kamelet: name a route template.
        Map<String, RouteTemplate> callable = new TreeMap<>(templates);
        callable.putAll(kamelets);
        Kamelets expansion = new Kamelets(callable);
        List<RouteElement> elements = new ArrayList<>();
        written.forEach(element -> attempt(() -> elements.add(expansion.expand(element))));
        elements.addAll(expansion.generated());
        // An error may be the reason why a template seems unused.
        if (diagnostics.isEmpty()) {
            templates.values().stream()
                    .filter(template -> !usedTemplates.contains(template.name()) && !expansion.used(template))
                    .forEach(template -> diagnostics.add(
                            template.location().warning("%s is used by no templatedRoute.", template.label())));
        }
        return BeanUses.link(elements, builtIn, diagnostics);
    }

    private void readDefinitions(SourceFile file) {
        if (file.role() == SourceFile.Role.ROUTES) {
            RouteFile routeFile = new RouteFile(file, /* builtIn= */ false, diagnostics);
            routeFiles.put(file, routeFile);
            routeFile
                    .routeTemplates()
                    .forEach(template ->
                            attempt(() -> define(templates, RouteTemplate.ofRouteTemplate(file, template))));
        } else if (file.role() == SourceFile.Role.KAMELET) {
            attempt(() -> RouteFile.documents(file, diagnostics)
                    .forEach(kamelet -> define(kamelets, RouteTemplate.ofKamelet(file, kamelet))));
        }
    }

    private static void define(Map<String, RouteTemplate> definitions, RouteTemplate template) {
        RouteTemplate other = definitions.putIfAbsent(template.name(), template);
        if (other != null) {
            throw new InvalidFilesException(
                    template.location().error("%s is also at %s. Keep one.", template.label(), other.location()));
        }
    }

    private List<RouteElement> instantiate(YamlNode use, RouteFile file) {
        RouteTemplate.requireOnly(use, "routeTemplateRef", "routeId", "prefixId", "group", "parameters", "beans");
        String name = RouteTemplate.requiredText(use, "routeTemplateRef");
        RouteTemplate template = templates.getOrDefault(name, kamelets.get(name));
        if (template == null) {
            throw new InvalidFilesException(use.get("routeTemplateRef")
                    .orElseThrow()
                    .location()
                    .error(
                            "There is no route template %s. %s",
                            name, SpellingSuggestions.hint(name, templates.keySet())));
        }
        usedTemplates.add(name);
        List<EndpointUri.Parameter> parameters = new ArrayList<>();
        if (use.get("parameters").filter(given -> !given.fields().isEmpty()).isPresent()) {
            throw new InvalidFilesException(use.get("parameters")
                    .orElseThrow()
                    .location()
                    .error("These parameters are a list, whose items have a name and a value."));
        }
        for (YamlNode parameter : use.items("parameters")) {
            RouteTemplate.requireOnly(parameter, "name", "value");
            parameters.add(new EndpointUri.Parameter(
                    RouteTemplate.requiredText(parameter, "name"), parameter.text("value"), parameter.location()));
        }
        RouteTemplate.Instance instance =
                template.fill(file.idOf(use, "routeId"), parameters, use.items("beans"), use.location());
        YamlNode route = instance.route();
        if (use.get("prefixId").isPresent()) {
            route = YamlEdits.with(route, YamlEdits.text("nodePrefixId", use.text("prefixId"), route));
        }
        // The route as a whole is located at its templatedRoute, and its steps are located in the template.
        RouteElement element = new RouteElement(
                RouteElement.Kind.ROUTE,
                template.file(),
                YamlEdits.mapping("", List.of(YamlEdits.renamed(route, "route")), use),
                /* builtIn= */ false);
        return Stream.concat(
                        Stream.of(routeFiles.getOrDefault(template.file(), file).withFileHandlers(element)),
                        instance.beans().stream()
                                .map(bean -> RouteElement.of(RouteElement.Kind.BEAN, template.file(), bean)))
                .toList();
    }

    /** A route replaces a built-in route only if its author says so, and never through the name of its file. */
    private void refuseIfBuiltIn(String id, SourceLocation location) {
        if (builtIn.route(id).isPresent()) {
            diagnostics.add(location.error(
                    "This route needs an id, because the name of its file would make it replace the built-in route %s.",
                    id));
        }
    }

    private void attempt(Runnable step) {
        diagnostics.addAll(InvalidFilesException.errorsOf(step));
    }
}
