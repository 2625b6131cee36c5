package dev.drover.component.model.dependency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.ObjectRef;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the state of a resource that depends on a type that cannot be found. */
class UnknownTypeTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gears.example.com | KindNotServed
            Gear.example.com  | Invalid
            Wdiget            | Invalid
            configmap         | Invalid
            deployment.apps   | Invalid
            """)
    void onlyANameThatACrdCouldHaveIsWaitedFor(String type, Dependencies.State state) {
        assertThat(Dependencies.unknownType(new ObjectRef(type, "shop", "a"), new DroverException("unknown")))
                .isEqualTo(new Dependencies(state, "unknown"));
    }
}
