package dev.drover.component.helm.chart;

import dev.drover.component.helm.model.ChartVersion;
import dev.drover.component.helm.model.SemanticVersion;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;

/** Represents a server that has charts: a Helm repository or an OCI registry. Failures are {@link RepositoryException}s. */
interface ChartRepository {
    /** Writes an archive to a file. */
    @FunctionalInterface
    interface Fetch {
        void into(Path target) throws InterruptedException, IOException;
    }

    /**
     * This record says where one version of a chart is.
     *
     * @param sha256 the archive's digest in hex, or "" if the repository gives none
     */
    record Location(String sha256, Fetch fetch) {}

    /** Returns the versions of a chart, from an answer that is at most {@code maxAge} old. */
    List<String> versions(String chart, Duration maxAge) throws InterruptedException, IOException;

    /** Finds exactly the given version, from an answer that is at most {@code maxAge} old. */
    Location locate(ChartVersion chart, Duration maxAge) throws InterruptedException, IOException;

    /** Returns the error for a version or a range that the repository does not have. */
    static RepositoryException noSuchVersion(String repository, String chart, String wanted, List<String> versions) {
        List<String> newest = versions.stream()
                .filter(version -> SemanticVersion.parse(version).isPresent())
                .sorted(Comparator.comparing((String version) ->
                                SemanticVersion.parse(version).orElseThrow())
                        .reversed())
                .limit(3)
                .toList();
        return RepositoryException.ofRefusal(
                newest.isEmpty()
                        ? "chart.name: %s has no chart named %s".formatted(repository, chart)
                        : "chart.version: %s has no version %s of %s. Its newest are %s"
                                .formatted(repository, wanted, chart, String.join(", ", newest)));
    }
}
