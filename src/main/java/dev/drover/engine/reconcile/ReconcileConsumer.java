package dev.drover.engine.reconcile;

import static dev.drover.engine.reconcile.ResourceEndpoint.CONCURRENCY;

import dev.drover.engine.run.RouteGate;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BooleanSupplier;
import org.apache.camel.CamelContext;
import org.apache.camel.Processor;
import org.apache.camel.StartupListener;
import org.apache.camel.spi.ExecutorServiceManager;
import org.apache.camel.support.DefaultConsumer;
import org.jspecify.annotations.Nullable;

/** Runs a pool of workers that take keys from a controller's queue and send each resource through the route. */
final class ReconcileConsumer extends DefaultConsumer implements StartupListener {
    private final ResourceEndpoint endpoint;
    private final Controller controller;
    private final ReconcileEngine engine;
    private final ReconcileStages stages;
    private final Reconciler reconciler;
    private volatile @Nullable ExecutorService workers;
    private @Nullable ExecutorService startedPool;

    ReconcileConsumer(
            ResourceEndpoint endpoint,
            Processor processor,
            Controller controller,
            ReconcileEngine engine,
            ReconcileListener listener) {
        super(endpoint, processor);
        this.endpoint = endpoint;
        this.controller = controller;
        this.stages = new ReconcileStages(endpoint, this, engine.clock());
        this.engine = engine;
        this.reconciler = new Reconciler(endpoint, controller, engine, stages, listener);
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        controller.registerReconciler(reconciler);
        String name = controller.store().type().plural();
        stages.start(name);
        workers = executors().newFixedThreadPool(this, name, endpoint.required(CONCURRENCY));
        // The workers must not start before every route has started, or a reconcile would find hooks and direct: routes
        // missing.
        endpoint.getCamelContext().addStartupListener(this);
    }

    @Override
    public void onCamelContextStarted(CamelContext context, boolean alreadyStarted) {
        if (alreadyStarted) {
            startWorkers();
        }
    }

    @Override
    public void onCamelContextFullyStarted(CamelContext context, boolean alreadyStarted) {
        startWorkers();
    }

    /**
     * Starts the workers once for each pool, although Camel calls its startup listeners again whenever a route is
     * added.
     */
    private synchronized void startWorkers() {
        ExecutorService pool = workers;
        if (pool != null && engine.automatic() && !pool.equals(startedPool)) {
            startedPool = pool;
            new Workers(pool).addOne();
        }
    }

    @Override
    protected void doStop() throws Exception {
        ExecutorService pool = workers;
        if (pool != null) {
            workers = null;
            controller.queue().wakeWorkers();
            if (engine.gate().isShut()) {
                // The RouteGate is shut, so the only reconciles left are those that it has evicted (cancelled). They
                // take no further step, and waiting for them could hang on a stuck call.
                executors().shutdown(pool);
            } else {
                executors().shutdownGraceful(pool);
            }
            stages.stop();
            controller.unregisterReconciler();
        }
        super.doStop();
    }

    /**
     * Runs the workers of one pool. There is one worker at first, and another is added whenever all are busy, up to the
     * option {@code concurrency}. So a kind that has few resources, or none, costs one thread.
     */
    private final class Workers {
        private final ExecutorService pool;
        private int started;
        private int busy;

        Workers(ExecutorService pool) {
            this.pool = pool;
        }

        synchronized void addOne() {
            // The pool refuses the worker if the route has just stopped.
            try {
                started++;
                pool.execute(this::work);
            } catch (RejectedExecutionException stopped) {
                started--;
            }
        }

        private synchronized void begin() {
            if (++busy == started && started < endpoint.required(CONCURRENCY)) {
                addOne();
            }
        }

        private synchronized void end() {
            busy--;
        }

        private void work() {
            WorkQueue queue = controller.queue();
            BooleanSupplier poolIsCurrent = () -> pool.equals(workers);
            try {
                for (var item = queue.take(poolIsCurrent); item.isPresent(); item = queue.take(poolIsCurrent)) {
                    try {
                        begin();
                        process(item.get(), poolIsCurrent);
                    } finally {
                        end();
                        queue.done(item.get().key());
                    }
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /**
     * Reconciles one work item. If the route stops while the item is waiting at the {@link RouteGate}, the item goes
     * back into the queue for the route that replaces this route.
     */
    private void process(WorkQueue.WorkItem item, BooleanSupplier poolIsCurrent) throws InterruptedException {
        Optional<RouteGate.Permit> entered = engine.gate().enter(poolIsCurrent);
        if (entered.isEmpty()) {
            requeue(item);
            return;
        }
        try (RouteGate.Permit permit = entered.get()) {
            if (poolIsCurrent.getAsBoolean()) {
                stages.runWithPermit(permit, () -> reconciler.reconcile(item.key(), item.causes()));
            } else {
                requeue(item);
            }
        }
    }

    private void requeue(WorkQueue.WorkItem item) {
        item.causes().forEach(cause -> controller.queue().add(item.key(), Duration.ZERO, cause));
    }

    private ExecutorServiceManager executors() {
        return endpoint.getCamelContext().getExecutorServiceManager();
    }
}
