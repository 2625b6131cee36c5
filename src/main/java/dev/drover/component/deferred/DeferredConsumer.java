package dev.drover.component.deferred;

import static java.util.Objects.requireNonNull;

import dev.drover.component.model.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.spi.ExceptionHandler;
import org.apache.camel.support.DefaultConsumer;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the real consumer once its endpoint can be made, and logs each of its troubles once, in one line. */
final class DeferredConsumer extends DefaultConsumer implements ExceptionHandler {
    private static final Logger LOG = LoggerFactory.getLogger(DeferredConsumer.class);
    private static final Duration RETRY = Duration.ofSeconds(5);
    private static final Duration QUIET = Duration.ofMinutes(1);

    private final String target;
    private final Object handover = new Object();
    private @Nullable ScheduledExecutorService starter;
    private volatile @Nullable DefaultConsumer consumer;
    private volatile Instant loggedAt = Instant.MIN;

    DeferredConsumer(Endpoint endpoint, Processor processor, String target) {
        super(endpoint, processor);
        this.target = target;
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        starter = getEndpoint()
                .getCamelContext()
                .getExecutorServiceManager()
                .newSingleThreadScheduledExecutor(this, "deferred");
        var unused = starter.scheduleWithFixedDelay(this::attempt, 0, RETRY.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    protected void doStop() throws Exception {
        getEndpoint().getCamelContext().getExecutorServiceManager().shutdownNow(requireNonNull(starter));
        synchronized (handover) {
            ServiceHelper.stopAndShutdownService(consumer);
            consumer = null;
        }
        super.doStop();
    }

    private void attempt() {
        try {
            if (consumer != null) {
                return;
            }
            Endpoint endpoint = getEndpoint().getCamelContext().getEndpoint(target);
            DefaultConsumer created = (DefaultConsumer) endpoint.createConsumer(getProcessor());
            created.setRoute(getRoute());
            created.setRouteId(getRouteId());
            created.setExceptionHandler(this);
            synchronized (handover) {
                if (isRunAllowed() && !isStopping()) {
                    ServiceHelper.startService(endpoint, created);
                    consumer = created;
                }
            }
        } catch (Exception e) {
            handleException(e);
        }
    }

    @Override
    public void handleException(Throwable failure) {
        Instant now = Instant.now();
        if (loggedAt.isBefore(now.minus(QUIET))) {
            loggedAt = now;
            LOG.warn("Route {} keeps trying after: {}", getRouteId(), Problem.describe(failure));
        }
    }

    @Override
    public void handleException(String message, Throwable failure) {
        handleException(failure);
    }

    @Override
    public void handleException(String message, Exchange exchange, Throwable failure) {
        handleException(failure);
    }
}
