package dev.drover.component.helm.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.component.egress.EgressPolicy;
import dev.drover.component.helm.chart.ScriptedServer.Reply;
import dev.drover.component.helm.model.ChartCredentials;
import dev.drover.component.helm.model.ChartVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests downloads from Helm repositories and OCI registries. Tenants may reach 127.0.0.1, but not 127.0.0.2. */
class ChartCacheTest {

    private static final Duration HOUR = Duration.ofHours(1);
    private static final Duration TIMEOUT = Duration.ofSeconds(20);
    private static final ChartCredentials LOGIN = new ChartCredentials("u", "p", "", "", "", "");
    private static final String BASIC = "Basic dTpw";

    private final ScriptedServer server = new ScriptedServer("127.0.0.1");
    private final ScriptedServer other = new ScriptedServer("127.0.0.2");
    private final Path folder;
    private final ChartCache cache;
    private RepositoryAccess access =
            new RepositoryAccess(server.url() + "/repo", /* plainHttp= */ false, LOGIN, /* tenant= */ false);

    ChartCacheTest(@TempDir Path folder) {
        this.folder = folder;
        this.cache = new ChartCache(folder.resolve("cache"), 1 << 20, new EgressPolicy(List.of("127.0.0.1")));
    }

    @AfterEach
    void stopServers() {
        server.close();
        other.close();
    }

