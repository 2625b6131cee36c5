package dev.drover.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * Reads the sandbox API server's audit log, starting at the moment when this reader was created. Tests and benchmarks
 * use it to count the requests that Drover makes.
 */
public final class AuditLog {

    /**
     * This record holds one request that the API server answered.
     *
     * @param actingAs the user that the request impersonated, or ""
     * @param agent the User-Agent header, whose start distinguishes Drover from its Helm processes
     */
    public record Request(String user, String actingAs, String agent, String verb, String uri, int code, Instant time) {
        public boolean isWrite() {
            return !List.of("get", "list", "watch").contains(verb) && !uri.contains("dryRun=All");
        }

        /**
         * Returns whether the request is for the Secret in which Drover stores its last good routes and its settings.
         * Drover writes that Secret whenever it starts with changed settings, so checks for "no writes" exclude it.
         */
        public boolean forStoredRoutes() {
            return uri.contains("/secrets/drover-routes");
        }

        public boolean byHelm() {
            return agent.toLowerCase(Locale.ROOT).startsWith("helm");
        }
    }

    private final Path file;
    private final long start;

    AuditLog(Path file) {
        this.file = file;
        this.start = file.toFile().length();
    }

    public List<Request> requestsBy(String user) {
        // The first line may be incomplete, if the server was writing it when this reader was created.
        return linesFrom(start)
                .lines()
                .filter(line -> line.startsWith("{\"kind\":\"Event\""))
                .map(line ->
                        KubeObject.of(Json.object(Workspace.io(() -> Json.parse(line.getBytes(UTF_8), Object.class)))))
                .filter(event -> event.text("user", "username").equals(user))
                .map(event -> new Request(
                        user,
                        event.text("impersonatedUser", "username"),
                        event.text("userAgent"),
                        event.text("verb"),
                        event.text("requestURI"),
                        event.at("responseStatus", "code") instanceof Number code ? code.intValue() : 0,
                        Instant.parse(event.text("stageTimestamp"))))
                .toList();
    }

    /**
     * Returns a counter of the log lines that contain a text. Each call of the counter reads only the new lines, so it
     * is cheap to poll.
     */
    public LongSupplier lineCounter(String text) {
        AtomicLong position = new AtomicLong(start);
        AtomicLong count = new AtomicLong();
        return () -> {
            String lines = linesFrom(position.get());
            position.addAndGet(lines.getBytes(UTF_8).length);
            return count.addAndGet(
                    lines.lines().filter(line -> line.contains(text)).count());
        };
    }

    /** Returns the log from a byte position to the end of the last complete line. */
    private String linesFrom(long position) {
        String text = Workspace.io(() -> {
            try (InputStream log = Files.newInputStream(file)) {
                log.skipNBytes(position);
                return new String(log.readAllBytes(), UTF_8);
            }
        });
        return text.substring(0, text.lastIndexOf('\n') + 1);
    }
}
