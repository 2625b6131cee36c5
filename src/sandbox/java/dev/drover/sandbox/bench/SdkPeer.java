package dev.drover.sandbox.bench;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.util.List;

/**
 * Reconciles {@link Gadget}s as Drover's benchmark route does, but with the Java Operator SDK, for comparison with
 * Drover. It writes only objects that differ.
 */
@ControllerConfiguration
public final class SdkPeer implements Reconciler<Gadget> {
    private final GadgetFixture.Writes writes;

    private SdkPeer(GadgetFixture.Writes writes) {
        this.writes = writes;
    }

    /** Runs the operator on the namespace that the first argument names. The second names the writes to make. */
    public static void main(String[] args) {
        GadgetFixture.reduceLogging();
        Operator operator =
                new Operator(settings -> settings.withConcurrentReconciliationThreads(GadgetFixture.WORKERS));
        operator.register(
                new SdkPeer(GadgetFixture.Writes.valueOf(args[1])), controller -> controller.settingNamespace(args[0]));
        operator.start();
        System.out.println(GadgetFixture.STARTED);
    }

    @Override
    public List<EventSource<?, Gadget>> prepareEventSources(EventSourceContext<Gadget> context) {
        return List.of(new InformerEventSource<>(
                InformerEventSourceConfiguration.from(ConfigMap.class, Gadget.class)
                        .withNamespacesInheritedFromController()
                        .build(),
                context));
    }

    @Override
    public UpdateControl<Gadget> reconcile(Gadget gadget, Context<Gadget> context) {
        ConfigMap child = gadget.child();
        if (context.getSecondaryResource(ConfigMap.class)
                .filter(now -> now.getData().equals(child.getData()))
                .isEmpty()) {
            var children = (InformerEventSource<ConfigMap, Gadget>)
                    context.eventSourceRetriever().getEventSourceFor(ConfigMap.class);
            // The SDK's dependent resources also update the cache, so that the next reconcile sees the write.
            children.handleRecentResourceCreate(
                    ResourceID.fromResource(child),
                    context.getClient().resource(child).forceConflicts().serverSideApply());
        }
        if (gadget.reconciled()) {
            return UpdateControl.noUpdate();
        }
        if (writes == GadgetFixture.Writes.WITH_EVENT && gadget.getStatus() == null) {
            context.getClient().resource(gadget.readyEvent()).create();
        }
        return UpdateControl.patchStatus(gadget.ready());
    }
}
