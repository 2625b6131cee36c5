package dev.drover.capability.etcd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.testing.Fixtures;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the settings that a member's Pod gets, and which changes make a Pod stale. */
class PodSettingsTest {
    @ParameterizedTest
    @CsvSource({"512Mi, 128Mi", "1Gi, 256Mi", "8Gi, 3840Mi", "10G, 4513Mi", "100Gi, 8Gi"})
    void aNewClusterCompactsAndHasAQuotaThatFitsItsVolume(String volume, String quota) {
        Map<String, String> variables = variables(
                seedPod("pod: {persistentVolumeClaimSpec: {resources: {requests: {storage: %s}}}}".formatted(volume)));

        assertThat(variables)
                .containsEntry("ETCD_AUTO_COMPACTION_RETENTION", "1")
                .doesNotContainKey("ETCDCTL_ENDPOINTS");
        assertThat(DatabaseSettings.format(Long.parseLong(variables.get(DatabaseSettings.QUOTA))))
                .isEqualTo(quota);
    }

    @Test
    void aUsersCompactionModeGetsNoRetentionThatWasMeantAsHours() {
        assertThat(variables(seedPod("pod: {etcdEnv: [{name: ETCD_AUTO_COMPACTION_MODE, value: revision}]}")))
                .doesNotContainKey("ETCD_AUTO_COMPACTION_RETENTION");
    }

    @Test
    void aMemberOfAnInheritedClusterStartsAgainWithNoNewSettingForItsDatabase() {
        KubeObject pod = new EtcdFixture("size: 3", "leader, ok, nopod")
                .observe()
                .step()
                .objects()
                .get(0);

        assertThat(Json.text(pod)).doesNotContain("COMPACTION", "QUOTA", "SNAPSHOT_COUNT", "default-maintenance");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            version: 3.4.28                                                                | exec
            version: 3.4.29                                                                | httpGet
            version: 3.5.10                                                                | exec
            version: 3.5.28                                                                | httpGet
            version: 3.6.0                                                                 | httpGet
            version: 3.6.0, pod: {etcdEnv: [{name: ETCD_LISTEN_METRICS_URLS, value: own}]} | exec
            """)
    void theProbesNeedNoLoginWhereEtcdHasSuchProbes(String spec, String type) {
        assertThat(new MemberPod(seedPod(spec)).hasProbe(type)).isTrue();
    }

    @Test
    void theProbesUseTheMetricsPortThatTheSpecSets() {
        KubeObject pod = seedPod(
                "version: 3.5.28, pod: {etcdEnv: [{name: ETCD_LISTEN_METRICS_URLS, value: 'http://0.0.0.0:9379'}]}");

        assertThat(Json.text(pod))
                .contains("{\"path\":\"/readyz\",\"port\":9379}")
                .containsOnlyOnce("ETCD_LISTEN_METRICS_URLS");
    }

    @Test
    void aPodThatIsNotReadyWithTheProbesOfItsOldVersionDoesNotHoldUpTheUpgrade() {
        EtcdFixture fixture = new EtcdFixture("size: 3, version: 3.5.33", "leader, ok, unready 3.5.33");
        fixture.pods.set(
                2,
                fixture.pods
                        .get(2)
                        .patched(Fixtures.object(
                                "metadata: {annotations: {drover.dev/pod-settings: outdated-probes}}")));

        assertThat(fixture.observe().step())
                .extracting(EtcdClusterObservation::state, EtcdClusterObservation::member)
                .containsExactly(EtcdState.StalePod, "c-2");
    }

    @Test
    void theQuotaRisesOnlyOnceAVolumeHasItsNewCapacity() {
        assertThat(DatabaseSettings.usableBytes(Fixtures.object(
                        "{spec: {resources: {requests: {storage: 2Gi}}}, status: {capacity: {storage: 1Gi}}}")))
                .isEqualTo(1L << 30);
    }

    /** A different digest would restart the members of every cluster after an upgrade of Drover. */
    @Test
    void theStoredDigestOfAPodsSettingsStaysTheSame() {
        assertThat(seedPod("pod: {labels: {b: b, a: a}, persistentVolumeClaimSpec: null}")
                        .annotation(MemberPod.SETTINGS_ANNOTATION))
                .isEqualTo("v1-7ab80cb0525687aa75fc96d004f1e3b4");
    }

    private static KubeObject seedPod(String spec) {
        return new EtcdFixture("size: 1, " + spec, "").bootstrap().get(1);
    }

    private static Map<String, String> variables(KubeObject pod) {
        return new MemberPod(pod)
                .environment().stream()
                        .map(variable -> KubeObject.of(Json.object(variable)))
                        .collect(Collectors.toMap(
                                variable -> variable.text("name"), variable -> variable.text("value")));
    }
}
