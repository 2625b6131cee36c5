package dev.drover.app.page;

import static java.util.stream.Collectors.joining;

import dev.drover.status.ResourceHealth;
import dev.drover.status.RowFilter;
import dev.drover.status.StatusIndex;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** This record is the content of the page {@code /}: the counts by kind, and one page of the rows that match a filter. */
record OverviewPage(
        RowFilter filter,
        boolean filtered,
        List<Choice> kindChoices,
        List<Choice> healthChoices,
        List<Count> totals,
        List<KindLine> kinds,
        String kindsWithoutResources,
        List<RowView> rows,
        String range,
        List<PageLink> pages) {
    private static final int ROWS_PER_PAGE = 100;

    /** This record is an option of a list in the filter. */
    record Choice(String value, String label, boolean selected) {}

    record Count(ResourceHealth health, int number, String href) {}

    record KindLine(String kind, String href, List<Count> counts) {}

    /** Takes the function that gives each parameter of the request, or "" if it is missing. */
    static OverviewPage of(StatusIndex index, UnaryOperator<String> parameter) {
        RowFilter filter = new RowFilter(
                parameter.apply("kind"),
                parameter.apply("namespace").strip(),
                Stream.of(ResourceHealth.values())
                        .filter(health -> health.name().equalsIgnoreCase(parameter.apply("health")))
                        .findFirst(),
                parameter.apply("q"));
        int page = parameter.apply("page").matches("[1-9]\\d{0,5}") ? Integer.parseInt(parameter.apply("page")) : 1;
        int offset = (page - 1) * ROWS_PER_PAGE;
        StatusIndex.Matches matches = index.find(filter, offset, ROWS_PER_PAGE);
        List<StatusIndex.KindCounts> counts = index.counts();
        Map<Boolean, List<StatusIndex.KindCounts>> byHasResources = counts.stream()
                .collect(Collectors.partitioningBy(
                        kind -> kind.counts().values().stream().anyMatch(number -> number > 0)));
        List<StatusIndex.KindCounts> used = byHasResources.getOrDefault(true, List.of());
        return new OverviewPage(
                filter,
                !filter.equals(RowFilter.ALL) || page > 1,
                Stream.concat(counts.stream().map(kind -> kind.type().kind()), Stream.of(filter.kind()))
                        .filter(kind -> !kind.isEmpty())
                        .distinct()
                        .map(kind -> new Choice(kind, kind, kind.equals(filter.kind())))
                        .toList(),
                Stream.of(ResourceHealth.values())
                        .map(health -> new Choice(
                                health.name(), health.label(), filter.health().equals(Optional.of(health))))
                        .toList(),
                counts(
                        /* kind= */ "",
                        health ->
                                used.stream().mapToInt(kind -> kind.of(health)).sum()),
                used.stream()
                        .map(kind -> new KindLine(
                                kind.type().kind(),
                                PageLink.address("/", "kind", kind.type().kind()),
                                counts(kind.type().kind(), kind::of)))
                        .toList(),
                byHasResources.getOrDefault(false, List.of()).stream()
                        .map(kind -> kind.type().kind())
                        .collect(joining(", ")),
                matches.rows().stream().map(RowView::of).toList(),
                matches.rows().isEmpty()
                        ? ""
                        : "%d to %d of %d"
                                .formatted(offset + 1, offset + matches.rows().size(), matches.total()),
                Stream.of(
                                page > 1
                                        ? Stream.of(pageLink("Previous page", filter, page - 1))
                                        : Stream.<PageLink>empty(),
                                offset + ROWS_PER_PAGE < matches.total()
                                        ? Stream.of(pageLink("Next page", filter, page + 1))
                                        : Stream.<PageLink>empty())
                        .flatMap(link -> link)
                        .toList());
    }

    private static List<Count> counts(String kind, ToIntFunction<ResourceHealth> number) {
        return Stream.of(ResourceHealth.values())
                .map(health -> new Count(
                        health,
                        number.applyAsInt(health),
                        PageLink.address("/", "kind", kind, "health", health.name())))
                .toList();
    }

    private static PageLink pageLink(String text, RowFilter filter, int page) {
        return new PageLink(
                text,
                PageLink.address(
                        "/",
                        "q",
                        filter.words(),
                        "kind",
                        filter.kind(),
                        "health",
                        filter.health().map(Enum::name).orElse(""),
                        "namespace",
                        filter.namespace(),
                        "page",
                        Integer.toString(page)),
                /* current= */ false);
    }
}
