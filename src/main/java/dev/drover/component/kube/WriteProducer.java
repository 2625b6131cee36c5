package dev.drover.component.kube;

import static dev.drover.component.kube.KubeOperation.CREATE_FIRST;
import static dev.drover.component.kube.KubeOperation.CREATE_NAMESPACE;
import static dev.drover.component.kube.KubeOperation.MERGE_PATCH;
import static dev.drover.component.kube.KubeOperation.OWNED;
import static dev.drover.component.kube.KubeOperation.STATUS;
import static dev.drover.component.kube.KubeOperation.UNCHANGED;
import static dev.drover.component.kube.KubeOperation.USING;

import dev.drover.component.kube.cache.AppliedManifest;
import dev.drover.component.kube.cache.CachedObjects;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.LabelSelector;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.engine.run.GuardedProducer;
import dev.drover.engine.run.OperationGuard;
import dev.drover.engine.run.ReconcileContext;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.support.ExchangeHelper;
import org.apache.camel.support.service.ServiceHelper;

/**
 * Implements the {@code kube:} operations that write to the cluster that Drover runs against. A write that would change
 * nothing is not sent, and does not count as a side effect.
 */
final class WriteProducer extends GuardedProducer {
    private final KubeEndpoint endpoint;
    private final KubeCluster cluster;
    private final ProducerTemplate patchEndpoints;

    WriteProducer(KubeEndpoint endpoint, KubeCluster cluster, OperationGuard guard) {
        super(endpoint, guard);
        this.endpoint = endpoint;
        this.cluster = cluster;
        this.patchEndpoints = endpoint.getCamelContext().createProducerTemplate(/* maximumCacheSize= */ 1);
    }

    @Override
    protected void doStart() {
        ServiceHelper.startService(patchEndpoints);
    }

    @Override
    protected void doStop() {
        ServiceHelper.stopService(patchEndpoints);
    }

    @Override
    protected Optional<Action> prepare(Exchange exchange) {
        return switch (endpoint.operation()) {
            case CREATE -> create(exchange);
            case APPLY -> apply(exchange);
            case PATCH -> patch(exchange);
            case MODIFY -> modify(exchange);
            case DELETE -> delete(exchange);
            default -> throw new IllegalStateException(endpoint + " has another producer");
        };
    }

    /** Creates an object without starting a watch, which suits objects such as Events that are never read again. */
    private Optional<Action> create(Exchange exchange) {
        KubeObject object = endpoint.object(exchange);
        return action(
                object,
                () -> endpoint.setOutput(
                        exchange,
                        cluster.api(cluster.typeOf(object))
                                .createIfAbsent(object)
                                .orElse(null)));
    }

    private Optional<Action> apply(Exchange exchange) {
        KubeObject given = endpoint.object(exchange);
        ResourceType type = cluster.typeOf(given);
        KubeObject withNamespace = type.namespaced() && given.namespace().isEmpty()
                ? given.patched(Map.of("metadata", Map.of("namespace", endpoint.namespace(exchange))))
                : given;
        Optional<ReconcileContext> owner = endpoint.required(OWNED) ? ReconcileContext.of(exchange) : Optional.empty();
        if (owner.filter(context -> !context.ref().namespace().isEmpty()
                        && !context.ref().namespace().equals(withNamespace.namespace()))
                .isPresent()) {
            // The garbage collector treats an owner in another namespace as absent, and would delete the object.
            throw new DroverException("%s cannot own %s, which is outside its namespace."
                    .formatted(owner.get().resource(), withNamespace));
        }
        AppliedManifest manifest = AppliedManifest.of(withNamespace, owner.map(ReconcileContext::resource));
        CachedObjects cache = cluster.objects(type);
        ObjectRef ref = type.ref(withNamespace);
        Optional<KubeObject> current = cache.get(ref, ReconcileContext.triggerOf(exchange));
        boolean adopt = owner.filter(context -> context.intent().adopt()).isPresent();
        if (!adopt
                && current.filter(existing -> !manifest.belongsToSameOwner(existing))
                        .isPresent()) {
            throw new DroverException("%s exists and is not this resource's. Remove it, or set %s: \"true\"."
                    .formatted(withNamespace, UserIntent.ADOPT));
        }
        if (manifest.toSendIfChanged(current).isEmpty()) {
            return Optional.empty();
        }
        return write(exchange, ref, current, () -> cache.apply(manifest, ReconcileContext.triggerOf(exchange)));
    }

    private Optional<Action> patch(Exchange exchange) {
        ObjectRef ref = endpoint.target(exchange);
        Map<String, Object> patch = endpoint.tree(endpoint.required(MERGE_PATCH, exchange));
        return edit(
                exchange,
                ref,
                current -> Optional.of(selected(current, exchange)
                        .orElseThrow(() -> new DroverException("Cannot patch %s: it does not exist.".formatted(ref)))
                        .patched(patch)));
    }

