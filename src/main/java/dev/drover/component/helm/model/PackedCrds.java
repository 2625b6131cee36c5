package dev.drover.component.helm.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.model.DroverException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/**
 * This record holds the CRDs of a chart as a Job in a target cluster reports them in its log, in one line:
 * {@code drover-crds DIGEST CHART_VERSION BASE64_OF_GZIPPED_YAML}. Only the Job has the chart, and only Drover has the
 * rules for changing CRDs.
 */
public record PackedCrds(String line) {
    private static final Pattern LINE =
            Pattern.compile("(?m)^drover-crds (\\p{XDigit}{64}) (\\S+) ([A-Za-z0-9+/=]++)$");

    /** Finds the line in a Job's log. */
    public static Optional<PackedCrds> find(String log) {
        return LINE.matcher(log).results().findFirst().map(match -> new PackedCrds(match.group()));
    }

    /** Returns the digest by which the next Job recognises that these CRDs have been applied. */
    public String digest() {
        return part(1);
    }

    public String chartVersion() {
        return part(2);
    }

    public List<ManifestObject> objects() {
        int limit = ManifestObject.MAX_MANIFEST_MIB << 20;
        try (InputStream gzip =
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(part(3))))) {
            String yaml = new String(gzip.readNBytes(limit), UTF_8);
            if (gzip.read() >= 0) {
                throw new IOException("they are longer than %d MiB".formatted(ManifestObject.MAX_MANIFEST_MIB));
            }
            return ManifestObject.parse(yaml);
        } catch (IOException | IllegalArgumentException | DroverException e) {
            throw new ReleaseException(
                    FailureCause.Release, "the chart's CRDs cannot be read: " + DroverException.describe(e));
        }
    }

    private String part(int group) {
        Matcher parts = LINE.matcher(line);
        if (!parts.matches()) {
            throw new DroverException("The text is not the line in which a Job reports a chart's CRDs.");
        }
        return parts.group(group);
    }

    @Override
    public String toString() {
        return "PackedCrds[%d characters]".formatted(line.length());
    }
}
