package dev.drover.routing.source;

import dev.drover.component.model.json.Digest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Splits a route file into its {@link RouteElement}s, its route templates and its uses of route templates. */
final class RouteFile {

    static final String ID = "\\w[-\\w.]*";

    /** The top-level items that apply to the routes of their file. They become one route configuration. */
    private static final List<String> FILE_HANDLERS = List.of("onException", "onCompletion", "errorHandler");

    private static final List<String> KEYS = Stream.concat(
                    Stream.of(
                            "route", "from", "routeConfiguration", "rest", "beans", "routeTemplate", "templatedRoute"),
                    FILE_HANDLERS.stream())
            .toList();

    /**
     * The advice to give for each top-level item that Camel allows but Drover does not. These items are refused,
     * because they change the whole Camel context, and a reload could not undo that.
     */
    private static final Map<String, String> ALTERNATIVES = Map.of(
            "intercept", "Put it in a routeConfiguration.",
            "interceptFrom", "Put it in a routeConfiguration, or use a hook.",
            "interceptSendToEndpoint",
                    "Put the steps in a direct: route, and call that route in place of the endpoint.",
            "dataFormats", "Write the data format in its marshal or unmarshal step, or declare it under beans.",
            "restConfiguration", "Use the settings camel.rest.*.");

    /** Matches the start of a list item that defines a route, in block or flow style, with a plain or quoted key. */
    private static final Pattern ROUTE_ITEM = Pattern.compile(
            "(?m)^\\h*(-\\s|\\[)[\\s{]*[\"']?(route|routeConfiguration|routeTemplate|templatedRoute|rest|from)[\"']?\\h*:");

    private final SourceFile file;
    private final boolean builtIn;
    private final List<YamlNode> items = new ArrayList<>();
    private final List<RouteElement> elements = new ArrayList<>();
    private final Map<String, SourceLocation> generatedIds = new LinkedHashMap<>();

    /** Reads a file, and adds an error to the given list for each item that cannot be read. */
    RouteFile(SourceFile file, boolean builtIn, List<Diagnostic> errors) {
        this.file = file;
        this.builtIn = builtIn;
        errors.addAll(InvalidFilesException.errorsOf(() -> {
            for (YamlNode document : builtIn ? YamlNode.parse(file) : documents(file, errors)) {
                if (!document.isList()) {
                    errors.add(
                            document.location().error("A route file is a list, whose items start with \"- route:\"."));
                }
                items.addAll(document.items());
            }
        }));
        items.forEach(item -> errors.addAll(InvalidFilesException.errorsOf(() -> add(item))));
        addFileHandlers();
    }

    /** Parses a custom file that holds routes, and refuses or warns of text that YAML reads otherwise than it looks. */
    static List<YamlNode> documents(SourceFile file, List<Diagnostic> warnings) {
        List<YamlNode> documents = YamlNode.parse(file);
        InvalidFilesException.throwIfAny(MisleadingCharacters.in(file, documents).stream());
        documents.forEach(document -> warnings.addAll(OptionText.cutByComment(file, document)));
        return documents;
    }

    /**
     * Reports a file that holds routes but would not be loaded because of its name. This is an error, because the file
     * could hold a route that makes changes wait for an approval, and those changes would go ahead without one.
     */
    static Optional<Diagnostic> misnamed(SourceFile file) {
        return ROUTE_ITEM.matcher(file.text()).find()
                ? Optional.of(file.firstLine().error("This file holds routes, so its name must end in .camel.yaml."))
                : Optional.empty();
    }

    /** Returns the file's name up to its ending, made into a valid id. */
    static String idFrom(SourceFile file) {
        String name = file.name()
                .replaceFirst("\\.(camel|kamelet)\\.yaml$", "")
                .replaceAll("[^-\\w.]+", "-")
                .replaceFirst("^\\W+", "");
        return name.isEmpty() ? "route" : name;
    }

    List<RouteElement> elements() {
        return elements;
    }

    List<YamlNode> routeTemplates() {
        return bodiesOf("routeTemplate");
    }

    List<YamlNode> templatedRoutes() {
        return bodiesOf("templatedRoute");
    }

    /** Returns the ids that were made from the file's name, each with the location of its route. */
    Map<String, SourceLocation> generatedIds() {
        return generatedIds;
    }

