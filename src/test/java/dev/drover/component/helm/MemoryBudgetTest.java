package dev.drover.component.helm;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.ReleaseException;
import dev.drover.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests the budget with processes that fill a buffer of a given size, and then block on a pipe that nothing reads. */
class MemoryBudgetTest {
    private static final long MIB = 1 << 20;

    private final List<Process> processes = new ArrayList<>();

    @BeforeEach
    void needsProc() {
        if (!Files.exists(Path.of("/proc/self/status"))) {
            Fixtures.skipOrFailInCi("Memory is measured only on Linux.");
        }
    }

    @AfterEach
    void endProcesses() {
        processes.forEach(Process::destroyForcibly);
    }

    @Test
    void processesThatExceedTheLimitOnlyTogetherFailWithTheCauseEnvironment() throws IOException {
        try (MemoryBudget budget = new MemoryBudget(100 * MIB, Long.MAX_VALUE, 4)) {
            MemoryBudget.TrackedProcess first = budget.track(startProcessUsing(55));
            MemoryBudget.TrackedProcess second = budget.track(startProcessUsing(55));

            eventually(() -> assertThat(processes.get(1).isAlive()).isFalse());

            assertThat(first.killReason()).isEmpty();
            assertThat(second.killReason().orElseThrow())
                    .hasMessageContaining("together may use 100 MiB")
                    .returns(FailureCause.Environment, ReleaseException::failureCause);
        }
    }

    @Test
    void aSmallContainerLowersTheLimit() throws IOException {
        try (MemoryBudget budget = new MemoryBudget(512 * MIB, 128 * MIB, 4)) {
            MemoryBudget.TrackedProcess tracked = budget.track(startProcessUsing(80));

            eventually(() -> assertThat(processes.get(0).isAlive()).isFalse());

            assertThat(tracked.killReason().orElseThrow())
                    .hasMessageContaining("may use 64 MiB. Raise the container's memory limit")
                    .returns(FailureCause.Release, ReleaseException::failureCause);
        }
    }

    private Process startProcessUsing(int mebibytes) throws IOException {
        Process process = new ProcessBuilder("dd", "if=/dev/zero", "bs=" + mebibytes * MIB, "count=1").start();
        processes.add(process);
        return process;
    }
}
