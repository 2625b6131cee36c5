package dev.drover.sandbox;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** Serves the folder of {@link ChartPackager} on loopback, as a public Helm repository. */
public final class ChartRepositoryServer implements AutoCloseable {
    private static final String INDEX = "/index.yaml";
    private static final Pattern ARCHIVE = Pattern.compile("/[\\w.+-]+\\.tgz");

    private final Path folder;
    private final HttpServer server =
            Workspace.io(() -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
    private final AtomicInteger indexDownloads = new AtomicInteger();

    private ChartRepositoryServer(Path folder) {
        this.folder = folder;
        server.createContext("/", this::answer);
        server.start();
    }

    /** Packages {@code examples/charts}, and serves them with any chart that the workspace has packaged before. */
    public static ChartRepositoryServer start(Workspace workspace) {
        ChartPackager.packageExamples(workspace);
        ChartPackager.writeIndex(workspace);
        return new ChartRepositoryServer(ChartPackager.folder(workspace));
    }

    public String url() {
        return "http://" + Loopback.HOST + ":" + server.getAddress().getPort();
    }

    /** Returns how many times a client has asked for the repository's index. */
    public int indexDownloads() {
        return indexDownloads.get();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            if (path.equals(INDEX)) {
                indexDownloads.incrementAndGet();
            }
            boolean served = path.equals(INDEX) || ARCHIVE.matcher(path).matches();
            if (served && Files.isRegularFile(folder.resolve(path.substring(1)))) {
                byte[] content = Files.readAllBytes(folder.resolve(path.substring(1)));
                exchange.sendResponseHeaders(200, content.length);
                exchange.getResponseBody().write(content);
            } else {
                exchange.sendResponseHeaders(404, -1);
            }
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
