package dev.drover.app.monitoring;

import dev.drover.status.ResourceHealth;
import dev.drover.status.RowFilter;
import dev.drover.status.StatusIndex;
import io.prometheus.metrics.model.registry.Collector;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;

/**
 * Provides the optional metric {@code drover_not_ready}, with a series for each resource or item that is not Ready. It
 * is computed at each scrape, so a series goes as soon as its resource is Ready or gone.
 */
record NotReadyMetric(StatusIndex index, int limit) implements Collector {
    @Override
    public GaugeSnapshot collect() {
        GaugeSnapshot.Builder gauge =
                GaugeSnapshot.builder().name("drover_not_ready").help("1 for each resource or item that is not Ready");
        index.find(RowFilter.ALL, /* offset= */ 0, limit).rows().stream()
                .filter(row -> !row.health().isReady())
                // Prometheus gives the label "namespace" the namespace of the Pod that it scrapes.
                .map(row -> Labels.of(
                        "kind", row.kind(),
                        "resource_namespace", row.namespace(),
                        "name", row.name(),
                        "item", row.item(),
                        "reason", row.reason(),
                        "stalled", Boolean.toString(row.health() == ResourceHealth.Stalled)))
                .distinct()
                .forEach(labels -> gauge.dataPoint(GaugeSnapshot.GaugeDataPointSnapshot.builder()
                        .labels(labels)
                        .value(1)
                        .build()));
        return gauge.build();
    }
}
