package dev.drover.component.helm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Fixtures;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Tests the limits on how many Helm operations run at once. */
class ProcessPoolTest {

    @Test
    void slowWorkFreesItsSlotButNeverExceedsTheProcessLimit() throws InterruptedException {
        ProcessPool pool = new ProcessPool(2, 3);
        AtomicInteger started = new AtomicInteger();
        CountDownLatch finish = new CountDownLatch(1);
        IntStream.range(0, 5)
                .forEach(i -> pool.submit(() -> {
                    started.incrementAndGet();
                    finish.await();
                }));

        Fixtures.eventually(() -> assertThat(started).hasValue(2));
        Fixtures.eventually(() -> assertThat(started).hasValue(3));
        Fixtures.assertHoldsFor(
                Duration.ofMillis(500), () -> assertThat(started).hasValue(3));
        finish.countDown();
        Fixtures.eventually(() -> assertThat(started).hasValue(5));
        pool.close();
    }

    @Test
    void oneTenantTakesAtMostHalfOfTheProcessesAndAllItsWorkRunsOnce() throws InterruptedException {
        ProcessPool pool = new ProcessPool(4, 4);
        List<String> started = new CopyOnWriteArrayList<>();
        CountDownLatch finish = new CountDownLatch(1);
        List.of("a1", "a2", "a3", "a4", "a5", "b1")
                .forEach(name -> pool.submitForTenant(name.substring(0, 1), () -> {
                    started.add(name);
                    finish.await();
                }));

        Fixtures.eventually(() -> assertThat(started).containsExactlyInAnyOrder("a1", "a2", "b1"));
        finish.countDown();
        Fixtures.eventually(() -> assertThat(started).hasSize(6));
        pool.close();
        assertThat(started).containsExactlyInAnyOrder("a1", "a2", "a3", "a4", "a5", "b1");
    }
}
