package dev.drover.capability.addons;

import static dev.drover.capability.addons.HotplugFixture.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.helm.model.ChartMetadata;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.Json;
import dev.drover.testing.Fixtures;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests how a component's failed and pending revisions are counted and repaired. */
class AddonFailuresTest extends AddonObserverTestBase {

    @Test
    void aFailureIsCountedOnceEvenAcrossARestart() {
        reconcile();
        helmLeaves(Revision.Status.FAILED);
        helmFails(false);
        assertThat(List.of(reconcile(), reconcile())).containsExactly("Failed", "BackingOff");

        failure = null;
        assertThat(reconcile()).isEqualTo("BackingOff");
        assertThat(retryVerdict(observe()).retryAt()).isEqualTo(NOW.plusSeconds(5));

        now = NOW.plusSeconds(5);
        assertThat(reconcile()).isEqualTo("InstallFailed");
        helmLeaves(Revision.Status.FAILED);
        assertThat(reconcile()).as("a failure that only the release shows").isEqualTo("Failed");
        assertThat(retryVerdict(observe()).retryAt()).isEqualTo(now.plusSeconds(10));
    }

    @ParameterizedTest
    @CsvSource({"false, RetriesExhausted", "true, Absent"})
    void onlyFailuresCausedByTheReleaseCountAgainstTheRetryBudget(boolean outage, String afterThree) {
        for (int attempt = 0; attempt < 3; attempt++) {
            assertThat(reconcile()).isEqualTo("Absent");
            helmFails(outage);
            assertThat(reconcile()).isEqualTo("Failed");
            now = now.plusSeconds(600);
        }
        assertThat(reconcile()).isEqualTo(afterThree);

        chartMetadata = new ChartMetadata.Known(CHART, "repaired bytes", "");
        assertThat(reconcile()).isEqualTo("Absent");
    }

    @Test
    void aLockIsStaleOnlyAfterTheTimeoutThatItsProcessHad() {
        patchComponent("timeout: 20m");
        reconcile();
        helmLeaves(Revision.Status.PENDING);
        patchComponent("timeout: 1s");

        now = NOW.plusSeconds(20 * 60 + 14);
        assertThat(reconcile()).isEqualTo("Locked");
        now = now.plusSeconds(1);
        assertThat(reconcile()).isEqualTo("StaleLock");
    }

    @ParameterizedTest
    @CsvSource({"0, StaleLock", "60, Locked"})
    void aPendingRevisionIsRepairedAtOnceOnlyIfLeftByTheFailedHelmProcess(int secondsLater, String expected) {
        reconcile();
        now = NOW.plusSeconds(secondsLater);
        helmLeaves(Revision.Status.PENDING);
        now = NOW;
        // As after an outage of the API server, the failure records only which revision its process was to write.
        helmFails(true);

        assertThat(reconcile()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"it broke, Release", "context canceled, Interruption", "the Helm process was killed, Interruption"})
    void anInterruptedUpgradeHasADifferentCauseFromAFailedUpgrade(String error, String cause) {
        patchComponent("rollbackOnFailure: true");
        addRevision(Revision.Status.DEPLOYED, 2, Map.of("drover.dev/owner", "hotplug"));
        reconcile();
        description = error;
        helmLeaves(Revision.Status.FAILED);

        assertThat(List.of(reconcile(), reconcile())).containsExactly("Failed", "BackingOff");
        assertThat(observe().release().failures().counts()).isEqualTo(Map.of(cause, 1));
        assertThat(observe().release().canRollBack()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"3, RetriesExhausted", "2, BackingOff"})
    void theFailuresOfStoredFormatOneStillCount(int failures, String expected) {
        reconcile();
        helmLeaves(Revision.Status.FAILED);
        String key = observe().release().failures().key();
        assertThat(key)
                .isEqualTo(Digest.of(
                        Digest.of("chart-1.0.0.tgz", "chart-1.0.0", Map.of("size", 1.0)), "bytes", false, 300, ""));
        common = common.patched(Fixtures.object("""
                status: {releases: [{name: a, namespace: default, revision: 0, failedRevision: 1,
                  setback: {key: %s, failures: %d, tries: 4, message: it broke, retryAt: '%s'}}]}""".formatted(key, failures, NOW)));

        assertThat(List.of(reconcile(), reconcile())).containsOnly(expected);
        assertThat(Json.object(Json.array(common.at("status", "releases")).get(0)))
                .containsOnlyKeys("name", "namespace", "revision", "failedRevision", "failures");
    }
}
