package dev.drover.routing.verify;

import dev.drover.component.helm.chart.ChartCache;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.VersionMatch;
import dev.drover.component.helm.model.VersionRange;
import java.util.List;

/**
 * This record holds the field {@code charts} of a test case, which describes the chart repositories and their charts.
 *
 * @param versions the versions that every chart has. With no versions and no error, a lookup has not answered yet.
 * @param error why a lookup fails
 * @param tests whether every chart has a test
 */
record GivenCharts(List<String> versions, String error, boolean tests) {

    static final GivenCharts NONE = new GivenCharts(List.of(), /* error= */ "", /* tests= */ false);

    VersionMatch newestOf(ChartSource chart) {
        String newest = new VersionRange(chart.version()).newestOf(versions).orElse("");
        boolean noMatch = newest.isEmpty() && !versions.isEmpty() && error.isEmpty();
        return new VersionMatch(newest, noMatch ? ChartCache.noMatch(chart, versions) : error);
    }
}
