package dev.drover.component.helm.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.testing.Fixtures;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the bound of the cache, and how callers share a download. */
class FileCacheTest {

    private static final Duration HOUR = Duration.ofHours(1);

    private final List<String> downloads = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    @Test
    void theLeastRecentlyUsedFileMakesRoom() throws IOException, InterruptedException {
        FileCache cache = new FileCache(folder, 2);
        for (String key : List.of("a", "b", "a", "c", "a", "b")) {
            assertThat(read(cache, key, HOUR)).isEqualTo(key);
        }

        assertThat(downloads).containsExactly("a", "b", "c", "b");
        assertThat(folder.toFile().list()).hasSize(2);
    }

    @Test
    void aFileLargerThanTheBoundIsDeliveredAndNotKept() throws IOException, InterruptedException {
        assertThat(read(new FileCache(folder, 2), "large", HOUR)).isEqualTo("large");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFileThatIsTooOldOrWasDeletedIsDownloadedAgain() throws IOException, InterruptedException {
        FileCache cache = new FileCache(folder, 2);
        read(cache, "a", HOUR);
        read(cache, "a", Duration.ZERO);
        assertThat(folder.toFile().listFiles()).singleElement().matches(File::delete);

        assertThat(read(cache, "a", HOUR)).isEqualTo("a");
        assertThat(downloads).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void concurrentCallersShareOneDownloadAndItsFailure(boolean fails) throws IOException, InterruptedException {
        FileCache cache = new FileCache(folder, 10);
        CountDownLatch answer = new CountDownLatch(1);
        FileCache.Refresh download = (cached, target) -> {
            downloads.add("a");
            answer.await();
            if (fails) {
                throw RepositoryException.ofOutage("down");
            }
            Files.writeString(target, "a");
        };
        List<FutureTask<String>> calls = Stream.generate(
                        () -> new FutureTask<>(() -> cache.read("a", Duration.ZERO, download, Files::readString)))
                .limit(4)
                .toList();
        List<Thread> callers = calls.stream().map(Thread::new).toList();
        callers.forEach(Thread::start);
        Fixtures.eventually(() -> assertThat(callers).allMatch(caller -> caller.getState() == Thread.State.WAITING));
        answer.countDown();

        for (FutureTask<String> call : calls) {
            if (fails) {
                assertThatThrownBy(call::get).hasRootCauseMessage("down");
            } else {
                assertThat(call).succeedsWithin(Duration.ofSeconds(10)).isEqualTo("a");
            }
        }
        assertThat(downloads).hasSize(1);
        assertThat(read(cache, "a", Duration.ZERO)).isEqualTo("a");
    }

    private String read(FileCache cache, String key, Duration maxAge) throws IOException, InterruptedException {
        return cache.read(
                key,
                maxAge,
                (cached, target) -> {
                    downloads.add(key);
                    Files.writeString(target, key);
                },
                Files::readString);
    }
}
