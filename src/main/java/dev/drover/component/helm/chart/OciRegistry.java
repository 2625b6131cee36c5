package dev.drover.component.helm.chart;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.drover.component.helm.model.ChartCredentials;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.ChartVersion;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.net.URIBuilder;

/** Reads charts from a registry, by the OCI Distribution Specification. Each version of a chart is a tag. */
final class OciRegistry implements ChartRepository {
    private static final String MANIFEST = "application/vnd.oci.image.manifest.v1+json";
    private static final List<String> CHART_LAYERS =
            List.of("application/vnd.cncf.helm.chart.content.v1.tar+gzip", "application/tar+gzip");
    private static final Pattern CHALLENGE_PARAMETER = Pattern.compile("(\\w+)=\"([^\"]*)\"");
    private static final Pattern NEXT_PAGE = Pattern.compile("<([^>]+)>.*rel=\"?next.*");
    private static final Pattern SHA256 = Pattern.compile("sha256:\\p{XDigit}{64}");
    private static final int MAX_JSON_MIB = 1;
    private static final int MAX_TAGS = 20_000;
    private static final int MAX_PAGES = 200;

    private record JsonReply(HttpResponse response, KubeObject body) {}

    private final RepositoryAccess access;
    private final RepositoryClient client;
    private final FileCache files;
    private final String host;
    private final Map<String, String> headers = new HashMap<>(Map.of("Accept", MANIFEST + ", application/json"));

    OciRegistry(RepositoryAccess access, RepositoryClient client, FileCache files) {
        this.access = access;
        this.client = client;
        this.files = files;
        this.host = access.url().replaceFirst("^oci://([^/]*).*", "$1");
    }

    /** Asks the registry every time, since it has no index to cache. */
    @Override
    public List<String> versions(String chart, Duration maxAge) throws InterruptedException, IOException {
        List<String> versions = new ArrayList<>();
        URI page = url(chart, "tags/list");
        for (int pages = 0; pages < MAX_PAGES && versions.size() < MAX_TAGS; pages++) {
            JsonReply reply = getJson(page);
            if (reply.response().getCode() == 404) {
                break;
            }
            RepositoryClient.requireOk(reply.response(), page);
            // A tag cannot have a plus sign, so Helm writes it as an underscore.
            Json.array(reply.body().get("tags"))
                    .forEach(tag -> versions.add(String.valueOf(tag).replace('_', '+')));
            Matcher next = NEXT_PAGE.matcher(header(reply.response(), "Link"));
            if (!next.matches() || !RepositoryClient.sameOrigin(page, RepositoryClient.resolve(page, next.group(1)))) {
                break;
            }
            page = RepositoryClient.resolve(page, next.group(1));
        }
        // Like Helm, this passes over tags such as "1.2" or "4711", which are aliases or the names of commits.
        return versions.stream().filter(ChartSource.VERSION.asMatchPredicate()).toList();
    }

    @Override
    public Location locate(ChartVersion chart, Duration maxAge) throws InterruptedException, IOException {
        URI url = url(chart.name(), "manifests/" + chart.version().replace('+', '_'));
        JsonReply manifest = getJson(url);
        if (manifest.response().getCode() == 404) {
            List<String> versions = versions(chart.name(), maxAge);
            // The tag may have a "v" more or less in front of it.
            String tag = versions.stream()
                    .filter(other ->
                            !other.equals(chart.version()) && chart.sameAs(new ChartVersion(chart.name(), other)))
                    .findFirst()
                    .orElseThrow(
                            () -> ChartRepository.noSuchVersion(access.url(), chart.name(), chart.version(), versions));
            manifest = getJson(url(chart.name(), "manifests/" + tag.replace('+', '_')));
        }
        RepositoryClient.requireOk(manifest.response(), url);
        String digest = Json.array(manifest.body().get("layers")).stream()
                .map(layer -> KubeObject.of(Json.object(layer)))
                .filter(layer -> CHART_LAYERS.contains(layer.text("mediaType")))
                .map(layer -> layer.text("digest"))
                .filter(SHA256.asMatchPredicate())
                .findFirst()
                .orElseThrow(() -> RepositoryException.ofRefusal(
                        "%s/%s:%s is not a Helm chart".formatted(access.url(), chart.name(), chart.version())));
        URI blob = url(chart.name(), "blobs/" + digest);
        return new Location(
                digest.substring("sha256:".length()),
                target -> RepositoryClient.requireOk(get(blob, target, ChartArchive.MAX_MIB), blob));
    }

    private URI url(String chart, String path) {
        String server = ChartCredentials.DOCKER_HUB.contains(host) ? ChartCredentials.DOCKER_HUB.get(0) : host;
        String folder = access.url().substring("oci://".length() + host.length());
        return URI.create(
                "%s://%s/v2%s/%s/%s".formatted(access.plainHttp() ? "http" : "https", server, folder, chart, path));
    }

    private JsonReply getJson(URI url) throws InterruptedException, IOException {
        Path body = files.newFile();
        try {
            HttpResponse response = get(url, body, MAX_JSON_MIB);
            return new JsonReply(response, response.getCode() == 200 ? parse(body, url) : KubeObject.of(Map.of()));
        } finally {
            Files.deleteIfExists(body);
        }
    }

    /** Sends a request. If the registry asks for a login, it logs in and sends the request again. */
    private HttpResponse get(URI url, Path target, int maxMib) throws InterruptedException, IOException {
        HttpResponse response = client.get(url, headers, target, maxMib);
        if (response.getCode() != 401) {
            return response;
        }
        Map<String, String> login = access.credentials()
                .basicLoginFor(host)
                .map(basic -> Map.of("Authorization", "Basic " + basic))
                .orElse(Map.of());
        String challenge = header(response, "WWW-Authenticate");
        headers.putAll(
                challenge.toLowerCase(Locale.ROOT).startsWith("bearer ")
                        ? Map.of("Authorization", "Bearer " + token(url, challenge, login, target))
                        : login);
        return client.get(url, headers, target, maxMib);
    }

    /** Gets a token from the service that the registry's challenge names. */
    private String token(URI registry, String challenge, Map<String, String> login, Path scratch)
            throws InterruptedException, IOException {
        Map<String, String> parameters = new TreeMap<>();
        CHALLENGE_PARAMETER
                .matcher(challenge)
                .results()
                .forEach(match -> parameters.put(match.group(1), match.group(2)));
        URIBuilder service = new URIBuilder(RepositoryClient.resolve(registry, parameters.getOrDefault("realm", "")));
        parameters.keySet().retainAll(Set.of("service", "scope"));
        parameters.forEach(service::addParameter);
        URI url = URI.create(service.toString());
        if (!login.isEmpty() && !access.plainHttp() && !url.getScheme().equals("https")) {
            throw RepositoryException.ofRefusal("%s asks for its login over plain HTTP".formatted(access.url()));
        }
        RepositoryClient.requireOk(client.get(url, login, scratch, MAX_JSON_MIB), url);
        KubeObject reply = parse(scratch, url);
        return reply.text("token").isEmpty() ? reply.text("access_token") : reply.text("token");
    }

    private static KubeObject parse(Path body, URI url) throws IOException {
        try {
            return KubeObject.of(Json.object(Json.parse(Files.readAllBytes(body), Object.class)));
        } catch (JsonProcessingException e) {
            throw RepositoryException.ofRefusal("%s does not answer as an OCI registry does".formatted(url.getHost()));
        }
    }

    private static String header(HttpResponse response, String name) {
        return Optional.ofNullable(response.getFirstHeader(name))
                .map(Header::getValue)
                .orElse("");
    }
}
