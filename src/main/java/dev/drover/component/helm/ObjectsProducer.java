package dev.drover.component.helm;

import static java.util.Objects.requireNonNull;

import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.helm.model.CrdChange;
import dev.drover.component.helm.model.CrdOutcome;
import dev.drover.component.helm.model.DriftReport;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.helm.model.OperationProgress;
import dev.drover.component.helm.model.PackedCrds;
import dev.drover.component.helm.model.ReleaseAccess;
import dev.drover.component.helm.model.ReleaseException;
import dev.drover.component.helm.model.ReleaseHistory;
import dev.drover.component.helm.model.ReleaseRequest;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.helm.objects.ChartCrds;
import dev.drover.component.helm.objects.DriftDetector;
import dev.drover.component.helm.objects.LeftoverObjects;
import dev.drover.component.helm.objects.PendingOperation;
import dev.drover.component.helm.objects.ReleaseObjects;
import dev.drover.component.kube.remote.ClusterConnections;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.connection.Kubeconfig;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.result.ChangePreview;
import dev.drover.engine.run.GuardedProducer;
import dev.drover.engine.run.OperationCall;
import dev.drover.engine.run.OperationGuard;
import dev.drover.engine.run.ReconcileContext;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.camel.Exchange;

/**
 * Implements the operations of {@code helm:} that work on a release's objects without queueing Helm. Each works in
 * Drover's own cluster or, with the option {@code cluster}, in a target cluster.
 */
final class ObjectsProducer extends GuardedProducer {
    private static final Duration RETRY_AFTER_ERROR = Duration.ofSeconds(15);

    private final HelmEndpoint endpoint;
    private final Supplier<ReleaseClient> client;
    private final ClusterConnections targetClusters;

    ObjectsProducer(
            HelmEndpoint endpoint,
            Supplier<ReleaseClient> client,
            ClusterConnections targetClusters,
            OperationGuard guard) {
        super(endpoint, guard);
        this.endpoint = endpoint;
        this.client = client;
        this.targetClusters = targetClusters;
    }

    @Override
    protected Optional<Action> prepare(Exchange exchange) {
        Call call = new Call(exchange);
        OperationCall described = endpoint.describeCall(call.access.release());
        return switch (endpoint.operation()) {
            case DRIFT -> Optional.of(new Action(described, () -> endpoint.setOutput(exchange, call.drift())));
            case PROGRESS -> Optional.of(new Action(described, () -> endpoint.setOutput(exchange, call.progress())));
            case CORRECT -> {
                Set<String> names = Json.array(endpoint.required(HelmOperation.OBJECTS, exchange)).stream()
                        .map(String::valueOf)
                        .collect(Collectors.toCollection(TreeSet::new));
                yield Optional.of(
                        new Action(described.withDetail(() -> String.join(", ", names)), () -> call.correct(names)));
            }
            case PRUNE ->
                call.withObjects(objects -> LeftoverObjects.of(objects, call.history(objects)))
                        .filter(leftovers -> !leftovers.found().isEmpty())
                        .map(leftovers -> new Action(
                                described.withDetail(leftovers.found()::toString),
                                () -> call.withObjects(unused -> {
                                    leftovers.delete();
                                    return leftovers;
                                })));
            case APPLY_CRDS -> Optional.of(new Action(described, () -> endpoint.setOutput(exchange, call.applyCrds())));
            case PREVIEW -> Optional.of(new Action(described.withPreview(call::preview), () -> {}));
            default -> throw new IllegalStateException(endpoint + " has another producer");
        };
    }

    /** This class holds the options of one call. */
    private final class Call {
        private final Exchange exchange;
        private final ReconcileContext context;
        private final ReleaseRequest request;
        private final ReleaseAccess access;
        private final Optional<Kubeconfig> target;

        Call(Exchange exchange) {
            this.exchange = exchange;
            this.context = endpoint.contextOf(exchange);
            this.request = endpoint.requestOf(exchange);
            this.access = request.query().accessOf(context.resource());
            this.target = endpoint.option(HelmOperation.CLUSTER, exchange)
                    .filter(cluster -> !cluster.equals(HelmOperation.OWN_CLUSTER))
                    .map(Kubeconfig::from);
        }

