package dev.drover.component.reconcile;

import dev.drover.component.kube.Cluster;
import dev.drover.component.model.ObjectRef;
import dev.drover.component.model.Problem;
import dev.drover.component.run.Guard;
import dev.drover.component.run.Operation;
import dev.drover.component.run.Waker;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultComponent;

/** {@code reconcile:PLURAL.GROUP} starts a route for each object of a kind; {@code reconcile:STEP} reports on a run. */
public final class ReconcileComponent extends DefaultComponent {
    private final Cluster cluster;
    private final Guard guard;
    private final Map<Selection, Controller> controllers = new ConcurrentHashMap<>();

    public ReconcileComponent(Cluster cluster, Guard guard) {
        this.cluster = cluster;
        this.guard = guard;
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
        Controller controller = controllers.computeIfAbsent(selection, unused -> {
            Controller created = new Controller(selection, cluster.store(cluster.type(selection.type())));
            created.start();
            return created;
        });
        return new ReconcileConsumer(endpoint, processor, controller, cluster, guard);
    }

    Producer producer(StepEndpoint endpoint) {
        return new StepProducer(endpoint, guard, new Bookkeeper(cluster, guard), this::wake);
    }

    private void wake(ObjectRef object) {
        List<Controller> ofType = controllers.values().stream()
                .filter(controller -> controller.selection().type().equals(object.type()))
                .toList();
        if (ofType.isEmpty()) {
            throw new Problem("Cannot wake %s: no route starts from reconcile:%s.".formatted(object, object.type()));
        }
        ofType.forEach(controller ->
                controller.wake(controller.store().type().ref(object.namespace(), object.name()), Waker.NOBODY));
    }
}
