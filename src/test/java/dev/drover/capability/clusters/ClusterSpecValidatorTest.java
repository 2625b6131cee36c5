package dev.drover.capability.clusters;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.object.KubeObject;
import dev.drover.testing.Fixtures;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests which cluster specs, and which edits of a built cluster, are accepted. */
class ClusterSpecValidatorTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            masterList: []                                 | masterList needs at least one host
            nodeList: [ip: 192.0.2.256]                    | not an IP address
            nodeList: [ip: 192.0.2.01]                     | not an IP address
            nodeList: [ip: '1::2::3']                      | not an IP address
            nodeList: [ip: '1:2:3:4:5:6:7::8']             | not an IP address
            etcdList: [ip: -oProxyCommand=x]               | an ip in etcdList
            nodeList: [{ip: 192.0.2.2, role: boss}]        | a role in nodeList
            clusterType: openshift                         | kubernetes, k3s, kubeedge or kind
            kubeVersion: '1.34; reboot'                    | a version such as
            externalLoadBalancer: '$(id)'                  | externalLoadBalancer
            imagesRegistry: --help                         | imagesRegistry
            region: a/b                                    | region
            timeout_mins: soon                             | a number of minutes
            timeout_mins: -1                               | a number of minutes
            podCIDR: 10.0.0.0                              | a range such as
            podCIDR: 10.0.0.0/33                           | a range such as
            podCIDR: 10.0.0.0/8, serviceCIDR: 10.96.0.0/12 | overlap
            authConfig: {privateSSHKey: ssh-rsa AAAA}      | not a private key
            authConfig: {username: 'root;id'}              | username
            authConfig: {secretRef: {name: ../x}}          | not the name of a Secret
            authConfig: {secretRef: {name: a}, password: b} | keep the secretRef
            """)
    void anInvalidFieldIsReportedWithItsCause(String fields, String cause) {
        assertThat(ClusterSpecValidator.errors(cluster(fields)))
                .get()
                .asString()
                .contains(cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "nodeList: null, podCIDR: '', timeout_mins: 0, authConfig: {privateSSHKey: ''}",
                "nodeList: [ip: '::1', ip: '2001:db8::', ip: '2001:DB8::7', ip: ' 192.0.2.2 '], timeout_mins: 30",
                "podCIDR: '10.0.0.0/16,fd00::/56', serviceCIDR: '10.1.0.0/16,fd01::/112'",
                "externalLoadBalancer: '[2001:db8::1]:6443', imagesRegistry: 'mirror.invalid:5000/k8s', kubeVersion: v1.34.3+k3s1"
            })
    void unusualButValidFieldsAreAccepted(String fields) {
        assertThat(ClusterSpecValidator.errors(cluster(fields))).isEmpty();
    }

    @Test
    void respellingOrReorderingTheSpecDoesNotCountAsAChange() {
        ClusterSpec built = ClusterSpec.of(cluster("etcdList: [ip: '2001:db8::1', ip: 192.0.2.9]"));
        ClusterSpec desired = ClusterSpec.of(cluster(
                "clusterType: kubernetes, etcdList: [ip: 192.0.2.9, ip: '2001:DB8:0:0:0:0:0:01', ip: 192.0.2.9]"));

        assertThat(desired.etcdList()).hasSize(2);
        assertThat(refusal(built, desired)).isEmpty();
    }

    @Test
    void aNodeThatAlsoHoldsEtcdIsNotReset() {
        ClusterSpec built = ClusterSpec.of(cluster("etcdList: [ip: 192.0.2.9], nodeList: [ip: 192.0.2.9]"));

        assertThat(refusal(built, built.withNodes(List.of())))
                .get()
                .asString()
                .contains("would reset a master or an etcd host");
    }

    private static KubeObject cluster(String fields) {
        return Fixtures.object("spec: {cluster: {masterList: [ip: 192.0.2.1]}}")
                .patched(Fixtures.object("spec: {cluster: {" + fields + "}}"));
    }

    private static Optional<String> refusal(ClusterSpec built, ClusterSpec desired) {
        return ClusterEditRules.refusal(new ClusterDifferences(ClusterMemory.EMPTY, built, desired), "");
    }
}
