package dev.drover.component.helm;

import dev.drover.component.helm.model.ChartCredentials;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.model.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * One chart, pulled into a private folder that goes away on close. Credentials reach Helm as files in that folder,
 * never as arguments, and the user's own repositories and logins play no part.
 */
final class ChartDownload implements AutoCloseable {

    private final HelmProgram helm;
    private final Path folder = FileUtils.getTempDirectory().toPath().resolve("drover-chart-" + UUID.randomUUID());

    ChartDownload(HelmProgram helm) {
        this.helm = helm;
    }

    Path pull(ChartSource.Remote chart, ChartCredentials credentials, Duration timeout)
            throws IOException, InterruptedException {
        Files.createDirectory(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        for (Map.Entry<String, String> file :
                credentials.files(chart.repository(), folder.toString()).entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        Path target = Files.createDirectory(folder.resolve("chart"));
        List<String> line = new ArrayList<>(List.of("pull", "--version=" + chart.version(), "--destination=" + target));
        line.addAll(ownConfiguration());
        if (chart.oci()) {
            line.addAll(registryFlags(chart, credentials));
            line.addAll(List.of("--", chart.repository() + "/" + chart.name()));
        } else {
            fetchIndex(timeout);
            line.addAll(List.of("--", ChartCredentials.ALIAS + "/" + chart.name()));
        }
        helm.run(line, "", timeout);
        try (Stream<Path> files = Files.list(target)) {
            return files.findFirst().orElseThrow(() -> new Problem("Helm pulled nothing for " + chart.identity()));
        }
    }

    private List<String> ownConfiguration() {
        return List.of(
                "--repository-config=" + folder.resolve(ChartCredentials.REPOSITORIES),
                "--repository-cache=" + folder.resolve("cache"));
    }

    private List<String> registryFlags(ChartSource.Remote chart, ChartCredentials credentials) {
        List<String> flags = new ArrayList<>(List.of("--registry-config=" + folder.resolve(ChartCredentials.REGISTRY)));
        credentials.pems().keySet().forEach(kind -> flags.add("--" + kind + "-file=" + folder.resolve(kind + ".pem")));
        if (chart.plainHttp()) {
            flags.add("--plain-http");
        }
        return flags;
    }

    private void fetchIndex(Duration timeout) throws InterruptedException {
        List<String> line = new ArrayList<>(List.of("repo", "update"));
        line.addAll(ownConfiguration());
        // The cause of a failure is only in the output, and Helm 3 ends with success all the same.
        Matcher failure = Pattern.compile("Unable to get an update.*\\R(.*)").matcher(helm.ask(line, timeout));
        if (failure.find()) {
            throw new Problem(failure.group(1).strip());
        }
    }

    @Override
    public void close() {
        FileUtils.deleteQuietly(folder.toFile());
    }
}
