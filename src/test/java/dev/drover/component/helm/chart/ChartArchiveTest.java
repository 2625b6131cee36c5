package dev.drover.component.helm.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.component.helm.model.ChartVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests what is read from a packaged chart. */
class ChartArchiveTest {

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # file                         | content                                                  | CRDs  | links
            crds/a.yaml                    | a                                                        | true  | false
            charts/db/crds/more/a.yaml     | a                                                        | true  | false
            templates/crds/a.yaml          | a                                                        | false | false
            values.schema.json             | {"$schema": "http://json-schema.org/draft-07/schema#"}   | false | false
            values.schema.json             | {"properties": {"$ref": {"$ref": "#/definitions/a"}}}    | false | false
            charts/db/values.schema.json   | {"items": [{"$ref": "https://example.com/a.json"}]}      | false | true
            values.schema.json             | {broken                                                  | false | true
            """)
    void crdsAndLinksAreFoundAlsoInAPackedSubchart(String file, String content, boolean crds, boolean links)
            throws IOException {
        byte[] inner = chartWith(file, content.getBytes(UTF_8));

        assertThat(List.of(read(inner), read(chartWith("charts/inner.tgz", inner))))
                .allSatisfy(chart -> {
                    assertThat(chart.hasCrds()).isEqualTo(crds);
                    assertThat(chart.hasSchemaLinks()).isEqualTo(links);
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {".", "..", "two\nlines"})
    void aSubchartIsFoundWhateverTheTopFolderIsCalled(String top) throws IOException {
        byte[] inner = chartWith("values.schema.json", "{\"$ref\": \"other.json\"}".getBytes(UTF_8));
        byte[] outer = TestArchives.of(
                Map.of("shop/Chart.yaml", TestArchives.chartYaml("shop", "1.0.0"), top + "/charts/inner.tgz", inner));

        assertThat(read(outer).hasSchemaLinks()).isTrue();
    }

    @Test
    void theVersionIsTheOuterChartsAsItWasWritten() throws IOException {
        assertThat(read(chartWith("charts/db.tgz", TestArchives.chart("db", "9.0.0")))
                        .metadata()
                        .version())
                .isEqualTo(new ChartVersion("shop", "1.10"));
    }

    @Test
    void theCopyWithoutTemplatesKeepsEverythingElse() throws IOException {
        Path copy = folder.resolve("copy.tgz");
        ChartArchive original = read(chartWith("charts/db.tgz", chartWith("templates/a.yaml", new byte[1])));
        original.writeWithoutTemplates(copy);

        assertThat(ChartArchive.read(copy).metadata().contentDigest())
                .isNotEqualTo(original.metadata().contentDigest())
                .isEqualTo(read(chartWith("charts/db.tgz", TestArchives.chart("shop", "1.10")))
                        .metadata()
                        .contentDigest());
    }

    @Test
    void anArchiveThatIsNoChartOrPastALimitIsRefused() throws IOException {
        byte[] nested = TestArchives.chart("db", "1.0.0");
        for (int level = 0; level < 6; level++) {
            nested = chartWith("charts/db.tgz", nested);
        }
        byte[] tooDeep = nested;

        assertThatThrownBy(() -> read(tooDeep)).hasMessageContaining("levels");
        assertThatThrownBy(() -> read(TestArchives.of(Map.of("shop/a", new byte[1]))))
                .hasMessage("it has no Chart.yaml");
        assertThatThrownBy(() -> read(chartWith("a", new byte[(ChartArchive.MAX_MIB << 20) + 1])))
                .hasMessageContaining("a file of more than");
    }

    private static byte[] chartWith(String file, byte[] content) throws IOException {
        return TestArchives.of(
                Map.of("shop/Chart.yaml", TestArchives.chartYaml("shop", "1.10"), "shop/" + file, content));
    }

    private ChartArchive read(byte[] archive) throws IOException {
        return ChartArchive.read(Files.write(Files.createTempFile(folder, "chart", ".tgz"), archive));
    }
}
