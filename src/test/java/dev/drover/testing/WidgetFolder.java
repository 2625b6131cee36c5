package dev.drover.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a folder with the kind Widget, whose CRD keeps any field, and runs commands on it. */
public record WidgetFolder(Path path) {
    /** Writes the CRD, and a route that reconciles Widgets. The route's first step is on line 6. */
    public WidgetFolder withSteps(String steps) {
        return with("crd.yaml", Workspace.io(() -> Files.readString(Tools.project("src/test/resources/widgets.yaml"))))
                .with("widgets.camel.yaml", """
                        - route:
                            id: widgets
                            from:
                              uri: reconcile:widgets.test.drover.dev
                              steps:
                        """ + steps.indent(8));
    }

    public WidgetFolder with(String name, String text) {
        Workspace.io(() -> Files.writeString(path.resolve(name), text));
        return this;
    }

    /** Runs one case for the Widget shop/w. */
    public Cli verify(String spec, String restOfCase) {
        with("widgets.case.yaml", """
                name: a widget
                resource: {apiVersion: test.drover.dev/v1, kind: Widget, metadata: {name: w, namespace: shop}, spec: %s}
                """.formatted(spec) + restOfCase);
        return Cli.run("verify", path, "--drover.capabilities=releases");
    }

    public void assertCase(String spec, String restOfCase) {
        assertThat(verify(spec, restOfCase).assertSuccessAndGetOutput()).contains("1 case(s), 0 failed.");
    }
}
