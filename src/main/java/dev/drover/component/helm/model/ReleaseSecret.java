package dev.drover.component.helm.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.drover.component.model.Json;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.MergePatch;
import dev.drover.component.model.ObjectRef;
import dev.drover.component.model.Problem;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Helm's storage format: a Secret for each revision, holding gzipped JSON in two layers of base64. */
public final class ReleaseSecret {
    public static final String SELECTOR = "owner=helm";

    private static final String PREFIX = "sh.helm.release.v1.";
    private static final Pattern NAME = Pattern.compile(Pattern.quote(PREFIX) + "(.+)\\.v(\\d{1,9})");
    private static final int MAX_BYTES = 32 << 20;

    /** The few parts of the JSON that matter. The templates and the manifest are skipped unread. */
    private record Stored(
            Info info,
            Chart chart,
            @Nullable Map<String, Object> config,
            @JsonProperty("apply_method") String applyMethod) {
        private record Info(String description) {}

        private record Chart(ChartVersion metadata) {}
    }

    private ReleaseSecret() {}

    public static String namePrefix(ReleaseId release) {
        return PREFIX + release.name() + ".v";
    }

    public static ObjectRef ref(ReleaseId release, int revision) {
        return new ObjectRef("secrets", release.namespace(), namePrefix(release) + revision);
    }

    /** Empty for a Secret that has Helm's label but not one of its names. */
    public static Optional<ReleaseId> releaseOf(ObjectRef secret) {
        Matcher name = NAME.matcher(secret.name());
        return name.matches() ? Optional.of(new ReleaseId(secret.namespace(), name.group(1))) : Optional.empty();
    }

    public static Optional<Revision> revision(KubeObject secret) {
        return releaseOf(new ObjectRef("secrets", secret.namespace(), secret.name()))
                .map(release -> {
                    Revision.Status status = Revision.Status.of(secret.label("status"));
                    Map<String, String> labels = new HashMap<>();
                    secret.object("metadata", "labels").forEach((key, value) -> labels.put(key, String.valueOf(value)));
                    int number = Integer.parseInt(
                            secret.name().substring(namePrefix(release).length()));
                    Optional<Revision.Content> content =
                            status == Revision.Status.SUPERSEDED ? Optional.empty() : content(secret);
                    return new Revision(
                            release, number, secret.uid(), status, changedAt(secret), Map.copyOf(labels), content);
                });
    }

    /** The Secret as Helm would have left it, had its process been stopped and not killed. */
    public static KubeObject markedFailed(KubeObject secret, String description) {
        try {
            Map<String, Object> release = Json.object(Json.parse(json(secret), Object.class));
            Map<String, Object> failed =
                    MergePatch.apply(release, Map.of("info", Map.of("status", "failed", "description", description)));
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream gzip = new GZIPOutputStream(packed)) {
                gzip.write(Json.text(failed).getBytes(UTF_8));
            }
            String data = Base64.getEncoder().encodeToString(Base64.getEncoder().encode(packed.toByteArray()));
            return secret.patched(
                    Map.of("metadata", Map.of("labels", Map.of("status", "failed")), "data", Map.of("release", data)));
        } catch (IOException | IllegalArgumentException e) {
            throw new Problem("%s does not hold a Helm release. Restore or delete it.".formatted(secret), e);
        }
    }

    private static Optional<Revision.Content> content(KubeObject secret) {
        try {
            Stored stored = Json.parse(json(secret), Stored.class);
            return Optional.of(new Revision.Content(
                    requireNonNull(stored.chart().metadata()),
                    Values.of(Json.object(stored.config())),
                    stored.info().description(),
                    "ssa".equals(stored.applyMethod())));
        } catch (IOException | RuntimeException e) {
            // One damaged Secret must not end the watch. Its release is reported as unreadable.
            return Optional.empty();
        }
    }

    private static byte[] json(KubeObject secret) throws IOException {
        byte[] packed = Base64.getDecoder().decode(Base64.getDecoder().decode(secret.text("data", "release")));
        try (InputStream gzip = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            return gzip.readNBytes(MAX_BYTES);
        }
    }

    private static Instant changedAt(KubeObject secret) {
        Instant created = Instant.parse(secret.text("metadata", "creationTimestamp"));
        // Helm copies this label to the next revision, where it is older than the Secret.
        String modified = secret.label("modifiedAt");
        return modified.matches("\\d{1,12}")
                ? Collections.max(List.of(created, Instant.ofEpochSecond(Long.parseLong(modified))))
                : created;
    }
}
