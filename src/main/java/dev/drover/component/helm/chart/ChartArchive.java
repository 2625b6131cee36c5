package dev.drover.component.helm.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.drover.component.helm.model.ChartMetadata;
import dev.drover.component.helm.model.ChartVersion;
import dev.drover.component.model.json.Digest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;

/**
 * This record holds what Drover needs to know about a packaged chart, including its subcharts.
 *
 * @param hasCrds whether there is a file in a {@code crds/} folder
 * @param hasSchemaLinks whether a schema for the values refers to another document, which Helm would fetch
 */
public record ChartArchive(Path path, ChartMetadata.Known metadata, boolean hasCrds, boolean hasSchemaLinks) {
    /** The size limit of an archive, and of each file in it. Helm stores a chart in a Secret, so charts are far smaller. */
    static final int MAX_MIB = 16;

    private static final int MAX_UNPACKED_MIB = 100;
    private static final int MAX_NESTING = 5;
    private static final int MAX_CHART_FILE = 1 << 20;
    private static final String CHART_FOLDER = "[^/]+/(charts/[^/]+/)*";
    private static final Pattern CHART_FILE = Pattern.compile("[^/]+/Chart\\.yaml");
    private static final Pattern CRD_FILE = Pattern.compile(CHART_FOLDER + "crds/.+");
    private static final Pattern TEMPLATE = Pattern.compile(CHART_FOLDER + "templates/.+");
    private static final Pattern PACKED_SUBCHART = Pattern.compile("(?s).*/charts/[^/]+\\.tgz");
    private static final Set<String> SCHEMA_LINKS = Set.of("$ref", "$dynamicRef", "$recursiveRef", "$schema");

    /** Helm has the standard meta-schemas built in. */
    private static final Pattern LINK_WITHOUT_FETCH =
            Pattern.compile("#.*|https?://json-schema\\.org/(draft-0[467]/|draft/20(19-09|20-12)/)?schema#?");

    @FunctionalInterface
    private interface FileVisitor {
        void visit(String name, byte[] content) throws IOException;
    }

    /** Reads an archive, and throws if it is not a chart or exceeds a limit. */
    public static ChartArchive read(Path path) throws IOException {
        if (Files.size(path) > MAX_MIB << 20) {
            throw new IOException("it is larger than %d MiB".formatted(MAX_MIB));
        }
        byte[] bytes = Files.readAllBytes(path);
        Scan scan = new Scan();
        scan.archive(bytes, /* nesting= */ 0);
        if (scan.version == null) {
            throw new IOException("it has no Chart.yaml");
        }
        ChartMetadata.Known metadata =
                new ChartMetadata.Known(scan.version, Digest.ofBytes(bytes), Digest.of(scan.digestsByName));
        return new ChartArchive(path, metadata, scan.hasCrds, scan.hasSchemaLinks);
    }

    /**
     * Writes a copy of the chart that has no templates. Rendering that copy gives only the CRDs of the chart and of its
     * enabled subcharts, and works although the cluster does not have those CRDs yet.
     */
    public void writeWithoutTemplates(Path target) throws IOException {
        Files.write(target, withoutTemplates(Files.readAllBytes(path)));
    }

    private static byte[] withoutTemplates(byte[] archive) throws IOException {
        ByteArrayOutputStream copy = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(copy))) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            forEachFile(archive, (name, content) -> {
                if (!TEMPLATE.matcher(name).matches()) {
                    byte[] kept = PACKED_SUBCHART.matcher(name).matches() ? withoutTemplates(content) : content;
                    TarArchiveEntry entry = new TarArchiveEntry(name);
                    entry.setSize(kept.length);
                    tar.putArchiveEntry(entry);
                    tar.write(kept);
                    tar.closeArchiveEntry();
                }
            });
        }
        return copy.toByteArray();
    }

    private static void forEachFile(byte[] archive, FileVisitor visitor) throws IOException {
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new GZIPInputStream(new ByteArrayInputStream(archive)))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (entry.getRealSize() > MAX_MIB << 20) {
                    throw new IOException("it has a file of more than %d MiB".formatted(MAX_MIB));
                }
                if (!entry.isDirectory()) {
                    visitor.visit(asHelmReads(entry.getName()), tar.readAllBytes());
                }
            }
        }
    }

    /** Helm accepts Windows' separator, takes any first segment for the chart's folder, and normalises only the rest. */
    private static String asHelmReads(String name) {
        String[] parts = name.split("[/\\\\]", 2);
        return parts.length == 1
                ? name
                : "chart/"
                        + requireNonNullElse(FilenameUtils.normalize(parts[1], /* unixSeparator= */ true), parts[1])
                                .replaceFirst("^/+", "");
    }

    /** Collects the facts about an archive in one pass over its files. */
    private static final class Scan {
        private final Map<String, String> digestsByName = new TreeMap<>();
        private @Nullable ChartVersion version;
        private boolean hasCrds;
        private boolean hasSchemaLinks;
        private long unpackedBytes;

        void archive(byte[] bytes, int nesting) throws IOException {
            forEachFile(bytes, (name, content) -> {
                // An empty file counts too, as the block that tar uses for it.
                unpackedBytes += content.length + 512L;
                if (unpackedBytes > MAX_UNPACKED_MIB << 20 || nesting > MAX_NESTING) {
                    throw new IOException(
                            "it unpacks to more than %d MiB, or %d levels".formatted(MAX_UNPACKED_MIB, MAX_NESTING));
                }
                if (PACKED_SUBCHART.matcher(name).matches()) {
                    archive(content, nesting + 1);
                    return;
                }
                digestsByName.merge(name, DigestUtils.sha256Hex(content), String::concat);
                hasCrds |= CRD_FILE.matcher(name).matches();
                hasSchemaLinks |= name.endsWith("values.schema.json") && hasLinks(content);
                if (nesting == 0 && CHART_FILE.matcher(name).matches()) {
                    version = parseVersion(new String(content, 0, Math.min(content.length, MAX_CHART_FILE), UTF_8));
                }
            });
        }
    }

    /** A schema that Drover cannot parse counts as having links, since Helm's parser may get further. */
    private static boolean hasLinks(byte[] schema) {
        try (JsonParser json = new JsonFactory().createParser(schema)) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token == JsonToken.VALUE_STRING
                        && SCHEMA_LINKS.contains(String.valueOf(json.currentName()))
                        && !LINK_WITHOUT_FETCH.matcher(json.getText()).matches()) {
                    return true;
                }
            }
            return false;
        } catch (IOException unreadable) {
            return true;
        }
    }

    /**
     * Reads the name and version as the text that was written. Loading the YAML as values would turn the version 1.10
     * into the number 1.1.
     */
    private static ChartVersion parseVersion(String chartYaml) throws IOException {
        Map<String, String> fields = new HashMap<>();
        try {
            if (new Yaml().compose(new StringReader(chartYaml)) instanceof MappingNode root) {
                for (NodeTuple field : root.getValue()) {
                    if (field.getKeyNode() instanceof ScalarNode key
                            && field.getValueNode() instanceof ScalarNode value) {
                        fields.put(key.getValue(), value.getValue());
                    }
                }
            }
        } catch (YAMLException e) {
            throw new IOException("its Chart.yaml is not YAML");
        }
        return new ChartVersion(fields.getOrDefault("name", ""), fields.getOrDefault("version", ""));
    }
}
