package dev.drover.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Serves a minimal REST API on loopback: PUT stores a record under its path, GET returns it, and DELETE removes it. */
public final class RecordService implements AutoCloseable {
    private final HttpServer server =
            Workspace.io(() -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
    private final Map<String, String> records = new ConcurrentHashMap<>();

    public RecordService() {
        server.createContext("/", this::answer);
        server.start();
    }

    public String url() {
        return "http://" + Loopback.HOST + ":" + server.getAddress().getPort() + "/records";
    }

    /** Returns the records by path. */
    public Map<String, String> records() {
        return Map.copyOf(records);
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String record = switch (exchange.getRequestMethod()) {
            case "PUT" -> {
                String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                records.put(path, body);
                yield body;
            }
            case "DELETE" -> records.remove(path);
            default -> records.get(path);
        };
        byte[] reply = requireNonNullElse(record, "Not Found").getBytes(UTF_8);
        exchange.sendResponseHeaders(record == null ? 404 : 200, reply.length);
        exchange.getResponseBody().write(reply);
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
