package dev.drover.component.cloudformation;

import dev.drover.component.model.DroverException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;

/**
 * Paces the calls to CloudFormation in one account and region, which AWS throttles as a whole. It also keeps a slow or
 * silent account from taking up the workers that the other accounts need.
 */
final class AccountTraffic implements ExecutionInterceptor {
    /** Each kind has eight workers, so even two accounts that hang at the same moment leave some of them free. */
    private static final int MAX_CALLS = 3;

    /** A call that fails only after this long shows that the account does not answer. */
    private static final Duration SLOW_FAILURE = Duration.ofSeconds(10);

    private static final Duration PAUSE_AFTER_SLOW_FAILURE = Duration.ofSeconds(30);
    private static final Duration MIN_POSTPONEMENT = Duration.ofMillis(50);
    private static final Duration MAX_POSTPONEMENT = Duration.ofMinutes(1);

    private record Outage(DroverException cause, Instant pausedUntil) {}

    private final Duration spacing;
    private final InstantSource clock;
    private final AtomicLong nextSlotNanos = new AtomicLong(System.nanoTime());
    private int callsUnderWay;
    private Instant lastPostponedTo = Instant.EPOCH;
    private @Nullable Outage outage;

    AccountTraffic(int requestsPerSecond, InstantSource clock) {
        // Requests are a tenth further apart than the limit asks, because delays on the way can bring them closer
        // again.
        this.spacing = Duration.ofMillis(1100).dividedBy(requestsPerSecond);
        this.clock = clock;
    }

    /** Spaces out the requests, including the SDK's own retries. */
    @Override
    public void beforeTransmission(Context.BeforeTransmission context, ExecutionAttributes attributes) {
        long now = System.nanoTime();
        long step = spacing.toNanos();
        // Reserve the next free time slot, or the present moment if that slot has passed.
        long slot = nextSlotNanos.updateAndGet(next -> (next - now > 0 ? next : now) + step) - step;
        try {
            TimeUnit.NANOSECONDS.sleep(slot - now);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    void run(Runnable call) {
        synchronized (this) {
            callsUnderWay++;
        }
        finish(() -> {
            call.run();
            return true;
        });
    }

    /**
     * Makes a call, unless enough calls are under way. In that case {@code postponed} gets the time at which to try
     * again. Those times are spaced by the rate limit, so that the callers do not all return at once.
     *
     * @throws DroverException at once, with the earlier failure, while the account is known not to answer
     */
    <T> T callUnlessBusy(Supplier<T> call, Function<Instant, T> postponed) {
        synchronized (this) {
            Instant now = clock.instant();
            // After the pause, one call at a time finds out whether the account is back.
            if (outage != null && (callsUnderWay > 0 || now.isBefore(outage.pausedUntil()))) {
                throw new DroverException(DroverException.describe(outage.cause()), outage.cause());
            }
            if (callsUnderWay >= MAX_CALLS) {
                Instant earliest = now.plus(MIN_POSTPONEMENT);
                Instant next = lastPostponedTo.plus(spacing);
                lastPostponedTo = next.isBefore(earliest) || next.isAfter(now.plus(MAX_POSTPONEMENT)) ? earliest : next;
                return postponed.apply(lastPostponedTo);
            }
            callsUnderWay++;
        }
        return finish(call);
    }

    private <T> T finish(Supplier<T> call) {
        Instant start = clock.instant();
        Outage found = null;
        try {
            return call.get();
        } catch (DroverException e) {
            Instant now = clock.instant();
            found = now.isAfter(start.plus(SLOW_FAILURE)) ? new Outage(e, now.plus(PAUSE_AFTER_SLOW_FAILURE)) : null;
            throw e;
        } finally {
            synchronized (this) {
                callsUnderWay--;
                outage = found;
            }
        }
    }
}
