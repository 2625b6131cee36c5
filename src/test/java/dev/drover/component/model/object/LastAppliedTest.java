package dev.drover.component.model.object;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests that the nulls in Helm values survive a client-side apply. */
class LastAppliedTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # stored                          | applied                                    | result
            {"values":{"a":{}}}               | {"values":{"a":{"b":null},"c":null}}       | {"values":{"a":{"b":null},"c":null}}
            {"values":{"a":1}}                | {"values":{"a":null,"b":2}}                | {"values":{"a":1}}
            {"chart":{}}                      | {"chart":{"name":null},"values":null}      | {"chart":{}}
            {"c":[{"name":"a","values":{}}]}  | {"c":[{"name":"b","values":{"x":null}},{"name":"a","values":{"y":null}}]} | {"c":[{"name":"a","values":{"y":null}}]}
            {"values":{}}                     | {"values":null,broken                      | {"values":{}}
            """)
    void onlyTheNullsInValuesAreRestored(String stored, String applied, String result) {
        KubeObject resource = KubeObject.of(Map.of(
                "metadata",
                        Map.of(
                                "annotations",
                                Map.of(
                                        "kubectl.kubernetes.io/last-applied-configuration",
                                        "{\"spec\":" + applied + "}")),
                "spec", Json.parse(stored)));
        assertThat(LastApplied.specWithNulls(resource)).isEqualTo(Json.parse(result));
    }
}
