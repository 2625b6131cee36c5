package dev.drover.routing.source;

import dev.drover.component.model.Digest;
import dev.drover.component.model.Json;
import dev.drover.component.model.Problem;
import java.util.List;
import java.util.Optional;

/**
 * One item of a route file.
 *
 * @param item the list's item, whose one field is {@link #body}
 */
public record Element(Kind kind, SourceFile file, Tree item, boolean builtIn) {

    /** The items that a file may hold. */
    public enum Kind {
        ROUTE("route"),
        CONFIGURATION("routeConfiguration"),
        REST("rest");

        final String key;

        Kind(String key) {
            this.key = key;
        }
    }

    public Tree body() {
        return item.fields().get(0);
    }

    /** Empty if it has none. */
    public String id() {
        return body().text("id");
    }

    public String description() {
        return Problem.oneLine(body().text("description"));
    }

    public Place place() {
        return item.place();
    }

    /** Empty unless it is a route. */
    public Optional<Uri> from() {
        return body().get("from").flatMap(Uri::of);
    }

    public List<Tree> steps() {
        return body().get("from").map(from -> from.items("steps")).orElse(List.of());
    }

    /** Whether something other than a route starts it. */
    public boolean entry() {
        return from().filter(uri -> !uri.internal()).isPresent();
    }

    /** The endpoints that it sends to. */
    public List<Uri> calls() {
        return Uri.in(item).stream().filter(uri -> !uri.consumes()).toList();
    }

    /** Of what it says, whatever its place, layout and comments. */
    public String digest() {
        return Digest.of(Json.object(item.value()));
    }

    @Override
    public String toString() {
        return kind.key + " " + id();
    }
}
