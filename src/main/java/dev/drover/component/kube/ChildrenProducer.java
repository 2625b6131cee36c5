package dev.drover.component.kube;

import static dev.drover.component.kube.KubeOperation.ALLOW_EMPTY;
import static dev.drover.component.kube.KubeOperation.GROUPS;
import static dev.drover.component.kube.KubeOperation.GROUP_BY;
import static dev.drover.component.kube.KubeOperation.OBJECTS;
import static dev.drover.component.kube.KubeOperation.PRUNE_GROUPS;
import static dev.drover.component.kube.KubeOperation.TYPES;

import dev.drover.component.kube.cache.AppliedManifest;
import dev.drover.component.kube.cache.CachedObjects;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.dependency.DesiredChildren;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.engine.run.EndpointOption;
import dev.drover.engine.run.GuardedProducer;
import dev.drover.engine.run.OperationAccess;
import dev.drover.engine.run.OperationCall;
import dev.drover.engine.run.OperationGuard;
import dev.drover.engine.run.ReconcileContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.Exchange;

/**
 * Implements {@code kube:apply-children}, which applies a resource's desired children and deletes its other children,
 * and {@code kube:observe-children}, which only compares them.
 *
 * <p>The step as a whole passes the {@link OperationGuard} as a read, and each of its writes passes the guard
 * separately, as a {@code kube:apply} or a {@code kube:delete}. The guard blocks only writes, so the reconcile of a
 * suspended resource ends here only if there is something to write.
 */
final class ChildrenProducer extends GuardedProducer {
    private final KubeEndpoint endpoint;
    private final KubeCluster cluster;
    private final OperationGuard guard;

    ChildrenProducer(KubeEndpoint endpoint, KubeCluster cluster, OperationGuard guard) {
        super(endpoint, guard);
        this.endpoint = endpoint;
        this.cluster = cluster;
        this.guard = guard;
    }

    @Override
    protected Optional<Action> prepare(Exchange exchange) {
        ReconcileContext context = endpoint.contextOf(exchange);
        return Optional.of(new Action(
                new OperationCall(endpoint.toString(), OperationAccess.READ, endpoint.required(TYPES)),
                endpoint.operation() == KubeOperation.OBSERVE_CHILDREN
                        ? () -> observe(exchange, context)
                        : () -> converge(exchange, context)));
    }

    private List<ResourceType> types() {
        return Stream.of(endpoint.required(TYPES).split(",", -1))
                .map(name -> cluster.type(name.strip()))
                .toList();
    }

    private void observe(Exchange exchange, ReconcileContext context) {
        List<ResourceType> types = types();
        List<KubeObject> objects = desiredObjects(exchange, context, types);
        Map<String, List<KubeObject>> desired = objects.stream().collect(Collectors.groupingBy(this::groupOf));
        Map<String, List<KubeObject>> existing =
                readExisting(context, types, objects).stream().collect(Collectors.groupingBy(groupsByName(objects)));
        endpoint.setOutput(
                exchange,
                Stream.concat(desired.keySet().stream(), existing.keySet().stream())
                        .distinct()
                        .sorted()
                        .map(name -> {
                            List<KubeObject> wanted = desired.getOrDefault(name, List.of());
                            return new DesiredChildren(
                                            context.resource(), context.intent(), wanted, child -> name, group -> true)
                                    .asGroup(
                                            name,
                                            wanted,
                                            existing.getOrDefault(name, List.of()),
                                            (current, child) -> !AppliedManifest.containsAll(current, child));
                        })
                        .toList());
    }

    /** An existing object counts for the group of the desired child of its name, even if someone has edited that field. */
    private Function<KubeObject, String> groupsByName(List<KubeObject> desired) {
        Map<ObjectRef, String> groups = new HashMap<>();
        desired.forEach(object -> groups.put(ref(object), groupOf(object)));
        return object -> Optional.ofNullable(groups.get(ref(object))).orElseGet(() -> groupOf(object));
    }

    private void converge(Exchange exchange, ReconcileContext context) {
        List<ResourceType> types = types();
        boolean deleting = context.intent().deleting();
        List<KubeObject> listed = deleting ? List.of() : desiredObjects(exchange, context, types);
        if (!deleting && listed.isEmpty() && !endpoint.required(ALLOW_EMPTY)) {
            throw new DroverException(
                    "%s was given no objects, which would delete every child. If that is meant, set allowEmpty."
                            .formatted(endpoint));
        }
        Predicate<String> chosen = deleting ? group -> true : among(GROUPS, exchange);
        Function<KubeObject, String> groups = groupsByName(listed);
        Predicate<KubeObject> inChosenGroup = object -> chosen.test(groups.apply(object));
        List<KubeObject> objects = listed.stream().filter(inChosenGroup).toList();
        Supplier<Collection<KubeObject>> read = () -> readExisting(context, types, objects).stream()
                .filter(inChosenGroup)
                .toList();
        DesiredChildren desired = new DesiredChildren(
                context.resource(),
                context.intent(),
                objects,
                this::groupOf,
                deleting ? group -> true : among(PRUNE_GROUPS, exchange));

        // The children are read again only after writes. A reconcile's own writes do not trigger another reconcile, so
        // the decisions below have to take those writes into account. Anyone else's change after this read does trigger
        // a reconcile.
        Collection<KubeObject> existing = read.get();

        // If the API server refuses a child, nothing is pruned from that child's group, but the other writes go on.
        List<DroverException> failures = new ArrayList<>();
        boolean triedToApply = false;
        for (KubeObject object : desired.toApply(existing)) {
            CachedObjects cache = cluster.objects(cluster.typeOf(object));
            AppliedManifest manifest = AppliedManifest.of(object, Optional.empty());
            if (manifest.toSendIfChanged(cache.get(cache.type().ref(object), context.trigger()))
                    .isPresent()) {
                write(
                        exchange,
                        "kube:apply",
                        object,
                        failures,
                        () -> cache.applyIf(manifest, desired::mayOverwrite, context.trigger()));
                triedToApply = true;
            }
        }
        if (triedToApply) {
            existing = read.get();
        }

        List<KubeObject> obsolete = desired.toDelete(existing);
        for (KubeObject object : obsolete) {
            CachedObjects cache = cluster.objects(cluster.typeOf(object));
            write(exchange, "kube:delete", object, failures, () -> cache.delete(object, /* onlyUnchanged= */ false));
        }
        if (!failures.isEmpty()) {
            throw failures.get(0);
        }
        if (!obsolete.isEmpty()) {
            existing = read.get();
        }
        endpoint.setOutput(exchange, desired.observe(existing));
    }

