package dev.drover.component.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkQueueTest {
    private final WorkQueue queue = new WorkQueue();

    @Test
    void aKeyWaitsOnce() throws InterruptedException {
        Stream.of("a", "b", "a", "c").forEach(key -> queue.add(key, Duration.ZERO, "a test"));

        assertThat(List.of(take(), take(), take())).containsExactly("a", "b", "c");
    }

    @Test
    void aKeyAddedDuringItsRunIsDueOnlyAfterIt() throws InterruptedException {
        queue.add("a", Duration.ZERO, "a test");
        take();
        queue.add("a", Duration.ZERO, "a test");
        queue.add("b", Duration.ZERO, "a test");

        assertThat(take()).isEqualTo("b");
        queue.done("a");
        assertThat(take()).isEqualTo("a");
    }

    @Test
    void theEarliestDelayWins() throws InterruptedException {
        queue.add("a", Duration.ofHours(1), "a test");
        queue.add("a", Duration.ofMillis(1), "a test");
        queue.add("a", Duration.ofHours(2), "a test");

        assertThat(take()).isEqualTo("a");
    }

    private String take() throws InterruptedException {
        return queue.take(() -> true).orElseThrow().key();
    }
}
