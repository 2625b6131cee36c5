package dev.drover.component.kube;

import static dev.drover.component.kube.KubeOperation.CLUSTER;
import static dev.drover.component.kube.KubeOperation.CREATE_NAMESPACE;
import static dev.drover.component.kube.KubeOperation.FRESH;
import static dev.drover.component.kube.KubeOperation.NAME;
import static dev.drover.component.kube.KubeOperation.OBJECT;
import static dev.drover.component.kube.KubeOperation.OWNED;
import static dev.drover.component.kube.KubeOperation.SELECTOR;
import static dev.drover.component.kube.KubeOperation.TYPE;
import static dev.drover.component.kube.KubeOperation.UNCHANGED;
import static dev.drover.engine.run.OperationEndpoint.NAMESPACE;
import static dev.drover.engine.run.OperationEndpoint.OUTPUT;
import static java.util.stream.Collectors.joining;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.kube.remote.ClusterConnections;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.connection.Kubeconfig;
import dev.drover.component.model.object.KubeObject;
import dev.drover.engine.run.EndpointOption;
import dev.drover.engine.run.GuardedProducer;
import dev.drover.engine.run.Operation;
import dev.drover.engine.run.OperationGuard;
import dev.drover.engine.run.ReconcileContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.Exchange;

/**
 * Implements the {@code kube:} operations that have the option {@code cluster}, and so work in a target cluster: the
 * cluster that the kubeconfig in that option names. Each operation is a request to that cluster's API server, with no
 * cache.
 */
final class RemoteProducer extends GuardedProducer {
    /** The operations that work in a target cluster, each with the options that it honours besides {@code cluster}. */
    private static final Map<KubeOperation, List<EndpointOption<?>>> HONOURED_OPTIONS = Map.of(
            KubeOperation.CONNECT,
            List.of(OUTPUT),
            KubeOperation.VERSION,
            List.of(OUTPUT),
            KubeOperation.GET,
            List.of(TYPE, NAME, NAMESPACE, OUTPUT),
            KubeOperation.LIST,
            List.of(TYPE, NAMESPACE, SELECTOR, OUTPUT),
            KubeOperation.CREATE,
            List.of(OBJECT, OUTPUT),
            KubeOperation.APPLY,
            List.of(OBJECT),
            KubeOperation.DELETE,
            List.of(OBJECT));

    /** A route may also give these options, but only with the value that describes what this producer always does. */
    private static final Map<EndpointOption.Literal<Boolean>, Boolean> FIXED_OPTIONS =
            Map.of(FRESH, true, OWNED, false, CREATE_NAMESPACE, false, UNCHANGED, false);

    private final KubeEndpoint endpoint;
    private final ClusterConnections targetClusters;

    RemoteProducer(KubeEndpoint endpoint, ClusterConnections targetClusters, OperationGuard guard) {
        super(endpoint, guard);
        this.endpoint = endpoint;
        this.targetClusters = targetClusters;
    }

    /**
     * Throws if the endpoint has an operation or an option that does not work in a target cluster. To ignore an option
     * would be unsafe: a conditional delete, for example, would become unconditional.
     */
    static void requireSupported(KubeEndpoint endpoint) {
        List<EndpointOption<?>> honoured = HONOURED_OPTIONS.get(endpoint.operation());
        if (honoured == null) {
            throw new DroverException(endpoint + " does not take the option cluster.");
        }
        for (EndpointOption<?> option : Operation.optionsOf(List.of(KubeOperation.values()))) {
            if (endpoint.has(option)
                    && !option.equals(CLUSTER)
                    && !honoured.contains(option)
                    && !hasFixedValue(endpoint, option)) {
                throw new DroverException(
                        "The option %s of %s does not work with the option cluster. In a target cluster, use only: %s."
                                .formatted(
                                        option.name(),
                                        endpoint,
                                        honoured.stream()
                                                .map(EndpointOption::name)
                                                .collect(joining(", "))));
            }
        }
    }

    private static boolean hasFixedValue(KubeEndpoint endpoint, EndpointOption<?> option) {
        return FIXED_OPTIONS.entrySet().stream()
                .anyMatch(fixed -> option.equals(fixed.getKey())
                        && endpoint.required(fixed.getKey()).equals(fixed.getValue()));
    }

    /** Prepares the operation. A write takes one object or a list, writes in order, and stops at the first failure. */
    @Override
    protected Optional<Action> prepare(Exchange exchange) {
        Optional<Object> objectOrList = endpoint.option(OBJECT, exchange);
        if (endpoint.has(OUTPUT) && objectOrList.filter(List.class::isInstance).isPresent()) {
            throw new DroverException(
                    "The output of %s is one object, but it was given a list. Remove the option output, or split the list."
                            .formatted(endpoint));
        }
        Optional<List<KubeObject>> objects = objectOrList
                .map(given -> given instanceof List<?> several ? several : List.of(given))
                .map(several ->
                        several.stream().map(endpoint::tree).map(KubeObject::of).toList());
        if (objects.filter(List::isEmpty).isPresent()) {
            return Optional.empty();
        }
        Kubeconfig kubeconfig = Kubeconfig.from(endpoint.required(CLUSTER, exchange));
        return Optional.of(new Action(
                endpoint.describeCall(objects.map(List::toString).orElse("") + " at " + kubeconfig.server()), () -> {
                    ClusterConnections.Connection connection =
                            targetClusters.connect(kubeconfig, ReconcileContext.triggerOf(exchange));
                    if (endpoint.operation() == KubeOperation.CONNECT) {
                        endpoint.setOutput(exchange, connection.status());
                    } else if (objects.isPresent()) {
                        connection.call(cluster -> objects.get().forEach(object -> write(cluster, object, exchange)));
                        connection.recordSuccessfulWrite();
                    } else {
                        connection.call(cluster -> read(cluster, exchange));
                    }
                }));
    }

    private void read(KubeCluster cluster, Exchange exchange) {
        String namespace = endpoint.namespace(exchange);
        switch (endpoint.operation()) {
            case GET ->
                endpoint.setOutput(
                        exchange,
                        cluster.getFresh(type(cluster).ref(namespace, endpoint.required(NAME, exchange)))
                                .orElse(null));
            case VERSION -> endpoint.setOutput(exchange, cluster.server().version());
            case LIST ->
                endpoint.setOutput(exchange, cluster.api(type(cluster)).list(namespace, endpoint.selector(exchange)));
            default -> throw new IllegalStateException(endpoint + " is not a read");
        }
    }

    private void write(KubeCluster cluster, KubeObject object, Exchange exchange) {
        ResourceApi api = cluster.api(cluster.typeOf(object));
        switch (endpoint.operation()) {
            case CREATE ->
                endpoint.setOutput(exchange, api.createIfAbsent(object).orElse(null));
            case APPLY -> api.apply(Optional.empty(), object);
            case DELETE -> api.delete(api.type().ref(object), object.uid());
            default -> throw new IllegalStateException(endpoint + " is not a write");
        }
    }

    private ResourceType type(KubeCluster cluster) {
        return cluster.type(endpoint.option(TYPE)
                .orElseThrow(() -> new DroverException(endpoint + " needs the option type in another cluster.")));
    }
}
