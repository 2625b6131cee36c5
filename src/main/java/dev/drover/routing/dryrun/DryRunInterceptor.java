package dev.drover.routing.dryrun;

import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.kube.inmemory.InMemoryCluster;
import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.result.ChangePreview;
import dev.drover.engine.run.OperationAccess;
import dev.drover.engine.run.OperationCall;
import dev.drover.engine.run.OperationGuard;
import dev.drover.engine.run.ReconcileContext;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Records each side effect of a dry run (see {@link DryRunContext}), and carries out only the side effects that stay in
 * memory. This class is the last interceptor of the {@link OperationGuard}.
 */
final class DryRunInterceptor implements OperationGuard.Interceptor {

    private final InMemoryCluster inMemoryCluster;
    private final Supplier<SecretRedactor> secrets;
    private final List<PlannedEffect> reads = new CopyOnWriteArrayList<>();
    private final List<PlannedEffect> effects = new CopyOnWriteArrayList<>();
    private final List<OperationCall> calls = new CopyOnWriteArrayList<>();
    private final List<KubeObject> events = new CopyOnWriteArrayList<>();
    // The hook: endpoint whose routes are running, or "" outside a hook, which is the form that PlannedEffect uses. A
    // dry run takes one step at a time, so one field is enough. The field is volatile because a hook's routes run on
    // another thread.
    private volatile String hook = "";
    private volatile @Nullable ReconcileContext lastReconcile;

    DryRunInterceptor(InMemoryCluster inMemoryCluster, Supplier<SecretRedactor> secrets) {
        this.secrets = secrets;
        this.inMemoryCluster = inMemoryCluster;
    }

    @Override
    public void intercept(@Nullable ReconcileContext context, OperationCall call, Runnable proceed) {
        if (context != null && !context.inHook()) {
            lastReconcile = context;
        }
        calls.add(call);
        if (call.operation().startsWith("hook:")) {
            String outer = hook;
            hook = call.operation();
            try {
                proceed.run();
            } finally {
                hook = outer;
            }
        } else if (call.access() == OperationAccess.READ || call.access() == OperationAccess.EXTERNAL) {
            // An external call can reach only a fake component, which records the send itself.
            proceed.run();
        } else if (call.operation().startsWith("outbox:")) {
            // The message goes into the status in memory, and is then delivered to a fake.
            proceed.run();
            var unused = inMemoryCluster.takeWrites();
            record(PlannedEffect.ofSend(
                    call.operation(), Optional.empty(), call.detail().get()));
        } else if (call.operation().matches("(kube|job|reconcile):.*")) {
            // These components write only to Kubernetes, which is in memory here.
            proceed.run();
            inMemoryCluster.takeWrites().forEach(write -> recordEffect(call, write));
        } else {
            recordEffect(call);
        }
    }

    /**
     * Records a call to one of Drover's components, if the call is a side effect. The call itself is not carried out.
     */
    void recordEffect(OperationCall call) {
        if (call.access() == OperationAccess.EFFECT) {
            record(PlannedEffect.of(call));
        }
    }

    void record(PlannedEffect effect) {
        effects.add(effect.recorded(hook, secrets.get()));
    }

    void recordRead(PlannedEffect read) {
        reads.add(read.recorded(hook, secrets.get()));
    }

    List<PlannedEffect> reads() {
        return List.copyOf(reads);
    }

    List<PlannedEffect> effects() {
        return List.copyOf(effects);
    }

    List<ChangePreview> previews(boolean withChangeSets) {
        return calls.stream()
                .filter(call -> withChangeSets || !call.operation().startsWith("aws2-cloudformation:"))
                .flatMap(call -> call.preview().get().stream())
                .toList();
    }

    List<KubeObject> events() {
        return List.copyOf(events);
    }

    /**
     * Returns the time that the last reconcile requested for the next reconcile. The result is empty if the last
     * reconcile requested no time, or only a retry with back-off.
     */
    Optional<Instant> nextReconcileAt() {
        return Optional.ofNullable(lastReconcile).flatMap(ReconcileContext::requeueAt);
    }

    void reset() {
        effects.clear();
        reads.clear();
        calls.clear();
        events.clear();
    }

    private void recordEffect(OperationCall call, InMemoryCluster.Write write) {
        if (write.ref().type().equals(ResourceType.EVENTS.name())) {
            write.after().ifPresent(events::add);
        } else if (call.access() == OperationAccess.EFFECT) {
            record(PlannedEffect.of(call, write, secrets.get()));
        }
    }
}
