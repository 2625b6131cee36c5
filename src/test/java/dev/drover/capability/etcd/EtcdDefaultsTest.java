package dev.drover.capability.etcd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.testing.Fixtures;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tests that a cluster keeps the version and the user that it was bootstrapped with. */
class EtcdDefaultsTest {
    private static final KubeObject RECORDED =
            Fixtures.object("metadata: {annotations: {drover.dev/default-version: 3.4.16}}");

    @Test
    void aNewClusterGetsACurrentVersionAndAnUnprivilegedUserAndRecordsThat() {
        List<KubeObject> objects = new EtcdFixture("size: 1, version: null", "").bootstrap();

        assertThat(objects)
                .extracting(object -> object.annotation("drover.dev/default-version"))
                .containsExactly("3.5.21", "3.5.21");
        assertThat(objects.get(1).object("spec", "securityContext"))
                .containsEntry("runAsUser", 65532)
                .containsEntry("fsGroup", 65532);
        assertThat(Json.text(objects.get(1))).contains("etcd:v3.5.21", "limits");
    }

    @Test
    void aClusterWithNoRecordStaysAsItIsEvenWhenItIsCreatedAgain() {
        EtcdFixture fixture = new EtcdFixture("size: 3, version: null", "leader 3.2.13, ok 3.2.13, ok 3.2.13");
        assertThat(fixture.reconcile().step().state()).isEqualTo(EtcdState.InSync);

        fixture.createAgain();
        fixture.reconcile();

        assertThat(fixture.reconcile().step().state()).isEqualTo(EtcdState.InSync);
    }

    @Test
    void aMemberOfSuchAClusterStartsAgainAsTheOwnerOfItsDataWithNoLimit() {
        KubeObject pod = new EtcdFixture("size: 3", "leader, ok, nopod")
                .observe()
                .step()
                .objects()
                .get(0);

        assertThat(Json.text(pod)).doesNotContain("runAsUser", "limits", "default-version");
    }

    @Test
    void aRecordedDefaultOutlastsALaterOne() {
        EtcdFixture fixture = new EtcdFixture("size: 3, version: null", "leader, ok, nopod");
        fixture.pods.replaceAll(pod -> pod.patched(RECORDED));
        fixture.volumes.replaceAll(volume -> volume.patched(RECORDED));

        KubeObject pod = fixture.observe().step().objects().get(0);

        assertThat(pod.annotation("drover.dev/default-version")).isEqualTo("3.4.16");
        assertThat(pod.object("spec", "securityContext")).containsEntry("runAsUser", 65532);
        assertThat(fixture.ownedObjects().spec.version()).isEqualTo("3.4.16");
    }
}
