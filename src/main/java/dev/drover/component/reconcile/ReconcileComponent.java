package dev.drover.component.reconcile;

import dev.drover.component.kube.Cluster;
import dev.drover.component.run.Guard;
import dev.drover.component.run.Operation;
import java.util.Map;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultComponent;

/** {@code reconcile:PLURAL.GROUP} starts a route for each object of a kind; {@code reconcile:STEP} reports on a run. */
public final class ReconcileComponent extends DefaultComponent {
    private final Cluster cluster;
    private final Guard guard;
    private final Controllers controllers;

    public ReconcileComponent(Cluster cluster, Guard guard) {
        this.cluster = cluster;
        this.guard = guard;
        this.controllers = new Controllers(cluster);
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) throws Exception {
        // A step's name has no dot. A core type, whose group is empty, ends in one: "reconcile:namespaces.".
        Endpoint endpoint = remaining.contains(".")
                ? new ResourceEndpoint(uri, this, remaining.replaceFirst("\\.$", ""))
                : new StepEndpoint(uri, this, Operation.named("reconcile", remaining, Step.values(), parameters));
        setProperties(endpoint, parameters);
        return endpoint;
    }

    Consumer consumer(ResourceEndpoint endpoint, Selection selection, Processor processor) {
        return new ReconcileConsumer(endpoint, processor, controllers.of(selection), cluster, guard);
    }

    Producer producer(StepEndpoint endpoint) {
        return new StepProducer(endpoint, guard, new Bookkeeper(cluster, guard), controllers);
    }
}
