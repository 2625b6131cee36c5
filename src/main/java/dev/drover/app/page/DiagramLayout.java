package dev.drover.app.page;

import static java.util.stream.Collectors.joining;

import dev.drover.component.model.DroverException;
import dev.drover.routing.manual.RouteGraph;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.LayeredMetaDataProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.LayeringStrategy;
import org.eclipse.elk.alg.layered.options.OrderingStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.util.BasicProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** This record holds the position of each step and edge of a {@link RouteGraph}, as the Eclipse Layout Kernel has placed them. */
record DiagramLayout(int width, int height, List<Box> boxes, List<Line> lines) {
    // These match the monospaced font of the diagram in status.css.
    static final int LINE_HEIGHT = 15;
    static final int PADDING = 7;
    private static final double CHARACTER_WIDTH = 7.3;
    private static final int CHARACTERS_PER_LINE = 26;

    static {
        LayoutMetaDataService.getInstance().registerLayoutMetaDataProviders(new LayeredMetaDataProvider());
    }

    /** This record holds the rectangle of a step, and its label broken into lines. */
    record Box(RouteGraph.Step step, int x, int y, int width, int height, List<String> text) {}

    /** This record holds the corners of an edge, in the form of SVG's attribute points. */
    record Line(RouteGraph.Edge edge, String points) {}

    static DiagramLayout of(RouteGraph graph) {
        ElkNode root = ElkGraphUtil.createGraph();
        root.setProperty(LayeredOptions.DIRECTION, widestFork(graph) > 3 ? Direction.RIGHT : Direction.DOWN);
        root.setProperty(LayeredOptions.CONSIDER_MODEL_ORDER_STRATEGY, OrderingStrategy.NODES_AND_EDGES);
        // These keep the branches of a choice in one column, in the order of the file.
        root.setProperty(LayeredOptions.LAYERING_STRATEGY, LayeringStrategy.LONGEST_PATH_SOURCE);
        root.setProperty(LayeredOptions.CROSSING_MINIMIZATION_FORCE_NODE_MODEL_ORDER, true);
        root.setProperty(LayeredOptions.MERGE_EDGES, true);
        root.setProperty(LayeredOptions.SPACING_NODE_NODE, 10.0);
        root.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 20.0);
        List<ElkNode> nodes =
                graph.steps().stream().map(step -> node(root, textOf(step))).toList();
        List<ElkEdge> edges = graph.edges().stream()
                .map(edge -> ElkGraphUtil.createSimpleEdge(nodes.get(edge.from()), nodes.get(edge.to())))
                .toList();
        new LayeredLayoutProvider().layout(root, new BasicProgressMonitor());
        return new DiagramLayout(
                (int) Math.ceil(root.getWidth()),
                (int) Math.ceil(root.getHeight()),
                graph.steps().stream()
                        .map(step -> box(step, nodes.get(step.id())))
                        .toList(),
                IntStream.range(0, edges.size())
                        .mapToObj(index -> new Line(
                                graph.edges().get(index),
                                points(edges.get(index).getSections().get(0))))
                        .toList());
    }

    /** Many branches are easier to read below each other, and a chain of steps is easier to read from top to bottom. */
    private static long widestFork(RouteGraph graph) {
        return graph.edges().stream()
                .collect(Collectors.groupingBy(RouteGraph.Edge::from, Collectors.counting()))
                .values()
                .stream()
                .max(Comparator.naturalOrder())
                .orElse(0L);
    }

    private static List<String> textOf(RouteGraph.Step step) {
        return WordUtils.wrap(
                        DroverException.shorten(step.label(), 160),
                        CHARACTERS_PER_LINE,
                        "\n",
                        /* wrapLongWords= */ false)
                .lines()
                .toList();
    }

    private static ElkNode node(ElkNode root, List<String> text) {
        ElkNode node = ElkGraphUtil.createNode(root);
        int characters = text.stream().mapToInt(String::length).max().orElse(0);
        node.setDimensions(
                Math.ceil(characters * CHARACTER_WIDTH) + 2 * PADDING + 4, text.size() * LINE_HEIGHT + 2.0 * PADDING);
        return node;
    }

    private static Box box(RouteGraph.Step step, ElkNode node) {
        return new Box(
                step,
                (int) node.getX(),
                (int) node.getY(),
                (int) node.getWidth(),
                (int) node.getHeight(),
                textOf(step));
    }

    private static String points(ElkEdgeSection section) {
        return Stream.of(
                        Stream.of(point(section.getStartX(), section.getStartY())),
                        section.getBendPoints().stream().map(bend -> point(bend.getX(), bend.getY())),
                        Stream.of(point(section.getEndX(), section.getEndY())))
                .flatMap(some -> some)
                .collect(joining(" "));
    }

    private static String point(double x, double y) {
        return (int) x + "," + (int) y;
    }
}
