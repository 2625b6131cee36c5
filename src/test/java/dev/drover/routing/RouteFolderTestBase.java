package dev.drover.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.RouteFolder;
import dev.drover.routing.source.RouteSet;
import dev.drover.sandbox.Workspace;
import dev.drover.testing.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Writes a folder of custom routes for the kind Widget, and runs {@code drover check} and {@code drover verify} on it. */
abstract class RouteFolderTestBase {

    /** The entry route of Widgets. Its first step is on line 6. */
    private static final String ENTRY = """
            - route:
                id: widgets
                from:
                  uri: reconcile:widgets.example.com
                  steps:
            """;

    private static final String CRD = """
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: widgets.example.com}
            spec:
              group: example.com
              scope: Namespaced
              names: {kind: Widget, plural: widgets}
              versions:
                - name: v1
                  served: true
                  storage: true
                  subresources: {status: {}}
                  schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeCrd() {
        write("crd.yaml", CRD);
    }

    static String entry(String steps) {
        return ENTRY + steps.indent(8);
    }

    void write(String name, String text) {
        Workspace.io(() -> Files.writeString(folder.resolve(name), text));
    }

    /** Runs a case with these fields on a Widget. */
    void verify(String fields) {
        verify("{}", fields);
    }

    void verify(String annotations, String fields) {
        write("a.case.yaml", """
                name: a widget
                resource:
                  apiVersion: example.com/v1
                  kind: Widget
                  metadata: {name: w, namespace: shop, annotations: %s}
                  spec: {size: 3, parts: [a, b]}
                %s
                """.formatted(annotations, fields));
        assertThat(Cli.run("verify", folder, "--drover.capabilities=releases").assertSuccessAndGetOutput())
                .contains("a widget");
    }

    String check() {
        return Cli.run("check", folder, "--drover.capabilities=releases")
                .assertSuccessAndGetOutput()
                .replace(folder + "/", "");
    }

    List<String> errors() {
        return Cli.run("check", folder, "--drover.capabilities=releases")
                .assertFailureAndGetOutput()
                .replace(folder + "/", "")
                .lines()
                .filter(line -> !line.contains("file(s): ") && !line.contains(": warning: "))
                .toList();
    }

    void assertOneError(String location, String text) {
        assertThat(errors())
                .singleElement()
                .asString()
                .startsWith(location + ": ")
                .contains(text);
    }

    List<String> customRouteIds() {
        return RouteSet.builtIn(List.of()).with(RouteFolder.read(folder)).routes().stream()
                .map(RouteElement::id)
                .toList();
    }
}
