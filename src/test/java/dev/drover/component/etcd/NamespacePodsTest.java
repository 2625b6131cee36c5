package dev.drover.component.etcd;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.capability.etcd.EtcdSettings;
import dev.drover.component.egress.EgressPolicy;
import dev.drover.component.etcd.model.MemberAddress;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.inmemory.InMemoryCluster;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.testing.Fixtures;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests which Pods an endpoint leads to. The cluster is in memory, and the test makes no DNS lookup or connection. */
class NamespacePodsTest {

    private static final List<KubeObject> OBJECTS = List.of(
            service(
                    "shop",
                    "client",
                    "selector: {app: etcd}, clusterIPs: [192.0.2.100], ports: [{port: 2379, targetPort: 2379}, {port: 80, targetPort: api}]"),
            service("shop", "peers", "selector: {app: etcd}, clusterIP: None"),
            service("shop", "by-hand", "clusterIPs: [192.0.2.101], ports: [port: 2379]"),
            service("shop", "alias", "selector: {app: etcd}, type: ExternalName, externalName: client.other.svc"),
            service("other", "client", "selector: {app: etcd}, clusterIPs: [192.0.2.102], ports: [port: 2379]"),
            pod("shop", "a", "192.0.2.1", "hostNetwork: false"),
            pod("shop", "b", "192.0.2.2", "hostNetwork: false"),
            pod("shop", "on-the-node", "192.0.2.3", "hostNetwork: true"),
            pod("other", "a", "192.0.2.4", "hostNetwork: false"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            client.shop.svc                | 2379 | 192.0.2.1:2379 192.0.2.2:2379
            Client.shop                    | 2379 | 192.0.2.1:2379 192.0.2.2:2379
            client.shop.svc.cluster.local. | 80   | 192.0.2.1:12379 192.0.2.2:12379
            client.shop.svc                | 22   | ''
            b.peers.shop.svc               | 2379 | 192.0.2.2:2379
            192.0.2.100                    | 2379 | 192.0.2.1:2379 192.0.2.2:2379
            192.0.2.1                      | 2379 | 192.0.2.1:2379
            client.other.svc               | 2379 | outside
            client.shop.example            | 2379 | outside
            by-hand.shop.svc               | 2379 | outside
            alias.shop.svc                 | 2379 | outside
            192.0.2.101                    | 2379 | outside
            192.0.2.102                    | 2379 | outside
            192.0.2.3                      | 2379 | outside
            192.0.2.4                      | 2379 | outside
            """)
    void anEndpointLeadsOnlyToPodsOfTheNamespace(String host, int port, String expected) {
        NamespacePods pods = new NamespacePods(cluster(), "shop");

        assertThat(pods.resolve(new MemberAddress(host, host, host, port, null, null, null))
                        .map(memberAddresses -> memberAddresses.stream()
                                .map(memberAddress -> memberAddress.host() + ":" + memberAddress.port())
                                .sorted()
                                .collect(joining(" ")))
                        .orElse("outside"))
                .isEqualTo(expected);
    }

    @Test
    void aResourceWithNoNamespaceHasNoPods() {
        assertThat(new NamespacePods(cluster(), "")
                        .resolve(new MemberAddress("", "", "192.0.2.1", 0, null, null, null)))
                .isEmpty();
    }

    /**
     * Each address is refused before any connection is made, and would lead only to loopback if it were not refused.
     */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {host: 127.0.0.1}                                              | ''           | no Pod of the namespace shop
        {host: 127.0.0.1, pod: {type: pods, namespace: shop, name: a}} | ''           | no Pod of the namespace shop
        {host: 127.0.0.1}                                              | 127.0.0.1    | drover.egress.allow does not allow
        {host: client, port: 22}                                       | ''           | no running Pod serves that port
        """)
    void anAddressThatARouteHasWrittenIsCheckedAgainstTheAllowLists(
            String memberAddress, String allowed, String error) {
        EtcdClientFactory clientFactory = new EtcdClientFactory(
                cluster(), new EgressPolicy(List.of()), "shop", allowed.isEmpty() ? List.of() : List.of(allowed));
        MemberAddress written = Json.convertStrictly(Fixtures.object(memberAddress), MemberAddress.class, "It");

        assertThat(clientFactory
                        .probe(List.of(written), Runnable::run)
                        .get(0)
                        .probe()
                        .fault())
                .contains(error);
        assertThatThrownBy(() -> clientFactory.connect(written)).hasMessageContaining(error);
    }

    @Test
    void anAdministratorAllowsAHostToOneNamespaceOrToAll() {
        EtcdSettings settings = settings("ops=etcd.example", "*=192.0.2.0/24");

        assertThat(settings.backupHosts("ops")).containsExactly("etcd.example", "192.0.2.0/24");
        assertThat(settings.backupHosts("shop")).containsExactly("192.0.2.0/24");
        assertThatThrownBy(() -> settings("etcd.example")).hasMessageContaining("NAMESPACE=HOST");
    }

    private static KubeCluster cluster() {
        return InMemoryCluster.of(OBJECTS, InstantSource.system()).cluster(List.of());
    }

    private static EtcdSettings settings(String... endpoints) {
        return new EtcdSettings(Duration.ofMinutes(1), Duration.ofMinutes(1), "curl", "8Gi", List.of(endpoints));
    }

    private static KubeObject service(String namespace, String name, String spec) {
        return Fixtures.object("{apiVersion: v1, kind: Service, metadata: {namespace: %s, name: %s}, spec: {%s}}"
                .formatted(namespace, name, spec));
    }

    private static KubeObject pod(String namespace, String name, String address, String spec) {
        return Fixtures.object("""
                apiVersion: v1
                kind: Pod
                metadata: {namespace: %1$s, name: %2$s, labels: {app: etcd}}
                spec: {hostname: %2$s, %3$s, containers: [ports: [{name: api, containerPort: 12379}]]}
                status: {phase: Running, podIP: %4$s}""".formatted(namespace, name, spec, address));
    }
}
