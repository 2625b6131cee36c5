package dev.drover.capability.stacks;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the check of a field against the constraints of its template parameter. */
class ParameterConstraintsTest {
    private final ParameterConstraints delay = new ParameterConstraints(List.of(), "0", "900", "5", false, false);

    @ParameterizedTest
    @ValueSource(strings = {"0", "900", "899.5", ""})
    void theBoundsAreInclusive(String value) {
        assertThatNoException().isThrownBy(() -> delay.check("spec.delay", value));
    }

    @ParameterizedTest
    @CsvSource({"-1, at least 0", "901, at most 900", "99999999999999999999, at most 900"})
    void theErrorNamesTheFieldAndTheBound(String value, String bound) {
        assertThatThrownBy(() -> delay.check("spec.delay", value))
                .hasMessage("spec.delay is \"%s\", where the template takes %s", value, bound);
    }

    @Test
    void theErrorListsTheAllowedValues() {
        assertThatThrownBy(() -> new ParameterConstraints(List.of("", "redis", "memcached"), "", "", "", false, false)
                        .check("spec.engine", "mongo"))
                .hasMessageEndingWith("one of redis, memcached");
    }

    @Test
    void anAllowedValueMustMatchInCaseUnlessItIsABoolean() {
        ParameterConstraints acl = new ParameterConstraints(List.of("Private", "True"), "", "", "", false, false);

        assertThatThrownBy(() -> acl.check("spec.accessControl", "private")).hasMessageContaining("one of Private");
        assertThatNoException().isThrownBy(() -> acl.check("spec.accessControl", "true"));
    }
}
