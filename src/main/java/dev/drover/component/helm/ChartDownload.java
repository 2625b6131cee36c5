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
import java.util.HashMap;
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
        Map<String, String> entry = new HashMap<>(Map.of(
                "name",
                REPOSITORY,
                "url",
                chart.repository(),
                "username",
                credentials.username(),
                "password",
                credentials.password()));
        tlsFiles(credentials).forEach((kind, file) -> entry.put(kind + "File", file.toString()));
        Files.writeString(folder.resolve("repositories.yaml"), Json.text(Map.of("repositories", List.of(entry))));
        List<String> line = new ArrayList<>(List.of("repo", "update"));
        line.addAll(ownConfiguration());
        // The cause of a failure is only in the output, and Helm 3 ends with success all the same.
        Matcher failure = Pattern.compile("Unable to get an update.*\\R(.*)").matcher(helm.ask(line, timeout));
        if (failure.find()) {
            throw new Problem(failure.group(1).strip());
        }
    }

    private List<String> registryFlags(ChartSource.Remote chart, ChartCredentials credentials) throws IOException {
        String host = chart.repository().substring("oci://".length()).replaceFirst("/.*", "");
        String login = Base64.getEncoder()
                .encodeToString((credentials.username() + ":" + credentials.password()).getBytes(UTF_8));
        // Only the logins are taken from a Docker config. Its other keys name programs for Helm to run.
        Map<String, Object> logins =
                credentials.username().isEmpty() ? dockerLogins(credentials) : Map.of(host, Map.of("auth", login));
        List<String> flags = new ArrayList<>();
        tlsFiles(credentials).forEach((kind, file) -> flags.add("--" + kind + "-file=" + file));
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

    private Map<String, Path> tlsFiles(ChartCredentials credentials) throws IOException {
        Map<String, Path> files = new HashMap<>();
        for (Map.Entry<String, String> pem : Map.of(
                        "ca", credentials.ca(), "cert", credentials.certificate(), "key", credentials.key())
                .entrySet()) {
            if (!pem.getValue().isEmpty()) {
                files.put(pem.getKey(), Files.writeString(folder.resolve(pem.getKey() + ".pem"), pem.getValue()));
            }
        }
        return files;
    }

    @Override
    public void close() {
        FileUtils.deleteQuietly(folder.toFile());
    }
}
