package dev.drover.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.SelfSignedCertificate;
import dev.drover.sandbox.Workspace;
import dev.drover.testing.PodCluster;
import dev.drover.testing.Slow;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests how the kubeadm provisioner delivers its result over TLS. The operation is unknown, so no host is needed. */
class ProvisionerCallbackIT {
    private final Workspace workspace = Workspace.temporary();
    private final SelfSignedCertificate certificate = SelfSignedCertificate.create();
    private final List<String> bodies = new CopyOnWriteArrayList<>();
    private List<Integer> statuses = List.of(200);
    private HttpsServer server;

    @BeforeAll
    static void needCurlAndJq() {
        PodCluster.assumePossible();
    }

    @BeforeEach
    void startServer() throws IOException {
        server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(certificate.tls()));
        server.createContext("/", this::answer);
        server.start();
    }

    @AfterEach
    void stopServer() {
        server.stop(0);
        workspace.close();
    }

    @Test
    void theGivenAuthorityIsTrusted() {
        assertThat(provision(certificate.pem())).doesNotContain("The callback", "has not taken");
        assertThat(bodies).singleElement().asString().contains("there is no operation unknown");
    }

    @Test
    void aCertificateThatCannotBeVerifiedIsExplainedAndNothingIsSent() {
        assertThat(provision("")).containsOnlyOnce("curl: (60)").contains("CALLBACK_CA must hold", "has not taken");
        assertThat(provision(SelfSignedCertificate.create().pem())).containsOnlyOnce("The callback failed. curl: (60)");
        assertThat(provision("not PEM")).containsOnlyOnce("curl: (77)");
        assertThat(bodies).isEmpty();
    }

    @Test
    void aRefusalIsLoggedWithoutTheToken() {
        statuses = List.of(401);

        assertThat(provision(certificate.pem()))
                .contains("the status 401. You sent Bearer ***")
                .doesNotContain(ProvisionerRun.TOKEN);
    }

    @Test
    @Slow
    void aCauseThatRepeatsIsLoggedOnce() {
        statuses = List.of(503, 503, 200);

        assertThat(provision(certificate.pem()))
                .containsOnlyOnce("the status 503")
                .doesNotContain("has not taken");
        assertThat(bodies).hasSize(3);
    }

    private String provision(String authority) {
        String url =
                "https://%s:%d/".formatted(Loopback.HOST, server.getAddress().getPort());
        return ProvisionerRun.of(
                        workspace,
                        Map.of("OPERATION", "unknown", "CALLBACK_URL", url, "CALLBACK_CA", authority),
                        List.of(),
                        command -> workspace.run(Map.of(), command))
                .log();
    }

    private void answer(HttpExchange exchange) throws IOException {
        bodies.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        byte[] reply = ("You sent " + exchange.getRequestHeaders().getFirst("Authorization")).getBytes(UTF_8);
        exchange.sendResponseHeaders(statuses.get(bodies.size() - 1), reply.length);
        exchange.getResponseBody().write(reply);
        exchange.close();
    }
}
