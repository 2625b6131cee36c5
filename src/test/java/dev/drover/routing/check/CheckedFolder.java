package dev.drover.routing.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.app.settings.LoadedSettings;
import dev.drover.app.wiring.DroverRouteEnvironment;
import dev.drover.routing.dryrun.RouteEnvironment;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.SourceFile;
import dev.drover.routing.verify.CaseRunner;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Builds a folder of custom files in memory, and checks it. */
final class CheckedFolder {
    static final String TENANT_CRD = """
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: tenants.example.com}
            spec:
              group: example.com
              scope: Cluster
              names: {kind: Tenant, plural: tenants}
              versions:
                - name: v1
                  served: true
                  storage: true
                  subresources: {status: {}}
                  schema:
                    openAPIV3Schema:
                      type: object
                      properties:
                        spec:
                          type: object
                          properties:
                            owner: {type: string}
                            size: {type: integer}
                            port: {x-kubernetes-int-or-string: true}
                            tier: {type: string, enum: [gold, silver]}
                            extra: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {note: {type: string}}}
                            quotas: {type: object, additionalProperties: {type: object, properties: {pods: {type: integer}}}}
                            members:
                              type: array
                              items: {type: object, properties: {name: {type: string}, role: {type: string, enum: [view, edit]}}}
                        status: {type: object, x-kubernetes-preserve-unknown-fields: true}
            """;

    /** Has every capability. */
    static final RouteEnvironment FULL =
            new DroverRouteEnvironment(LoadedSettings.offline(List.of(CaseRunner.DEFAULT_SETTINGS)));

    /** Has no capability, so that a check has few built-in routes to follow. */
    private static final RouteEnvironment BARE =
            new DroverRouteEnvironment(LoadedSettings.offline(List.of(Map.of("drover.capabilities", ""))));

    private final Map<String, String> files = new TreeMap<>();

    /** Returns a folder with the CRD of Tenant, and with an entry route whose steps are on line 2 of a.camel.yaml. */
    static CheckedFolder tenant(String steps) {
        return new CheckedFolder().with("crd.yaml", TENANT_CRD).route("a", "reconcile:tenants.example.com", steps);
    }

    CheckedFolder with(String name, String text) {
        files.put(name, text);
        return this;
    }

    /** Adds the file ID.camel.yaml. The steps are the items of a YAML list in flow style, and are put on line 2. */
    CheckedFolder route(String id, String from, String steps) {
        return with(
                id + ".camel.yaml",
                "- route: {id: %s, from: {uri: \"%s\", steps: [\n    %s]}}\n".formatted(id, from, steps));
    }

    List<String> check() {
        return check(BARE);
    }

    List<String> check(RouteEnvironment environment) {
        return check(environment, /* inOperator= */ false, CrdSource.NONE);
    }

    List<String> check(boolean inOperator, CrdSource cluster) {
        return check(BARE, inOperator, cluster);
    }

    private List<String> check(RouteEnvironment environment, boolean inOperator, CrdSource cluster) {
        List<SourceFile> sources = files.entrySet().stream()
                .map(file -> new SourceFile(file.getKey(), file.getValue()))
                .toList();
        return new RouteCheck(environment, inOperator, cluster)
                .check(environment.builtIn().with(sources)).stream()
                        .map(Diagnostic::toString)
                        .toList();
    }

    /** Asserts that there is exactly one diagnostic, that it is an error, and what it says. */
    static void assertError(List<String> diagnostics, String location, String text) {
        assertThat(diagnostics)
                .singleElement()
                .asString()
                .startsWith(location + ": ")
                .doesNotContain(": warning: ")
                .contains(text);
    }

    static void assertWarning(List<String> diagnostics, String location, String text) {
        assertThat(diagnostics)
                .singleElement()
                .asString()
                .startsWith(location + ": warning: ")
                .contains(text);
    }
}
