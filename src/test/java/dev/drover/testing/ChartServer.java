package dev.drover.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.drover.component.model.json.Json;
import dev.drover.sandbox.Await;
import dev.drover.sandbox.ChartPackager;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.SelfSignedCertificate;
import dev.drover.sandbox.Workspace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.codec.digest.DigestUtils;

/** Serves the probe chart on loopback, as a private Helm repository and as a read-only OCI registry. */
public final class ChartServer implements AutoCloseable {
    public static final String USER = "reader";
    public static final String PASSWORD = "canary 'pass' $(word)";

    private record Content(String type, ByteBuffer buffer) {
        Content(String type, byte[] bytes) {
            this(type, ByteBuffer.wrap(bytes));
        }

        byte[] bytes() {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.get(0, bytes);
            return bytes;
        }
    }

    private final SelfSignedCertificate certificate = SelfSignedCertificate.create();
    private final Map<String, Content> paths = new ConcurrentHashMap<>();
    private final HttpsServer server =
            HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicInteger hanging = new AtomicInteger();
    private volatile boolean down;
    private volatile String redirect = "";

    public ChartServer(Workspace workspace) throws IOException, GeneralSecurityException {
        List<Map<String, Object>> entries = new ArrayList<>();
        for (String version : List.of("1.0.0", "2.0.0")) {
            String file = "probe-" + version + ".tgz";
            byte[] archive = Files.readAllBytes(ChartPackager.folder(workspace).resolve(file));
            paths.put("/stable/" + file, new Content("application/gzip", archive));
            entries.add(Map.of("apiVersion", "v2", "name", "probe", "version", version, "urls", List.of(file)));

            byte[] config = json(Map.of("apiVersion", "v2", "name", "probe", "version", version));
            Content manifest = new Content(
                    "application/vnd.oci.image.manifest.v1+json",
                    json(Map.of(
                            "schemaVersion", 2,
                            "config", blob("application/vnd.cncf.helm.config.v1+json", config),
                            "layers", List.of(blob("application/vnd.cncf.helm.chart.content.v1.tar+gzip", archive)))));
            paths.put("/v2/charts/probe/manifests/" + version, manifest);
            paths.put("/v2/charts/probe/manifests/" + digest(manifest.bytes()), manifest);
        }
        paths.put(
                "/stable/index.yaml",
                new Content("text/yaml", json(Map.of("apiVersion", "v1", "entries", Map.of("probe", entries)))));

        server.setHttpsConfigurator(new HttpsConfigurator(certificate.tls()));
        server.createContext("/", this::answer);
        server.createContext("/hanging/", this::hang);
        server.createContext("/endless/", ChartServer::answerWithoutEnd);
        server.setExecutor(threads);
        server.start();
    }

    public int port() {
        return server.getAddress().getPort();
    }

    public String host() {
        return Loopback.HOST + ":" + server.getAddress().getPort();
    }

    public String caPem() {
        return certificate.pem();
    }

    public void setDown(boolean down) {
        this.down = down;
    }

    /** Redirects every later request to the given URL. */
    public void redirectTo(String url) {
        redirect = url;
    }

    /** Returns how many requests are open for the repository {@code /hanging}, whose answers never end. */
    public int hangingRequests() {
        return hanging.get();
    }

    public static String basicAuthCredentials() {
        return Base64.getEncoder().encodeToString((USER + ":" + PASSWORD).getBytes(UTF_8));
    }

    /**
     * Serves the repository {@code /endless}. It stops after 1 GiB, to spare the machine if its reader has no limit.
     */
    private static void answerWithoutEnd(HttpExchange exchange) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(200, 1L << 40);
            byte[] lines = "#\n".repeat(1 << 15).getBytes(UTF_8);
            for (long sent = 0; sent < 1 << 30; sent += lines.length) {
                exchange.getResponseBody().write(lines);
            }
        }
    }

    /** Sends a comment now and then, because only a write shows that the client has gone. */
    private void hang(HttpExchange exchange) throws IOException {
        hanging.incrementAndGet();
        try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            while (!threads.isShutdown()) {
                exchange.getResponseBody().write("#\n".getBytes(UTF_8));
                exchange.getResponseBody().flush();
                Await.pause(Duration.ofMillis(200));
            }
        } finally {
            hanging.decrementAndGet();
        }
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            Content content = paths.get(exchange.getRequestURI().getPath());
            if (!redirect.isEmpty()) {
                exchange.getResponseHeaders().set("Location", redirect);
                exchange.sendResponseHeaders(307, -1);
            } else if (!("Basic " + basicAuthCredentials())
                    .equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
                exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"charts\"");
                exchange.sendResponseHeaders(401, -1);
            } else if (down || content == null) {
                exchange.sendResponseHeaders(down ? 503 : 404, -1);
            } else {
                exchange.getResponseHeaders().set("Content-Type", content.type());
                exchange.getResponseHeaders().set("Content-Length", Integer.toString(content.bytes().length));
                exchange.getResponseHeaders().set("Docker-Content-Digest", digest(content.bytes()));
                boolean head = exchange.getRequestMethod().equals("HEAD");
                exchange.sendResponseHeaders(200, head ? -1 : content.bytes().length);
                if (!head) {
                    exchange.getResponseBody().write(content.bytes());
                }
            }
        }
    }

    private Map<String, Object> blob(String type, byte[] bytes) {
        paths.put("/v2/charts/probe/blobs/" + digest(bytes), new Content("application/octet-stream", bytes));
        return Map.of("mediaType", type, "digest", digest(bytes), "size", bytes.length);
    }

    private static String digest(byte[] bytes) {
        return "sha256:" + DigestUtils.sha256Hex(bytes);
    }

    private static byte[] json(Object value) {
        return Json.text(value).getBytes(UTF_8);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
