package dev.drover.capability.addons;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.capability.releases.ObservedRelease;
import dev.drover.component.helm.model.ChartMetadata;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.helm.model.ReleaseStatus;
import dev.drover.component.helm.model.Revision;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the state that a component gets from its spec and its release. */
class AddonObserverTest extends AddonObserverTestBase {

    @ParameterizedTest
    @CsvSource(textBlock = """
            enabled,  ,            ,      ,  Absent
            enabled,  UNINSTALLED, false, 1, Absent
            enabled,  DEPLOYED,    true,  1, Deployed
            enabled,  DEPLOYED,    true,  2, Outdated
            enabled,  FAILED,      true,  1, InstallFailed
            enabled,  PENDING,     true,  1, Locked
            enabled,  DEPLOYED,    false, 1, Foreign
            enabled,  PENDING,     false, 1, Foreign
            disabled, ,            ,      ,  NotInstalled
            disabled, DEPLOYED,    true,  1, Unwanted
            disabled, FAILED,      true,  1, Unwanted
            disabled, PENDING,     true,  1, Locked
            disabled, DEPLOYED,    false, 1, Foreign
            disable,  DEPLOYED,    true,  1, Invalid
            """)
    void theStateFollowsFromTheSpecAndTheLatestRevision(
            String status, Revision.Status release, Boolean ours, Integer size, String expected) {
        patchComponent("status: " + status);
        if (release != null) {
            addRevision(release, size, ours ? Map.of("drover.dev/owner", "hotplug") : Map.of());
        }
        assertThat(reconcile()).isEqualTo(expected);
    }

    @Test
    void anOutcomeIsReportedUntilItsRecordIsStored() {
        reconcile();
        helmLeaves(Revision.Status.DEPLOYED);

        assertThat(stateOf(observe())).isEqualTo("Installed");
        assertThat(List.of(reconcile(), reconcile())).containsExactly("Installed", "Deployed");
    }

    @Test
    void anUnwantedOperationIsWithdrawnIfQueuedAndOtherwiseMarked() {
        String digest = acceptedRequest().digest();
        operation = Optional.of(new ReleaseStatus.ActiveOperation(HelmVerb.INSTALL, digest, "hotplug", null, false));
        assertThat(reconcile()).isEqualTo("InProgress");
        patchComponent("env: 'size: 2'");
        assertThat(reconcile()).isEqualTo("Withdrawn");

        operation = Optional.of(new ReleaseStatus.ActiveOperation(HelmVerb.INSTALL, digest, "hotplug", now, false));
        assertThat(reconcile()).isEqualTo("InProgress");
        assertThat(observe().release().traits()).contains(ObservedRelease.Trait.UNWANTED_OPERATION);
    }

    @Test
    void aDeployedReleaseStaysDeployedWhenItsArchiveIsDeleted() {
        reconcile();
        helmLeaves(Revision.Status.DEPLOYED);
        reconcile();
        chartMetadata = new ChartMetadata.Missing("it is gone");
        assertThat(reconcile()).isEqualTo("Deployed");

        patchComponent("env: 'size: 2'");
        assertThat(observe().detail()).isEqualTo("helm upgrade fail, it is gone");
    }

    @Test
    void aRevisionWithAnOlderDigestFormatIsComparedByItsValues() {
        addRevision(
                Revision.Status.DEPLOYED,
                1,
                Map.of("drover.dev/owner", "hotplug", "drover.dev/revision", "1", "drover.dev/digest", "v0-old"));

        assertThat(reconcile()).isEqualTo("Deployed");
    }

    @Test
    void aValueThatOnlyAnEarlierRevisionHasIsMasked() {
        addRevision(Revision.Status.DEPLOYED, 271828, Map.of("drover.dev/owner", "hotplug"));
        patchComponent("env: 'size: 314159'");

        assertThat(acceptedRequest().secrets().mask("from 271828 to 314159")).isEqualTo("from *** to 314159");
    }
}
