package dev.drover.engine.reconcile;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.ownership.DeletionPolicy;
import dev.drover.engine.run.DeclaredEndpoint;
import dev.drover.engine.run.EndpointOption;
import java.time.Duration;
import java.util.List;
import org.apache.camel.Consumer;
import org.apache.camel.Processor;
import org.apache.camel.Producer;

/** This endpoint is {@code reconcile:PLURAL.GROUP}, from which the route that reconciles a kind starts. */
public final class ResourceEndpoint extends DeclaredEndpoint {
    static final EndpointOption.Literal<String> NAME =
            EndpointOption.literal("name", String.class, "Reconciles only the object of this name.");
    static final EndpointOption.Literal<String> OVERLAY = EndpointOption.literal(
            "overlay",
            String.class,
            "The name of a second object, which is reconciled together with the object in the option name and gets the same status. If only the second object exists, the route gets that object as its body.");
    static final EndpointOption.Literal<Integer> CONCURRENCY = EndpointOption.literal(
                    "concurrency", Integer.class, "How many objects are reconciled at once.")
            .byDefault(8);
    static final EndpointOption.Literal<Duration> RESYNC = EndpointOption.literal(
                    "resync",
                    Duration.class,
                    "How long an object may go without a reconcile. The setting drover.resync changes the default.")
            .byDefault(Duration.ofMinutes(10));
    static final EndpointOption.Literal<Duration> TIMEOUT = EndpointOption.literal(
                    "timeout", Duration.class, "How long a route may take before the reconcile is interrupted.")
            .byDefault(Duration.ofMinutes(5));
    static final EndpointOption.Literal<Boolean> FINALIZER = EndpointOption.literal(
                    "finalizer",
                    Boolean.class,
                    "Whether Drover adds a finalizer. A deleted resource then stays until a reconcile reports no wait, progress or failure.")
            .byDefault(true);
    static final EndpointOption.Literal<String> FORMER_FINALIZER = EndpointOption.literal(
            "formerFinalizer",
            String.class,
            "The prefix of the finalizers of an operator that Drover replaces. Those finalizers count as Drover's own.");
    static final EndpointOption.Literal<String> FINALIZER_EVENT = EndpointOption.literal(
            "finalizerEvent",
            String.class,
            "Records an Event when the finalizer is added. The Event's reason is this text followed by Success or Failed.");
    static final EndpointOption.Literal<DeletionPolicy> DELETION_POLICY = EndpointOption.literal(
                    "deletionPolicy",
                    DeletionPolicy.class,
                    "The deletion policy of an object that lacks the annotation drover.dev/deletion-policy.")
            .byDefault(DeletionPolicy.DELETE);
    static final EndpointOption.Literal<Boolean> RUN_WHEN_RETAINED = EndpointOption.literal(
                    "runWhenRetained",
                    Boolean.class,
                    "Whether the route also runs for a resource that is deleted under the policy retain. The route must then check intent.deletionPolicy itself.")
            .byDefault(false);

    static final EndpointOption.Literal<Boolean> FINISH_WORK = EndpointOption.literal(
                    "finishWork",
                    Boolean.class,
                    "Whether the route follows work that is under way to its end, even while a dependency is not Ready. It must then call a before- hook ahead of each piece of work, where the reconcile is held.")
            .byDefault(false);
    static final EndpointOption.Literal<String> AFTER_RUN = EndpointOption.literal(
            "afterRun",
            String.class,
            "An endpoint that each reconcile calls just before direct:after-run, with the variable outcome. The variables that it sets are passed on to direct:after-run.");

    static final EndpointOption.Literal<Boolean> TRANSITION_EVENTS = EndpointOption.literal(
                    "transitionEvents",
                    Boolean.class,
                    "Whether each transition of the resource is recorded as an Event and in the log. The step reconcile:event records its Events in either case.")
            .byDefault(true);
    public static final List<EndpointOption<?>> OPTIONS = List.of(
            AFTER_RUN,
            CONCURRENCY,
            DELETION_POLICY,
            FINALIZER,
            FINALIZER_EVENT,
            FINISH_WORK,
            FORMER_FINALIZER,
            NAME,
            OVERLAY,
            RESYNC,
            RUN_WHEN_RETAINED,
            TIMEOUT,
            TRANSITION_EVENTS);

    private final ReconcileComponent component;
    private final String type;

    ResourceEndpoint(String uri, ReconcileComponent component, String type) {
        super(uri, component, OPTIONS);
        this.component = component;
        this.type = type;
    }

    @Override
    public Consumer createConsumer(Processor processor) throws Exception {
        String name = option(NAME).orElse("");
        String overlay = option(OVERLAY).orElse("");
        if (!overlay.isEmpty() && (name.isEmpty() || name.equals(overlay))) {
            throw new DroverException(
                    "The option overlay of reconcile:%s needs the option name, with another value.".formatted(type));
        }
        if (required(CONCURRENCY) < 1
                || required(RESYNC).toMillis() < 1
                || required(TIMEOUT).toMillis() < 1) {
            throw new DroverException(
                    "The options concurrency, resync and timeout of reconcile:%s must be above zero.".formatted(type));
        }
        Consumer consumer = component.consumer(this, selection(), processor);
        configureConsumer(consumer);
        return consumer;
    }

    /**
     * Starts watching the kind before the route has started.
     *
     * @throws DroverException if the API server does not serve the kind, or Drover has no permission to list it
     */
    public void watch() {
        component.controller(selection());
    }

    /** Triggers a reconcile of each object in the cache. */
    public void triggerAll(String cause) {
        component.controller(selection()).enqueueAll(cause);
    }

    ReconciledKind kind() {
        return new ReconciledKind(selection(), component.controller(selection()).store());
    }

    private ResourceSelection selection() {
        return new ResourceSelection(
                type, option(NAME).orElse(""), option(OVERLAY).orElse(""));
    }

    @Override
    public Producer createProducer() {
        throw new DroverException(
                "reconcile:%s can only start a route. To reconcile such an object, use reconcile:wake."
                        .formatted(type));
    }

    boolean isOwnFinalizer(String finalizer) {
        return finalizer.equals(StatusWriter.FINALIZER)
                || option(FORMER_FINALIZER)
                        .filter(prefix -> !prefix.isEmpty() && finalizer.startsWith(prefix))
                        .isPresent();
    }
}
