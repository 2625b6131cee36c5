package dev.drover.component.helm.chart;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.helm.model.ChartCredentials;
import dev.drover.component.helm.model.ChartSource;
import org.jspecify.annotations.Nullable;

/**
 * This record says how to reach a chart repository. Everything that is cached is keyed by all of it, so a release never
 * gets a chart that only another release's credentials, or only Drover's own network, could have fetched.
 *
 * @param tenant whether a tenant chose the repository, so that the egress allow-list applies
 */
public record RepositoryAccess(String url, boolean plainHttp, ChartCredentials credentials, boolean tenant) {

    public static RepositoryAccess of(ChartSource chart, @Nullable ChartCredentials credentials, boolean tenant) {
        return new RepositoryAccess(
                chart.repository(), chart.plainHTTP(), requireNonNullElse(credentials, ChartCredentials.NONE), tenant);
    }

    boolean oci() {
        return url.startsWith("oci://");
    }
}
