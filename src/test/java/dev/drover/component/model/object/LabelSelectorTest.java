package dev.drover.component.model.object;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.testing.Fixtures;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that label selectors match in memory as they do on the API server. */
class LabelSelectorTest {
    private static final Map<String, String> LABELS = Map.of("app", "etcd", "example.com/tier", "3", "blank", "");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                    | true
            app=etcd                              | true
            app == etcd , example.com/tier        | true
            app=etc                               | false
            app!=etcd                             | false
            missing!=etcd                         | true
            blank=                                | true
            missing=                              | false
            !missing                              | true
            !app                                  | false
            app in (redis, etcd),blank            | true
            app notin (redis,etcd)                | false
            missing notin (redis)                 | true
            missing in (redis)                    | false
            example.com/tier>2,example.com/tier<4 | true
            example.com/tier>3                    | false
            app>1                                 | false
            """)
    void selectsAsTheApiServerDoes(String selector, boolean selected) {
        assertThat(new LabelSelector(selector).matches(LABELS)).isEqualTo(selected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"app=etcd,", "app: etcd", "app in etcd", "app=a b"})
    void anInvalidSelectorIsRefused(String selector) {
        assertThatThrownBy(() -> new LabelSelector(selector)).hasMessageContainingAll(selector, "cannot be read");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "matchLabels: {not a key: x}",
                "matchLabels: {ring: 'prod, test'}",
                "matchExpressions: [{key: a/b/c, operator: DoesNotExist}]",
                "matchExpressions: [{key: example.com/ring, operator: NotIn, values: [test, 'prod ']}]"
            })
    void aManifestsSelectorIsRefusedIfNoObjectCouldHaveItsLabel(String selector) {
        assertThatThrownBy(() -> LabelSelector.of("spec.selector", Fixtures.object(selector)))
                .hasMessageMatching("spec\\.selector\\.match\\w+ has .* of a label");
    }
}
