package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.Tools;
import dev.drover.testing.Cli;
import dev.drover.testing.Fixtures;
import dev.drover.testing.MountedFolder;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Goes the way of a new user, from {@code drover new} to an upgraded CRD, with only the printed permissions. */
class NewOperatorIT {
    private static final ClusterSession ADMIN = TestCluster.ADMIN;

    private final String namespace = TestCluster.newNamespace();
    private final String crdName = "greeters.%s.example.com".formatted(namespace);
    private final MountedFolder mounted =
            new MountedFolder(TestCluster.WORKSPACE.folder().resolve(namespace + "-routes"));

    @TempDir
    Path folder;

    @Test
    @Slow
    void aNewOperatorRunsAndItsCrdFollowsItsFile() throws IOException {
        TestCluster.stopOperator();
        Cli.run(
                        "new",
                        "operator",
                        "Greeter.%s.example.com".formatted(namespace),
                        folder,
                        "--service-account=%s/%1$s-drover".formatted(namespace))
                .assertSuccessAndGetOutput();
        ADMIN.kubectl("apply", "-f", folder.resolve("rbac.yaml"));
        mountAsConfigMap();

        try (OperatorProcess operator = OperatorProcess.start(
                installChartsAccount(),
                "--drover.capabilities=",
                "--drover.namespace=" + namespace,
                "--drover.routes.dir=" + mounted.path())) {
            ADMIN.kubectl("apply", "-f", folder.resolve("greeter.example.yaml"));
            ADMIN.kubectl("wait", "--for=condition=Ready", crdName + "/first", "-n", "default");
            assertThat(greeting()).contains("Hello");

            // A change that fails the check installs nothing.
            edit("greeter.crd.yaml", "    greeting: {", "    name: {type: string}\n                greeting: {");
            edit("greeter.camel.yaml", "greeting: .spec.greeting", "greeting: (.spec.greeting + .spec.name)");
            edit("greeter.camel.yaml", "reconcile:ready", "reconcile:redy");
            mountAsConfigMap();
            eventually(() -> assertThat(operator.log()).contains("The change to the routes is refused"));
            assertThat(TestCluster.get(ResourceType.CRDS.name(), "", crdName)
                            .orElseThrow()
                            .generation())
                    .isEqualTo(1);

            edit("greeter.camel.yaml", "reconcile:redy", "reconcile:ready");
            mountAsConfigMap();
            eventually(() -> {
                ADMIN.kubectl(
                        "patch",
                        crdName,
                        "first",
                        "-n",
                        "default",
                        "--type=merge",
                        "-p",
                        "{\"spec\": {\"name\": \", you\"}}");
                assertThat(greeting()).contains("Hello, you");
            });

            ADMIN.kubectl("delete", "-f", folder.resolve("greeter.example.yaml"), "--timeout=30s");
            assertThat(greeting()).isEmpty();
            assertThat(operator.log()).doesNotContainIgnoringCase("forbidden");
        }
    }

    @Test
    void theChartTakesThePrintedValues() {
        String values = Cli.run(
                        "rbac",
                        Tools.project("examples/routes/tenant"),
                        "--format=values",
                        "--drover.namespaces=default")
                .assertSuccessAndGetOutput();
        String manifests = ADMIN.helm(
                "template",
                namespace,
                Tools.project("deploy/chart"),
                "--namespace",
                namespace,
                "--set=namespaces={default}",
                "--values",
                TestCluster.WORKSPACE.write(namespace + "-values.yaml", values),
                "--show-only=templates/rbac.yaml");

        assertThat(ADMIN.kubectl(
                                "apply",
                                "--dry-run=server",
                                "-f",
                                TestCluster.WORKSPACE.write(namespace + "-rbac.yaml", manifests))
                        .lines())
                .contains(
                        "rolebinding.rbac.authorization.k8s.io/%s-drover-extra created (server dry run)"
                                .formatted(namespace),
                        "clusterrolebinding.rbac.authorization.k8s.io/%s-drover-extra-cluster created (server dry run)"
                                .formatted(namespace));
    }

    private static Optional<String> greeting() {
        return TestCluster.get("configmaps", "default", "greeter-first").map(map -> map.text("data", "greeting"));
    }

    private void edit(String file, String from, String to) throws IOException {
        String text = Files.readString(folder.resolve(file));
        assertThat(text).containsOnlyOnce(from);
        Files.writeString(folder.resolve(file), text.replace(from, to));
    }

    /** Gives the operator the files that kubectl puts into a ConfigMap, once the API server has accepted them. */
    private void mountAsConfigMap() throws IOException {
        KubeObject configMap = Fixtures.object(ADMIN.kubectl(
                "create",
                "configmap",
                "routes",
                "-n",
                namespace,
                "--from-file=" + folder,
                "--dry-run=server",
                "-o",
                "json"));
        mounted.replaceFiles(configMap.object("data").keySet().stream()
                .collect(Collectors.toMap(name -> name, name -> configMap.text("data", name))));
    }

    /** Creates the ServiceAccount with the roles that the chart gives it if no capability is on. */
    private ClusterSession installChartsAccount() {
        TestCluster.apply(ADMIN.helm(
                "template",
                namespace,
                Tools.project("deploy/chart"),
                "--namespace",
                namespace,
                "--set-json=capabilities=[]",
                "--show-only=templates/rbac.yaml",
                "--show-only=templates/serviceaccount.yaml"));
        String token = ADMIN.kubectl("create", "token", namespace + "-drover", "-n", namespace)
                .strip();
        return new ClusterSession(
                TestCluster.WORKSPACE,
                TestCluster.WORKSPACE.write(
                        namespace + ".kubeconfig", ADMIN.kubeconfigText().replace(ADMIN.token(), token)));
    }
}
