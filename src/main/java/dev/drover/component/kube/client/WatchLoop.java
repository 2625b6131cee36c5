package dev.drover.component.kube.client;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.retry.Backoff;
import io.fabric8.kubernetes.client.utils.Utils;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lists objects and then watches them, and reconnects after any failure until it is closed.
 *
 * <p>The fabric8 informer is not used, because it resumes from its last resource version after any interruption. An API
 * server whose etcd was restored from a snapshot accepts that version although the version lies in its future, and then
 * sends nothing. So this loop resumes only if the API server answers at once and its resource version has not gone
 * back. After any outage, the loop lists again.
 */
public final class WatchLoop implements StartableWatch {
    private static final Logger LOG = LoggerFactory.getLogger(WatchLoop.class);
    private static final Backoff RETRY = new Backoff(Duration.ofMillis(250), Duration.ofSeconds(8));
    private static final Duration TICK = Duration.ofSeconds(5);

    /**
     * A watch that is silent for this long is opened again, because a stalled connection looks just like an idle one.
     * The time is longer than the minute between the API server's bookmark events.
     */
    private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(65);

    /** A watch that ends sooner than this has failed, and is opened again only after a back-off. */
    private static final Duration MIN_HEALTHY_DURATION = Duration.ofMillis(500);

    /**
     * The API server is asked to end each watch after a random time between this and twice this, so that the watches do
     * not all reconnect at once.
     */
    private static final Duration MIN_WATCH_LIFETIME = Duration.ofMinutes(15);

    /** Receives the objects of the lists and the events of the watch, from one thread at a time. */
    public interface Receiver {
        /** Signals that a list begins. Resource versions may from now on be lower than those seen before. */
        void listing();

        void put(String key, KubeObject object);

        /** Signals that the list has ended. The list is not complete if it had further pages that were not fetched. */
        void listed(Set<String> keys, boolean complete);

        void remove(String key, KubeObject last);

        /** Does periodic work. This is called every few seconds, and from a different thread than the other methods. */
        default void tick() {}
    }

    private final WatchRequests requests;
    private final Receiver receiver;
    private final AtomicReference<@Nullable Connection> current = new AtomicReference<>();
    private final CompletableFuture<?> closed = new CompletableFuture<>();
    private volatile long position;
    private volatile int failures;
    private volatile @Nullable String lastWarning;
    private volatile @Nullable Instant downSince;
    private volatile Instant deliveredAt = Instant.now();

    WatchLoop(WatchRequests requests, Receiver receiver) {
        this.requests = requests;
        this.receiver = receiver;
    }

