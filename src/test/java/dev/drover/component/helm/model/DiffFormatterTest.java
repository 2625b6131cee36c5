package dev.drover.component.helm.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.object.KubeObject;
import dev.drover.testing.Fixtures;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests that neither a diff nor a description of drift shows a secret. */
class DiffFormatterTest {

    private static final SecretRedactor SECRETS = SecretRedactor.NONE.and(Stream.of("known-hunter2"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Secret     | {data: {a: hunter2}}                        | {data: {a: b}}
            ConfigMap  | {data: {dbPassword: hunter2}}               | {}
            ConfigMap  | {data: {url: "db://app:known-hunter2@db"}}  | {data: {url: none}}
            ConfigMap  | {data: {conf: "a: 1\\npassword: hunter2"}}  | {data: {conf: "a: 1"}}
            ConfigMap  | {data: {conf: "a: 1\\napi_key = hunter2"}}  | {data: {conf: "a: 1"}}
            ConfigMap  | {data: {conf: "a: 1\\npassword: hunter2"}}  | {}
            Deployment | {env: [{name: API_TOKEN, value: hunter2}]}  | {env: [{name: API_TOKEN, value: b}]}
            Deployment | {env: [{name: API_TOKEN, value: hunter2}]}  | {}
            Deployment | {args: [--password=hunter2]}                | {args: [--verbose]}
            """)
    void aSecretIsShownOnNeitherSide(String kind, String withSecret, String without) {
        KubeObject object = Fixtures.object("{apiVersion: v1, kind: %s, metadata: {name: a}}".formatted(kind));
        List<FieldChange> changes = Stream.of(changes(withSecret, without), changes(without, withSecret))
                .flatMap(List::stream)
                .toList();

        assertThat(changes)
                .hasSize(2)
                .allSatisfy(change ->
                        assertThat(change.describeDrift(kind, SECRETS) + change).doesNotContain("hunter2"));
        assertThat(String.join("\n", DiffFormatter.changed(object, changes, SECRETS)))
                .contains("***")
                .doesNotContain("hunter2");
    }

    @Test
    void aTextOfManyLinesShowsOnlyTheLinesThatChange() {
        KubeObject object = Fixtures.object("{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}");
        List<FieldChange> changes = changes("{conf: \"a\\nb\\ntoken: 2\", size: 2}", "{conf: \"a\\nc\\ntoken: 1\"}");

        assertThat(DiffFormatter.changed(object, changes, SECRETS))
                .map(String::strip)
                .containsExactly("~ " + object, "conf:", "- c", "- ***", "+ b", "+ ***", "size: unset -> 2");
        assertThat(DiffFormatter.changed(object, List.of(), SECRETS)).isEmpty();
    }

    private static List<FieldChange> changes(String expected, String actual) {
        return ObjectComparison.ofAllFields(Fixtures.object(expected), Fixtures.object(actual));
    }
}
