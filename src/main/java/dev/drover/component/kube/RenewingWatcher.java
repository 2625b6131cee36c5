package dev.drover.component.kube;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ListOptions;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.dsl.internal.AbstractWatchManager;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.impl.ListerWatcher;
import io.fabric8.kubernetes.client.utils.Utils;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Opens a watch again, from where it stands, once it has been silent for long. A connection that has stalled looks just
 * like a quiet one, and the client neither pings nor gives it up in under five minutes.
 */
final class RenewingWatcher<T extends HasMetadata, L> implements ListerWatcher<T, L> {
    // Longer than the minute between bookmarks. A watch that never lived to get one would fall behind, and list again.
    private static final Duration SILENCE = Duration.ofSeconds(65);
    private static final Duration GLANCE = Duration.ofSeconds(5);
    private static final int CLOSE_PATIENCE_MILLIS = 5_000;

    private final ListerWatcher<T, L> source;
    private final CompletableFuture<?> stopped = new CompletableFuture<>();
    private volatile @Nullable AbstractWatchManager<T> watch;
    private @Nullable String position;
    private long movedAt = System.nanoTime();

    RenewingWatcher(ListerWatcher<T, L> source) {
        this.source = source;
    }

    /** Looks after the informer that it serves, until that stops. */
    void attend(SharedIndexInformer<T> informer) {
        var unused = informer.stopped()
                .whenComplete((nothing, failure) -> stopped.cancel(false))
                .toCompletableFuture();
        Utils.scheduleWithVariableRate(
                stopped,
                Runnable::run,
                () -> look(informer.lastSyncResourceVersion()),
                GLANCE.toMillis(),
                GLANCE::toMillis,
                TimeUnit.MILLISECONDS);
    }

    private synchronized void look(@Nullable String now) {
        AbstractWatchManager<T> current = watch;
        if (current == null || !current.isWatching() || !Objects.equals(now, position)) {
            position = now;
            movedAt = System.nanoTime();
        } else if (System.nanoTime() - movedAt >= SILENCE.toNanos()) {
            movedAt = System.nanoTime();
            current.closeRequest();
        }
    }

    @Override
    public CompletableFuture<AbstractWatchManager<T>> submitWatch(ListOptions options, Watcher<T> watcher) {
        CompletableFuture<AbstractWatchManager<T>> opening = source.submitWatch(options, watcher);
        var unused = opening.thenAccept(opened -> {
            opened.setWatchEndCheckMs(CLOSE_PATIENCE_MILLIS);
            watch = opened;
        });
        return opening;
    }

    @Override
    public CompletableFuture<L> submitList(ListOptions options) {
        return source.submitList(options);
    }

    @Override
    public Long getLimit() {
        return source.getLimit();
    }

    @Override
    public int getWatchReconnectInterval() {
        return source.getWatchReconnectInterval();
    }

    @Override
    public String getApiEndpointPath() {
        return source.getApiEndpointPath();
    }

    @Override
    public Config getConfig() {
        return source.getConfig();
    }
}
