package dev.drover.sandbox;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Packages Helm charts into the workspace's {@code charts} folder, where the sandbox's operator looks for them. */
public final class ChartPackager {
    private ChartPackager() {}

    public static Path folder(Workspace workspace) {
        return workspace.folder().resolve("charts");
    }

    public static void packageExamples(Workspace workspace) {
        List<Path> charts = Workspace.io(() -> {
            try (Stream<Path> entries = Files.list(Tools.project("examples/charts"))) {
                return entries.filter(Files::isDirectory).toList();
            }
        });
        charts.forEach(chart -> packageChart(workspace, chart));
    }

    public static void packageChart(Workspace workspace, Path chart, String... flags) {
        Stream<Object> arguments = Stream.of("package", chart.toAbsolutePath(), "--destination", folder(workspace));
        helm(workspace, Stream.concat(arguments, Stream.of(flags)).toArray());
    }

    /** Writes the {@code index.yaml} that makes the folder a Helm repository. */
    public static void writeIndex(Workspace workspace) {
        helm(workspace, "repo", "index", folder(workspace));
    }

    private static void helm(Workspace workspace, Object... arguments) {
        new ClusterSession(workspace, workspace.folder().resolve("none.kubeconfig")).helm(arguments);
    }
}
