package dev.drover.component.helm.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.testing.Fixtures;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** Tests how rendered objects are read, from a manifest and from a Job's log. */
class ManifestObjectTest {

    private static final String DIGEST = "ab".repeat(32);

    @Test
    void objectsAreReadAsTheApiServerGetsThem() {
        List<ManifestObject> objects = ManifestObject.parse("""
                ---
                # Source: empty.yaml
                --- # a comment
                kind: ConfigMap
                metadata: {name: a, labels: null}
                data:
                  text: |
                    ---
                    more
                ---
                {kind: Job, metadata: {generateName: b-}}
                ---
                kind: List
                items: [{kind: Pod, metadata: {name: c}, spec: {mode: 0644, size: 2.0, share: 0.5, large: 4294967296}}]
                """);

        assertThat(objects)
                .map(ManifestObject::content)
                .containsExactly(
                        Fixtures.object("{kind: ConfigMap, metadata: {name: a}, data: {text: \"---\\nmore\\n\"}}"),
                        Fixtures.object(
                                "{kind: Pod, metadata: {name: c}, spec: {mode: 420, size: 2, share: 0.5, large: 4294967296}}"));
    }

    @Test
    void crdsAreFoundAmongTheOtherLinesOfALog() throws IOException {
        PackedCrds crds = PackedCrds.find(
                        "Pulled\n" + line("{kind: CustomResourceDefinition, metadata: {name: a}}") + "\ndone")
                .orElseThrow();

        assertThat(crds.digest()).isEqualTo(DIGEST);
        assertThat(crds.chartVersion()).isEqualTo("1.0.0+2");
        assertThat(crds.objects()).map(crd -> crd.header().name()).containsExactly("a");
        assertThat(PackedCrds.find("echo " + crds.line())).isEmpty();
    }

    @Test
    void crdsThatAreCutOffOrTooLongAreAFailureOfTheRelease() throws IOException {
        String whole = line("{kind: CustomResourceDefinition, metadata: {name: a}}");
        String tooLong = line(" ".repeat((ManifestObject.MAX_MANIFEST_MIB << 20) + 1));

        assertThat(List.of(whole.substring(0, whole.length() - 8), tooLong))
                .allSatisfy(line -> assertThatThrownBy(new PackedCrds(line)::objects)
                        .isInstanceOf(ReleaseException.class)
                        .hasMessageStartingWith("the chart's CRDs cannot be read"));
    }

    private static String line(String yaml) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(yaml.getBytes(UTF_8));
        }
        return "drover-crds %s 1.0.0+2 %s".formatted(DIGEST, Base64.getEncoder().encodeToString(packed.toByteArray()));
    }
}
