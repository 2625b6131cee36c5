package dev.drover.capability.etcd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.ownership.DeletionPolicy;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.testing.Fixtures;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests that a cluster is bootstrapped only once, and that its Pods are as the spec asks. */
class BootstrapTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            size: 0                                                 | spec.size must be from 1 to 7
            size: 8                                                 | spec.size must be from 1 to 7
            size: 1, version: latest                                | spec.version is "latest"
            size: 1, repository: 'etcd:3'                           | with no tag
            size: 1, TLS: {static: {operatorSecret: tls}}           | come together
            size: 1, pod: {labels: {etcd_node: x}}                  | spec.pod.labels has etcd_node
            size: 1, pod: {etcdEnv: [name: ETCD_FORCE_NEW_CLUSTER]} | would undo
            size: 1, pod: {ClusterDomain: cluster.local}            | must begin with a dot
            size: 1, pod: {ephemeral: true}                         | both ephemeral and persistentVolumeClaimSpec
            size: 1, selfHosted: {}                                 | spec.selfHosted is not supported
            """)
    void aBadSpecIsRefusedAndNothingIsMade(String spec, String cause) {
        ObservedEtcdCluster observed = new EtcdFixture(spec, "").observe();

        assertThat(observed.step().state()).isEqualTo(EtcdState.Invalid);
        assertThat(observed.step().detail()).contains(cause);
        assertThat(observed.supportingObjects()).isNull();
    }

    @Test
    void aRestartWhileCreatingResumesWithTheSameMemberBehindAClosedService() {
        EtcdFixture fixture = new EtcdFixture("size: 3", "");

        List<KubeObject> planned = fixture.bootstrap();

        assertThat(planned).extracting(KubeObject::kind).containsExactly("PersistentVolumeClaim", "Pod");
        assertThat(planned.get(1).name()).matches("c-[a-z0-9]{10}");
        assertThat(fixture.observe().step().objects()).isEqualTo(planned);
        assertThat(fixture.observe().supportingObjects().clientService().object("spec", "selector"))
                .containsKey("drover.dev/closed");
    }

    @Test
    void aLegacyClusterThatHasLostItsPodsIsNotStartedEmpty() {
        EtcdFixture fixture = new EtcdFixture("size: 3", "");
        fixture.cluster =
                fixture.cluster.patched(Fixtures.object("status: {phase: Running, members: {ready: [c-x, c-y, c-z]}}"));

        assertThat(fixture.observe().step().state()).isEqualTo(EtcdState.QuorumLost);
    }

    @Test
    void volumesOfUnknownOriginAreUsedOnlyWhenAdopted() {
        EtcdFixture fixture = new EtcdFixture("size: 1", "");
        fixture.volumes.add(
                Fixtures.object("{kind: PersistentVolumeClaim, metadata: {name: c-x, labels: {etcd_cluster: c}}}"));
        assertThat(fixture.observe().step().state()).isEqualTo(EtcdState.Foreign);

        fixture.intent = new UserIntent(
                false, DeletionPolicy.DELETE, true, false, true, "", false, EtcdFixture.DEFAULT_INTENT.identity());

        assertThat(fixture.observe().step().patches())
                .extracting(EtcdClusterObservation.ObjectPatch::name)
                .containsExactly("c-x");
        assertThat(fixture.observe().status().members().unready()).containsExactly("c-x");
    }

    @Test
    void aPodHasWhatTheSpecAsksAndKeepsItsVersionAndDomain() {
        KubeObject pod = new EtcdFixture("""
                size: 1, repository: example.com/etcd, pod: {ClusterDomain: .corp.local, antiAffinity: true, labels: {team: shop},
                annotations: {etcd.version: '9', note: '${member}'}, nodeSelector: {disk: ssd}, tolerations: [key: db],
                resources: {limits: {memory: 1Gi}}, securityContext: {runAsUser: 7}, etcdEnv: [{name: ETCD_QUOTA, value: '5'}],
                busyboxImage: own/busybox, DNSTimeoutInSecond: 33}""", "").bootstrap().get(1);

        assertThat(pod.object("metadata", "annotations"))
                .containsEntry("etcd.version", "3.4.16")
                .containsEntry("note", "${member}");
        assertThat(pod.object("metadata", "labels"))
                .containsEntry("team", "shop")
                .containsEntry("etcd_node", pod.name());
        assertThat(Json.text(pod.object("spec")))
                .contains(
                        "example.com/etcd:v3.4.16",
                        ".c.shop.svc.corp.local:2380",
                        "podAntiAffinity",
                        "\"disk\":\"ssd\"",
                        "\"key\":\"db\"",
                        "\"memory\":\"1Gi\"",
                        "\"runAsUser\":7",
                        "ETCD_QUOTA",
                        "own/busybox",
                        "\"33\"");
    }

    @Test
    void aRestartedMemberKeepsItsAddressAndGetsNoPeerList() {
        EtcdClusterObservation step = new EtcdFixture("size: 3, pod: {ClusterDomain: .other}", "leader, ok, nopod")
                .observe()
                .step();

        assertThat(Json.text(step.objects()))
                .contains("\"c-2=http://c-2.c.shop.svc:2380\"")
                .doesNotContain(".other", "c-0", "\"new\"");
    }

    @Test
    void tlsNeedsItsSecretsAndCannotBeTurnedOnLater() {
        String tls = "size: 1, TLS: {static: {member: {peerSecret: peers}}}";
        EtcdFixture fixture = new EtcdFixture(tls, "");
        fixture.addSecret("peers", List.of("peer.crt", "peer.key"));

        assertThat(fixture.observe().step().detail()).isEqualTo("the Secret \"peers\" has no key peer-ca.crt");
        assertThat(new EtcdFixture(tls, "leader").observe().step().detail())
                .contains("TLS for none, which cannot change to peers");
    }

    @Test
    void aPodGetsNoSecretWithTheCredentialsOfACluster() {
        EtcdFixture fixture = new EtcdFixture(
                "size: 1, pod: {etcdEnv: [{name: KEY, valueFrom: {secretKeyRef: {name: login, key: ssh-privatekey}}}]}",
                "");
        ObjectRef login = new ObjectRef("secrets", "shop", "login");
        fixture.found.put(
                login, Fixtures.object("{kind: Secret, metadata: {name: login}, data: {ssh-privatekey: eA==}}"));

        assertThat(EtcdFixture.BEAN.references(fixture.cluster)).contains(login);
        assertThat(fixture.observe().step().state()).isEqualTo(EtcdState.Invalid);
        assertThat(fixture.observe().step().detail()).contains("spec.pod.etcdEnv may not name Secret login");
    }

    @Test
    void aPodGetsNoConfigMapWithAKubeconfig() {
        EtcdFixture fixture = new EtcdFixture(
                "size: 1, pod: {etcdEnv: [{name: KEY, valueFrom: {configMapKeyRef: {name: admin, key: config}}}]}", "");
        fixture.found.put(new ObjectRef("configmaps", "shop", "admin"), Fixtures.object("""
                kind: ConfigMap
                metadata: {name: admin}
                data:
                  config: |
                    kind: Config
                    clusters: [{name: a, cluster: {server: "https://a.example"}}]
                    users: [{name: a, user: {token: t}}]"""));

        assertThat(fixture.observe().step().detail()).contains("spec.pod.etcdEnv may not name ConfigMap admin");
    }

    @Test
    void memberNamesAndThePodDigestAreStable() {
        EtcdSpec spec = new EtcdSpec(new EtcdFixture("size: 1", "").cluster);

        assertThat(spec.memberName(0) + " " + spec.podDigest())
                .isEqualTo("c-e80cc55a28 v1-aeb5d75589cd4cc03cb28bb2c58fd478");
    }

    @Test
    void legacyVolumesLoseTheirOwnerEvenWhileTheSpecIsRefused() {
        EtcdFixture fixture = new EtcdFixture("size: 1, backup: {}", "");
        fixture.volumes.add(
                Fixtures.object(
                        "{kind: PersistentVolumeClaim, metadata: {name: c-x, labels: {etcd_cluster: c}, ownerReferences: [uid: u1]}}"));

        assertThat(Json.text(fixture.observe().step().patches())).contains("\"ownerReferences\":[]");
    }

    @ParameterizedTest
    @CsvSource({"10, Bootstrapping", "400, OrphanedObjects"})
    void aRestoreTimeoutCountsFromItsLastInitContainer(long secondsAgo, EtcdState state) {
        EtcdFixture fixture = new EtcdFixture("size: 1", "");
        fixture.found.put(
                EtcdObjects.restoreOf(fixture.cluster),
                Fixtures.object("status: {memory: {attempt: a, approved: true}}"));
        EtcdSpec spec = new EtcdSpec(fixture.cluster);
        fixture.storeMemory(Json.tree(EtcdClusterMemory.EMPTY.withSeed(spec, "a", null, 0, EtcdFixture.NOW)));
        KubeObject seed = fixture.observe().step().objects().get(1);
        fixture.storeMemory(
                Json.tree(EtcdClusterMemory.EMPTY.withSeed(spec, "a", null, 0, EtcdFixture.NOW.minusSeconds(3600))));
        fixture.pods.add(seed.patched(Fixtures.object(
                "status: {initContainerStatuses: [{ready: true, state: {terminated: {exitCode: 0, finishedAt: '%s'}}}]}"
                        .formatted(EtcdFixture.NOW.minusSeconds(secondsAgo)))));

        assertThat(fixture.observe().step().state()).isEqualTo(state);
    }
}
