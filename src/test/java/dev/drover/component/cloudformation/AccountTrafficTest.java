package dev.drover.component.cloudformation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.component.model.DroverException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tests how an account that is busy or silent is kept from taking up workers. */
class AccountTrafficTest {
    private Instant now = Instant.parse("2030-01-01T00:00:00Z");
    private final AccountTraffic traffic = new AccountTraffic(5, () -> now);

    @Test
    void aFourthCallIsPutOffToASlotOfItsOwn() {
        List<String> answers = new ArrayList<>();

        traffic.run(() -> traffic.run(() -> traffic.run(() -> answers.addAll(List.of(ask(), ask())))));

        assertThat(answers).containsExactly("2030-01-01T00:00:00.050Z", "2030-01-01T00:00:00.270Z");
        assertThat(ask()).isEqualTo("called");
    }

    @Test
    void afterASlowFailureCallsFailAtOnceForAWhile() {
        failAfter(Duration.ofSeconds(30));

        assertThatThrownBy(this::ask).hasMessage("AWS does not answer");
        now = now.plusSeconds(30);
        assertThat(ask()).isEqualTo("called");
    }

    @Test
    void aQuickFailureConcernsOnlyItsOwnCall() {
        failAfter(Duration.ofSeconds(1));

        assertThat(ask()).isEqualTo("called");
    }

    private String ask() {
        return traffic.callUnlessBusy(() -> "called", Instant::toString);
    }

    private void failAfter(Duration time) {
        assertThatThrownBy(() -> traffic.run(() -> {
                    now = now.plus(time);
                    throw new DroverException("AWS does not answer");
                }))
                .hasMessage("AWS does not answer");
    }
}
