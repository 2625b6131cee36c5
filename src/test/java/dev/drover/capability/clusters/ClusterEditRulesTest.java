package dev.drover.capability.clusters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.component.model.object.KubeObject;
import dev.drover.testing.Fixtures;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests which edits of a built cluster are refused, and which hosts an upgrade takes next. */
class ClusterEditRulesTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', nullValues = "-", textBlock = """
            v1.33.4      | ``      | v1.33.5      | true  | -
            v1.33.4      | ``      | 1.34.0       | true  | -
            v1.33.9      | ``      | v1.33.10     | true  | -
            v1.33.4+k3s1 | ``      | v1.33.4+k3s2 | true  | -
            1.33         | ``      | v1.34.3      | true  | -
            ``           | ``      | v1.34.3      | true  | -
            v1.33.4      | v1.33.4 | 1.33.4       | false | -
            v1.33.4      | v1.33.4 | 1.33         | false | -
            v1.33.4      | v1.33.4 | ``           | false | -
            v1.34.3      | v1.33.4 | v1.35.0      | true  | -
            v1.33.4      | ``      | 1.34         | true  | as in "v1.34.0"
            v1.33.4      | ``      | 1.32         | true  | Set kubeVersion to "v1.33.4"
            v1.33.10     | ``      | v1.33.9      | true  | Set kubeVersion to "v1.33.10"
            1.33         | v1.33.4 | v1.33.2      | true  | Set kubeVersion to "v1.33.4"
            ``           | v1.32.1 | v1.34.3      | true  | Go to a release of v1.33 first
            v1.33.4      | ``      | v2.0.0       | true  | Go to a release of v1.34 first
            """)
    void aVersionMayRiseByAPatchOrByOneMinorVersion(
            String built, String running, String desired, boolean upgrades, String refusal) {
        ClusterDifferences differences =
                differences("kubeVersion: '%s'".formatted(built), "kubeVersion: '%s'".formatted(desired));

        assertThat(differences.versionDiffers()).isEqualTo(upgrades);
        assertRefusal(differences, running, refusal);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', nullValues = "-", textBlock = """
            externalLoadBalancer: lb                           | masterList: [ip: 192.0.2.2]                      | -
            externalLoadBalancer: lb, etcdList: [ip: 192.0.2.9] | masterList: [ip: 192.0.2.2]                     | -
            region: north                                      | masterList: [ip: 192.0.2.1, ip: 192.0.2.2]       | has no externalLoadBalancer
            externalLoadBalancer: lb, etcdList: [ip: 192.0.2.9] | etcdList: [ip: 192.0.2.8]                       | Restore etcdList to [192.0.2.9]
            externalLoadBalancer: lb, nodeList: [ip: 192.0.2.2] | masterList: [ip: 192.0.2.1, ip: 192.0.2.2]      | 192.0.2.2 cannot change its role
            externalLoadBalancer: lb                           | masterList: [ip: 192.0.2.2], nodeList: [ip: 192.0.2.1] | 192.0.2.1 cannot change its role
            externalLoadBalancer: lb                           | masterList: [ip: 192.0.2.2], kubeVersion: v1.34.3 | cannot change at once
            podCIDR: 10.244.0.0/16                             | podCIDR: 10.245.0.0/16                           | Restore podCIDR to "10.244.0.0/16"
            nodeList: [ip: 192.0.2.1]                          | nodeList: []                                     | would reset a master
            """)
    void mastersMayChangeBehindALoadBalancer(String built, String edit, String refusal) {
        assertRefusal(differences(built, edit), "", refusal);
    }

    @Test
    void aBatchHasOneMasterOrElseNodesInTheOrderThatTheRouteGives() {
        String nodes = "kubeVersion: v1.34.3, nodeList: "
                + IntStream.rangeClosed(11, 35)
                        .mapToObj(n -> "ip: 192.0.2." + n)
                        .toList();
        ClusterSpec spec = differences(nodes, "").spec();
        ClusterMemory memory = ClusterMemory.EMPTY.withBuilt(spec);
        ClusterDifferences all = new ClusterDifferences(
                memory.withChanges(UnfinishedChanges.NONE.withOutdatedHosts(spec.hosts())), spec, spec);
        ClusterDifferences onlyNodes = new ClusterDifferences(
                memory.withChanges(UnfinishedChanges.NONE.withOutdatedHosts(spec.nodeList())), spec, spec);
        List<String> order = List.of("192.0.2.30", "192.0.2.99", "192.0.2.1");

        assertThat(NodeSets.joined(UpgradeBatch.next(all, order, "5").hosts())).isEqualTo("192.0.2.1");
        assertThat(NodeSets.joined(UpgradeBatch.next(onlyNodes, order, "10%").hosts()))
                .isEqualTo("192.0.2.30,192.0.2.11");
        assertThat(UpgradeBatch.next(onlyNodes, order, "1%").hosts()).hasSize(1);
        assertThat(UpgradeBatch.next(onlyNodes, order, "100").hosts()).hasSize(25);
        assertThatThrownBy(() -> UpgradeBatch.next(all, order, "0")).hasMessageContaining("batchSize to \"0\"");
    }

    private static void assertRefusal(ClusterDifferences differences, String running, String refusal) {
        if (refusal == null) {
            assertThat(ClusterEditRules.refusal(differences, running)).isEmpty();
        } else {
            assertThat(ClusterEditRules.refusal(differences, running).orElse(""))
                    .contains(refusal);
        }
    }

    /** Compares a cluster that has one master and the given fields with the same cluster after an edit. */
    private static ClusterDifferences differences(String fields, String edit) {
        KubeObject built = inSpec("masterList: [ip: 192.0.2.1]").patched(inSpec(fields));
        return ClusterDifferences.of(
                        ClusterMemory.EMPTY.withBuilt(ClusterSpec.of(built)),
                        ClusterSpec.of(built.patched(inSpec(edit))))
                .orElseThrow();
    }

    private static KubeObject inSpec(String fields) {
        return Fixtures.object("spec: {cluster: {" + fields + "}}");
    }
}
