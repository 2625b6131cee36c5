package dev.drover.routing.verify;

import static dev.drover.component.helm.HelmOperation.RELEASE;
import static dev.drover.component.helm.HelmOperation.REQUEST;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.capability.addons.AddonFunctions;
import dev.drover.component.helm.HelmOperation;
import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.helm.model.ChartMetadata;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.ChartVersion;
import dev.drover.component.helm.model.CrdOutcome;
import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.helm.model.OperationProgress;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.ReleaseLabel;
import dev.drover.component.helm.model.ReleaseQuery;
import dev.drover.component.helm.model.ReleaseRequest;
import dev.drover.component.helm.model.ReleaseStatus;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.helm.model.Values;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.OwnerLabels;
import dev.drover.engine.run.OperationEndpoint;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * Simulates Helm and its releases. An operation runs until a step of the test case ({@link RouteCase}) says how the
 * Helm process ends.
 */
final class SimulatedHelm implements Simulation {
    // Splits NAME-VERSION.tgz into the chart's name and version.
    private static final Pattern ARCHIVE = Pattern.compile("(.+?)-(v?\\d+\\..*)\\.tgz");
    private static final Duration INITIAL_RELEASE_AGE = Duration.ofDays(1);

    /**
     * This record describes an existing release in a case. The release has one revision, which is a day old. If the
     * case gives no namespace, the release is in whichever namespace a route asks about.
     *
     * @param foreign whether the release has no ownership label, as when another tool installed it
     * @param damaged whether the content of the revision cannot be read
     * @param forbidden whether a ServiceAccount may not read the release
     */
    record Release(
            String name,
            String namespace,
            String chart,
            String version,
            @Nullable Map<String, Object> values,
            String status,
            boolean foreign,
            boolean damaged,
            boolean forbidden) {}

    /**
     * This record says what becomes of the running Helm processes.
     *
     * @param release the name of the release whose process is meant; empty for all releases
     * @param waitingFor the object that a running install or upgrade is waiting for
     * @param warning what the operation says about the CRDs that it left alone
     */
    record HelmProcess(
            String release,
            SimulatedRelease.@Nullable ProcessState state,
            String error,
            @Nullable FailureCause cause,
            String waitingFor,
            String warning) {}

    private final InstantSource clock;
    private final Map<ReleaseId, SimulatedRelease> releases = new HashMap<>();
    private final Map<ReleaseId, Release> describedReleases = new HashMap<>();
    /**
     * The value of the ownership label for the resource that is being reconciled. The releases that a case describes
     * get this label.
     */
    private String owner = "";

    private Optional<Values> lastValues = Optional.empty();
    private GivenCharts charts = GivenCharts.NONE;
    private GivenDrift drift = GivenDrift.NONE;
    private Optional<HelmProcess> lastProcess = Optional.empty();

    SimulatedHelm(InstantSource clock) {
        this.clock = clock;
    }

    @Override
    public synchronized void update(GivenState observed) {
        for (Release release : observed.releases()) {
            describedReleases.put(new ReleaseId(release.namespace(), release.name()), release);
            releases.keySet()
                    .removeIf(id -> id.name().equals(release.name())
                            && List.of("", id.namespace()).contains(release.namespace()));
        }
        charts = requireNonNullElse(observed.charts(), charts);
        drift = requireNonNullElse(observed.drift(), drift);
        HelmProcess process = observed.helm();
        lastProcess = Optional.ofNullable(process);
        if (process != null && process.state() != null) {
            releases.forEach((id, release) -> {
                if (List.of("", id.name()).contains(process.release())) {
                    release.moveProcessTo(requireNonNull(process.state()), process, charts.tests());
                }
            });
        }
    }

