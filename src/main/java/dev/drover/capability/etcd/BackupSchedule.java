package dev.drover.capability.etcd;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.scheduling.support.CronExpression;

/** This record is the cron schedule of a periodic backup, in UTC. */
record BackupSchedule(CronExpression cron) {
    /** Parses five fields or a macro such as {@code @daily}. The result is empty for a schedule that is invalid or never due. */
    static Optional<BackupSchedule> parse(String text) {
        List<String> fields = List.of(text.strip().split("\\s+", -1));
        // With both days set, cron means either day and Spring means both, so such a schedule is refused.
        if (fields.size() == 5 && Stream.of(fields.get(2), fields.get(4)).noneMatch(List.of("*", "?")::contains)) {
            return Optional.empty();
        }
        // Spring's first field is the second.
        return Optional.of(fields.size() == 1 ? fields.get(0) : "0 " + text.strip())
                .filter(CronExpression::isValidExpression)
                .map(CronExpression::parse)
                .filter(cron -> cron.next(Instant.EPOCH.atZone(ZoneOffset.UTC)) != null)
                .map(BackupSchedule::new);
    }

    Instant nextAfter(Instant time) {
        return requireNonNull(cron.next(time.atZone(ZoneOffset.UTC))).toInstant();
    }

    /** Returns the last scheduled time that is not after the given time. */
    Instant lastUntil(Instant time) {
        Duration lookBack = Duration.ofMinutes(1);
        while (nextAfter(time.minus(lookBack)).isAfter(time)) {
            lookBack = lookBack.multipliedBy(2);
        }
        Instant last = nextAfter(time.minus(lookBack));
        while (!nextAfter(last).isAfter(time)) {
            last = nextAfter(last);
        }
        return last;
    }
}
