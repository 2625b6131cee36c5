package dev.drover.capability.addons;

import static dev.drover.capability.addons.HotplugFixture.NOW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.component.helm.model.Revision;
import dev.drover.testing.Fixtures;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the throttle for a component whose desired release keeps changing. */
class AddonLoopsTest extends AddonObserverTestBase {

    @ParameterizedTest
    @CsvSource({"DEPLOYED, Outdated", "FAILED, InstallFailed"})
    void differentRequestsInARowAreThrottledForLongerEachTime(Revision.Status result, String action) {
        for (int request = 0; request < 5; request++) {
            assertThat(reconcile()).isIn("Absent", action);
            helmLeaves(result);
            patchComponent("env: 'size: 1%d'".formatted(request));
        }

        assertThat(List.of(reconcile(), reconcile())).containsExactly("Looping", "Throttled");
        now = NOW.plusSeconds(60);
        assertThat(reconcile()).isEqualTo(action);
        helmLeaves(result);
        patchComponent("env: 'size: 20'");
        assertThat(reconcile()).isEqualTo("Looping");
        assertThat(observe().release().retryAt()).isEqualTo(now.plusSeconds(120));

        common = common.patched(Fixtures.object("metadata: {annotations: {drover.dev/retry: now}}"));
        assertThat(reconcile()).isEqualTo(action);
    }

    @Test
    void theLoopPolicySetsTheNumberOfRequestsAndTheWaits() {
        loopRequests = "1";
        loopBackoff = "10s..15s";

        for (int seconds : List.of(10, 15)) {
            assertThat(reconcile()).isIn("Absent", "Outdated");
            helmLeaves(Revision.Status.DEPLOYED);
            patchComponent("env: 'size: %d'".formatted(seconds));
            assertThat(reconcile()).isEqualTo("Looping");
            now = now.plusSeconds(seconds - 1);
            assertThat(reconcile()).isEqualTo("Throttled");
            now = now.plusSeconds(1);
        }
        assertThat(reconcile()).isEqualTo("Outdated");
    }

    @ParameterizedTest
    @CsvSource({"0, 1m..1h, loopRequests", "5, 1m, loopBackoff", "5, soon..1h, loopBackoff"})
    void aMistakeInTheLoopPolicyNamesItsVariable(String requests, String backoff, String variable) {
        loopRequests = requests;
        loopBackoff = backoff;

        assertThatThrownBy(this::reconcile).hasMessageStartingWith("The variable " + variable);
    }

    @Test
    void changesThatEachReachDeployedAreNeverThrottled() {
        for (int request = 0; request < 20; request++) {
            patchComponent("env: 'size: 1%d'".formatted(request));
            assertThat(reconcile()).isIn("Absent", "Outdated");
            helmLeaves(Revision.Status.DEPLOYED);
            assertThat(List.of(reconcile(), reconcile())).endsWith("Deployed");
        }
    }
}
