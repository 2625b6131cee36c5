package dev.drover.engine.reconcile;

import static dev.drover.engine.reconcile.ResourceEndpoint.RESYNC;

import dev.drover.component.kube.cache.FullyCachedObjects;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.object.ShardLabels;
import dev.drover.engine.run.Leadership;
import dev.drover.engine.run.Operation;
import dev.drover.engine.run.ReconcileTrigger;
import dev.drover.engine.run.RouteGate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultComponent;

/**
 * This Camel component provides the scheme {@code reconcile:}. A route that starts from {@code reconcile:PLURAL.GROUP}
 * is called to reconcile each object of that kind. Within such a route, steps such as {@code reconcile:ready} report
 * how the reconcile went.
 */
public final class ReconcileComponent extends DefaultComponent {

    /** The route that every reconcile passes through before the kind's own route. */
    public static final String BEFORE = "direct:before-run";

    /** The route that every reconcile passes through after the kind's own route. */
    public static final String AFTER = "direct:after-run";

    // A full history takes about 10 MB.
    private static final int HISTORY_CAPACITY = 100_000;

    private final ReconcileEngine engine;
    private final Controllers controllers;
    private final ReconcileHistory history = new ReconcileHistory(HISTORY_CAPACITY);
    private final List<ReconcileListener> listeners = new CopyOnWriteArrayList<>(List.of(history));

    public ReconcileComponent(ReconcileEngine engine) {
        this.engine = engine;
        this.controllers = new Controllers(engine.cluster(), engine.leadershipOf());
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) {
        // A step's name has no dot. A type in the core group, whose name is empty, ends in a dot:
        // "reconcile:namespaces.".
        boolean namesKind = remaining.contains(".");
        if (namesKind) {
            parameters.putIfAbsent(
                    RESYNC.name(), getCamelContext().resolvePropertyPlaceholders("{{drover.resync:10m}}"));
        }
        return namesKind
                ? new ResourceEndpoint(uri, this, remaining.replaceFirst("\\.$", ""))
                : new ReconcileStepEndpoint(
                        uri, this, Operation.named("reconcile", remaining, ReconcileOperation.values(), parameters));
    }

    public RouteGate gate() {
        return engine.gate();
    }

    /**
     * Returns the resources that the routes reconcile. An overlay (see {@link ResourceSelection}) is listed as the
     * resource that it belongs to.
     */
    public List<ObjectRef> resources() {
        return controllers.withStartedRoute().flatMap(Controller::primaries).toList();
    }

    /** Returns the resource under whose key an object is reconciled, or empty if no route selects the object. */
    public Optional<ObjectRef> resourceOf(KubeObject object) {
        ObjectRef ref = engine.cluster().typeOf(object).ref(object);
        return controllers
                .startedControllerFor(ref)
                .flatMap(controller -> controller.selection().primaryOf(ref));
    }

    /**
     * Reconciles a resource in the calling thread. This is only for an engine that runs no workers, as in a dry run;
     * see {@link ReconcileEngine#automatic}.
     */
    public Optional<ReconcileReport> reconcileNow(ObjectRef resource) {
        return controllers
                .startedControllerFor(resource)
                .flatMap(Controller::reconciler)
                .flatMap(reconciler -> reconciler.reconcile(resource.key(), List.of()));
    }

    /**
     * Describes a resource's last reconciles and its next reconcile, for {@code drover explain}.
     *
     * @param kind a kind, a plural or PLURAL.GROUP, in any case
     * @throws DroverException if no route reconciles that kind
     */
    public Explanation explain(String kind, String namespace, String name) {
        Controller controller = controllers.forKindAndName(kind, name);
        ObjectRef requested = controller.store().type().ref(namespace, name);
        ObjectRef primary = controller.selection().primaryOf(requested).orElse(requested);
        FullyCachedObjects store = controller.store();
        String shard = (store.leavesOut(primary) ? store.get(primary, ReconcileTrigger.NOBODY) : store.known(primary))
                .map(ShardLabels::requestedBy)
                .orElse(controller.leadership().role().shard());
        return new Explanation(
                controller.store().type().kind() + " " + primary.key(),
                controller.leadership().role().replica(),
                role(controller, shard),
                controller.leadership().role().leader(),
                shard,
                history.of(primary),
                history.eventsOf(primary),
                engine.cluster().subscriptions().topicsOf(controller.trigger(primary)).stream()
                        .filter(topic -> !topic.equals(primary))
                        .map(Object::toString)
                        .sorted()
                        .toList(),
                controller.queue().next(primary.key()).orElse(null));
    }

    /**
     * Triggers a reconcile of one resource.
     *
     * @throws DroverException if the resource does not exist, or this replica may not reconcile it now
     */
    public void trigger(String kind, String namespace, String name, String cause) {
        Controller controller = controllers.forKindAndName(kind, name);
        ObjectRef ref = controller.store().type().ref(namespace, name);
        String shard = ShardLabels.requestedBy(controller
                .store()
                .get(ref, ReconcileTrigger.NOBODY)
                .orElseThrow(() -> new DroverException("There is no %s.".formatted(ref))));
        String obstacle = switch (role(controller, shard)) {
            case OWNER -> "";
            case PAUSED -> "its kind is paused";
            case STANDBY ->
                "this replica is a standby. Ask "
                        + controller.leadership().role().leader();
            case OTHER_SHARD -> "it belongs to shard " + shard;
        };
        if (!obstacle.isEmpty()) {
            throw new DroverException("%s cannot be reconciled here: %s.".formatted(ref, obstacle));
        }
        controller.enqueue(ref, ReconcileTrigger.NOBODY, cause);
    }

    /**
     * Calls a listener for each kind that a route has started from, and for each such kind that is added later. The
     * listener may be called more than once for a kind.
     */
    public void onKind(java.util.function.Consumer<ResourceType> listener) {
        controllers.onKind(listener);
    }

    public void onReconcile(ReconcileListener listener) {
        listeners.add(listener);
    }

    public ControllerStatistics statistics(ResourceType type) {
        return controllers.statistics(type);
    }

    private static Explanation.Role role(Controller controller, String shard) {
        Leadership.Role role = controller.leadership().role();
        if (!role.shard().equals(shard)) {
            return Explanation.Role.OTHER_SHARD;
        }
        if (!role.leading()) {
            return Explanation.Role.STANDBY;
        }
        return role.paused() || controller.reconciler().isEmpty() ? Explanation.Role.PAUSED : Explanation.Role.OWNER;
    }

    Controller controller(ResourceSelection selection) {
        return controllers.of(selection);
    }

    Consumer consumer(ResourceEndpoint endpoint, ResourceSelection selection, Processor processor) {
        return new ReconcileConsumer(
                endpoint,
                processor,
                controllers.of(selection),
                engine,
                (primary, resource, report) ->
                        listeners.forEach(listener -> listener.reconciled(primary, resource, report)));
    }

    Producer producer(ReconcileStepEndpoint endpoint) {
        return new ReconcileStepProducer(endpoint, engine, controllers);
    }
}