    @Override
    public synchronized @Nullable Object answer(OperationEndpoint<?> endpoint, Exchange exchange) {
        HelmOperation operation = (HelmOperation) endpoint.operation();
        KubeObject resource = endpoint.contextOf(exchange).resource();
        return switch (operation) {
            case STATUS -> statusOf(endpoint.required(RELEASE, exchange), resource);
            case RESOLVE ->
                charts.newestOf(endpoint.required(HelmOperation.QUERY, exchange).chart());
            case DRIFT ->
                drift.reportFor(endpoint.required(REQUEST, exchange).query().releaseOf(resource));
            case PROGRESS ->
                lastProcess
                        .map(process -> new OperationProgress(
                                process.waitingFor(), !process.waitingFor().isEmpty()))
                        .orElse(OperationProgress.UNKNOWN);
            case APPLY_CRDS ->
                lastProcess
                        .map(process -> new CrdOutcome(
                                process.error(),
                                requireNonNullElse(process.cause(), FailureCause.Release),
                                process.warning()))
                        .orElse(CrdOutcome.applied(""));
            case PRUNE, PREVIEW -> null;
            case CORRECT -> {
                drift = drift.corrected(Json.array(endpoint.required(HelmOperation.OBJECTS, exchange)));
                yield null;
            }
            case INSTALL, UPGRADE, ROLLBACK, UNINSTALL, TEST, CANCEL, ADOPT, UNLOCK -> {
                change(operation, endpoint.required(REQUEST, exchange), resource);
                yield null;
            }
        };
    }

    private void change(HelmOperation operation, ReleaseRequest request, KubeObject resource) {
        AcceptedReleaseRequest accepted =
                AcceptedReleaseRequest.of(request, statusOf(request.query(), resource), resource);
        SimulatedRelease release = release(accepted.release());
        switch (operation) {
            case ADOPT -> release.adopt(accepted);
            case UNLOCK -> release.unlock();
            case CANCEL -> release.cancel();
            default -> {
                lastValues = Optional.of(request.helmValues());
                release.start(HelmVerb.valueOf(operation.name()), accepted);
            }
        }
    }

    /** Returns the values of the operation that was started last. */
    synchronized Optional<Values> lastValues() {
        return lastValues;
    }

    private ReleaseStatus statusOf(ReleaseQuery query, KubeObject resource) {
        // A Hotplug lists a cluster's add-ons, and all add-on releases share one fixed owner.
        owner = resource.kind().equals("Hotplug") ? AddonFunctions.OWNER : OwnerLabels.digestOf(resource);
        ChartMetadata chart = Optional.ofNullable(query.chart())
                .map(SimulatedHelm::chartMetadata)
                .orElse(new ChartMetadata.Missing("no chart is named"));
        List<Revision> related = query.withRelatedRevisions()
                ? query.related().stream()
                        .flatMap(id -> release(id).history().stream())
                        .toList()
                : List.of();
        ReleaseId id = query.releaseOf(resource);
        return !query.serviceAccount().isEmpty()
                        && described(id).filter(Release::forbidden).isPresent()
                ? ReleaseStatus.forbidden(id, "the account may not list Secrets", clock.instant())
                : release(id).status(chart, related);
    }

    private SimulatedRelease release(ReleaseId id) {
        return releases.computeIfAbsent(
                id,
                unused -> new SimulatedRelease(
                        id,
                        described(id).stream()
                                .map(release -> firstRevision(id, release))
                                .toList(),
                        clock));
    }

    private Optional<Release> described(ReleaseId id) {
        return Optional.ofNullable(
                describedReleases.getOrDefault(id, describedReleases.get(new ReleaseId("", id.name()))));
    }

    private Revision firstRevision(ReleaseId id, Release release) {
        Revision.Content content = new Revision.Content(
                new ChartVersion(release.chart(), release.version()),
                Values.of(Json.object(release.values())),
                /* description= */ "",
                /* serverSide= */ true);
        return new Revision(
                id,
                /* number= */ 1,
                /* uid= */ "1",
                Revision.Status.of(release.status().isEmpty() ? "deployed" : release.status()),
                clock.instant().minus(INITIAL_RELEASE_AGE),
                release.foreign() ? Map.of() : Map.of(ReleaseLabel.OWNER.key(), owner),
                release.damaged() ? Optional.empty() : Optional.of(content));
    }

    /**
     * Works out a chart's name and version. No archive is read, so for a local chart both come from the archive's file
     * name.
     */
    private static ChartMetadata chartMetadata(ChartSource chart) {
        if (chart.remote()) {
            return new ChartMetadata.Known(new ChartVersion(chart.name(), chart.version()));
        }
        Matcher name = ARCHIVE.matcher(chart.identity());
        return name.matches()
                ? new ChartMetadata.Known(new ChartVersion(name.group(1), name.group(2)))
                : new ChartMetadata.Missing("in a case, an archive is named NAME-VERSION.tgz");
    }
}
