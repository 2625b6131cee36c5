package dev.drover.component.helm.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** Serves scripted replies on a loopback address, and records each request. */
final class ScriptedServer implements AutoCloseable {

    /** This record holds one reply. */
    @SuppressWarnings("ArrayRecordComponent") // Replies are never compared.
    record Reply(int status, Map<String, String> headers, byte[] body) {

        static Reply of(String body) {
            return of(body.getBytes(UTF_8));
        }

        static Reply of(byte[] body) {
            return new Reply(200, Map.of(), body);
        }

        static Reply withHeader(int status, String name, String value) {
            return new Reply(status, Map.of(name, value), new byte[0]);
        }
    }

    private final HttpServer server;
    private final Map<String, Function<String, Reply>> replies = new ConcurrentHashMap<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();

    ScriptedServer(String loopbackAddress) {
        try {
            server = HttpServer.create(new InetSocketAddress(loopbackAddress, 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::answer);
        server.start();
    }

    String url() {
        return "http://%s:%d"
                .formatted(
                        server.getAddress().getHostString(), server.getAddress().getPort());
    }

    void serve(String pathAndQuery, Reply reply) {
        serve(pathAndQuery, authorization -> reply);
    }

    /** Sets a reply that depends on the header Authorization, which is "" if the request has none. */
    void serve(String pathAndQuery, Function<String, Reply> reply) {
        replies.put(pathAndQuery, reply);
    }

    /** Returns the path and query of each request, followed by its header Authorization if it had one. */
    List<String> requests() {
        return List.copyOf(requests);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        String target = exchange.getRequestURI().toString();
        String authorization = String.join(",", exchange.getRequestHeaders().getOrDefault("Authorization", List.of()));
        requests.add((target + " " + authorization).strip());
        Reply reply = replies.getOrDefault(target, unused -> new Reply(404, Map.of(), new byte[0]))
                .apply(authorization);
        reply.headers().forEach(exchange.getResponseHeaders()::add);
        exchange.sendResponseHeaders(reply.status(), reply.body().length == 0 ? -1 : reply.body().length);
        try (OutputStream body = exchange.getResponseBody()) {
            body.write(reply.body());
        }
    }
}
