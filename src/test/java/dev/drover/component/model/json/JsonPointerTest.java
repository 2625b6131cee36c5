package dev.drover.component.model.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.component.model.object.KubeObject;
import dev.drover.testing.Fixtures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests JSON pointers. */
class JsonPointerTest {

    private static final KubeObject TREE = Fixtures.object("{a/b: 1, '~1': 2, '': 3, list: [4, {c: 5}]}");

    @ParameterizedTest
    @CsvSource({"/a~1b, 1", "/~01, 2", "/, 3", "/list/1/c, 5", "/list/01, null", "/list/2, null", "/a~1b/c, null"})
    void aPointerAddressesOneNode(String pointer, String node) {
        assertThat(String.valueOf(JsonPointer.parse("path", pointer).readFrom(TREE)))
                .isEqualTo(node);
    }

    @ParameterizedTest
    @ValueSource(strings = {"spec.replicas", "/a~", "/a~2"})
    void otherTextsAreRefusedWithTheNameOfTheField(String text) {
        assertThatThrownBy(() -> JsonPointer.parse("paths", text)).hasMessageStartingWith("paths has ");
    }

    @Test
    void aReplacementAddsNoNode() {
        assertThat(JsonPointer.parse("path", "/absent/a").replaceIn(TREE, 1)).isEqualTo(TREE);
        assertThat(JsonPointer.parse("path", "/list/2").replaceIn(TREE, 1)).isEqualTo(TREE);
    }
}
