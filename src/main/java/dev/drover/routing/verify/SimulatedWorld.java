package dev.drover.routing.verify;

import static java.util.Objects.requireNonNull;

import dev.drover.component.cloudformation.CloudFormationComponent;
import dev.drover.component.kube.inmemory.InMemoryCluster;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import dev.drover.engine.run.OperationEndpoint;
import dev.drover.routing.HttpCall;
import dev.drover.routing.dryrun.DryRunSetup;
import dev.drover.routing.dryrun.ScriptedAnswers;
import dev.drover.routing.source.ManifestReader;
import dev.drover.routing.source.YamlNode;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.http.base.HttpOperationFailedException;
import org.apache.camel.spi.InterceptStrategy;
import org.jspecify.annotations.Nullable;

/**
 * Simulates everything that the routes of a test case ({@link RouteCase}) can reach: the clock, two clusters, and the
 * systems behind Drover's Camel components. The management cluster is the cluster that Drover runs in. The target
 * cluster is a second cluster, which routes reach through a kubeconfig, and which the keys of a case call "remote".
 */
final class SimulatedWorld implements ScriptedAnswers {
    private final AtomicReference<Instant> time;
    private final InstantSource clock;
    private final SimulatedCluster managementCluster;
    private final SimulatedCluster targetCluster;
    private final SimulatedTarget targetConnection = new SimulatedTarget();
    private final SimulatedJobs jobs;
    private final SimulatedHelm helm;
    private final SimulatedCloudFormation cloudFormation;
    private final Map<String, Simulation> simulationsByScheme;
    private volatile List<RouteCase.Reply> replies = List.of();

    /**
     * Creates the world at the start of a case.
     *
     * @param source the case, whose field {@code observed} lists the initial objects
     * @param crds the CRDs that count as installed
     */
    SimulatedWorld(YamlNode source, List<KubeObject> crds, Instant start) {
        time = new AtomicReference<>(start);
        clock = time::get;
        InMemoryCluster inMemoryCluster = InMemoryCluster.of(
                Stream.concat(crds.stream(), objects(source, "objects").stream())
                        .toList(),
                clock);
        managementCluster = new SimulatedCluster(inMemoryCluster, clock);
        targetCluster = new SimulatedCluster(inMemoryCluster.remote(objects(source, "remoteObjects")), clock);
        jobs = new SimulatedJobs(List.of(managementCluster, targetCluster), clock);
        helm = new SimulatedHelm(clock);
        cloudFormation = new SimulatedCloudFormation(clock);
        simulationsByScheme = Map.of(
                "helm",
                helm,
                CloudFormationComponent.SCHEME,
                cloudFormation,
                "etcd",
                new SimulatedEtcd(managementCluster),
                "snapshot",
                new SimulatedSnapshots(clock),
                "notify",
                new SimulatedWebhooks(clock));
    }

    DryRunSetup dryRunSetup(List<InterceptStrategy> interceptors) {
        return new DryRunSetup(
                managementCluster.inMemoryCluster(),
                targetCluster.inMemoryCluster().asTarget(targetConnection::connection),
                this,
                clock,
                interceptors);
    }

    SimulatedCluster managementCluster() {
        return managementCluster;
    }

    SimulatedCluster targetCluster() {
        return targetCluster;
    }

    SimulatedHelm helm() {
        return helm;
    }

    SimulatedCloudFormation cloudFormation() {
        return cloudFormation;
    }

    SimulatedJobs jobs() {
        return jobs;
    }

    Instant now() {
        return clock.instant();
    }

    void advance(Duration passed) {
        time.updateAndGet(before -> before.plus(passed));
    }

    /** Applies and removes the objects that a step names. */
    void changeObjects(YamlNode step) {
        objects(step, "objects").forEach(managementCluster::apply);
        objects(step, "missingObjects").forEach(managementCluster::remove);
        objects(step, "remoteObjects").forEach(targetCluster::apply);
        objects(step, "missingRemoteObjects").forEach(targetCluster::remove);
    }

    /**
     * Applies everything that a step describes, apart from its objects. The step's replies take precedence over the
     * replies of earlier steps.
     */
    void update(RouteCase.Step step) {
        replies = Stream.concat(step.replies().stream(), replies.stream()).toList();
        managementCluster.apiServer().update(step.changes().apiServer());
        targetCluster.apiServer().update(step.changes().remoteApiServer());
        targetConnection.update(step.changes(), targetCluster.inMemoryCluster());
        jobs.update(step.changes());
        simulationsByScheme.values().forEach(component -> component.update(step.changes()));
    }

    @Override
    public boolean simulates(String scheme) {
        return simulationsByScheme.containsKey(scheme);
    }

    @Override
    public @Nullable Object answer(OperationEndpoint<?> endpoint, Exchange exchange) {
        String operation = endpoint.toString();
        replyTo(operation, Optional.empty())
                .filter(reply -> !reply.error().isEmpty() && !reply.to().isEmpty())
                .ifPresent(reply -> {
                    throw new DroverException(reply.error());
                });
        // The scheme is the operation up to its colon.
        return requireNonNull(simulationsByScheme.get(operation.replaceFirst(":.*", "")))
                .answer(endpoint, exchange);
    }

    @Override
    public boolean reply(String uri, Exchange exchange) {
        Optional<HttpCall> request = HttpCall.of(uri, exchange.getMessage());
        replyTo(uri, request).ifPresent(reply -> {
            int status = reply.status() == 0 ? 200 : reply.status();
            // An error status fails the send, as it does in Camel's http component.
            if (!reply.error().isEmpty()) {
                throw new DroverException(reply.error());
            }
            if (request.map(call -> call.failsWith(status))
                    .orElse(status >= 300 && !uri.contains("throwExceptionOnFailure=false"))) {
                exchange.setException(new HttpOperationFailedException(
                        request.map(HttpCall::url).orElse(uri),
                        status,
                        /* statusText= */ "",
                        /* location= */ null,
                        /* responseHeaders= */ Map.of(),
                        RouteCase.text(reply.body())));
                return;
            }
            exchange.getMessage().setHeader(Exchange.HTTP_RESPONSE_CODE, status);
            exchange.getMessage().setBody(RouteCase.text(reply.body()));
        });
        // The route continues even if the case has no reply for this endpoint, whereas "drover plan" would stop a
        // hook's route here. The case's author will notice if the route needs a reply, and can add one.
        return true;
    }

    private Optional<RouteCase.Reply> replyTo(String uri, Optional<HttpCall> request) {
        return replies.stream().filter(reply -> reply.answers(uri, request)).findFirst();
    }

    private static List<KubeObject> objects(YamlNode step, String field) {
        return step.get("observed").stream()
                .flatMap(observed -> observed.items(field).stream())
                .map(ManifestReader::of)
                .toList();
    }
}