    /**
     * Makes one write through the {@link OperationGuard}, and adds a refusal by the API server to {@code failures}.
     * When the guard blocks a write it also stops the route, and no further write is tried.
     */
    private void write(
            Exchange exchange, String operation, KubeObject object, List<DroverException> failures, Runnable work) {
        if (exchange.isRouteStop()) {
            return;
        }
        try {
            guard.pass(
                    exchange,
                    new OperationCall(
                            operation, OperationAccess.EFFECT, ref(object).toString()),
                    work);
        } catch (KubeApiException e) {
            if (e.connectionUnusable()) {
                throw e;
            }
            failures.add(e);
        }
    }

    /**
     * Returns the resource's children, and any other objects that have the names of desired children. A later change to
     * any of these objects triggers a reconcile of the resource.
     */
    private Collection<KubeObject> readExisting(
            ReconcileContext context, List<ResourceType> types, List<KubeObject> desired) {
        Map<String, KubeObject> found = new TreeMap<>();
        for (ResourceType type : types) {
            String namespace = type.namespaced() ? context.ref().namespace() : "";
            for (String selector : DesiredChildren.selectors(context.intent().identity())) {
                cluster.objects(type)
                        .list(namespace, selector, context.trigger())
                        .forEach(object -> found.put(type.ref(object).toString(), object));
            }
        }
        for (KubeObject object : desired) {
            if (!found.containsKey(ref(object).toString())) {
                cluster.objects(cluster.typeOf(object))
                        .get(ref(object), context.trigger())
                        .ifPresent(other -> found.put(ref(object).toString(), other));
            }
        }
        return found.values();
    }

    private List<KubeObject> desiredObjects(Exchange exchange, ReconcileContext context, List<ResourceType> types) {
        return endpoint.list(OBJECTS, exchange).stream()
                .map(item -> validateAndPlace(KubeObject.of(endpoint.tree(item)), context.resource(), types))
                .toList();
    }

    /**
     * Validates a desired child and fills in its namespace. The child must be of a type that later reconciles list, or
     * it could never be pruned. A namespaced resource may have children only in its own namespace.
     */
    private KubeObject validateAndPlace(KubeObject object, KubeObject resource, List<ResourceType> types) {
        ResourceType type = cluster.typeOf(object);
        if (types.stream().noneMatch(listed -> listed.name().equals(type.name()))) {
            throw new DroverException("%s could never be pruned. Add %s to the option types of %s."
                    .formatted(object, type.name(), endpoint));
        }
        String namespace =
                !type.namespaced() ? "" : object.namespace().isEmpty() ? resource.namespace() : object.namespace();
        if (!resource.namespace().isEmpty() && !resource.namespace().equals(namespace)) {
            throw new DroverException("%s cannot own %s, which is outside its namespace.".formatted(resource, object));
        }
        if (endpoint.has(GROUP_BY) && groupOf(object).isEmpty()) {
            throw new DroverException(
                    "%s has nothing at %s, the option groupBy.".formatted(object, endpoint.required(GROUP_BY)));
        }
        type.checked(type.ref(namespace, object.name()));
        return object.withStringDataEncoded()
                .patched(Map.of(
                        "metadata", Collections.singletonMap("namespace", type.namespaced() ? namespace : null)));
    }

    private Predicate<String> among(EndpointOption.Simple<Object> groups, Exchange exchange) {
        return endpoint.has(groups) ? new HashSet<Object>(endpoint.list(groups, exchange))::contains : group -> true;
    }

    /**
     * Returns the child's value at the JSON pointer in the option {@code groupBy}, in which ~1 stands for / and ~0 for
     * ~. Without the option, all children are in the group "".
     */
    private String groupOf(KubeObject object) {
        return endpoint.option(GROUP_BY)
                .map(pointer ->
                        object.text(Stream.of(pointer.replaceFirst("^/", "").split("/", -1))
                                .map(key -> key.replace("~1", "/").replace("~0", "~"))
                                .toArray(String[]::new)))
                .orElse("");
    }

    private ObjectRef ref(KubeObject object) {
        return cluster.typeOf(object).ref(object);
    }
}
