package dev.drover.routing.source;

import dev.drover.component.model.DroverException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.constructor.StandardConstructor;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/**
 * This record holds a YAML node with its file and line. Asking for a part that the node does not have gives an empty
 * result, and never an error.
 *
 * @param key the key of the field whose value this node is; empty for a list item or a document
 * @param location the location of the key or, if there is no key, of the node
 */
public record YamlNode(String key, Node node, SourceLocation location) {

    // The nodes behind a YAML alias are counted each time that the alias is used, so these limits also stop an alias
    // that contains itself.
    private static final int MAX_NODES = 200_000;
    private static final int MAX_DEPTH = 100;

    private static final LoadSettings SETTINGS =
            LoadSettings.builder().setSchema(new CoreSchema()).build();

    /**
     * Parses a file, and returns its documents, leaving out any that are empty.
     *
     * @throws InvalidFilesException if the file is not YAML, repeats a key, or is too large
     */
    public static List<YamlNode> parse(SourceFile file) {
        List<YamlNode> documents = new ArrayList<>();
        try {
            // The label gives each node its file, which it keeps when a template puts it into another file's route.
            LoadSettings labelled = LoadSettings.builder()
                    .setSchema(SETTINGS.getSchema())
                    .setLabel(file.path())
                    .build();
            for (Node node : new Compose(labelled).composeAllFromString(file.text())) {
                if (!node.getTag().equals(Tag.NULL)) {
                    documents.add(new YamlNode("", node, locationOf(file.path(), node)));
                }
            }
        } catch (MarkedYamlEngineException e) {
            int line = e.getProblemMark().map(mark -> mark.getLine() + 1).orElse(1);
            throw new InvalidFilesException(MisleadingCharacters.causeOfError(file, line)
                    .orElseGet(() ->
                            new SourceLocation(file.path(), line).error("This is not YAML: %s.", e.getProblem())));
        } catch (ReaderException e) {
            String before = file.text().substring(0, Math.max(0, file.text().indexOf(e.getCodePoint())));
            throw new InvalidFilesException(new SourceLocation(file.path(), before.split("\n", -1).length)
                    .error(
                            "YAML does not allow the character %s. Remove it.",
                            MisleadingCharacters.name(e.getCodePoint())));
        } catch (YamlEngineException | StackOverflowError e) {
            throw new InvalidFilesException(
                    file.firstLine().error("This is not YAML: %s.", DroverException.describe(e)));
        }
        documents.forEach(document -> document.validate(0, new AtomicInteger()));
        return documents;
    }

    /**
     * Parses a file that must have exactly one document.
     *
     * @throws InvalidFilesException if the file is not YAML, or has another number of documents
     */
    public static YamlNode document(SourceFile file) {
        List<YamlNode> documents = parse(file);
        if (documents.size() != 1) {
            throw new InvalidFilesException(
                    file.firstLine().error("This file needs one YAML document, and has %d.", documents.size()));
        }
        return documents.get(0);
    }

    public boolean isScalar() {
        return node instanceof ScalarNode;
    }

    public boolean isList() {
        return node instanceof SequenceNode;
    }

    /** Returns the text of a scalar, or an empty string if the node is not a scalar. */
    public String text() {
        return node instanceof ScalarNode scalar ? scalar.getValue() : "";
    }

    /** Returns the text of the scalar in a field, or an empty string if there is no such scalar. */
    public String text(String field) {
        return get(field).map(YamlNode::text).orElse("");
    }

    public Optional<YamlNode> get(String field) {
        return fields().stream().filter(child -> child.key.equals(field)).findFirst();
    }

    public List<YamlNode> fields() {
        return node instanceof MappingNode mapping
                ? mapping.getValue().stream().map(this::field).toList()
                : List.of();
    }

    public List<YamlNode> items() {
        return node instanceof SequenceNode sequence
                ? sequence.getValue().stream()
                        .map(item -> new YamlNode("", item, locationOf(location.file(), item)))
                        .toList()
                : List.of();
    }

    /** Returns the items of the list in a field. */
    public List<YamlNode> items(String field) {
        return get(field).map(YamlNode::items).orElse(List.of());
    }

    /** Returns this node and all its descendants, in the order of the file. */
    public Stream<YamlNode> all() {
        return Stream.concat(Stream.of(this), children().flatMap(YamlNode::all));
    }

    /** Returns the last line that has a part of this node in the node's own file. */
    public int lastLine() {
        return all().filter(part -> part.location.file().equals(location.file()))
                .mapToInt(part -> Math.max(part.location.line(), part.lastLineOfScalar()))
                .max()
                .orElseThrow();
    }

    /** The end mark of a block of text is at the start of the next line, and that of any other scalar is on its last line. */
    private int lastLineOfScalar() {
        return node.getEndMark()
                .filter(unused -> isScalar())
                .map(end -> end.getColumn() == 0 ? end.getLine() : end.getLine() + 1)
                .orElse(0);
    }

    /** Converts the node to plain maps, lists and scalars. */
    public @Nullable Object value() {
        try {
            return new StandardConstructor(SETTINGS).constructSingleDocument(Optional.of(node));
        } catch (YamlEngineException e) {
            throw new InvalidFilesException(location.error("This has a YAML tag that is not known."));
        }
    }

    private Stream<YamlNode> children() {
        return Stream.concat(fields().stream(), items().stream());
    }

    private YamlNode field(NodeTuple tuple) {
        String name = tuple.getKeyNode() instanceof ScalarNode scalar ? scalar.getValue() : "";
        return new YamlNode(name, tuple.getValueNode(), locationOf(location.file(), tuple.getKeyNode()));
    }

    private void validate(int depth, AtomicInteger count) {
        if (depth > MAX_DEPTH || count.incrementAndGet() > MAX_NODES) {
            throw new InvalidFilesException(location.error(
                    "The file is nested more than %d deep, or has more than %d nodes.", MAX_DEPTH, MAX_NODES));
        }
        Set<String> keys = new HashSet<>();
        for (YamlNode field : fields()) {
            if (field.key.isEmpty()) {
                throw new InvalidFilesException(
                        field.location.error("This key is not a word. A value that starts with {{ needs quotes."));
            }
            if (!keys.add(field.key)) {
                throw new InvalidFilesException(
                        field.location.error("The key %s is here twice. Is a dash missing before it?", field.key));
            }
        }
        children().forEach(child -> child.validate(depth + 1, count));
    }

    private static SourceLocation locationOf(String file, Node node) {
        return node.getStartMark()
                .map(mark -> new SourceLocation(mark.getName(), mark.getLine() + 1))
                .orElseGet(() -> new SourceLocation(file, 1));
    }

    @Override
    public String toString() {
        return location.toString();
    }
}
