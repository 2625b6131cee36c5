package dev.drover.capability.addons;

import static dev.drover.capability.addons.HotplugFixture.NOW;

import dev.drover.capability.releases.ObservedRelease;
import dev.drover.capability.releases.ReleaseFunctions;
import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.helm.model.ChartMetadata;
import dev.drover.component.helm.model.ChartVersion;
import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.HelmFailure;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.ReleaseStatus;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.helm.model.Values;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.result.ItemResults;
import dev.drover.component.model.retry.Backoff;
import dev.drover.component.model.retry.RetryPolicy;
import dev.drover.testing.Fixtures;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Simulates one component and its release, and calls the bean {@code addons} as the routes do. */
abstract class AddonObserverTestBase {
    static final ReleaseId RELEASE = new ReleaseId("default", "a");
    static final ChartVersion CHART = new ChartVersion("chart", "1.0.0");

    final List<Revision> history = new ArrayList<>();
    KubeObject common = HotplugFixture.hotplug(
                    "common", "{name: a, status: enabled, pkgName: chart-1.0.0.tgz, env: 'size: 1'}")
            .patched(Fixtures.object("status: {cluster: pivot}"));
    ChartMetadata chartMetadata = new ChartMetadata.Known(CHART, "bytes", "");
    KubeObject[] overrides = {};
    Optional<ReleaseStatus.ActiveOperation> operation = Optional.empty();
    HelmFailure failure;
    Instant now = NOW;
    String description = "it broke";
    String loopRequests = "5";
    String loopBackoff = "1m..1h";

    void patchComponent(String fields) {
        KubeObject component = KubeObject.of(
                Json.object(Json.array(common.at("spec", "component")).get(0)));
        common = common.patched(
                Map.of("spec", Map.of("component", List.of(component.patched(Fixtures.object(fields))))));
    }

    void addRevision(Revision.Status status, int size, Map<String, String> labels) {
        Revision.Content content = new Revision.Content(CHART, Values.parse("size: " + size), description, true);
        history.add(new Revision(RELEASE, history.size() + 1, "uid", status, now, labels, Optional.of(content)));
    }

    void helmLeaves(Revision.Status status) {
        addRevision(status, 1, acceptedRequest().labels(history.size() + 1));
    }

    void helmFails(boolean outage) {
        failure = new HelmFailure(
                HelmVerb.INSTALL,
                acceptedRequest().digest(),
                now,
                "it broke",
                outage ? FailureCause.Environment : FailureCause.Release,
                history.size());
    }

    ReleaseStatus releaseStatus() {
        return new ReleaseStatus(
                RELEASE,
                List.copyOf(history),
                operation,
                Optional.ofNullable(failure),
                "",
                chartMetadata,
                now,
                List.of(),
                "");
    }

    AcceptedReleaseRequest acceptedRequest() {
        return AcceptedReleaseRequest.of(observe().release().request(), releaseStatus(), common);
    }

    /** Calls the bean's methods in the same order as the route addon-decide. */
    AddonObservation observe() {
        Addon addon = HotplugFixture.plan(common, overrides).addons().get(0);
        AddonObservation observation =
                HotplugFixture.ADDONS.observe(addon, releaseStatus(), FoundObjects.NOTHING, null);
        if (!needsHelm(observation)) {
            return observation;
        }
        ReleaseFunctions releases = new ReleaseFunctions();
        if (retryVerdict(observation).state() != RetryPolicy.State.Allowed) {
            return with(observation, releases.resetStreak(observation.release()));
        }
        AddonObservation checked = HotplugFixture.ADDONS.checkPreconditions(
                addon, observation, releaseStatus(), FoundObjects.NOTHING, HotplugFixture.NO_REPORTS);
        return checked.hasOwnState()
                ? checked
                : with(checked, releases.countRequest(checked.release(), now, loopRequests, loopBackoff));
    }

    private static AddonObservation with(AddonObservation observation, ObservedRelease release) {
        return new AddonObservation(
                observation.state(),
                release.detail(),
                null,
                release,
                HotplugFixture.ADDONS.record(observation, release));
    }

    private static boolean needsHelm(AddonObservation observation) {
        return !observation.hasOwnState()
                && Set.of("Absent", "InstallFailed", "Outdated", "Broken", "Unwanted")
                        .contains(observation.release().state().name());
    }

    RetryPolicy.Verdict retryVerdict(AddonObservation observation) {
        return new RetryPolicy(
                        3,
                        new Backoff(Duration.ofSeconds(5), Duration.ofMinutes(5)),
                        Set.of("Environment", "Interruption"))
                .evaluate(observation.release().failures(), now);
    }

    String stateOf(AddonObservation observation) {
        if (needsHelm(observation) && retryVerdict(observation).state() != RetryPolicy.State.Allowed) {
            return retryVerdict(observation).state().name();
        }
        return observation.hasOwnState()
                ? observation.state().name()
                : observation.release().state().name();
    }

    /** Observes the component, stores its record as a reconcile would, and returns the name of its state. */
    String reconcile() {
        AddonObservation observation = observe();
        HotplugReport report = HotplugFixture.ADDONS.report(
                HotplugFixture.plan(common, overrides),
                new ItemResults(Map.of(), Map.of("a", observation.record()), Set.of()));
        common = common.patched(Map.of("status", Json.tree(report.status())));
        return stateOf(observation);
    }
}
