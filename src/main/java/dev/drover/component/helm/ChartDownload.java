package dev.drover.component.helm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.helm.model.ChartCredentials;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.model.Json;
import dev.drover.component.model.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * One chart, pulled into a private folder that goes away on close. Credentials reach Helm as files in that folder,
 * never as arguments, and the user's own repositories and logins play no part.
 */
final class ChartDownload implements AutoCloseable {
    private static final String REPOSITORY = "source";

    private final HelmProgram helm;
    private final Path folder = FileUtils.getTempDirectory().toPath().resolve("drover-chart-" + UUID.randomUUID());

    ChartDownload(HelmProgram helm) {
        this.helm = helm;
    }

    Path pull(ChartSource.Remote chart, ChartCredentials credentials, Duration timeout)
            throws IOException, InterruptedException {
        Files.createDirectory(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        Path target = Files.createDirectory(folder.resolve("chart"));
        List<String> line = new ArrayList<>(List.of("pull", "--version=" + chart.version(), "--destination=" + target));
        line.addAll(ownConfiguration());
        if (chart.oci()) {
            line.addAll(registryFlags(chart, credentials));
            line.addAll(List.of("--", chart.repository() + "/" + chart.name()));
        } else {
            addRepository(chart, credentials, timeout);
            line.addAll(List.of("--", REPOSITORY + "/" + chart.name()));
        }
        helm.run(line, "", timeout);
        try (Stream<Path> files = Files.list(target)) {
            return files.findFirst().orElseThrow(() -> new Problem("Helm pulled nothing for " + chart.identity()));
        }
    }

    private List<String> ownConfiguration() {
        return List.of(
                "--repository-config=" + folder.resolve("repositories.yaml"),
                "--repository-cache=" + folder.resolve("cache"));
    }

    private void addRepository(ChartSource.Remote chart, ChartCredentials credentials, Duration timeout)
            throws IOException, InterruptedException {
        List<String> line = new ArrayList<>(List.of("repo", "add"));
        line.addAll(ownConfiguration());
        line.addAll(tlsFlags(credentials));
        if (!credentials.username().isEmpty()) {
            line.addAll(List.of("--username=" + credentials.username(), "--password-stdin"));
        }
        line.addAll(List.of("--", REPOSITORY, chart.repository()));
        helm.run(line, credentials.password(), timeout);
    }

    private List<String> registryFlags(ChartSource.Remote chart, ChartCredentials credentials) throws IOException {
        String host = chart.repository().substring("oci://".length()).replaceFirst("/.*", "");
        String login = Base64.getEncoder()
                .encodeToString((credentials.username() + ":" + credentials.password()).getBytes(UTF_8));
        // Only the logins are taken from a Docker config. Its other keys name programs for Helm to run.
        Map<String, Object> logins =
                credentials.username().isEmpty() ? dockerLogins(credentials) : Map.of(host, Map.of("auth", login));
        List<String> flags = new ArrayList<>(tlsFlags(credentials));
        flags.add("--registry-config="
                + Files.writeString(folder.resolve("registry.json"), Json.text(Map.of("auths", logins))));
        if (chart.plainHttp()) {
            flags.add("--plain-http");
        }
        return flags;
    }

    private static Map<String, Object> dockerLogins(ChartCredentials credentials) {
        try {
            return credentials.dockerConfig().isEmpty()
                    ? Map.of()
                    : Json.object(
                            Json.object(Json.parse(credentials.dockerConfig().getBytes(UTF_8), Object.class))
                                    .get("auths"));
        } catch (IOException e) {
            throw new Problem("the key .dockerconfigjson of chart.secretRef is not JSON");
        }
    }

    private List<String> tlsFlags(ChartCredentials credentials) throws IOException {
        List<String> flags = new ArrayList<>();
        Map<String, String> files = Map.of(
                "ca-file", credentials.ca(), "cert-file", credentials.certificate(), "key-file", credentials.key());
        for (Map.Entry<String, String> file : files.entrySet()) {
            if (!file.getValue().isEmpty()) {
                flags.add(
                        "--" + file.getKey() + "=" + Files.writeString(folder.resolve(file.getKey()), file.getValue()));
            }
        }
        return flags;
    }

    @Override
    public void close() {
        FileUtils.deleteQuietly(folder.toFile());
    }
}
