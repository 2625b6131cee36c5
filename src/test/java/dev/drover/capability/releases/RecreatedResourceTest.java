package dev.drover.capability.releases;

import static org.assertj.core.api.Assertions.assertThat;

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
import dev.drover.component.model.ownership.DeletionPolicy;
import dev.drover.component.model.ownership.ResourceIdentity;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.testing.Fixtures;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests a custom kind that is created again, with a new UID and no status, over a release that it left unhealthy. */
class RecreatedResourceTest {
    private static final ReleaseFunctions RELEASES = new ReleaseFunctions();
    private static final ReleaseId RELEASE = new ReleaseId("shop", "front");
    private static final ChartVersion CHART = new ChartVersion("a", "1.0.0");
    private static final Instant NOW = Instant.parse("2026-01-01T12:00:00Z");

    private final List<Revision> history = new ArrayList<>();
    private KubeObject resource = website("first");
    private String fields = "values: {size: 1}";
    private Optional<HelmFailure> processFailure = Optional.empty();

    @Test
    void aFailedReleaseStallsWithNoAnnouncementUntilARetry() {
        helmLeaves(Revision.Status.FAILED, "it broke");
        resource = website("second");

        assertThat(List.of(reconcile(), reconcile())).allSatisfy(release -> {
            assertThat(release.state()).isEqualTo(ReleaseState.InstallFailed);
            assertThat(release.failures().permanent()).isTrue();
            assertThat(release.failures().message()).startsWith("helm install fail, it broke");
        });

        retry("1");
        assertThat(List.of(reconcile(), reconcile())).allMatch(release -> release.failures() == null);
    }

    @ParameterizedTest
    @ValueSource(strings = {"values: {size: 2}", "values: {size: 1}, timeout: 9m"})
    void aChangeOfSpecEndsTheStallOrPreventsIt(String changed) {
        helmLeaves(Revision.Status.FAILED, "it broke");
        resource = website("second");
        reconcile();

        fields = changed;
        assertThat(reconcile().failures()).isNull();

        resource = website("third");
        assertThat(reconcile().failures()).isNull();
    }

    @Test
    void theReleaseAlsoStallsIfItsValuesArriveAfterTheResource() {
        helmLeaves(Revision.Status.FAILED, "it broke");
        resource = website("second");
        fields = "valuesFrom: [{kind: Secret, name: late}]";
        assertThat(reconcile().state()).isEqualTo(ReleaseState.MissingInput);

        fields = "values: {size: 1}";
        assertThat(reconcile().failures().permanent()).isTrue();
    }

    @Test
    void aFailedUpgradeIsNotRolledBack() {
        helmLeaves(Revision.Status.DEPLOYED, "");
        fields = "values: {size: 2}";
        helmLeaves(Revision.Status.FAILED, "it broke");
        resource = website("second");

        assertThat(reconcile().canRollBack()).isFalse();
    }

    @Test
    void anUpgradeThatWasRolledBackStallsAndEachRetryCounts() {
        helmLeaves(Revision.Status.DEPLOYED, "");
        fields = "values: {size: 2}";
        helmLeaves(Revision.Status.FAILED, "it broke");
        add(Revision.Status.DEPLOYED, history.get(0).labels(), "Rollback to 1");
        resource = website("second");

        ObservedRelease release = reconcile();
        assertThat(release.state()).isEqualTo(ReleaseState.Outdated);
        assertThat(release.failures().permanent()).isTrue();

        retry("1");
        assertThat(reconcile().failures()).isNull();
        // An error in a template writes no revision, so the predecessor's revision is still the last attempt.
        processFailure = Optional.of(
                new HelmFailure(HelmVerb.UPGRADE, release.request().digest(), NOW, "bad", FailureCause.Release, 4));
        assertThat(reconcile().state()).isEqualTo(ReleaseState.Failed);
        assertThat(reconcile().failures().permanent()).isFalse();
        retry("2");
        assertThat(reconcile().failures()).isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "FAILED, context canceled, InstallFailed",
        "FAILED, the Helm process was killed, InstallFailed",
        "PENDING, '', StaleLock"
    })
    void anInterruptedOrPendingReleaseIsRepaired(Revision.Status status, String description, ReleaseState expected) {
        helmLeaves(status, description);
        resource = website("second");

        assertThat(reconcile()).returns(expected, ObservedRelease::state).returns(null, ObservedRelease::failures);
    }

    private static KubeObject website(String uid) {
        return Fixtures.object("{kind: Website, metadata: {name: front, namespace: shop, uid: %s}}".formatted(uid));
    }

    private void retry(String token) {
        resource = resource.patched(Map.of("metadata", Map.of("annotations", Map.of(UserIntent.RETRY, token))));
    }

    private void helmLeaves(Revision.Status status, String description) {
        AcceptedReleaseRequest accepted = AcceptedReleaseRequest.of(reconcile().request(), releaseStatus(), resource);
        add(status, accepted.labels(history.size() + 1), description);
    }

    private void add(Revision.Status status, Map<String, String> labels, String description) {
        Revision.Content content = new Revision.Content(CHART, Values.parse("size: 1"), description, true);
        history.add(
                new Revision(RELEASE, history.size() + 1, "uid", status, Instant.EPOCH, labels, Optional.of(content)));
    }

    private ReleaseStatus releaseStatus() {
        ChartMetadata chart = new ChartMetadata.Known(CHART, "bytes", "");
        return new ReleaseStatus(
                RELEASE, List.copyOf(history), Optional.empty(), processFailure, "", chart, NOW, List.of(), "");
    }

    /** Observes the release, and stores the progress and the retry token as a reconcile would. */
    private ObservedRelease reconcile() {
        UserIntent intent = UserIntent.of(List.of(resource), DeletionPolicy.DELETE, ResourceIdentity.of(resource));
        DesiredRelease desired = RELEASES.read(resource, "{chart: {archive: a.tgz}, %s}".formatted(fields), null);
        ObservedRelease result =
                RELEASES.observe(resource, desired, releaseStatus(), FoundObjects.NOTHING, null, intent);
        Map<String, Object> status =
                Map.of("release", Json.tree(result.progress()), UserIntent.HANDLED_RETRY, intent.retryToken());
        resource = resource.patched(Fixtures.object("status: null")).patched(Map.of("status", status));
        return result;
    }
}
