package dev.drover.component.model.data;

import static dev.drover.testing.Fixtures.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.component.cloudformation.model.StackRequest;
import dev.drover.component.helm.model.ReleaseRequest;
import dev.drover.component.helm.model.Values;
import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests how a hook's defaults and overrides change a Helm or CloudFormation request. */
class AmendableTest {
    private static final String STACK_ID = "arn:aws:cloudformation:us-east-1:123456789012:stack/orders/1";

    @Test
    void valuesBeatDefaultsAndOverridesBeatValuesWithoutChangingTheDigest() {
        ReleaseRequest request = release("{size: 1, image: {tag: old}, removed: null}");

        ReleaseRequest amended = (ReleaseRequest) request.amended(
                object("values: {size: 9, removed: 9, image: {registry: mirror}}"),
                object("values: {image: {tag: newer}}"));

        assertThat(amended.helmValues().tree())
                .isEqualTo(Values.parse("{size: 1, image: {tag: newer, registry: mirror}, removed: null}")
                        .tree());
        assertThat(amended.digest()).isEqualTo(request.digest());
        assertThat(amended.knownSecrets().mask("old, newer, mirror")).isEqualTo("old, ***, ***");
        assertThat(amended.toString()).doesNotContain("mirror");
    }

    @Test
    void aValueThatHoldsASecretOfTheRoutesIsMaskedWhole() {
        ReleaseRequest request = release("{url: 'https://chat/hunter2', name: shop}")
                .masking(SecretRedactor.NONE.and(Stream.of("hunter2", "unrelated")));

        assertThat(request.secrets()).containsExactly("https://chat/hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"value: {size: 2}", "values: 2", "values: null", "size: 2"})
    void aChangeThatWouldHaveNoEffectOrDropEveryValueIsRefused(String change) {
        assertThatThrownBy(() -> release("size: 1").amended(Map.of(), object(change)))
                .hasMessageContaining("takes a map under: values");
    }

    @Test
    void aNewStackTakesParametersAndTagsButKeepsItsOwnershipTags() {
        StackRequest request = new StackRequest(
                "orders", "token", "{}", "", Map.of("Delay", "0"), Set.of(), Map.of(ManagedObjectLabels.OWNER, "1"));

        StackRequest amended = (StackRequest) request.amended(
                Map.of(), object("{parameters: {Delay: 5}, tags: {team: shop, drover.dev/uid: other}}"));

        assertThat(amended.parameters()).isEqualTo(Map.of("Delay", "5"));
        assertThat(amended.tags()).isEqualTo(Map.of("team", "shop", ManagedObjectLabels.OWNER, "1"));
    }

    @Test
    void aChangeSetTakesNoTagsAndLeavesAParameterThatKeepsItsValue() {
        StackRequest request = new StackRequest(STACK_ID, "change", "", "", Map.of(), Set.of("Inherited"), Map.of());

        StackRequest amended = (StackRequest) request.amended(object("parameters: {Inherited: a, Delay: 5}"), Map.of());

        assertThat(amended.parameters()).isEqualTo(Map.of("Delay", "5"));
        assertThat(amended.tags()).isEmpty();
        assertThatThrownBy(() -> request.amended(object("tags: {team: shop}"), Map.of()))
                .hasMessageContaining("takes a map under: parameters.");
    }

    private static ReleaseRequest release(String values) {
        return new ReleaseRequest(
                "a", "default", "", null, Values.parse(values), null, List.of(), false, "", null, "", "v1-digest", "");
    }
}
