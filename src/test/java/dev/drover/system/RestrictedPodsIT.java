package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.model.json.Json;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.ResourceProgress;
import dev.drover.sandbox.Tools;
import dev.drover.testing.Fixtures;
import dev.drover.testing.PodCluster;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tests every kind of Pod that Drover makes, in a namespace with the Pod Security level restricted and with a quota. */
class RestrictedPodsIT {
    private final String namespace = TestCluster.uniqueName("restricted");

    @Test
    @Slow
    void aRefusedPodIsExplainedAndEveryPodRunsOnceTheQuotaHasRoom() {
        PodCluster.startOrSkipTest();
        TestCluster.stopOperator();
        ClusterSession admin = PodCluster.admin();
        admin.kubectl("create", "namespace", namespace);
        admin.kubectl("label", "namespace", namespace, "pod-security.kubernetes.io/enforce=restricted");
        admin.kubectl(
                "create",
                "quota",
                "room",
                "--namespace",
                namespace,
                "--hard=pods=0,requests.cpu=1,requests.memory=1Gi,limits.cpu=8,limits.memory=8Gi");
        admin.kubectl(
                "create",
                "secret",
                "generic",
                "far-kubeconfig",
                "--namespace",
                namespace,
                "--from-file=value=" + admin.kubeconfig());
        int port = Loopback.freePort();
        try (KubeCluster api = new KubeCluster(admin.client(), List.of());
                OperatorProcess operator = OperatorProcess.start(
                        PodCluster.plane().sessionFor(ControlPlane.OPERATOR),
                        "--server.port=" + port,
                        "--drover.capabilities=clusters,applications,etcd",
                        "--drover.namespaces=" + namespace,
                        "--drover.clusters.callback-url=http://"
                                + PodCluster.node().expose(port))) {
            create(api, "sdsclusters" + ApplicationsTestBase.GROUP, "far", "");
            create(
                    api,
                    "sdspackagemanagers" + ApplicationsTestBase.GROUP,
                    "team",
                    "cluster: {name: far}, namespace: " + namespace);
            List<ManagedResource> resources = List.of(
                    create(
                            api,
                            "sdsapplications" + ApplicationsTestBase.GROUP,
                            "shop",
                            "cluster: {name: far}, packageManager: {name: team}, namespace: %s, chart: {chartPayload: %s}"
                                    .formatted(namespace, ApplicationsTestBase.chartPayload("1.0.0"))),
                    new ManagedCluster(admin, api, namespace, "edge")
                            .create("authConfig: {privateSSHKey: %s}".formatted(Json.text(ManagedCluster.KEY))),
                    create(
                            api,
                            "etcdclusters.etcd.database.coreos.com",
                            "locks",
                            "size: 1, version: " + Tools.etcdVersion()));

            eventually(() -> assertThat(resources)
                    .allSatisfy(resource -> assertThat(
                                    ResourceProgress.of(resource.stored()).message())
                            .contains("exceeded quota: room")
                            .doesNotContain("permission")));

            admin.kubectl(
                    "patch",
                    "quota",
                    "room",
                    "--namespace",
                    namespace,
                    "--patch",
                    "{\"spec\": {\"hard\": {\"pods\": 9}}}");
            resources.forEach(ManagedResource::awaitReady);
            assertThat(operator.log()).doesNotContain("PodSecurity");

            String kinds = "sdsapplications,sdsclusters,sdspackagemanagers,kubernetesclusters,etcdclusters";
            admin.kubectl("annotate", kinds, "--all", "--namespace", namespace, "drover.dev/deletion-policy=retain");
            admin.kubectl("delete", kinds, "--all", "--namespace", namespace);
            admin.kubectl("delete", "namespace", namespace, "--wait=false");
        }
    }

    private ManagedResource create(KubeCluster api, String type, String name, String spec) {
        ManagedResource resource = new ManagedResource(api, type, namespace, name);
        resource.create(Fixtures.object("spec: {" + spec + "}"));
        return resource;
    }
}