    @Override
    public void start() {
        try {
            list();
            open();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
        Utils.scheduleWithVariableRate(
                closed,
                requests.api().transport().executor(),
                this::tick,
                TICK.toMillis(),
                TICK::toMillis,
                TimeUnit.MILLISECONDS);
    }

    /** Returns the resource version up to which every change has been delivered, or 0 during a list. */
    long position() {
        return position;
    }

    public static long parseVersion(String resourceVersion) {
        return resourceVersion.isEmpty() ? 0 : Long.parseLong(resourceVersion);
    }

    private void list() {
        position = 0;
        receiver.listing();
        Set<String> keys = new HashSet<>();
        WatchRequests.Page page;
        String next = "";
        do {
            page = requests.page(next);
            for (KubeObject object : page.objects()) {
                String key = keyOf(object);
                keys.add(key);
                receiver.put(key, object);
            }
            next = page.next();
        } while (!next.isEmpty() && !requests.metadataOnly());
        receiver.listed(keys, next.isEmpty());
        position = parseVersion(page.resourceVersion());
    }

    private void open() {
        Connection connection = new Connection();
        current.set(connection);
        try {
            Duration timeout = MIN_WATCH_LIFETIME.plusSeconds(
                    ThreadLocalRandom.current().nextLong(MIN_WATCH_LIFETIME.toSeconds()));
            WatchRequests.OpenWatch request = requests.watch(position, timeout, connection::onEvent);
            connection.request = request;
            var unused = request.ended().whenComplete((done, failure) -> connection.onEnd(failure));
        } catch (RuntimeException e) {
            // Whoever has already retired the connection has also arranged the next attempt.
            if (connection.retire()) {
                throw e;
            }
        }
        if (closed.isDone() || !connection.equals(current.get())) {
            connection.closeRequest();
        }
    }

    private void reconnect(boolean mayResume) {
        if (closed.isDone() || requests.api().transport().closed()) {
            close();
            return;
        }
        try {
            if (!mayResume || parseVersion(requests.currentVersion()) < position) {
                list();
            }
            open();
            lastWarning = null;
        } catch (RuntimeException e) {
            warnOnce(DroverException.describe(e));
            listLater();
        }
    }

    private void warnOnce(String warning) {
        if (!warning.equals(lastWarning) && !closed.isDone()) {
            LOG.warn("{}", warning);
        }
        lastWarning = warning;
    }

    private void listLater() {
        int failed = failures + 1;
        failures = failed;
        var unused = Utils.schedule(
                requests.api().transport().executor(),
                () -> reconnect(/* mayResume= */ false),
                RETRY.after(failed).toMillis(),
                TimeUnit.MILLISECONDS);
    }

    private void tick() {
        receiver.tick();
        Connection connection = current.get();
        if (connection != null && connection.silent() && connection.retire()) {
            connection.closeRequest();
            reconnect(/* mayResume= */ true);
        }
    }

    private static String keyOf(KubeObject object) {
        return ObjectRef.key(object.namespace(), object.name());
    }

    @Override
    public boolean connected() {
        Connection connection = current.get();
        return connection != null && connection.request != null;
    }

    @Override
    public Duration downFor(Instant now) {
        Instant since = connected() ? null : requireNonNullElse(downSince, now);
        downSince = since;
        return since == null ? Duration.ZERO : Duration.between(since, now);
    }

    @Override
    public Duration age(Instant now) {
        return Duration.between(deliveredAt, now);
    }

    @Override
    public void resetDownTimer() {
        downSince = null;
    }

    @Override
    public boolean served() {
        return requests.api().served();
    }

    @Override
    public void close() {
        closed.cancel(/* mayInterruptIfRunning= */ false);
        Optional.ofNullable(current.getAndSet(null)).ifPresent(Connection::closeRequest);
    }

    @Override
    public String toString() {
        return requests.toString();
    }

    /** Represents one watch request. Its events are dropped once it is no longer the current request. */
    private final class Connection {
        private final long openedAt = System.nanoTime();
        private volatile long lastEventAt = openedAt;
        private volatile WatchRequests.@Nullable OpenWatch request;

        synchronized void onEvent(WatchRequests.EventType type, KubeObject object) {
            if (!equals(current.get())) {
                return;
            }
            lastEventAt = System.nanoTime();
            switch (type) {
                case ADDED, MODIFIED -> receiver.put(keyOf(object), object);
                case DELETED -> receiver.remove(keyOf(object), object);
                case BOOKMARK -> {}
                case ERROR -> {
                    // The usual error says that the resource version is too old to resume from.
                    replace(/* mayResume= */ false);
                    return;
                }
            }
            if (type != WatchRequests.EventType.BOOKMARK) {
                deliveredAt = Instant.now();
            }
            position = parseVersion(object.resourceVersion());
        }

        /**
         * Takes the exception with which an event could not be handled, if any. A new list makes up for such an event.
         */
        void onEnd(@Nullable Throwable failure) {
            if (failure != null) {
                warnOnce("Cannot watch %s: %s".formatted(requests, DroverException.describe(failure)));
            }
            replace(/* mayResume= */ failure == null);
        }

        private void replace(boolean mayResume) {
            if (!retire()) {
                return;
            }
            closeRequest();
            if (System.nanoTime() - openedAt < MIN_HEALTHY_DURATION.toNanos()) {
                listLater();
            } else {
                failures = 0;
                requests.api().transport().executor().execute(() -> reconnect(mayResume));
            }
        }

        /**
         * Makes this connection no longer the current connection. Returns true to exactly one caller, which must then
         * arrange the next connection.
         */
        synchronized boolean retire() {
            return current.compareAndSet(this, null);
        }

        boolean silent() {
            return request != null && System.nanoTime() - lastEventAt >= IDLE_TIMEOUT.toNanos();
        }

        void closeRequest() {
            Optional.ofNullable(request).ifPresent(open -> open.body().cancel());
        }
    }
}
