package dev.drover.sandbox.docs;

import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Renders the chart for Camel K, for those who apply plain manifests. */
public final class CamelKManifest {
    public static final Path FILE = Tools.project("deploy/camel-k/integration.yaml");

    private static final List<String> ARGUMENTS =
            List.of("--namespace=drover", "--set=camelK.enabled=true,routes.configMap=drover-routes");

    private CamelKManifest() {}

    /** Returns the text that {@link #FILE} should have. */
    public static String render() {
        try (Workspace workspace = Workspace.temporary()) {
            Stream<String> command = Stream.of(
                    Tools.program("helm").toString(),
                    "template",
                    "drover",
                    Tools.project("deploy/chart").toString());
            return """
                    # Runs Drover as a Camel K Integration. docs/getting-started/camel-k.md gives the steps.
                    # ./drover docs writes this file. For your own images and settings, add your values to the same command:
                    #   helm template drover deploy/chart %s
                    """.formatted(String.join(" ", ARGUMENTS))
                    + workspace
                            .run(
                                    Map.of(),
                                    Stream.concat(command, ARGUMENTS.stream()).toList())
                            .replaceAll("(?m) +$", "")
                            .stripTrailing()
                    + "\n";
        }
    }
}
