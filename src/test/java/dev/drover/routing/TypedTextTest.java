package dev.drover.routing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests that text in a route file means what it looks like, or else is reported. */
class TypedTextTest extends RouteFolderTestBase {

    private static final List<String> TEXTS = List.of(
            "needs C++ 17",
            "50% of 100%",
            "50%de",
            "#webhooks",
            "#bean:webhooks",
            "a  b",
            "a=b?c",
            "é ü 日本 ⟦2B⟧",
            "a\u00a0b",
            "(a) [b] 'c' \"d\"");

    @Test
    void anOptionArrivesAsTyped() {
        Map<Object, String> expectedByStep = new LinkedHashMap<>();
        for (String text : TEXTS) {
            expectedByStep.put(uri(expectedByStep, text), text);
            expectedByStep.put(uri(expectedByStep, "RAW(" + text + ")"), text);
            expectedByStep.put(parameters(expectedByStep, text), text);
        }
        for (String text : List.of("R&D", "f(a)&g(b)", "a%20b%25", "two\nlines", " padded ")) {
            expectedByStep.put(parameters(expectedByStep, text), text);
        }
        expectedByStep.put(uri(expectedByStep, "R%26D%20%2B%25"), "R&D +%");
        expectedByStep.put(uri(expectedByStep, "a%20b"), "a b");
        expectedByStep.put(uri(expectedByStep, "RAW(R&D %20)"), "R&D %20");
        expectedByStep.put(uri(expectedByStep, "${body[spec][size]} + {{team}}"), "3 + R&D C++");
        expectedByStep.put(parameters(expectedByStep, "{{team}}"), "R&D C++");
        List<String> expected = List.copyOf(expectedByStep.values());
        write(
                "a.camel.yaml",
                entry(expectedByStep.keySet().stream()
                        .map(step -> "- to: " + Json.text(step))
                        .collect(joining("\n"))));

        verify("settings: {team: R&D C++}\nexpect: {status: %s}"
                .formatted(Json.text(IntStream.range(0, expected.size())
                        .boxed()
                        .collect(Collectors.toMap(index -> "field" + index, expected::get)))));
    }

    @Test
    void theFixedTextOfADynamicEndpointArrivesAsTyped() {
        write("a.camel.yaml", entry("- toD: reconcile:hold?reason=Old&message=C++ ${body[metadata][name]} 5%"));

        verify("expect: {message: C++ w 5%}");
    }

    @Test
    void textThatYamlTakesForACommentGetsAWarning() {
        write("a.camel.yaml", entry("""
                - to: reconcile:event?reason=Seen&message=a # A comment.
                - to: "reconcile:event?reason=Seen&message=ticket #11"
                - to: reconcile:hold?reason=Open&message=ticket #12 is open
                """));

        assertThat(check())
                .contains("a.camel.yaml:8: warning: YAML takes the rest of the option message", "1 warning(s)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `id: widgets`  | `id:~widgets`   | 00A0 | 2 | no-break space
            `    from:`    | `~~~~from:`     | 00A0 | 3 | no-break space
            `    from:`    | `~from:`        | 0009 | 3 | tab
            `steps:`       | `steps:~`       | 202F | 5 | narrow no-break space
            `steps:`       | `st~eps:`       | 200B | 5 | zero width space
            `steps:`       | `steps~`        | FF1A | 5 | fullwidth colon
            `log: a`       | `log:~a`        | 00A0 | 6 | no-break space
            `- log: a`     | `-~log: a`      | 00A0 | 6 | no-break space
            `- log: a`     | `~ log: a`      | 2013 | 6 | en dash
            `log: a`       | `l~g: a`        | 043E | 6 | cyrillic small letter o
            `log: a`       | `log: a~`       | 001B | 6 | escape
            `log: a`       | `to: reconcile:skip~` | 200B | 6 | zero width space
            """)
    void aMisleadingCharacterIsNamedAtItsLine(String right, String wrong, String code, int line, String name) {
        write("a.camel.yaml", entry("- log: a").replace(right, wrong.replace('~', (char) Integer.parseInt(code, 16))));

        assertOneError("a.camel.yaml:" + line, "U+%s (%s)".formatted(code, name));
    }

    @Test
    void suchACharacterIsAllowedInText() {
        write("a.camel.yaml", entry("""
                - log: Prix 5~€
                - log: "one
                    ~two"
                - log: |
                    ~indented
                    – a dash
                """.replace('~', '\u00a0')));

        assertThat(check()).contains("0 error(s)");
    }

    private static String uri(Map<Object, String> earlier, String value) {
        return "reconcile:status?field=field%d&value=%s".formatted(earlier.size(), value);
    }

    private static Map<String, Object> parameters(Map<Object, String> earlier, String value) {
        return Map.of(
                "uri", "reconcile:status", "parameters", Map.of("field", "field" + earlier.size(), "value", value));
    }
}
