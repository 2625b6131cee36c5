package dev.drover.component.model.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class FrozenJsonReaderTest {
    private static final FrozenJsonReader READER = new FrozenJsonReader(10, (name, pointer) -> false);

    @Provide
    Arbitrary<Map<String, Object>> trees() {
        Arbitrary<Object> scalars = Arbitraries.<Object>oneOf(
                        Arbitraries.strings().withCharRange('\0', '\u2fff').ofMaxLength(80),
                        Arbitraries.longs(),
                        Arbitraries.integers(),
                        Arbitraries.doubles(),
                        Arbitraries.of(true, false))
                .injectNull(0.1);
        Arbitrary<String> keys = Arbitraries.strings().withChars("ABab").ofMaxLength(4);
        Arbitrary<Map<String, Object>> inner = Arbitraries.maps(keys, scalars).ofMaxSize(4);
        // Objects with more than 16 keys have an index, and smaller ones share their keys.
        return Arbitraries.maps(
                        keys,
                        Arbitraries.<Object>oneOf(scalars, inner, inner.list().ofMaxSize(3)))
                .ofMaxSize(24);
    }

    @Property(tries = 300)
    void aTreeEqualsWhatJacksonParsesAndWhatFreezingGives(@ForAll("trees") Map<String, Object> tree)
            throws IOException {
        String text = Json.text(tree);
        Map<String, Object> expected = Json.object(Json.parse(text));

        Map<String, Object> read = read(text);

        assertThat(read).isEqualTo(expected).hasSameHashCodeAs(expected).isEqualTo(Json.freeze(tree));
        assertThat(expected).isEqualTo(read);
        assertThat(read.keySet()).containsExactlyElementsOf(expected.keySet());
        assertThat(read.containsKey("absent")).isFalse();
        assertThat(Json.text(read)).isEqualTo(text);
    }

    @Test
    void objectsWithTheSameKeysInAnotherOrderAreEqual() throws IOException {
        assertThat(read("{\"a\":1,\"b\":2}"))
                .isEqualTo(read("{\"b\":2,\"a\":1}"))
                .isNotEqualTo(read("{\"b\":1,\"a\":2}"));
    }

    @Test
    void nothingInATreeCanBeChanged() throws IOException {
        Map<String, Object> tree = read("{\"list\":[{\"a\":1}]}");
        List<?> list = Json.array(tree.get("list"));

        assertThatThrownBy(() -> tree.put("b", 2)).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> tree.remove("list")).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(list::clear).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> Json.object(list.get(0)).replaceAll((key, value) -> 2))
                .isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void aFrozenTreeDoesNotFollowItsSource() {
        Map<String, Object> inner = new HashMap<>(Map.of("a", 1));
        Map<String, Object> frozen = Json.freeze(Map.of("inner", inner));

        inner.put("a", 2);

        assertThat(frozen).isEqualTo(Map.of("inner", Map.of("a", 1)));
    }

    @Test
    void whatIsNestedTooDeeplyIsCutOffAndTheRestIsRead() throws IOException {
        String longKey = "k".repeat(100_000);

        Map<String, Object> tree =
                read("{\"deep\":%s%s,\"%s\":1}".formatted("[".repeat(10_000), "]".repeat(10_000), longKey));

        assertThat(Json.depth(tree)).isEqualTo(9);
        assertThat(tree).containsEntry(longKey, 1);
    }

    @Test
    void textThatEndsEarlyOrIsNoObjectIsRefused() {
        for (String text : List.of("", "[]", "<html>", "{\"a\":", "{\"a\":[1", "{\"a\":{\"b\":1}")) {
            assertThatThrownBy(() -> read(text)).as(text).isInstanceOf(IOException.class);
        }
    }

    private static Map<String, Object> read(String text) throws IOException {
        return READER.read(text.getBytes(UTF_8));
    }
}