    private Optional<Action> modify(Exchange exchange) {
        ObjectRef ref = endpoint.target(exchange);
        ResourceType type = cluster.type(ref.type());
        Map<String, Object> metadata = type.namespaced()
                ? Map.of("name", ref.name(), "namespace", ref.namespace())
                : Map.of("name", ref.name());
        KubeObject blank =
                KubeObject.of(Map.of("apiVersion", type.apiVersion(), "kind", type.kind(), "metadata", metadata));
        return edit(exchange, ref, current -> {
            endpoint.setOutput(exchange, current.orElse(null));
            KubeObject base = current.orElse(blank);
            return Optional.of(base.patched(endpoint.option(MERGE_PATCH, exchange)
                            .map(endpoint::tree)
                            .orElseGet(() -> requestPatch(exchange, base))))
                    .filter(desired -> !desired.equals(base));
        });
    }

    private Optional<Action> delete(Exchange exchange) {
        KubeObject object = endpoint.object(exchange);
        if (object.uid().isEmpty()) {
            throw new DroverException(
                    "kube:delete needs the UID of %s. Give it the object from kube:get.".formatted(object));
        }
        ResourceType type = cluster.typeOf(object);
        ObjectRef ref = type.ref(object);
        if (selected(Optional.of(object), exchange).isEmpty()) {
            return Optional.empty();
        }
        return action(
                ref,
                () -> endpoint.setOutput(exchange, cluster.objects(type).delete(object, endpoint.required(UNCHANGED))));
    }

    private Optional<Action> edit(Exchange exchange, ObjectRef ref, CachedObjects.Edit edit) {
        CachedObjects cache = cluster.objects(cluster.type(ref.type()));
        Optional<KubeObject> current = endpoint.required(CREATE_FIRST)
                ? cache.getOrAssumeMissing(ref, ReconcileContext.triggerOf(exchange))
                : cache.get(ref, ReconcileContext.triggerOf(exchange));
        // An edit of the resource that is being reconciled must not create the resource again, or change a newer
        // resource of the same name.
        CachedObjects.Edit checkedEdit = latest -> {
            ReconcileContext.of(exchange)
                    .filter(context -> context.ref().equals(ref))
                    .ifPresent(context -> {
                        if (latest.filter(object ->
                                        object.uid().equals(context.resource().uid()))
                                .isEmpty()) {
                            throw new DroverException(context.resource() + " was deleted during its reconcile.");
                        }
                    });
            return edit.apply(latest);
        };
        if (CachedObjects.desiredIfChanged(current, checkedEdit).isEmpty()) {
            return Optional.empty();
        }
        return write(
                exchange,
                ref,
                current,
                () -> cache.modify(
                        ref, current, ReconcileContext.triggerOf(exchange), endpoint.required(STATUS), checkedEdit));
    }

    private Optional<Action> write(
            Exchange exchange,
            ObjectRef ref,
            Optional<KubeObject> current,
            Supplier<Optional<CachedObjects.Written>> write) {
        return action(ref, () -> {
            if (current.isEmpty() && endpoint.required(CREATE_NAMESPACE)) {
                cluster.ensureNamespace(ref.namespace());
            }
            write.get()
                    .ifPresent(written -> written.before()
                            .ifPresent(before -> ReconcileContext.of(exchange)
                                    .ifPresent(context -> context.noteWrite(before, written.after()))));
        });
    }

    /** Returns the object if it matches the option {@code selector}. An object that does not match counts as absent. */
    private Optional<KubeObject> selected(Optional<KubeObject> object, Exchange exchange) {
        LabelSelector selector = new LabelSelector(endpoint.selector(exchange));
        return object.filter(found -> selector.matches(found.object("metadata", "labels")));
    }

    /**
     * Sends the current object to the endpoint in the option {@code using}, and returns the merge patch in the reply.
     */
    private Map<String, Object> requestPatch(Exchange exchange, KubeObject current) {
        Exchange request = ExchangeHelper.createCorrelatedCopy(exchange, /* handover= */ false);
        request.getMessage().setBody(current);
        request.removeProperty(Exchange.EXCEPTION_CAUGHT);
        // Like a hook, the endpoint gets a context of its own, so that a report such as reconcile:ready in that
        // endpoint does not set the resource's conditions. Any such report fails this step instead.
        Optional<ReconcileContext> patchContext = ReconcileContext.of(exchange).map(ReconcileContext::forHook);
        patchContext.ifPresent(context -> context.attachTo(request));
        patchEndpoints.send(endpoint.required(USING), request);
        Throwable thrown = request.getException() == null
                ? request.getProperty(Exchange.EXCEPTION_CAUGHT, Throwable.class)
                : request.getException();
        if (thrown != null) {
            throw new DroverException(DroverException.describe(thrown), thrown);
        }
        patchContext.flatMap(context -> context.results().stream().findFirst()).ifPresent(result -> {
            throw new DroverException(result.message());
        });
        return endpoint.tree(request.getMessage().getBody());
    }

    private Optional<Action> action(Object subject, Runnable work) {
        return Optional.of(new Action(endpoint.describeCall(subject), work));
    }
}
