package dev.drover.component.helm.model;

import java.util.Optional;

/** What {@code helm:status} is asked about: a release, and the chart that is wanted for it, if any. */
public interface ReleaseQuery {
    ReleaseId release();

    Optional<ChartSource> chart();
}
