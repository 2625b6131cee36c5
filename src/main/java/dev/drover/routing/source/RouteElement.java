package dev.drover.routing.source;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * This record holds one top-level item of a route file: a route, a route configuration, a REST definition or a
 * bean. Route templates and Kamelets have already become plain routes.
 *
 * @param item the item of the file's list, whose only field is the {@link #body}
 * @param beans the declared beans that the element uses, directly or through other beans
 */
public record RouteElement(Kind kind, SourceFile file, YamlNode item, boolean builtIn, List<RouteElement> beans) {

    /** The prefix of the ids by which a route can name the custom route configurations that have no id. */
    public static final String DEFAULT_CONFIGURATIONS = "drover-default-";

    /** Lists the kinds of item that a route file may hold. */
    public enum Kind {
        ROUTE("route"),
        CONFIGURATION("routeConfiguration"),
        REST("rest"),
        BEAN("beans");

        final String key;

        Kind(String key) {
            this.key = key;
        }
    }

    public RouteElement(Kind kind, SourceFile file, YamlNode item, boolean builtIn) {
        this(kind, file, item, builtIn, List.of());
    }

    /** Returns a custom element with this body. */
    static RouteElement of(Kind kind, SourceFile file, YamlNode body) {
        YamlNode item = YamlEdits.mapping("", List.of(YamlEdits.renamed(body, kind.key)), body);
        return new RouteElement(kind, file, item, /* builtIn= */ false);
    }

    RouteElement withBody(YamlNode body) {
        return new RouteElement(kind, file, YamlEdits.with(item, body), builtIn, beans);
    }

    RouteElement withBeans(List<RouteElement> used) {
        return new RouteElement(kind, file, item, builtIn, used);
    }

    /** Returns the element, followed by the beans that it uses. */
    public Stream<RouteElement> withItsBeans() {
        return Stream.concat(Stream.of(this), beans.stream());
    }

    public YamlNode body() {
        return item.fields().get(0);
    }

    /** Returns the element's id or the bean's name, or an empty string if there is none. */
    public String id() {
        return body().text(kind == Kind.BEAN ? "name" : "id");
    }

    public String description() {
        return DroverException.oneLine(body().text("description"));
    }

    public SourceLocation location() {
        return item.location();
    }

    /** Returns the first line of the route in its file. A route from a template starts at the template, or at its use. */
    public int firstLine() {
        return ownLines().min().orElse(location().line());
    }

    public int lastLine() {
        return Math.max(
                body().get("from").map(YamlNode::lastLine).orElse(0),
                ownLines().max().orElse(0));
    }

    private IntStream ownLines() {
        return item.all()
                .map(YamlNode::location)
                .filter(place -> place.file().equals(file.path()))
                .mapToInt(SourceLocation::line);
    }

    /** Returns the endpoint that the route starts from, or empty if the element is not a route. */
    public Optional<EndpointUri> from() {
        return kind == Kind.BEAN ? Optional.empty() : body().get("from").flatMap(EndpointUri::of);
    }

    public List<YamlNode> steps() {
        return body().get("from").map(from -> from.items("steps")).orElse(List.of());
    }

    /** Returns whether this is an entry route, which is started by something other than another route. */
    public boolean isEntry() {
        return from().filter(uri -> !uri.internal()).isPresent();
    }

    /** Returns the endpoints that the element sends to. */
    public List<EndpointUri> calls() {
        return EndpointUri.in(item).stream().filter(uri -> !uri.consumes()).toList();
    }

    /** Returns a digest of the element's content. Its location, layout and comments do not affect the digest. */
    public String digest() {
        return Digest.of(Json.object(item.value()));
    }

    @Override
    public String toString() {
        return (kind == Kind.BEAN ? "bean" : kind.key) + " " + id();
    }
}
