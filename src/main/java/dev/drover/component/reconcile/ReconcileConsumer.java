package dev.drover.component.reconcile;

import dev.drover.component.kube.Cluster;
import dev.drover.component.run.Guard;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.Processor;
import org.apache.camel.StartupListener;
import org.apache.camel.spi.ExecutorServiceManager;
import org.apache.camel.support.DefaultConsumer;
import org.jspecify.annotations.Nullable;

/** A pool of workers that take keys from a controller's queue and send each resource through the route. */
final class ReconcileConsumer extends DefaultConsumer implements StartupListener {
    private final ResourceEndpoint endpoint;
    private final Controller controller;
    private final Stages stages;
    private final Reconciler reconciler;
    private volatile @Nullable ExecutorService workers;

    ReconcileConsumer(
            ResourceEndpoint endpoint, Processor processor, Controller controller, Cluster cluster, Guard guard) {
        super(endpoint, processor);
        this.endpoint = endpoint;
        this.controller = controller;
        this.stages = new Stages(endpoint, this);
        this.reconciler = new Reconciler(endpoint, controller, cluster, guard, stages);
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        controller.claim();
        String name = controller.store().type().plural();
        stages.start(name);
        workers = executors().newFixedThreadPool(this, name, endpoint.concurrency());
        // Not before every route has started, or a run would find hooks and direct: routes missing.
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

    private void startWorkers() {
        ExecutorService pool = workers;
        if (pool != null) {
            IntStream.range(0, endpoint.concurrency()).forEach(unused -> pool.execute(() -> work(pool)));
        }
    }

    @Override
    protected void doStop() throws Exception {
        ExecutorService pool = workers;
        if (pool != null) {
            workers = null;
            controller.queue().nudge();
            executors().shutdownGraceful(pool);
            stages.stop();
            controller.release();
        }
        super.doStop();
    }

    private void work(ExecutorService pool) {
        WorkQueue queue = controller.queue();
        BooleanSupplier wanted = () -> pool.equals(workers);
        try {
            for (Optional<String> key = queue.take(wanted); key.isPresent(); key = queue.take(wanted)) {
                try {
                    reconciler.reconcile(key.get());
                } finally {
                    queue.done(key.get());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private ExecutorServiceManager executors() {
        return endpoint.getCamelContext().getExecutorServiceManager();
    }
}
