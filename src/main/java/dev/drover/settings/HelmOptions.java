package dev.drover.settings;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.springframework.boot.convert.DataSizeUnit;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.util.unit.DataSize;
import org.springframework.util.unit.DataUnit;

/** Holds and validates the {@code drover.helm.*} settings. */
public record HelmOptions(
        String program,
        int concurrency,
        int maxProcesses,
        int history,
        @DataSizeUnit(DataUnit.MEGABYTES) DataSize memory,
        @DataSizeUnit(DataUnit.MEGABYTES) DataSize cache,
        @DurationUnit(ChronoUnit.SECONDS) Duration driftPoll,
        @DurationUnit(ChronoUnit.SECONDS) Duration timeout) {
    public HelmOptions {
        SettingRule.check(!program.isBlank(), "helm.program", program, "the name or path of the helm program");
        SettingRule.check(concurrency >= 1, "helm.concurrency", concurrency, "1 or more");
        SettingRule.check(
                maxProcesses >= concurrency, "helm.max-processes", maxProcesses, "drover.helm.concurrency or more");
        SettingRule.check(history >= 2, "helm.history", history, "2 or more, so that a rollback has a target");
        SettingRule.check(memory.toMegabytes() >= 64, "helm.memory", memory.toMegabytes() + "MB", "64MB or more");
        SettingRule.check(cache.toBytes() >= 0, "helm.cache", cache.toMegabytes() + "MB", "0MB or more");
        SettingRule.check(driftPoll.toSeconds() >= 1, "helm.drift-poll", driftPoll, "1s or more");
        SettingRule.check(timeout.toSeconds() >= 1, "helm.timeout", timeout, "1s or more");
    }
}
