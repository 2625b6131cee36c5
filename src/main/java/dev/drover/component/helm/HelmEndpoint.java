package dev.drover.component.helm;

import static dev.drover.component.helm.HelmOperation.RELEASE;
import static dev.drover.component.helm.HelmOperation.REQUEST;

import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.helm.model.HelmPolicy;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.helm.model.ReleaseAccess;
import dev.drover.component.helm.model.ReleaseQuery;
import dev.drover.component.helm.model.ReleaseRequest;
import dev.drover.component.helm.model.VersionQuery;
import dev.drover.component.kube.remote.ClusterConnections;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.result.ChangePreview;
import dev.drover.engine.run.GuardedProducer;
import dev.drover.engine.run.LeadershipTerm;
import dev.drover.engine.run.OperationCall;
import dev.drover.engine.run.OperationEndpoint;
import dev.drover.engine.run.OperationGuard;
import dev.drover.engine.run.ReconcileContext;
import dev.drover.engine.run.ReconcileTrigger;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.camel.Exchange;
import org.apache.camel.Producer;

/**
 * This endpoint runs one operation of {@code helm:}. Each call passes through {@link OperationGuard}, which traces it
 * and may block a side effect.
 */
public final class HelmEndpoint extends OperationEndpoint<HelmOperation> {

    private final Supplier<ReleaseClient> client;
    private final ClusterConnections targetClusters;
    private final OperationGuard guard;

    HelmEndpoint(
            String uri,
            HelmComponent component,
            HelmOperation operation,
            Supplier<ReleaseClient> client,
            ClusterConnections targetClusters,
            OperationGuard guard) {
        super(uri, component, "helm", operation);
        this.client = client;
        this.targetClusters = targetClusters;
        this.guard = guard;
    }

    @Override
    public Producer createProducer() {
        if (operation().worksOnObjects()) {
            return new ObjectsProducer(this, client, targetClusters, guard);
        }
        return new GuardedProducer(this, guard) {
            @Override
            protected Optional<Action> prepare(Exchange exchange) {
                return Optional.of(action(exchange, ReconcileContext.triggerOf(exchange)));
            }
        };
    }

    private GuardedProducer.Action action(Exchange exchange, ReconcileTrigger trigger) {
        return switch (operation()) {
            case STATUS -> {
                ReleaseQuery query = required(RELEASE, exchange);
                ReconcileContext context = contextOf(exchange);
                ReleaseAccess access = query.accessOf(context.resource());
                // The intent holds what the user has asked for on the resource, such as suspending it.
                yield new GuardedProducer.Action(
                        describeCall(access.release()),
                        () -> setOutput(
                                exchange,
                                client.get()
                                        .status(
                                                access,
                                                query,
                                                trigger,
                                                context.intent().suspend())));
            }
            case RESOLVE -> resolve(exchange);
            case INSTALL -> start(HelmVerb.INSTALL, exchange, trigger);
            case UPGRADE -> start(HelmVerb.UPGRADE, exchange, trigger);
            case ROLLBACK -> start(HelmVerb.ROLLBACK, exchange, trigger);
            case UNINSTALL -> start(HelmVerb.UNINSTALL, exchange, trigger);
            case TEST -> start(HelmVerb.TEST, exchange, trigger);
            case CANCEL ->
                sideEffect(exchange, acceptedRequest -> client.get().cancel(acceptedRequest.release(), trigger));
            case ADOPT -> sideEffect(exchange, acceptedRequest -> client.get().adopt(acceptedRequest, trigger));
            case UNLOCK -> sideEffect(exchange, acceptedRequest -> client.get().unlock(acceptedRequest, trigger));
            default -> throw new IllegalStateException(this + " has another producer");
        };
    }

    private GuardedProducer.Action resolve(Exchange exchange) {
        VersionQuery query = required(HelmOperation.QUERY, exchange);
        ReconcileContext context = contextOf(exchange);
        return new GuardedProducer.Action(describeCall(query.chart().name()), () -> {
            VersionLookups.Answer answer = client.get()
                    .lookups()
                    .resolve(query, context.trigger(), context.intent().retry());
            answer.nextLookup().ifPresent(context::requeueAt);
            setOutput(exchange, answer.match());
        });
    }

    private GuardedProducer.Action start(HelmVerb verb, Exchange exchange, ReconcileTrigger trigger) {
        HelmPolicy policy = HelmPolicy.of(
                option(HelmOperation.FLAGS, exchange).orElse(""),
                option(HelmOperation.CREATE_NAMESPACE, exchange).orElse(true));
        GuardedProducer.Action queueing = sideEffect(
                exchange,
                acceptedRequest -> client.get()
                        .queueOperation(
                                verb, acceptedRequest.withPolicy(policy), trigger, LeadershipTerm.of(exchange)));
        ReleaseRequest request = requestOf(exchange);
        KubeObject resource = contextOf(exchange).resource();
        return new GuardedProducer.Action(
                queueing.call().withPreview(() -> preview(verb, request, resource)), queueing.work());
    }

    ReleaseRequest requestOf(Exchange exchange) {
        return required(REQUEST, exchange).masking(contextOf(exchange).secrets());
    }

    private Optional<ChangePreview> preview(HelmVerb verb, ReleaseRequest request, KubeObject resource) {
        ReleaseAccess access = request.query().accessOf(resource);
        return client.get()
                .objects(access)
                .flatMap(objects -> client.get()
                        .preview(
                                verb,
                                new ReleasePreviewer.Change(
                                        request,
                                        access,
                                        objects,
                                        AcceptedReleaseRequest.approvalsOn(resource),
                                        /* archive= */ Optional.empty(),
                                        /* target= */ Optional.empty())));
    }

    private GuardedProducer.Action sideEffect(Exchange exchange, Consumer<AcceptedReleaseRequest> effect) {
        ReleaseRequest request = requestOf(exchange);
        ReconcileContext context = contextOf(exchange);
        ReleaseAccess access = request.query().accessOf(context.resource());
        Supplier<AcceptedReleaseRequest> acceptedRequest = () -> AcceptedReleaseRequest.of(
                request,
                client.get().status(access, request.query(), context.trigger(), /* suspended= */ false),
                context.resource());
        OperationCall call = describeCall(access.release())
                .withDetail(() -> operation() == HelmOperation.UPGRADE
                        ? acceptedRequest.get().changes()
                        : "");
        // A request is stale if the release has changed since the route read it. A stale request is dropped in silence,
        // since that change triggers another reconcile.
        return new GuardedProducer.Action(call, () -> {
            AcceptedReleaseRequest current = acceptedRequest.get();
            if (!current.status().refusal().isEmpty()) {
                throw new DroverException(current.status().refusal());
            }
            if (!current.stale()) {
                effect.accept(current);
            }
        });
    }
}
