package dev.drover.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.drover.status.StatusRow;
import java.net.URLEncoder;
import java.util.stream.IntStream;

/** This record is a link from one status page to another. All that a page shows is in its address, so it can be shared. */
record PageLink(String text, String href, boolean current) {
    /** Returns a path with a query. The arguments are names and values in turn, and an empty value is left out. */
    static String address(String path, String... namesAndValues) {
        String query = IntStream.range(0, namesAndValues.length / 2)
                .filter(pair -> !namesAndValues[2 * pair + 1].isEmpty())
                .mapToObj(
                        pair -> namesAndValues[2 * pair] + "=" + URLEncoder.encode(namesAndValues[2 * pair + 1], UTF_8))
                .collect(joining("&"));
        return query.isEmpty() ? path : path + "?" + query;
    }

    static String addressOf(StatusRow row, String route) {
        return address(
                "/resource",
                "type",
                row.type(),
                "namespace",
                row.namespace(),
                "name",
                row.name(),
                "item",
                row.item(),
                "route",
                route);
    }

    static String addressOfRoute(String id) {
        return address("/route", "id", id);
    }
}
