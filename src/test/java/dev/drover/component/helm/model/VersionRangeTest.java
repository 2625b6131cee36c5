package dev.drover.component.helm.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.component.model.DroverException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the order of versions, and ranges. */
class VersionRangeTest {

    @Test
    void versionsAreOrderedAsSemanticVersioningSays() {
        List<SemanticVersion> ascending = Stream.of(
                        "0.9",
                        "1.0.0-2",
                        "1.0.0-11",
                        "1.0.0-alpha",
                        "1.0.0-alpha.1",
                        "1.0.0-alpha.beta",
                        "v1",
                        "1.2.0+9",
                        "1.10.0")
                .map(text -> SemanticVersion.parse(text).orElseThrow())
                .toList();
        assertThat(ascending).isSorted().doesNotHaveDuplicates();
        assertThat(SemanticVersion.isEarlier("1.0.0+1", "1.0.0+2")).isFalse();
        assertThat(SemanticVersion.isEarlier("latest", "1.0.0")).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            *                ; v2.0.0
            >=1.2.0 <2.0.0   ; 1.10.0
            >=1.2.0-0, <2    ; 1.11.0-rc.1
            ~1.2             ; 1.2.9
            ^0.1             ; 0.1.5
            1.2              ; 1.2.9
            0.x || 1.2.x     ; 1.2.9
            1.x, !=1.10.0    ; 1.2.9
            0.1 - 1.2        ; 1.2.9
            3.x              ; ''
            """)
    void theNewestMatchIsChosenAsItWasWritten(String range, String newest) {
        List<String> versions = List.of("latest", "1.10.0", "0.1.5", "0.2.0", "v2.0.0", "1.2.9", "1.11.0-rc.1");
        assertThat(new VersionRange(range).newestOf(versions).orElse("")).isEqualTo(newest);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "latest", ">=", "1.x ||", "1.2.3.4", "--devel", "1.0 -", "99999999999999999999"})
    void anyOtherTextIsRefusedWithTheNameOfTheField(String text) {
        assertThatThrownBy(() -> new VersionRange(text))
                .isInstanceOf(DroverException.class)
                .hasMessageStartingWith("chart.version ");
    }

    @ParameterizedTest
    @CsvSource({"1.10, 1.10.0", "v2, 2.0.0", "1.2-rc.1, 1.2.0-rc.1", "1.2.3+4, 1.2.3+4"})
    void aListedVersionThatLacksNumbersIsStillOneVersion(String listed, String asked) {
        ChartSource resolved =
                new ChartSource("", "https://charts.example.com", "shop", "*", false).withVersion(listed);
        assertThat(resolved.hasRange()).isFalse();
        assertThat(new ChartVersion("shop", listed).sameAs(new ChartVersion("shop", asked)))
                .isTrue();
        assertThat(new ChartVersion("shop", listed).sameAs(new ChartVersion("shop", "1.1.0")))
                .isFalse();
    }
}
