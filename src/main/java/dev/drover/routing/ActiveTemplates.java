package dev.drover.routing;

import static java.util.Objects.requireNonNull;

import dev.drover.engine.run.Lazy;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.InvalidFilesException;
import dev.drover.routing.source.RouteSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Holds the active template files and stack kinds ({@code *.kind.yaml} files, each of which defines a resource kind
 * that stands for a CloudFormation stack), parsed into the form that each bean needs. These files are replaced at the
 * same moment as the routes.
 */
public final class ActiveTemplates {

    /** This class caches what one parser has parsed from the active files. */
    private final class ParsedFiles<T> implements Supplier<T> {

        private final Function<RouteSet, T> parser;
        private volatile Lazy<T> value;

        ParsedFiles(Function<RouteSet, T> parser) {
            this.parser = parser;
            this.value = parsedOnFirstUse(parser);
        }

        void refresh() {
            value = parsedOnFirstUse(parser);
        }

        @Override
        public T get() {
            return value.get();
        }
    }

    private final List<ParsedFiles<?>> parsedFiles = new ArrayList<>();
    private RouteSet routes;

    public ActiveTemplates(RouteSet routes) {
        this.routes = routes;
    }

    /**
     * Registers a parser, and returns a supplier of the parser's result for the active files. The parser runs on the first
     * use, and again after those files have changed. The parser must throw {@link InvalidFilesException} for files that it cannot
     * use.
     */
    public synchronized <T> Supplier<T> registerParser(Function<RouteSet, T> parser) {
        ParsedFiles<T> parsed = new ParsedFiles<>(parser);
        parsedFiles.add(parsed);
        return parsed;
    }

    /** Runs every parser on a candidate set without activating the set, and returns the errors. */
    public synchronized List<Diagnostic> check(RouteSet candidate) {
        return candidate.nonRouteFiles().equals(routes.nonRouteFiles())
                ? List.of()
                : parsedFiles.stream()
                        .flatMap(parsed ->
                                InvalidFilesException.errorsOf(() -> requireNonNull(parsed.parser.apply(candidate)))
                                        .stream())
                        .toList();
    }

    /** Activates the templates of a route set. The set must have passed {@link #check}. */
    public synchronized void use(RouteSet next) {
        boolean same = next.nonRouteFiles().equals(routes.nonRouteFiles());
        routes = next;
        if (!same) {
            parsedFiles.forEach(ParsedFiles::refresh);
        }
    }

    private <T> Lazy<T> parsedOnFirstUse(Function<RouteSet, T> parser) {
        RouteSet active = routes;
        return new Lazy<>(() -> parser.apply(active));
    }
}
