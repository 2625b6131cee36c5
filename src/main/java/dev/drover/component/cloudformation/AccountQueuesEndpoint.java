package dev.drover.component.cloudformation;

import static java.util.Objects.requireNonNull;

import dev.drover.component.model.DroverException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.camel.Component;
import org.apache.camel.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultConsumer;
import org.apache.camel.support.DefaultEndpoint;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.model.Message;

/**
 * This endpoint is {@code aws2-cloudformation:notifications}. It reads the notification queues of the accounts and
 * regions other than Drover's own, which come and go while Drover runs. Each queue has its own thread, so an account
 * that does not answer delays no other.
 */
final class AccountQueuesEndpoint extends DefaultEndpoint {
    private static final Duration NEW_QUEUE_POLL = Duration.ofSeconds(1);
    private static final Duration PAUSE_AFTER_ERROR = Duration.ofSeconds(10);

    private final Supplier<AwsClients> clients;

    AccountQueuesEndpoint(String uri, Component component, Supplier<AwsClients> clients) {
        super(uri, component);
        this.clients = clients;
    }

    @Override
    public Producer createProducer() {
        throw new DroverException("aws2-cloudformation:notifications can only start a route.");
    }

    @Override
    public Consumer createConsumer(Processor processor) {
        return new QueueReaders(processor);
    }

    private final class QueueReaders extends DefaultConsumer {
        private final Map<AccountConnection, ScheduledExecutorService> readers = new ConcurrentHashMap<>();
        private @Nullable ScheduledExecutorService supervisor;

        QueueReaders(Processor processor) {
            super(AccountQueuesEndpoint.this, processor);
        }

        @Override
        protected void doStart() throws Exception {
            super.doStart();
            supervisor = repeat(this::startAndStopReaders, NEW_QUEUE_POLL);
        }

        @Override
        protected void doStop() throws Exception {
            synchronized (readers) {
                Stream.concat(Stream.ofNullable(supervisor), readers.values().stream())
                        .forEach(this::end);
                readers.clear();
            }
            super.doStop();
        }

        private void startAndStopReaders() {
            List<AccountConnection> connections = clients.get().otherConnections();
            synchronized (readers) {
                List.copyOf(readers.keySet()).stream()
                        .filter(connection -> !connections.contains(connection))
                        .forEach(gone -> end(requireNonNull(readers.remove(gone))));
                connections.stream()
                        .filter(connection -> connection.channel.ready() && !isStoppingOrStopped())
                        .forEach(connection ->
                                readers.computeIfAbsent(connection, key -> repeat(() -> read(key), PAUSE_AFTER_ERROR)));
            }
        }

        private void read(AccountConnection connection) {
            while (!Thread.currentThread().isInterrupted() && !isStoppingOrStopped()) {
                connection.channel.receive(this::handle);
            }
        }

        private boolean handle(Message message) {
            if (isStoppingOrStopped()) {
                return false;
            }
            Exchange exchange = createExchange(/* autoRelease= */ true);
            exchange.getMessage().setBody(message.body());
            // The error handling of the routes knows a notification by this header, which aws2-sqs sets too.
            exchange.getMessage().setHeader("CamelAwsSqsReceiptHandle", message.receiptHandle());
            try {
                getProcessor().process(exchange);
                return exchange.getException() == null;
            } catch (Exception e) {
                getExceptionHandler().handleException(e);
                return false;
            }
        }

        /** Runs a task again and again on a thread of its own, whether or not it fails. */
        private ScheduledExecutorService repeat(Runnable task, Duration pause) {
            ScheduledExecutorService thread = getCamelContext()
                    .getExecutorServiceManager()
                    .newSingleThreadScheduledExecutor(this, "account-queue");
            var unused = thread.scheduleWithFixedDelay(
                    () -> {
                        try {
                            task.run();
                        } catch (RuntimeException e) {
                            if (!thread.isShutdown()) {
                                getExceptionHandler().handleException(e);
                            }
                        }
                    },
                    0,
                    pause.toMillis(),
                    TimeUnit.MILLISECONDS);
            return thread;
        }

        private void end(ScheduledExecutorService thread) {
            getCamelContext().getExecutorServiceManager().shutdownNow(thread);
        }
    }
}
