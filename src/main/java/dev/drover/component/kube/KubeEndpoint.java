package dev.drover.component.kube;

import static dev.drover.component.kube.KubeOperation.CLUSTER;
import static dev.drover.component.kube.KubeOperation.NAME;
import static dev.drover.component.kube.KubeOperation.OBJECT;
import static dev.drover.component.kube.KubeOperation.SELECTOR;
import static dev.drover.component.kube.KubeOperation.TYPE;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.remote.ClusterConnections;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.engine.run.EndpointOption;
import dev.drover.engine.run.OperationAccess;
import dev.drover.engine.run.OperationEndpoint;
import dev.drover.engine.run.OperationGuard;
import dev.drover.engine.run.ReconcileContext;
import java.util.List;
import org.apache.camel.Exchange;
import org.apache.camel.Producer;

/**
 * Represents one {@code kube:} operation with its options, and chooses the producer for the operation. Without the
 * options {@code type} and {@code name}, an operation applies to the resource that is being reconciled.
 */
public final class KubeEndpoint extends OperationEndpoint<KubeOperation> {

    private final KubeCluster cluster;
    private final ClusterConnections targetClusters;
    private final OperationGuard guard;

    KubeEndpoint(
            String uri,
            KubeComponent component,
            KubeOperation operation,
            KubeCluster cluster,
            ClusterConnections targetClusters,
            OperationGuard guard) {
        super(uri, component, "kube", operation);
        this.targetClusters = targetClusters;
        this.cluster = cluster;
        this.guard = guard;
    }

    @Override
    public Producer createProducer() {
        if (operation() == KubeOperation.APPLY_CHILDREN || operation() == KubeOperation.OBSERVE_CHILDREN) {
            return new ChildrenProducer(this, cluster, guard);
        }
        if (has(CLUSTER)) {
            return new RemoteProducer(this, targetClusters, guard);
        }
        return access() == OperationAccess.READ
                ? new ReadProducer(this, cluster, guard)
                : new WriteProducer(this, cluster, guard);
    }

    /** Returns the object that the options name, or else the resource that is being reconciled. */
    ObjectRef target(Exchange exchange) {
        return option(TYPE)
                .map(name -> cluster.type(name).ref(namespace(exchange), required(NAME, exchange)))
                .or(() -> ReconcileContext.of(exchange).map(ReconcileContext::ref))
                .orElseThrow(() -> new DroverException(this + " needs the options type and name outside a reconcile."));
    }

    /**
     * Returns the value of an option that takes a list, or a list as YAML text. Any other value is an error, because
     * reading it as an empty list could make the caller delete objects.
     */
    List<?> list(EndpointOption.Simple<Object> option, Exchange exchange) {
        Object value = required(option, exchange);
        if (value instanceof String text) {
            // tree() parses only maps, so the list is nested under a key.
            value = tree("items:\n" + text.indent(2)).get("items");
        }
        if (!(value instanceof List<?> items)) {
            throw new DroverException("The option %s of %s needs a list.".formatted(option.name(), this));
        }
        return items;
    }

    String selector(Exchange exchange) {
        return option(SELECTOR, exchange).orElse("");
    }

    KubeObject object(Exchange exchange) {
        return KubeObject.of(tree(required(OBJECT, exchange)));
    }
}
