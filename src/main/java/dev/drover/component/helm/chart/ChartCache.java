package dev.drover.component.helm.chart;

import dev.drover.component.egress.EgressPolicy;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.ChartVersion;
import dev.drover.component.model.DroverException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gets charts and their versions from repositories, and caches archives and indexes on disk. While a repository is
 * down, a cached archive is used whatever its age. Every method blocks, and throws a {@link RepositoryException} if the
 * repository does not deliver.
 */
public final class ChartCache {
    private static final Logger LOG = LoggerFactory.getLogger(ChartCache.class);

    private record ArchiveKey(RepositoryAccess repository, ChartVersion chart) {}

    private final FileCache files;
    private final EgressPolicy egress;
    private final ProxySettings proxies = new ProxySettings(System.getenv());

    public ChartCache(Path folder, long maxBytes, EgressPolicy egress) {
        this.files = new FileCache(folder, maxBytes);
        this.egress = egress;
    }

    /** Returns the versions of a chart, from an answer that is at most {@code maxAge} old. */
    public List<String> versions(RepositoryAccess access, String chart, Duration maxAge, Duration timeout)
            throws InterruptedException, IOException {
        return repository(access, timeout).versions(chart, maxAge);
    }

    /**
     * Copies one version of a chart to a file.
     *
     * @param maxAge how long ago the repository may last have confirmed the cached archive, since a version can be
     *     published again with other content
     */
    public ChartArchive copy(
            RepositoryAccess access, ChartVersion chart, Duration maxAge, Duration timeout, Path target)
            throws InterruptedException, IOException {
        files.read(
                new ArchiveKey(access, chart),
                maxAge,
                (cached, fresh) -> refresh(repository(access, timeout), chart, maxAge, cached, fresh),
                archive -> Files.copy(archive, target));
        return ChartArchive.read(target);
    }

    /** Returns the error for a range that none of a chart's versions is in. */
    public static String noMatch(ChartSource chart, List<String> versions) {
        return DroverException.describe(
                ChartRepository.noSuchVersion(chart.repository(), chart.name(), chart.version(), versions));
    }

    private static void refresh(
            ChartRepository repository, ChartVersion chart, Duration maxAge, Optional<Path> cached, Path target)
            throws InterruptedException, IOException {
        try {
            ChartRepository.Location location = repository.locate(chart, maxAge);
            if (cached.isEmpty() || !location.sha256().equalsIgnoreCase(sha256(cached.get()))) {
                location.fetch().into(target);
                verify(chart, location.sha256(), target);
                return;
            }
        } catch (RepositoryException e) {
            if (!e.outage() || cached.isEmpty()) {
                throw e;
            }
            LOG.info("Using the cached copy of the chart {}: {}", chart, e.getMessage());
        }
        Files.copy(cached.get(), target, StandardCopyOption.REPLACE_EXISTING);
    }

    /** Helm makes neither check, and so installs whichever archive the repository delivers. */
    private static void verify(ChartVersion wanted, String expectedSha256, Path archive) throws IOException {
        if (!expectedSha256.isEmpty() && !expectedSha256.equalsIgnoreCase(sha256(archive))) {
            throw RepositoryException.ofRefusal(
                    "the archive of %s does not have the digest that its repository lists".formatted(wanted));
        }
        ChartVersion found;
        try {
            found = ChartArchive.read(archive).metadata().version();
        } catch (IOException e) {
            throw RepositoryException.ofRefusal(
                    "the download of %s is not a chart archive (%s)".formatted(wanted, DroverException.describe(e)));
        }
        // The name is not compared, because a registry may offer a chart under another name.
        if (!wanted.sameAs(new ChartVersion(wanted.name(), found.version()))) {
            throw RepositoryException.ofRefusal("the repository delivered %s in place of %s".formatted(found, wanted));
        }
    }

    private static String sha256(Path file) throws IOException {
        return new DigestUtils("SHA-256").digestAsHex(file);
    }

    private ChartRepository repository(RepositoryAccess access, Duration timeout) {
        RepositoryClient client = new RepositoryClient(access, egress, proxies, timeout);
        return access.oci() ? new OciRegistry(access, client, files) : new IndexedRepository(access, client, files);
    }
}
