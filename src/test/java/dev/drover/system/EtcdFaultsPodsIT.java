package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.component.model.json.Json;
import dev.drover.sandbox.ResourceProgress;
import dev.drover.sandbox.SelfSignedCertificate;
import dev.drover.testing.Fixtures;
import dev.drover.testing.PodCluster;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Tests recovery from failed members, TLS, and taking over a cluster that coreos/etcd-operator created. */
@Slow
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class EtcdFaultsPodsIT extends EtcdTestBase {
    @Test
    void legacyPodsAreTakenOverWithoutARestartAndThenUpgraded() throws IOException {
        operator.close();
        ManagedEtcd old = etcd("old").create("size: 3, version: 3.3.15");
        List<String> names = List.of("old-aaaaaaaaaa", "old-bbbbbbbbbb", "old-cccccccccc");
        old.patch(Map.of("status", Map.of("phase", "Running", "members", Map.of("ready", names))));
        new ManagedResource(api, "services", namespace, "old")
                .create(Fixtures.object("""
                metadata: {labels: {app: etcd, etcd_cluster: old}, ownerReferences: [%s]}
                spec: {clusterIP: None, publishNotReadyAddresses: true, selector: {app: etcd, etcd_cluster: old},
                  ports: [{name: client, port: 2379}, {name: peer, port: 2380}]}""".formatted(Json.text(old.stored().asOwner()))));
        String peers = names.stream()
                .map(name -> "%1$s=http://%1$s.old.%2$s.svc:2380".formatted(name, namespace))
                .collect(joining(","));
        for (String name : names) {
            old.api("pods")
                    .create(Fixtures.object(Files.readString(TestCluster.resource("etcd/original-pod.yaml"))
                                    .replace("MEMBER", name)
                                    .replace("NAMESPACE", namespace)
                                    .replace("OWNER", old.stored().uid())
                                    .replace("PEERS", peers))
                            .patched(Map.of("metadata", Map.of("namespace", namespace))));
        }
        old.awaitAsserted(() -> old.kubectl(
                "exec", names.get(0), "--container=etcd", "--", "sh", "-c", "ETCDCTL_API=3 etcdctl put kept yes"));
        startOperator();

        assertThat(old.awaitMembers(3)).isEqualTo(names);
        assertThat(old.kubectl("get", "pods", "--output=jsonpath={..containerStatuses[*].restartCount}"))
                .isEqualTo("0 0 0");
        assertThat(old.events()).noneMatch(event -> event.contains("Member"));

        old.edit("version: 3.4.16")
                .awaitAsserted(
                        () -> assertThat(old.statusField("currentVersion")).isEqualTo("3.4.16"));
        old.awaitMembers(3);
        assertThat(old.readAllKeys()).containsEntry("kept", "yes");
    }

    @Test
    void aClusterWithoutVolumesIsRestoredAfterItHasLostItsPods() {
        ManagedEtcd bare = etcd("bare").create("size: 1, pod: {ephemeral: true}, version: " + ManagedEtcd.VERSION);
        bare.awaitMembers(1);
        assertThat(bare.stored().object("spec")).containsOnlyKeys("size", "version", "pod");
        eventually(() -> bare.put("kept", "yes"));
        createBackup("once", "etcdEndpoints: ['%s']".formatted(bare.endpoint())).awaitReady();

        bare.kubectl("delete", "pods", "--all");

        String message = bare.awaitReason("QuorumLost");

        Path manifest = PodCluster.admin().workspace().write("restore.json", message.substring(message.indexOf('{')));
        bare.kubectl("apply", "-f", manifest);
        bare.kubectl("wait", "etcdrestore/bare", "--for=condition=Ready", "--timeout=3m");
        bare.awaitMembers(1);
        assertThat(bare.readAllKeys()).containsOnlyKeys("kept");
    }

    @Test
    void aMistypedVersionCanBeCorrectedThoughItHasCostTheQuorum() {
        ManagedEtcd bare = etcd("bare").create("size: 1, pod: {ephemeral: true}, version: " + ManagedEtcd.VERSION);
        bare.awaitMembers(1);
        eventually(() -> bare.put("kept", "yes"));

        bare.edit("version: " + ManagedEtcd.VERSION + "9")
                .awaitAsserted(() ->
                        assertThat(ResourceProgress.of(bare.stored()).message()).contains("cannot pull"));
        bare.edit("version: " + ManagedEtcd.VERSION).awaitMembers(1);

        assertThat(bare.readAllKeys()).containsKey("kept");
    }

    @Test
    void mutualTlsHoldsBetweenPeersForClientsAndForBackups() {
        String domain = "*.safe.%s.svc".formatted(namespace);
        SelfSignedCertificate certificate =
                SelfSignedCertificate.create(domain, domain + ".cluster.local", "localhost");
        ManagedEtcd safe = etcd("safe")
                .create(
                        "size: 2, version: 3.4.16, TLS: {static: {member: {peerSecret: peer, serverSecret: server}, operatorSecret: etcd-client}}");
        safe.awaitReason("MissingSecret");

        Stream.of("peer", "server", "etcd-client")
                .forEach(name -> createSecret(
                        name,
                        Map.of(
                                name + ".crt",
                                certificate.pem(),
                                name + ".key",
                                certificate.traditionalKeyPem(),
                                name + "-ca.crt",
                                certificate.pem())));

        String member = safe.awaitMembers(2).get(0);
        assertThat(safe.etcdctl(member, "--endpoints=https://localhost:2379 member list"))
                .contains("https://")
                .doesNotContain("http://");
        assertThatThrownBy(
                        () -> safe.kubectl(
                                "exec",
                                member,
                                "--container=etcd",
                                "--",
                                "sh",
                                "-c",
                                "unset ETCDCTL_CERT ETCDCTL_KEY; etcdctl --endpoints=https://localhost:2379 --command-timeout=2s get x"))
                .hasMessageContaining("deadline");
        createBackup(
                        "once",
                        "clientTLSSecret: etcd-client, etcdEndpoints: ['https://%s.safe.%s.svc']"
                                .formatted(member, namespace))
                .awaitReady();
        assertThat(s3Keys()).containsExactly("once");
    }
}
