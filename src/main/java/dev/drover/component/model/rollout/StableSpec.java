package dev.drover.component.model.rollout;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.LastApplied;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * This record holds the last spec that reached every target. A rollback returns to it, and a target that joins gets it
 * until the rollout comes to its stage.
 *
 * @param packed the spec as JSON, compressed with gzip, in base64; "" if it is too large to keep
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record StableSpec(String revision, String packed) {
    // The spec and this copy together must stay below the size that etcd accepts.
    static final int MAX_BYTES = 256 * 1024;

    static StableSpec of(KubeObject resource) {
        if (!fits(resource)) {
            return new StableSpec(revisionOf(resource), /* packed= */ "");
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(textOf(resource));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new StableSpec(revisionOf(resource), Base64.getEncoder().encodeToString(bytes.toByteArray()));
    }

    static boolean fits(KubeObject resource) {
        return textOf(resource).length <= MAX_BYTES;
    }

    static String revisionOf(KubeObject resource) {
        return Digest.ofBytes(textOf(resource));
    }

    Optional<Map<String, Object>> spec() {
        if (packed.isEmpty()) {
            return Optional.empty();
        }
        try (InputStream gzip =
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(packed)))) {
            return Optional.of(Json.object(Json.parse(gzip.readNBytes(MAX_BYTES), Object.class)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The field {@code rollout} is left out, so that a shorter soak does not start the rollout again. */
    private static byte[] textOf(KubeObject resource) {
        Map<String, Object> spec = new TreeMap<>(LastApplied.specWithNulls(resource));
        spec.remove("rollout");
        return Json.text(spec).getBytes(UTF_8);
    }
}
