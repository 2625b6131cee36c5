package dev.drover.capability.addons;

import static dev.drover.capability.addons.HotplugFixture.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.helm.model.ChartMetadata;
import dev.drover.component.helm.model.ChartVersion;
import dev.drover.component.helm.model.ReleaseStatus;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.testing.Fixtures;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests when a Hotplug may change a release that KubeCube, an earlier Hotplug or an override asked for. */
class AddonOwnershipTest extends AddonObserverTestBase {

    @ParameterizedTest
    @CsvSource({
        "it broke, false, RetriesExhausted",
        "it broke, true, RetriesExhausted",
        "context canceled, false, Broken"
    })
    void aHotplugThatIsCreatedAgainOverItsFailedReleaseStallsUntilARetry(
            String error, boolean rolledBack, String expected) {
        helmLeaves(Revision.Status.DEPLOYED);
        patchComponent("env: 'size: 2'");
        description = error;
        helmLeaves(Revision.Status.FAILED);
        if (rolledBack) {
            addRevision(Revision.Status.DEPLOYED, 1, history.get(0).labels());
        }

        common = common.patched(Fixtures.object("{metadata: {uid: second}, status: null}"));
        assertThat(List.of(reconcile(), reconcile())).containsOnly(expected);

        common = common.patched(Fixtures.object("metadata: {annotations: {drover.dev/retry: now}}"));
        assertThat(reconcile()).isEqualTo(rolledBack ? "Outdated" : "Broken");
    }

    @ParameterizedTest
    @CsvSource({
        "DEPLOYED, 1, 1.0.0, Inherited",
        "DEPLOYED, 2, 1.0.0, Unconfirmed",
        "DEPLOYED, 1, 2.0.0, Unconfirmed",
        "FAILED, 1, 1.0.0, Unconfirmed"
    })
    void aKubeCubeReleaseIsAdoptedOnlyIfNothingWouldChange(
            Revision.Status status, int size, String archive, String expected) {
        common = common.patched(Fixtures.object(
                "status: {cluster: null, phase: success, results: [{name: a, status: enabled, result: success}]}"));
        chartMetadata = new ChartMetadata.Known(new ChartVersion("chart", archive), "bytes", "");
        addRevision(status, size, Map.of());

        assertThat(List.of(reconcile(), reconcile())).containsOnly(expected);
    }

    @ParameterizedTest
    @CsvSource({"first, Outdated", "second, Unconfirmed"})
    void aNewHotplugRecognisesAReleaseItInstalledButDidNotRecord(String uid, String afterAnEdit) {
        common = common.patched(Fixtures.object("{metadata: {uid: first}, status: null}"));
        common = common.patched(
                Map.of("status", Json.tree(HotplugFixture.plan(common).inventory())));
        helmLeaves(Revision.Status.DEPLOYED);

        common = common.patched(Map.of("metadata", Map.of("uid", uid)));
        patchComponent("env: 'size: 2'");

        assertThat(reconcile()).isEqualTo(afterAnEdit);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            disabled | retain |                             | OverrideRemoved
            disabled | retain | {name: a}                   | OverrideRemoved
            disabled | retain | {name: a, status: disabled} | Unwanted
            disabled | delete |                             | Unwanted
            enabled  | retain |                             | Unwanted
            """)
    void aReleaseThatOnlyTheOverrideEnabledIsKeptUntilItIsDisabledExplicitly(
            String commonAtFirst, String policy, String laterOverride, String expected) {
        common = common.patched(Map.of("metadata", Map.of("annotations", Map.of(UserIntent.DELETION_POLICY, policy))));
        patchComponent("status: " + commonAtFirst);
        overrides = new KubeObject[] {HotplugFixture.hotplug("pivot", "{name: a, status: enabled}")};
        reconcile();
        helmLeaves(Revision.Status.DEPLOYED);
        reconcile();

        patchComponent("status: disabled");
        overrides = laterOverride == null
                ? new KubeObject[0]
                : new KubeObject[] {HotplugFixture.hotplug("pivot", laterOverride)};

        assertThat(List.of(reconcile(), reconcile())).containsOnly(expected);
    }

    @ParameterizedTest
    @CsvSource({"earlier, 29, AwaitingOverride", "earlier, 30, Absent", "this, 0, Absent"})
    void aHotplugThatIsCreatedAgainWaitsALittleForItsOverrideBeforeItInstalls(
            String revisionUid, int age, String expected) {
        common = common.patched(Fixtures.object(
                "{metadata: {uid: this, creationTimestamp: '%s'}, status: null}".formatted(NOW.minusSeconds(age))));
        addRevision(Revision.Status.DEPLOYED, 1, Map.of("drover.dev/owner", "hotplug", "drover.dev/uid", revisionUid));
        ReleaseStatus releaseStatus = new ReleaseStatus(
                RELEASE, List.of(), Optional.empty(), Optional.empty(), "", chartMetadata, now, history, "");

        assertThat(stateOf(HotplugFixture.ADDONS.observe(
                        HotplugFixture.plan(common).addons().get(0), releaseStatus, FoundObjects.NOTHING, null)))
                .isEqualTo(expected);
    }
}
