package dev.drover.routing.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Set;
import java.util.stream.Stream;

/**
 * This record holds a file's path and text. The text has no byte order mark (BOM) and only LF line endings, so that the
 * editor which saved the file does not affect any digest. The record is stored as JSON, so the names of its fields are
 * JSON keys.
 *
 * @param path the path as messages show it
 */
public record SourceFile(String path, String text) {

    /** Says what a file is for, by the ending of its name. The first constant whose ending matches applies. */
    public enum Role {
        ROUTES(".camel.yaml"),
        KAMELET(".kamelet.yaml"),
        CASES(".case.yaml"),
        JOB_TEMPLATE("-job.template.yaml"),
        /** Any template other than a Job's: a CloudFormation template, or the template of a Kubernetes object. */
        TEMPLATE(".template.yaml"),
        /** The definition of a resource kind that stands for a CloudFormation stack. */
        STACK_KIND(".kind.yaml"),
        OTHER("");

        private final String ending;

        Role(String ending) {
            this.ending = ending;
        }

        public String ending() {
            return ending;
        }
    }

    /**
     * Decodes a file that is in UTF-8, or in UTF-16 with a BOM.
     *
     * @throws InvalidFilesException for any other encoding
     */
    public static SourceFile of(String path, byte[] content) {
        boolean utf16 = content.length > 1
                && Set.of("fffe", "feff").contains(HexFormat.of().formatHex(content, 0, 2));
        Charset charset = utf16 ? StandardCharsets.UTF_16 : UTF_8;
        ByteBuffer bytes = ByteBuffer.wrap(content);
        try {
            // No regular expression is used here, because this must be fast: the operator polls the folder of custom
            // routes, and decodes every file twice a second.
            String text = charset.newDecoder().decode(bytes).toString();
            return new SourceFile(
                    path,
                    text.substring(text.startsWith("\uFEFF") ? 1 : 0)
                            .replace("\r\n", "\n")
                            .replace('\r', '\n'));
        } catch (CharacterCodingException e) {
            // The decoder has stopped at the first bad byte, so count the lines up to there.
            int line = new String(content, 0, bytes.position(), charset).split("\n", -1).length;
            throw new InvalidFilesException(
                    new SourceLocation(path, line).error("This is not UTF-8. Save the file in that encoding."));
        }
    }

    public static SourceFile read(Path file) {
        try {
            return of(file.toString(), Files.readAllBytes(file));
        } catch (IOException e) {
            throw new InvalidFilesException(new SourceLocation(file.toString(), 1)
                    .error("The file cannot be read (%s).", e.getClass().getSimpleName()));
        }
    }

    /** Returns the file's name without its folder, as in a ConfigMap. The ending {@code .yml} becomes {@code .yaml}. */
    public String name() {
        return path.replaceFirst("^.*[/\\\\]", "").replaceFirst("(?i)\\.ya?ml$", ".yaml");
    }

    public Role role() {
        return Stream.of(Role.values())
                .filter(role -> name().endsWith(role.ending))
                .findFirst()
                .orElseThrow();
    }

    /** Returns the location of the first line, for a diagnostic about the file as a whole. */
    public SourceLocation firstLine() {
        return new SourceLocation(path, 1);
    }

    @Override
    public String toString() {
        return path;
    }
}
