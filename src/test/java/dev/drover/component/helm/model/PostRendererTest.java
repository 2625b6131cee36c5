package dev.drover.component.helm.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.sandbox.Tools;
import dev.drover.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests patches by running the real post-renderer script with the pinned kubectl. */
class PostRendererTest {

    private static final String OBJECTS = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: shop.web, labels: {old: "on"}, annotations: {example.com/old: "1"}}
            spec:
              replicas: 1
              paused: true
              template: {spec: {containers: [{name: web, image: web}, {name: proxy, image: proxy}]}}
            ---
            apiVersion: v1
            kind: ConfigMap
            metadata: {name: shop}
            data: {flag: "yes"}
            ---
            apiVersion: v1
            kind: Service
            metadata: {name: shop}
            """;

    @TempDir
    Path folder;

    @Test
    void patchesApplyInOrderAndLeaveTheRestAsItIs() throws IOException, InterruptedException {
        String rendered = render("""
                - patch: |
                    kind: Deployment
                    metadata: {name: shop.web, labels: {old: null, new: "1.0"}, annotations: {example.com/old: null, absent: null}}
                    spec: {replicas: 3, paused: null, template: {spec: {containers: [{name: web, image: other}]}}}
                - target: {labelSelector: new=1.0}
                  patch: '[{op: add, path: /spec/minReadySeconds, value: 20000000}, {op: test, path: /spec/replicas, value: 3}]'
                - target: {kind: Service}
                  patch: '{$patch: delete}'
                """);

        assertThat(rendered).contains("replicas: 3\n", "minReadySeconds: 20000000\n");
        assertThat(ManifestObject.parse(rendered))
                .map(ManifestObject::content)
                .containsExactlyInAnyOrder(
                        Fixtures.object("""
                        apiVersion: apps/v1
                        kind: Deployment
                        metadata: {name: shop.web, labels: {new: "1.0"}}
                        spec:
                          replicas: 3
                          minReadySeconds: 20000000
                          template: {spec: {containers: [{name: web, image: other}, {name: proxy, image: proxy}]}}
                        """),
                        Fixtures.object(
                                "{apiVersion: v1, kind: ConfigMap, metadata: {name: shop}, data: {flag: 'yes'}}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {patch: '{kind: Service, metadata: {name: sh.p}}'}                  | its target matches no object
            {target: {kind: Service}, patch: '[{op: remove, path: /spec/type}]'} | /spec/type
            """)
    void aPatchThatCannotBeAppliedIsNamed(String patch, String cause) throws IOException, InterruptedException {
        assertThat(render("[" + patch + "]")).isEmpty();
        assertThat(folder.resolve(PostRenderer.ERROR_FILE))
                .content()
                .startsWith("patches[0] cannot be applied: ")
                .contains(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {patch: hunter2}                                         | patches[0].patch is neither
            {patch: '[]'}                                            | patches[0].patch is neither
            {patch: '{a: [hunter2'}                                  | patches[0].patch: line 1
            {patch: '{data: {a: hunter2}}'}                          | patches[0] needs a target
            {patch: '[{op: add, path: /a, value: hunter2}]'}         | patches[0].target is missing
            {target: {}, patch: '[{op: hunter2, path: /a}]'}         | whose op is not one of
            {target: {}, patch: '[{op: add, value: hunter2}]'}       | with no path
            {target: {}, patch: '[{op: add, path: a.b}]'}            | not a JSON pointer
            """)
    void aMalformedPatchIsRefusedWithoutBeingQuoted(String patch, String message) {
        assertThatThrownBy(() -> patches("[" + patch + "]"))
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }

    private static List<KustomizePatch> patches(String yaml) {
        return ReleaseOptions.of(Fixtures.object("patches:\n" + yaml.indent(2))).patches();
    }

    /** Returns what the script prints, which is nothing exactly if it fails. */
    private String render(String patches) throws IOException, InterruptedException {
        for (Map.Entry<String, String> file :
                PostRenderer.files(patches(patches)).entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        ProcessBuilder script = new ProcessBuilder(
                        "sh", folder.resolve(PostRenderer.SCRIPT).toString())
                .redirectInput(
                        Files.writeString(folder.resolve("input"), OBJECTS).toFile());
        script.environment().putAll(Tools.environment(folder.resolve("no-kubeconfig"), folder));
        script.environment().merge("PATH", Tools.programsFolder().toString(), (path, tools) -> tools + ":" + path);
        Process process = script.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).isEqualTo(output.isEmpty() ? 1 : 0);
        return output;
    }
}