    @Test
    void oneIndexServesEveryChartAndTheLoginStaysWithItsOrigin() throws IOException, InterruptedException {
        serveIndex("""
                a: [{dependencies: [{version: 9.0.0}], annotations: {version: 8.0.0}, version: v1.0.0, urls: [files/a.tgz]}]
                b: [{version: 1.0.0, urls: ["%s/b.tgz"]}]
                c: [{version: 1.0.0, urls: [/moved.tgz]}, {version: 1.10, urls: [old.tgz]}, {version: 2.0.0}]
                """.formatted(other.url()));
        server.serve("/repo/files/a.tgz", Reply.of(TestArchives.chart("a", "v1.0.0")));
        other.serve("/b.tgz", Reply.of(TestArchives.chart("b", "1.0.0")));
        server.serve("/moved.tgz", redirectTo("/c.tgz"));
        other.serve("/c.tgz", Reply.of(TestArchives.chart("c", "1.0.0")));

        for (String name : List.of("a", "b", "c", "a")) {
            assertThat(copy(name, "1.0.0", HOUR).name()).isEqualTo(name);
        }
        assertThat(cache.versions(access, "c", HOUR, TIMEOUT)).containsExactly("1.0.0", "1.10");
        assertThat(server.requests())
                .containsExactly("/repo/index.yaml " + BASIC, "/repo/files/a.tgz " + BASIC, "/moved.tgz " + BASIC);
        assertThat(other.requests()).containsExactly("/b.tgz", "/c.tgz");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # listed                     | in the archive | wanted  | error
            version: 1.0.0, digest: abc  | 1.0.0          | 1.0.0   | does not have the digest
            version: 1.0.0               | 1.0.1          | 1.0.0   | delivered a-1.0.1 in place of a-1.0.0
            version: 1.0.0+2             | 1.0.0+1        | 1.0.0+2 | delivered a-1.0.0+1 in place of
            version: 1.0.0+1             | 1.0.0+1        | 1.0.0+2 | has no version 1.0.0+2 of a. Its newest are 1.0.0+1
            """)
    void onlyTheVeryChartThatWasAskedForIsAccepted(String listed, String packed, String wanted, String error)
            throws IOException {
        serveIndex("a: [{%s, urls: [a.tgz]}]".formatted(listed));
        server.serve("/repo/a.tgz", Reply.of(TestArchives.chart("a", packed)));

        assertThatThrownBy(() -> copy("a", wanted, HOUR)).hasMessageContaining(error);
    }

    @Test
    void aCachedArchiveStandsInDuringAnOutageButNotAfterARefusal() throws IOException, InterruptedException {
        byte[] archive = TestArchives.chart("a", "1.0.0");
        serveIndex("a: [{version: 1.0.0, urls: [a.tgz], digest: '%s'}]".formatted(DigestUtils.sha256Hex(archive)));
        server.serve("/repo/a.tgz", Reply.of(archive));
        copy("a", "1.0.0", Duration.ZERO);
        copy("a", "1.0.0", Duration.ZERO);
        assertThat(server.requests()).containsOnlyOnce("/repo/a.tgz " + BASIC);

        server.serve("/repo/index.yaml", Reply.withHeader(401, "WWW-Authenticate", "Basic"));
        assertThatThrownBy(() -> copy("a", "1.0.0", Duration.ZERO)).hasMessageContaining("Check the credentials");

        server.serve("/repo/index.yaml", Reply.withHeader(503, "Retry-After", "60"));
        assertThat(copy("a", "1.0.0", Duration.ZERO)).hasToString("a-1.0.0");

        access = new RepositoryAccess(access.url(), /* plainHttp= */ false, ChartCredentials.NONE, /* tenant= */ false);
        assertThatThrownBy(() -> copy("a", "1.0.0", HOUR)).hasMessageContaining("answered 503");
    }

    @Test
    void aPageThatIsNoIndexIsNotQuoted() {
        server.serve("/repo/index.yaml", Reply.of("private: [page"));

        assertThatThrownBy(() -> copy("a", "1.0.0", HOUR))
                .hasMessageContaining("is not the index")
                .hasMessageNotContaining("private");
    }

    @Test
    void aTenantFollowsNeitherARedirectNorALinkOutOfTheAllowList() {
        access = new RepositoryAccess(access.url(), /* plainHttp= */ false, LOGIN, /* tenant= */ true);
        serveIndex("{a: [{version: 1.0.0, urls: [a.tgz]}], b: [{version: 1.0.0, urls: ['%s/b.tgz']}]}"
                .formatted(other.url()));
        server.serve("/repo/a.tgz", redirectTo("/a.tgz"));

        assertThat(List.of("a", "b"))
                .allSatisfy(name -> assertThatThrownBy(() -> copy(name, "1.0.0", HOUR))
                        .hasMessageContaining("drover.egress.allow does not allow 127.0.0.2"));
        assertThat(other.requests()).isEmpty();
    }

    @Test
    void aRegistryIsReadWithItsTokenAndAcrossPages() throws IOException, InterruptedException {
        byte[] archive = TestArchives.chart("a", "1.1.0+7");
        serveRegistry(archive);
        serveWithToken(
                "/v2/repo/a/tags/list",
                new Reply(
                        200,
                        Map.of("Link", "</v2/repo/a/tags/list?last=1>; rel=\"next\""),
                        "{\"tags\": [\"1.0.0\", \"latest\", \"4711\"]}".getBytes(UTF_8)));
        serveWithToken("/v2/repo/a/tags/list?last=1", Reply.of("{\"tags\": [\"1.1\", \"1.1.0_7\"]}"));
        other.serve("/blob", Reply.of(archive));

        assertThat(cache.versions(access, "a", HOUR, TIMEOUT)).containsExactly("1.0.0", "1.1.0+7");
        assertThat(copy("a", "1.1.0+7", HOUR)).hasToString("a-1.1.0+7");
        assertThatThrownBy(() -> copy("a", "1.1.0", HOUR)).hasMessageContaining("has no version 1.1.0 of a");
        assertThat(other.requests()).containsExactly("/blob");
    }

    @Test
    void aServerThatARegistryRedirectsToCannotAskForTheLogin() throws IOException {
        serveRegistry(TestArchives.chart("a", "1.1.0+7"));
        other.serve(
                "/blob", Reply.withHeader(401, "WWW-Authenticate", "Bearer realm=\"%s/token\"".formatted(other.url())));

        assertThatThrownBy(() -> copy("a", "1.1.0+7", HOUR)).isInstanceOf(RepositoryException.class);
        assertThat(other.requests()).containsExactly("/blob");
    }

    /** Makes the server a registry with the chart a-1.1.0+7, whose archive is at /blob on the other server. */
    private void serveRegistry(byte[] archive) {
        access = new RepositoryAccess(
                access.url().replace("http:", "oci:"), /* plainHttp= */ true, LOGIN, /* tenant= */ false);
        String digest = "sha256:" + DigestUtils.sha256Hex(archive);
        server.serve(
                "/token?scope=pull&service=registry",
                login -> Reply.of(login.equals(BASIC) ? "{\"token\": \"t\"}" : "{}"));
        serveWithToken("/v2/repo/a/manifests/1.1.0_7", Reply.of("""
                {"layers": [{"mediaType": "application/vnd.cncf.helm.chart.content.v1.tar+gzip", "digest": "%s"}]}
                """.formatted(digest)));
        serveWithToken("/v2/repo/a/blobs/" + digest, redirectTo("/blob"));
    }

    private void serveWithToken(String path, Reply reply) {
        String challenge = "Bearer realm=\"%s/token\",service=\"registry\",scope=\"pull\"".formatted(server.url());
        server.serve(
                path, token -> token.equals("Bearer t") ? reply : Reply.withHeader(401, "WWW-Authenticate", challenge));
    }

    private void serveIndex(String entries) {
        server.serve("/repo/index.yaml", Reply.of("apiVersion: v1\nentries:\n" + entries.indent(2)));
    }

    private Reply redirectTo(String pathOnOtherServer) {
        return Reply.withHeader(302, "Location", other.url() + pathOnOtherServer);
    }

    private ChartVersion copy(String name, String version, Duration maxAge) throws IOException, InterruptedException {
        Path target = Files.createTempDirectory(folder, "copy").resolve("chart.tgz");
        return cache.copy(access, new ChartVersion(name, version), maxAge, TIMEOUT, target)
                .metadata()
                .version();
    }
}
