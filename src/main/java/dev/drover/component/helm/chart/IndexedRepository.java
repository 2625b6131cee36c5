package dev.drover.component.helm.chart;

import dev.drover.component.helm.model.ChartCredentials;
import dev.drover.component.helm.model.ChartVersion;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a Helm repository, which lists all versions of all its charts in one file, {@code index.yaml}. */
record IndexedRepository(RepositoryAccess access, RepositoryClient client, FileCache files) implements ChartRepository {
    private static final int MAX_INDEX_MIB = 128;

    /** A version that the cached index lacks may just have been published, so an index older than this is read again. */
    private static final Duration MAX_AGE_WHEN_MISSING = Duration.ofSeconds(2);

    private static final Pattern OCI_LINK = Pattern.compile("(oci://.+)/([^/:]+):([^/:]+)");

    @Override
    public List<String> versions(String chart, Duration maxAge) throws InterruptedException, IOException {
        return entries(chart, maxAge).stream()
                .map(RepositoryIndex.Listing::version)
                .toList();
    }

    @Override
    public Location locate(ChartVersion chart, Duration maxAge) throws InterruptedException, IOException {
        Optional<RepositoryIndex.Listing> found = exactly(chart, entries(chart.name(), maxAge));
        if (found.isEmpty()) {
            List<RepositoryIndex.Listing> fresh = entries(chart.name(), MAX_AGE_WHEN_MISSING);
            found = exactly(chart, fresh);
            if (found.isEmpty()) {
                throw ChartRepository.noSuchVersion(
                        access.url(),
                        chart.name(),
                        chart.version(),
                        fresh.stream().map(RepositoryIndex.Listing::version).toList());
            }
        }
        Matcher oci = OCI_LINK.matcher(found.get().url());
        if (oci.matches()) {
            // The repository's login is not for the registry that its index links to.
            RepositoryAccess registry =
                    new RepositoryAccess(oci.group(1), /* plainHttp= */ false, ChartCredentials.NONE, access.tenant());
            return new OciRegistry(registry, client, files)
                    .locate(new ChartVersion(oci.group(2), oci.group(3)), maxAge);
        }
        URI url = RepositoryClient.resolve(base(), found.get().url());
        return new Location(
                found.get().digest().replaceFirst("^sha256:", ""),
                target -> download(url, target, ChartArchive.MAX_MIB));
    }

    /** Prefers the version as it was written, and otherwise accepts a "v" more or less in front of it. */
    private static Optional<RepositoryIndex.Listing> exactly(
            ChartVersion chart, List<RepositoryIndex.Listing> entries) {
        return entries.stream()
                .filter(entry -> chart.sameAs(new ChartVersion(chart.name(), entry.version())))
                .min(Comparator.comparing(entry -> !entry.version().equals(chart.version())));
    }

    private List<RepositoryIndex.Listing> entries(String chart, Duration maxAge)
            throws InterruptedException, IOException {
        return files.read(
                access, maxAge, (unused, target) -> refresh(target), index -> RepositoryIndex.listingsOf(chart, index));
    }

    private void refresh(Path target) throws InterruptedException, IOException {
        URI url = base().resolve("index.yaml");
        Path yaml = files.newFile();
        try {
            download(url, yaml, MAX_INDEX_MIB);
            RepositoryIndex.condense(yaml, target, url.toString());
        } finally {
            Files.deleteIfExists(yaml);
        }
    }

    private void download(URI url, Path target, int maxMib) throws InterruptedException {
        ChartCredentials credentials = access.credentials();
        Map<String, String> login = credentials.username().isEmpty() || !RepositoryClient.sameOrigin(base(), url)
                ? Map.of()
                : Map.of(
                        "Authorization",
                        "Basic " + credentials.basicLoginFor(url.getAuthority()).orElseThrow());
        RepositoryClient.requireOk(client.get(url, login, target, maxMib), url);
    }

    private URI base() {
        return URI.create(access.url() + "/");
    }
}
