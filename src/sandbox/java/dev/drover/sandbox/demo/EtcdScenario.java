package dev.drover.sandbox.demo;

import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.Tools;
import java.util.List;

/** Demonstrates etcd with a cluster of three members, each with a volume. */
final class EtcdScenario implements DemoScenario {
    private static final String CLUSTERS = "etcdclusters.etcd.database.coreos.com";

    private final ClusterSession user;

    EtcdScenario(ClusterSession user) {
        this.user = user;
    }

    @Override
    public String folder() {
        return "etcd";
    }

    @Override
    public List<String> types() {
        return List.of(CLUSTERS);
    }

    @Override
    public String fillIn(String manifests) {
        return manifests.replace(Tools.ETCD_35, Tools.etcdVersion());
    }

    @Override
    public void check() {
        String[] members = DemoScenario.readField(user, CLUSTERS, "locks", "{.status.members.ready[*]}")
                .split(" ", -1);
        DemoScenario.expect("the number of healthy members of locks", "3", Integer.toString(members.length));
        user.kubectl(
                "exec",
                members[0],
                "--container=etcd",
                "--namespace",
                NAMESPACE,
                "--",
                "etcdctl",
                "put",
                "cart",
                "3 apples");
        DemoScenario.expect(
                "the key cart",
                "3 apples",
                user.kubectl(
                        "exec",
                        members[2],
                        "--container=etcd",
                        "--namespace",
                        NAMESPACE,
                        "--",
                        "etcdctl",
                        "get",
                        "cart",
                        "--print-value-only"));
        System.out.println("The etcd locks has three members, and what was written to one was read from another.");
    }

    @Override
    public void tearDown() {
        user.kubectl("annotate", CLUSTERS, "locks", "drover.dev/deletion-policy=delete", "--namespace", NAMESPACE);
        user.kubectl("delete", CLUSTERS, "locks", "--namespace", NAMESPACE, "--timeout=2m");
        user.kubectl(
                "wait",
                "pods,persistentvolumeclaims",
                "--selector=etcd_cluster=locks",
                "--for=delete",
                "--namespace",
                NAMESPACE,
                "--timeout=2m");
        System.out.println("Deleting locks under deletion-policy: delete removed its Pods and its volumes.");
    }

    @Override
    public String suggestions() {
        return """
                Stop every member of the etcd, and it comes back with its data:
                  kubectl delete pods --selector etcd_cluster=locks --namespace drover-demo
                """;
    }
}
