package dev.drover.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.model.Json;
import dev.drover.component.model.KubeObject;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The requests that the API server has taken since this reader was made. */
public final class AuditLog {

    /**
     * One request.
     *
     * @param agent the start of the User-Agent, which tells Drover from its Helm processes */
    public record Request(String user, String agent, String verb, String uri, int code) {
        public boolean write() {
            return !List.of("get", "list", "watch").contains(verb);
        }

        /** Whether it is for the record of Drover's routes, which a start with other settings writes. */
        public boolean ofRecord() {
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
        String text = Workspace.io(() -> {
            try (InputStream log = Files.newInputStream(file)) {
                log.skipNBytes(start);
                return new String(log.readAllBytes(), UTF_8);
            }
        });
        // The first and the last line may be halves.
        return text.substring(0, text.lastIndexOf('\n') + 1)
                .lines()
                .filter(line -> line.startsWith("{\"kind\":\"Event\""))
                .map(line ->
                        KubeObject.of(Json.object(Workspace.io(() -> Json.parse(line.getBytes(UTF_8), Object.class)))))
                .filter(event -> event.text("user", "username").equals(user))
                .map(event -> new Request(
                        user,
                        event.text("userAgent"),
                        event.text("verb"),
                        event.text("requestURI"),
                        event.at("responseStatus", "code") instanceof Number code ? code.intValue() : 0))
                .toList();
    }
}