    /** Returns the id in a field or, if there is no such field, the next free id of NAME, NAME-2 and so on. */
    String idOf(YamlNode route, String field) {
        if (route.get(field).isPresent()) {
            if (!route.text(field).matches(ID)) {
                throw new InvalidFilesException(route.location()
                        .error("This route needs an id, of letters, digits, underscores, dashes and dots."));
            }
            return route.text(field);
        }
        Set<String> taken = new HashSet<>(generatedIds.keySet());
        bodiesOf("route").forEach(other -> taken.add(other.text("id")));
        templatedRoutes().forEach(other -> taken.add(other.text("routeId")));
        String id = idFrom(file);
        for (int number = 2; taken.contains(id); number++) {
            id = idFrom(file) + "-" + number;
        }
        generatedIds.put(id, route.location());
        return id;
    }

    /** Makes the file's top-level handlers apply to a route that is written in this file. */
    RouteElement withFileHandlers(RouteElement route) {
        if (!route.file().equals(file)
                || FILE_HANDLERS.stream().allMatch(key -> bodiesOf(key).isEmpty())) {
            return route;
        }
        YamlNode body = route.body();
        String others =
                body.get("routeConfigurationId").map(YamlNode::text).orElse(RouteElement.DEFAULT_CONFIGURATIONS + "*");
        return route.withBody(
                YamlEdits.with(body, YamlEdits.text("routeConfigurationId", handlersId() + "," + others, body)));
    }

    private void add(YamlNode item) {
        if (item.fields().size() != 1) {
            SourceLocation location =
                    item.fields().size() > 1 ? item.fields().get(1).location() : item.location();
            throw new InvalidFilesException(
                    location.error("An item has one key, such as route. Indent what belongs to it further."));
        }
        YamlNode body = item.fields().get(0);
        switch (body.key()) {
            case "route" -> addRoute(item, body);
            case "from" -> addRoute(item, YamlEdits.mapping("route", List.of(body), body));
            case "routeConfiguration" -> elements.add(element(RouteElement.Kind.CONFIGURATION, item));
            case "rest" -> elements.add(element(RouteElement.Kind.REST, item));
            case "beans" -> {
                if (!body.isList()) {
                    throw new InvalidFilesException(
                            body.location().error("beans is a list, whose items have a name and a type."));
                }
                body.items().forEach(bean -> elements.add(RouteElement.of(RouteElement.Kind.BEAN, file, bean)));
            }
            default -> {
                if (!KEYS.contains(body.key())) {
                    throw new InvalidFilesException(item.location()
                            .error(
                                    "A route file cannot hold \"%s\". %s",
                                    body.key(),
                                    ALTERNATIVES.getOrDefault(body.key(), SpellingSuggestions.hint(body.key(), KEYS))));
                }
            }
        }
    }

    private void addRoute(YamlNode item, YamlNode route) {
        String id = idOf(route, "id");
        YamlNode named = route.get("id").isPresent()
                ? item
                : YamlEdits.withFields(item, List.of(YamlEdits.with(route, YamlEdits.text("id", id, route))));
        elements.add(
                builtIn
                        ? element(RouteElement.Kind.ROUTE, named)
                        : withFileHandlers(element(RouteElement.Kind.ROUTE, named)));
    }

    private void addFileHandlers() {
        List<YamlNode> fields = new ArrayList<>();
        for (String key : FILE_HANDLERS) {
            List<YamlNode> handlers =
                    items.stream().filter(item -> item.get(key).isPresent()).toList();
            if (!handlers.isEmpty()) {
                // As in Camel, the last errorHandler of a file applies.
                YamlNode last = handlers.get(handlers.size() - 1);
                fields.add(
                        key.equals("errorHandler") ? last.get(key).orElseThrow() : YamlEdits.list(key, handlers, last));
            }
        }
        if (!fields.isEmpty()) {
            YamlNode first = fields.get(0);
            fields.add(YamlEdits.text("id", handlersId(), first));
            YamlNode configuration = PathParameters.intoUris(YamlEdits.mapping("", fields, first));
            elements.add(RouteElement.of(RouteElement.Kind.CONFIGURATION, file, configuration));
        }
    }

    /** The digest tells apart files of the same name in different subfolders. */
    private String handlersId() {
        return idFrom(file) + "-handlers-"
                + Digest.of(file.path()).replaceAll("\\W", "").substring(0, 8);
    }

    private RouteElement element(RouteElement.Kind kind, YamlNode item) {
        return new RouteElement(kind, file, builtIn ? item : PathParameters.intoUris(item), builtIn);
    }

    private List<YamlNode> bodiesOf(String key) {
        return items.stream().flatMap(item -> item.get(key).stream()).toList();
    }
}
