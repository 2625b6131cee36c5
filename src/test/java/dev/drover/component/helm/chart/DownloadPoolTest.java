package dev.drover.component.helm.chart;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tests that a repository that hangs cannot block the downloads from other repositories. */
class DownloadPoolTest {
    @Test
    void repositoriesThatHangKeepOnlyTheirOwnChartsWaiting() throws InterruptedException {
        DownloadPool pool = new DownloadPool(4, 16, Duration.ofHours(1));
        List<String> started = new CopyOnWriteArrayList<>();
        CountDownLatch answer = new CountDownLatch(1);
        for (int chart = 0; chart < 40; chart++) {
            String repository = "hanging-" + chart / 20;
            pool.submit(
                    repository,
                    () -> {
                        started.add(repository);
                        answer.await();
                    },
                    answer::countDown);
        }

        pool.submit("healthy", () -> started.add("healthy"), () -> {});

        eventually(() -> assertThat(started)
                .containsExactlyInAnyOrder("hanging-0", "hanging-0", "hanging-0", "hanging-0", "hanging-1", "healthy"));
        answer.countDown();
        eventually(() -> assertThat(started).hasSize(41));
        pool.close();
    }

    @Test
    void whenHangingRepositoriesTakeEveryProcessTheOldestDownloadIsAborted() throws InterruptedException {
        DownloadPool pool = new DownloadPool(4, 8, Duration.ofMillis(100));
        List<CountDownLatch> hanging =
                Stream.generate(() -> new CountDownLatch(1)).limit(8).toList();
        hanging.forEach(stop -> pool.submit("hanging-" + hanging.indexOf(stop), stop::await, stop::countDown));
        CountDownLatch downloaded = new CountDownLatch(1);

        pool.submit("healthy", downloaded::countDown, () -> {});

        eventually(() -> assertThat(downloaded.getCount()).isZero());
        assertThat(hanging).map(CountDownLatch::getCount).containsExactly(0L, 1L, 1L, 1L, 1L, 1L, 1L, 1L);
        pool.close();
    }
}
