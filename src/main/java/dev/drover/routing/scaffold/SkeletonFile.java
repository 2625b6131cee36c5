package dev.drover.routing.scaffold;

import static java.util.Objects.requireNonNull;

import dev.drover.routing.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the files in the resource folder {@code scaffold}, in which {@code @NAME@} stands for a value. */
final class SkeletonFile {
    private static final Pattern BLANK = Pattern.compile("@([A-Z_]+)@");

    private SkeletonFile() {}

    static String fill(String path, Map<String, String> values) {
        try (InputStream file = requireNonNull(SkeletonFile.class.getResourceAsStream("/scaffold/" + path), path)) {
            return BLANK.matcher(SourceFile.of(path, file.readAllBytes()).text())
                    .replaceAll(blank ->
                            Matcher.quoteReplacement(requireNonNull(values.get(blank.group(1)), blank.group())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
