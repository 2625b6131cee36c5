package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.Tools;
import dev.drover.testing.PodCluster;
import dev.drover.testing.Slow;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs the recipe {@code etcd-restore-on-approval} on real Pods. */
@Slow
class EtcdRestoreOnApprovalPodsIT extends EtcdTestBase {
    private static final Path RECIPE = Tools.project("examples/routes/etcd-restore-on-approval");
    private static final String ANNOTATION = "example.com/approve-restore=";

    private final ManagedEtcd carts = etcd("carts");

    @BeforeAll
    static void loadRecipe() {
        PodCluster.admin().kubectl("apply", "-f", RECIPE.resolve("manifests.yaml"));
        PodCluster.admin()
                .kubectl(
                        "create",
                        "clusterrolebinding",
                        "drover-etcd-restores",
                        "--clusterrole=drover-etcd-restores",
                        "--user=" + ControlPlane.OPERATOR);
        operator.close();
        startOperator("--drover.routes.dir=" + RECIPE);
    }

    @Test
    void eachLossOfTheQuorumIsRestoredOnlyAfterAnApprovalOfItsOwn() {
        carts.create("size: 1, pod: {ephemeral: true}, version: " + ManagedEtcd.VERSION)
                .awaitMembers(1);
        eventually(() -> carts.put("kept", "yes"));
        createBackup("once", "etcdEndpoints: ['%s']".formatted(carts.endpoint()))
                .awaitReady();

        String firstApproval = loseQuorum();
        assertThat(carts.find("etcdrestores.etcd.database.coreos.com", "carts")).isEmpty();
        approveAndAwaitRestore(firstApproval);

        String secondApproval = loseQuorum();
        assertThat(secondApproval).isNotEqualTo(firstApproval);
        approveAndAwaitRestore(secondApproval);
    }

    /** Returns the annotation that the cluster's message asks for. */
    private String loseQuorum() {
        carts.kubectl("delete", "pods", "--all");
        String message = carts.awaitReason("QuorumLost");
        assertThat(message).contains(ANNOTATION);
        return message.substring(message.indexOf(ANNOTATION));
    }

    private void approveAndAwaitRestore(String annotation) {
        carts.kubectl("annotate", "--overwrite", "etcdcluster/carts", annotation);
        carts.awaitMembers(1);
        assertThat(carts.readAllKeys()).containsOnlyKeys("kept");
    }
}
