package dev.drover.routing.source;

import dev.drover.component.model.Problem;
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
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/**
 * A YAML node that knows its place. Asking for what it does not have gives nothing, and no error.
 *
 * @param key of the field whose value it is; empty for an item or a document
 * @param place that of the key, if there is one
 */
public record Tree(String key, Node node, Place place) {

    // Aliases count each time that they are used, so these also stop one that contains itself.
    private static final int MAX_NODES = 200_000;
    private static final int MAX_DEPTH = 100;

    private static final LoadSettings SETTINGS =
            LoadSettings.builder().setSchema(new CoreSchema()).build();

    /**
     * The documents of a file, without empty ones.
     *
     * @throws Faulty if it is not YAML, repeats a key, or is too large
     */
    public static List<Tree> parse(SourceFile file) {
        List<Tree> documents = new ArrayList<>();
        try {
            for (Node node : new Compose(SETTINGS).composeAllFromString(file.text())) {
                if (!node.getTag().equals(Tag.NULL)) {
                    documents.add(new Tree("", node, placeOf(file.path(), node)));
                }
            }
        } catch (MarkedYamlEngineException e) {
            int line = e.getProblemMark().map(mark -> mark.getLine() + 1).orElse(1);
            throw new Faulty(new Place(file.path(), line).fault("This is not YAML: %s.", e.getProblem()));
        } catch (YamlEngineException | StackOverflowError e) {
            throw new Faulty(file.top().fault("This is not YAML: %s.", Problem.describe(e)));
        }
        documents.forEach(document -> document.validate(0, new AtomicInteger()));
        return documents;
    }

    /** A file's only document. Throws {@link Faulty} unless it is YAML with exactly one. */
    public static Tree document(SourceFile file) {
        List<Tree> documents = parse(file);
        if (documents.size() != 1) {
            throw new Faulty(file.top().fault("This file needs one YAML document, and has %d.", documents.size()));
        }
        return documents.get(0);
    }

    public boolean isScalar() {
        return node instanceof ScalarNode;
    }

    public boolean isList() {
        return node instanceof SequenceNode;
    }

    /** Empty unless it is a scalar. */
    public String text() {
        return node instanceof ScalarNode scalar ? scalar.getValue() : "";
    }

    /** The scalar in a field; empty if there is none. */
    public String text(String field) {
        return get(field).map(Tree::text).orElse("");
    }

    public Optional<Tree> get(String field) {
        return fields().stream().filter(child -> child.key.equals(field)).findFirst();
    }

    public List<Tree> fields() {
        return node instanceof MappingNode mapping
                ? mapping.getValue().stream().map(this::field).toList()
                : List.of();
    }

    public List<Tree> items() {
        return node instanceof SequenceNode sequence
                ? sequence.getValue().stream()
                        .map(item -> new Tree("", item, placeOf(place.file(), item)))
                        .toList()
                : List.of();
    }

    /** The items of the list in a field. */
    public List<Tree> items(String field) {
        return get(field).map(Tree::items).orElse(List.of());
    }

    /** Itself and all below it, in the order of the file. */
    public Stream<Tree> all() {
        return Stream.concat(Stream.of(this), children().flatMap(Tree::all));
    }

    /** As plain maps, lists and scalars. */
    public @Nullable Object value() {
        try {
            return new StandardConstructor(SETTINGS).constructSingleDocument(Optional.of(node));
        } catch (YamlEngineException e) {
            throw new Faulty(place.fault("This has a YAML tag that is not known."));
        }
    }

    private Stream<Tree> children() {
        return Stream.concat(fields().stream(), items().stream());
    }

    private Tree field(NodeTuple tuple) {
        String name = tuple.getKeyNode() instanceof ScalarNode scalar ? scalar.getValue() : "";
        return new Tree(name, tuple.getValueNode(), placeOf(place.file(), tuple.getKeyNode()));
    }

    private void validate(int depth, AtomicInteger count) {
        if (depth > MAX_DEPTH || count.incrementAndGet() > MAX_NODES) {
            throw new Faulty(place.fault(
                    "The file is nested more than %d deep, or has more than %d nodes.", MAX_DEPTH, MAX_NODES));
        }
        Set<String> keys = new HashSet<>();
        for (Tree field : fields()) {
            if (field.key.isEmpty()) {
                throw new Faulty(
                        field.place.fault("This key is not a word. A value that starts with {{ needs quotes."));
            }
            if (!keys.add(field.key)) {
                throw new Faulty(
                        field.place.fault("The key %s is here twice. Is a dash missing before it?", field.key));
            }
        }
        children().forEach(child -> child.validate(depth + 1, count));
    }

    private static Place placeOf(String file, Node node) {
        return new Place(
                file, node.getStartMark().map(mark -> mark.getLine() + 1).orElse(1));
    }

    @Override
    public String toString() {
        return place.toString();
    }
}
