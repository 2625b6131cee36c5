package dev.drover.component.helm;

import dev.drover.component.helm.chart.ChartCache;
import dev.drover.component.helm.chart.DownloadPool;
import dev.drover.component.helm.chart.RepositoryAccess;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.VersionMatch;
import dev.drover.component.helm.model.VersionQuery;
import dev.drover.component.helm.model.VersionRange;
import dev.drover.component.kube.cache.ReadSubscriptions;
import dev.drover.component.model.DroverException;
import dev.drover.engine.run.ReconcileTrigger;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Looks up the versions of charts in the background, so that a slow repository blocks no reconcile. All resources that
 * follow a chart share one lookup, and are reconciled when its answer changes.
 */
final class VersionLookups {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    /** After a failed lookup, or one that found no match, the next comes this soon, unless the interval is shorter. */
    private static final Duration RETRY = Duration.ofSeconds(30);

    private static final Duration MAX_AGE_ON_REQUEST = Duration.ofSeconds(1);

    /**
     * This record holds an answer.
     *
     * @param nextLookup when the resource must ask again; absent while a lookup is under way
     */
    record Answer(VersionMatch match, Optional<Instant> nextLookup) {}

    private record Chart(RepositoryAccess repository, String name) {
        @Override
        public String toString() {
            return "the list of versions of the chart " + name;
        }
    }

    /** A failed lookup keeps the versions of the last lookup that succeeded. */
    private record Lookup(List<String> versions, String error, Instant endedAt) {}

    private final Supplier<ChartCache> cache;
    private final DownloadPool downloads;
    private final ReaderTracker<Chart> readers;
    private final boolean blocking;
    private final Map<Chart, Lookup> lookups = new ConcurrentHashMap<>();
    private final Set<Chart> running = ConcurrentHashMap.newKeySet();

    /**
     * Creates the lookups.
     *
     * @param blocking whether a caller waits for the answer, as the single reconcile of {@code drover plan} must
     */
    VersionLookups(
            Supplier<ChartCache> cache, DownloadPool downloads, ReadSubscriptions subscriptions, boolean blocking) {
        this.cache = cache;
        this.downloads = downloads;
        this.readers = new ReaderTracker<>(subscriptions);
        this.blocking = blocking;
    }

    /**
     * Returns what is known now, and starts a lookup if that is too old.
     *
     * @param now whether the user has asked for a lookup now
     */
    Answer resolve(VersionQuery query, ReconcileTrigger reader, boolean now) {
        Chart chart = new Chart(
                RepositoryAccess.of(query.chart(), query.credentials(), query.tenant()),
                query.chart().name());
        readers.add(chart, reader);
        Lookup last = lookups.get(chart);
        VersionMatch match = matchIn(last, query.chart());
        Duration maxAge = now
                ? MAX_AGE_ON_REQUEST
                : Collections.min(List.of(query.maxAge(), match.error().isEmpty() ? query.maxAge() : RETRY));
        if (last != null && Instant.now().isBefore(last.endedAt().plus(maxAge))) {
            return new Answer(match, Optional.of(last.endedAt().plus(maxAge)));
        }
        if (blocking) {
            lookUp(chart, maxAge);
            return new Answer(matchIn(lookups.get(chart), query.chart()), Optional.empty());
        }
        if (running.add(chart)) {
            // The pool aborts a download by this interrupt. The reference is cleared before the thread moves on.
            AtomicReference<@Nullable Thread> thread = new AtomicReference<>();
            downloads.submit(
                    chart.repository().url(),
                    () -> {
                        thread.set(Thread.currentThread());
                        try {
                            lookUp(chart, maxAge);
                        } finally {
                            thread.set(null);
                        }
                    },
                    () -> Optional.ofNullable(thread.get()).ifPresent(Thread::interrupt));
        }
        return new Answer(match, Optional.empty());
    }

    void forgetUnread() {
        readers.removeUnread().forEach(lookups::remove);
    }

    private void lookUp(Chart chart, Duration maxAge) {
        List<String> versions =
                Optional.ofNullable(lookups.get(chart)).map(Lookup::versions).orElse(List.of());
        String error = "";
        try {
            // An index that another chart's lookup fetched during the second half of the interval is new enough.
            versions = cache.get().versions(chart.repository(), chart.name(), maxAge.dividedBy(2), TIMEOUT);
        } catch (InterruptedException e) {
            error = "the repository %s was slow, and other charts were waiting"
                    .formatted(chart.repository().url());
        } catch (IOException | RuntimeException e) {
            error = DroverException.describe(e);
        }
        lookups.put(chart, new Lookup(versions, error, Instant.now()));
        running.remove(chart);
        readers.restartGracePeriod(chart);
        readers.triggerReaders(chart, ReconcileTrigger.NOBODY);
    }

    private static VersionMatch matchIn(@Nullable Lookup lookup, ChartSource chart) {
        if (lookup == null) {
            return VersionMatch.PENDING;
        }
        String newest =
                new VersionRange(chart.version()).newestOf(lookup.versions()).orElse("");
        return new VersionMatch(
                newest,
                newest.isEmpty() && lookup.error().isEmpty()
                        ? ChartCache.noMatch(chart, lookup.versions())
                        : lookup.error());
    }
}
