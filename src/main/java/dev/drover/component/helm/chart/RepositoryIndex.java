package dev.drover.component.helm.chart;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import dev.drover.component.model.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.input.ProxyInputStream;
import org.yaml.snakeyaml.LoaderOptions;

/**
 * Condenses a repository's {@code index.yaml} to one line for each version of each chart. An index may have tens of
 * megabytes, so it is streamed, and a lookup reads only the lines of one chart.
 */
final class RepositoryIndex {
    /** The parser holds a whole scalar or comment in memory, so this many bytes without a token end the parse. */
    private static final int MAX_BYTES_PER_TOKEN = 1 << 20;

    private static final int MAX_DEPTH = 100;
    private static final int MAX_LINE_LENGTH = 4_000;
    private static final int MAX_VERSIONS = 20_000;

    /** This record holds one version of a chart, with the URL and the digest of its archive. */
    record Listing(String version, String url, String digest) {}

    private RepositoryIndex() {}

    /**
     * Writes the lines of an index to a file.
     *
     * @param source names the index in an error message
     */
    static void condense(Path index, Path target, String source) throws IOException {
        LoaderOptions unlimited = new LoaderOptions();
        unlimited.setCodePointLimit(Integer.MAX_VALUE);
        try (TokenLimit input = new TokenLimit(Files.newInputStream(index));
                JsonParser yaml =
                        YAMLFactory.builder().loaderOptions(unlimited).build().createParser(input);
                Writer lines = Files.newBufferedWriter(target)) {
            Map<String, String> fields = new HashMap<>();
            boolean inEntries = false;
            boolean hasEntries = false;
            String chart = "";
            for (JsonToken token = yaml.nextToken(); token != null; token = yaml.nextToken()) {
                input.bytesSinceToken = 0;
                // The depths are: 1 in the index, 2 in its entries, 3 in a chart's list, and 4 in one version.
                int depth = yaml.getParsingContext().getNestingDepth();
                if (depth > MAX_DEPTH) {
                    throw notAnIndex(source);
                } else if (token == JsonToken.FIELD_NAME && depth == 1) {
                    inEntries = yaml.currentName().equals("entries");
                    hasEntries |= inEntries;
                } else if (token == JsonToken.FIELD_NAME && depth == 2) {
                    chart = yaml.currentName();
                } else if (token.isScalarValue() && (depth == 4 || depth == 5)) {
                    String key = (depth == 4
                                    ? yaml.getParsingContext()
                                    : yaml.getParsingContext().getParent())
                            .getCurrentName();
                    if (List.of("version", "urls", "digest").contains(String.valueOf(key))
                            && token != JsonToken.VALUE_NULL) {
                        fields.putIfAbsent(key, yaml.getText());
                    }
                } else if (token == JsonToken.END_OBJECT && depth == 3) {
                    String line = prefixOf(chart)
                            + Json.text(new Listing(
                                    fields.getOrDefault("version", ""),
                                    fields.getOrDefault("urls", ""),
                                    fields.getOrDefault("digest", "")));
                    if (inEntries && fields.containsKey("urls") && line.length() <= MAX_LINE_LENGTH) {
                        lines.write(line + "\n");
                    }
                    fields.clear();
                }
            }
            if (!hasEntries) {
                throw notAnIndex(source);
            }
        } catch (JsonProcessingException e) {
            // The parser's message quotes the body, and a tenant must not read other servers' pages through it.
            throw notAnIndex(source);
        }
    }

    static List<Listing> listingsOf(String chart, Path condensed) throws IOException {
        String prefix = prefixOf(chart);
        try (Stream<String> lines = Files.lines(condensed)) {
            return lines.filter(line -> line.startsWith(prefix))
                    .limit(MAX_VERSIONS)
                    .map(line -> Json.convert(Json.parse(line.substring(prefix.length())), Listing.class))
                    .toList();
        }
    }

    private static String prefixOf(String chart) {
        return Json.text(chart) + " ";
    }

    private static RepositoryException notAnIndex(String source) {
        return RepositoryException.ofRefusal(
                "%s is not the index of a Helm repository. Check chart.repository".formatted(source));
    }

    private static final class TokenLimit extends ProxyInputStream {
        private long bytesSinceToken;

        TokenLimit(InputStream input) {
            super(input);
        }

        @Override
        protected void afterRead(int count) throws IOException {
            bytesSinceToken += count;
            if (bytesSinceToken > MAX_BYTES_PER_TOKEN) {
                throw new IOException("a token is too long");
            }
        }
    }
}