        /** A release that cannot be compared is reported as such, since that says nothing against the release. */
        DriftReport drift() {
            DriftDetector detector = client.get().drift(subject(), context.trigger());
            DriftDetector.Checked checked;
            try {
                checked = (target.isPresent() ? poll(detector) : watch(detector))
                        .orElse(new DriftDetector.Checked(DriftReport.NOTHING, Optional.empty()));
            } catch (DroverException e) {
                checked = new DriftDetector.Checked(
                        DriftReport.failed(ReleaseObjects.describe(e)),
                        Optional.of(Instant.now().plus(RETRY_AFTER_ERROR)));
            }
            checked.nextPoll().ifPresent(context::requeueAt);
            return checked.report();
        }

        private Optional<DriftDetector.Checked> watch(DriftDetector detector) {
            return withObjects(objects -> history(objects)
                            .current()
                            .filter(revision -> revision.status() == Revision.Status.DEPLOYED)
                            .map(revision -> detector.watch(subject(), objects, request, revision)))
                    .flatMap(Function.identity());
        }

        private Optional<DriftDetector.Checked> poll(DriftDetector detector) {
            int expected =
                    endpoint.optionOrNothing(HelmOperation.REVISION, exchange).orElse(0);
            Optional<DriftDetector.Checked> last =
                    context.intent().retry() ? Optional.empty() : detector.lastPoll(subject(), request);
            return last.or(() -> withObjects(objects -> detector.poll(subject(), objects, request, expected)));
        }

        void correct(Set<String> names) {
            DriftDetector detector = client.get().drift(subject(), context.trigger());
            withObjects(objects -> {
                detector.correct(subject(), objects, request, names);
                return names;
            });
        }

        /** The answer only adds to a message, so a failure to find it is not an error. */
        OperationProgress progress() {
            try {
                return withObjects(objects ->
                                objects.currentSecret().map(secret -> PendingOperation.progressOf(objects, secret)))
                        .flatMap(Function.identity())
                        .orElse(OperationProgress.UNKNOWN);
            } catch (DroverException e) {
                return OperationProgress.UNKNOWN;
            }
        }

        CrdOutcome applyCrds() {
            PackedCrds packed = new PackedCrds(endpoint.required(HelmOperation.CRDS, exchange));
            try {
                return withObjects(objects -> {
                            ChartCrds crds = new ChartCrds(
                                    objects,
                                    packed.objects(),
                                    CrdChange.Occasion.of(
                                            access.release(),
                                            packed.chartVersion(),
                                            request.options().crds(),
                                            history(objects)));
                            applyInterruptibly(crds);
                            return CrdOutcome.applied(crds.warning());
                        })
                        .orElseThrow();
            } catch (ReleaseException e) {
                return new CrdOutcome(DroverException.describe(e), e.failureCause(), /* warning= */ "");
            }
        }

        private void applyInterruptibly(ChartCrds crds) {
            try {
                crds.apply(AcceptedReleaseRequest.approvalsOn(context.resource()));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new DroverException("The reconcile was interrupted.", e);
            }
        }

        Optional<ChangePreview> preview() {
            HelmVerb verb = HelmVerb.valueOf(
                    endpoint.required(HelmOperation.ACTION, exchange).toUpperCase(Locale.ROOT));
            Optional<byte[]> archive = endpoint.optionOrNothing(HelmOperation.ARCHIVE, exchange)
                    .filter(text -> !text.isEmpty())
                    .map(Base64.getDecoder()::decode);
            return withObjects(objects -> client.get()
                            .preview(
                                    verb,
                                    new ReleasePreviewer.Change(
                                            request,
                                            access,
                                            objects,
                                            AcceptedReleaseRequest.approvalsOn(context.resource()),
                                            archive,
                                            target)))
                    .flatMap(Function.identity());
        }

        ReleaseHistory history(ReleaseObjects objects) {
            return target.isPresent() ? objects.history() : client.get().history(access);
        }

        /** Does work as the release's account. The result is empty in a cluster that exists only in memory. */
        <T> Optional<T> withObjects(Function<ReleaseObjects, T> work) {
            if (target.isEmpty()) {
                return client.get().objects(access).map(work);
            }
            AtomicReference<Optional<T>> result = new AtomicReference<>(Optional.empty());
            targetClusters
                    .connect(target.get(), context.trigger())
                    .call(cluster -> result.set(cluster.server()
                            .realServer()
                            .map(server -> access.tenant() ? server.impersonating(access.user()) : server)
                            .map(server -> work.apply(new ReleaseObjects(server, access.release())))));
            return requireNonNull(result.get());
        }

        private DriftDetector.Subject subject() {
            return new DriftDetector.Subject(target.map(Kubeconfig::server).orElse(""), access);
        }
    }
}
