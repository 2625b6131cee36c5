package dev.drover.sandbox.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Fixtures;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 1, unit = TimeUnit.HOURS)
class FieldWalkIT {
    /** A pattern for the fields to walk, as in "cache spec.port". */
    private static final String CHOICE = System.getProperty("fields", "");

    @Test
    void eachFieldHasAnEffectOrIsRefused() throws Exception {
        try (Household house = new Household(false, Optional.empty())) {
            Random random = new Random(Long.getLong("seed", 1));
            assertThat(FieldWalk.run(
                            house,
                            field -> CHOICE.isEmpty()
                                    ? Fixtures.FULL || random.nextInt(40) == 0
                                    : field.toString().matches(CHOICE)))
                    .isEmpty();
            assertThat(Canaries.leaks(house)).isEmpty();
        }
    }
}
