package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.ChartPackager;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.LocalAws;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.PodNode;
import dev.drover.sandbox.SelfSignedCertificate;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import dev.drover.sandbox.cloudformation.FakeCloudFormation;
import dev.drover.testing.Cli;
import dev.drover.testing.Fixtures;
import dev.drover.testing.Jmx;
import dev.drover.testing.PodCluster;
import dev.drover.testing.TestCluster;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Tests the images and the chart with two Pods on a real node, under the restricted Pod Security level. */
class ChartPodsIT {
    private static final String OPERATOR_NAMESPACE = "drover-system";
    private static final String DEMO = "drover-demo";
    private static final String IMAGE = "sandbox.invalid/drover";
    private static final String PROVISIONER = "sandbox.invalid/inner-provisioner:1";
    private static final int JMX_PORT = Loopback.freePort();
    private static final SelfSignedCertificate CERTIFICATE = SelfSignedCertificate.create();

    private static ClusterSession admin;
    private static KubeCluster api;
    private static LocalAws aws;

    @BeforeAll
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    static void buildImages() {
        PodCluster.startOrSkipTest();
        TestCluster.stopOperator();
        admin = PodCluster.admin();
        api = new KubeCluster(admin.client(), List.of());
        aws = new LocalAws(admin.workspace());
        PodCluster.node().buildImages(IMAGE + ":1", "operator", "helm");
        // Drover runs in a Pod here, so the kubeconfig that a Job reports must have an address that a Pod can reach.
        PodCluster.node()
                .addImage(
                        PROVISIONER,
                        "exec provisioner.sh",
                        Tools.project("src/sandbox/node/provisioner.sh"),
                        admin.workspace()
                                .write(
                                        "inner/kubeconfig",
                                        admin.kubeconfigText().replace(Loopback.HOST, PodNode.ADDRESS)));
    }

    @AfterAll
    static void uninstall() {
        if (aws != null) {
            admin.helm("uninstall", "ops", "--namespace", OPERATOR_NAMESPACE, "--ignore-not-found", "--wait");
            aws.close();
        }
    }

    @Test
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void theChartInstallsFailsOverAndUninstallsWithoutLosingResources() throws Exception {
        install();
        reconcilesTheExamples();
        followsTheConfigMapOfRoutes();
        finishesWorkInProgressAfterTheLeaderIsDeleted();
        if (Fixtures.FULL) {
            upgradesToTlsAndRemoteJmx();
        }

        admin.helm("uninstall", "ops", "--namespace", OPERATOR_NAMESPACE, "--wait");
        assertThat(admin.kubectl("get", "drover", "--all-namespaces", "--output=name")
                        .lines())
                .hasSize(10);
        assertThat(admin.helm("list", "--short", "--namespace", DEMO).lines())
                .containsExactly("backend", "frontend", "slow");
    }

    private void install() {
        admin.kubectl("create", "namespace", OPERATOR_NAMESPACE);
        admin.kubectl("label", "namespace", OPERATOR_NAMESPACE, "pod-security.kubernetes.io/enforce=restricted");
        ChartPackager.packageExamples(admin.workspace());
        ChartPackager.packageChart(admin.workspace(), TestCluster.resource("charts/probe"));
        admin.kubectl(
                "create",
                "configmap",
                "charts",
                "--namespace",
                OPERATOR_NAMESPACE,
                "--from-file",
                ChartPackager.folder(admin.workspace()));
        List<Map<String, String>> variables = aws.environment().entrySet().stream()
                .filter(variable -> !variable.getKey().equals("AWS_REGION"))
                .map(variable -> Map.of(
                        "name",
                        variable.getKey(),
                        "value",
                        variable.getValue().startsWith("http:")
                                ? "http://"
                                        + PodCluster.node()
                                                .expose(URI.create(variable.getValue())
                                                        .getPort())
                                : variable.getValue()))
                .toList();
        helm("install", """
                image: {repository: %1$s, tag: "1", pullPolicy: Never}
                capabilities: [addons, stacks, clusters, applications, etcd]
                aws: {region: %2$s}
                env: %3$s
                addons: {charts: {configMap: {name: charts}}}
                rbac:
                  extraRules:
                    - {apiGroups: [""], resources: [configmaps, pods], verbs: [list, watch, delete]}
                    - {apiGroups: [apps], resources: [deployments, replicasets], verbs: ["*"]}
                settings:
                  drover:
                    clusters: {image: "%4$s"}
                    addons: {feature-namespace: %5$s, retry-delay: 200ms}
                    stacks: {poll: 1h}
                """.formatted(IMAGE, FakeCloudFormation.REGION, Json.text(variables), PROVISIONER, DEMO));
        assertThat(pods()).hasSize(2);
    }

    private void reconcilesTheExamples() {
        Stream.of("addons", "stacks", "clusters", "applications", "etcd")
                .forEach(folder -> admin.kubectl("apply", "-f", Tools.project("examples/" + folder)));
        awaitAllReady();

        assertThat(admin.kubectl(
                        "get",
                        "configmap",
                        "shop",
                        "--namespace",
                        DEMO + "-shop",
                        "--output=jsonpath={.data.greeting}"))
                .isEqualTo("sessions.aws.invalid, with 2 replicas");
        assertThat(Cli.run("explain", "hotplug/common", "--trace", "--kubeconfig", admin.kubeconfig())
                        .assertSuccessAndGetOutput())
                .contains("as the replica " + leader("addons"), "helm:install");
        String other = "http://" + pods().get(0).text("status", "podIP") + ":8081/actuator/";
        assertThat(fetch(other + "prometheus")).contains("drover_leader");
        assertThatThrownBy(() -> fetch(
                        "--header=Host: localhost:8081", "--header=X-Forwarded-For: 127.0.0.1", other + "hawtio/"))
                .hasMessageContaining("403");
    }

    private void followsTheConfigMapOfRoutes() {
        admin.kubectl(
                "patch",
                "configmap",
                "ops-drover-routes",
                "--namespace",
                OPERATOR_NAMESPACE,
                "--type=merge",
                "--patch",
                Json.text(
                        Map.of(
                                "data",
                                Map.of(
                                        "hello.camel.yaml",
                                        "- route: {id: hello, from: {uri: 'hook:before-addon-install', steps: [to: 'reconcile:event?reason=Hello']}}"))));

        eventually(() -> assertThat(pods()).allMatch(pod -> log(pod).contains("with 1 file(s) of yours")));
    }

    private void finishesWorkInProgressAfterTheLeaderIsDeleted() {
        String stack = "drover-sqsqueue-orders-" + DEMO;
        aws.cloudFormation().setPaused(stack, true);
        ManagedResource queue = new ManagedResource(api, "sqsqueues.service-operator.aws", DEMO, "orders");
        queue.create(Map.of("spec", Map.of()));
        admin.kubectl("patch", "hotplug", "common", "--type=json", "--patch", """
                [{op: add, path: /spec/component/-, value: {name: slow, namespace: %s, status: enabled,
                  pkgName: probe-1.0.0.tgz, wait: true, env: "neverReady: true"}}]""".formatted(DEMO));
        eventually(() -> assertThat(queue.find("deployments.apps", "slow")).isPresent());
        eventually(() -> assertThat(aws.cloudFormation().status(stack)).isEqualTo("CREATE_IN_PROGRESS"));
        ManagedCluster edge = new ManagedCluster(admin, api, DEMO, "edge").edit("nodeList: [ip: 192.0.2.21]");

        assertThat(admin.helm("list", "--pending", "--short", "--namespace", DEMO))
                .contains("slow");
        // Fix the value now, while the install is still waiting. If it were fixed any later, the next leader could try
        // the bad value again first.
        admin.kubectl(
                "patch", "hotplug", "common", "--type=json", "--patch", "[{op: remove, path: /spec/component/3/env}]");

        String leader = leader("addons");
        admin.kubectl("delete", "pod", leader, "--namespace", OPERATOR_NAMESPACE);
        aws.cloudFormation().setPaused(stack, false);

        awaitAllReady();
        assertThat(leader("addons")).isNotEqualTo(leader);
        assertThat(aws.cloudFormation().calls()).containsOnlyOnce("CreateStack " + stack);
        assertThat(edge.jobs()).hasSize(2);
        assertThat(admin.kubectl("get", "events", "--field-selector=reason=Hello"))
                .contains("slow");
    }

    private void upgradesToTlsAndRemoteJmx() throws Exception {
        admin.kubectl(
                "create",
                "secret",
                "tls",
                "tls",
                "--namespace",
                OPERATOR_NAMESPACE,
                "--cert",
                admin.workspace().write("api.crt", CERTIFICATE.pem()),
                "--key",
                admin.workspace().write("api.key", CERTIFICATE.privateKeyPem()));
        admin.kubectl(
                "create",
                "secret",
                "generic",
                "jmx",
                "--namespace",
                OPERATOR_NAMESPACE,
                "--from-literal=username=admin",
                "--from-literal=password=open sesame");
        int calls = aws.cloudFormation().calls().size();

        // The probes pass only if the API port serves TLS.
        helm("upgrade", """
                replicas: 1
                api: {tlsSecret: tls}
                jmx: {credentialsSecret: jmx, tlsSecret: tls, address: 127.0.0.1, port: %d}
                """.formatted(JMX_PORT), "--reuse-values");

        eventually(() -> assertThat(pods()).extracting(KubeObject::name).containsExactly(leader("addons")));
        Process forward = admin.workspace()
                .start(
                        "port-forward",
                        admin.environment(),
                        List.of(
                                Tools.program("kubectl").toString(),
                                "port-forward",
                                "--namespace",
                                OPERATOR_NAMESPACE,
                                leader("addons"),
                                Integer.toString(JMX_PORT)));
        try {
            eventually(() ->
                    assertThat(admin.workspace().log("port-forward")).content().contains("Forwarding"));
            assertThat(Jmx.leaderOverTls(admin, JMX_PORT, CERTIFICATE, "admin", "open sesame"))
                    .isEqualTo(leader("addons"));
        } finally {
            Workspace.kill(forward.toHandle());
        }
        assertThat(aws.cloudFormation().calls().stream().skip(calls)).allMatch(call -> call.startsWith("Describe"));
        assertThat(log(pods().get(0))).doesNotContain("WARN", "ERROR", "[warning]");
    }

    private static void helm(String verb, String values, String... flags) {
        Path file = admin.workspace().write(verb + ".yaml", values);
        try {
            admin.helm(Stream.concat(
                            Stream.of(
                                    verb,
                                    "ops",
                                    Tools.project("deploy/chart"),
                                    "--namespace",
                                    OPERATOR_NAMESPACE,
                                    "--values",
                                    file,
                                    "--wait",
                                    "--timeout=3m"),
                            Stream.of(flags))
                    .toArray());
        } catch (DroverException e) {
            throw new AssertionError(eventsAndLogs(), e);
        }
    }

    private static void awaitAllReady() {
        try {
            admin.kubectl("wait", "drover", "--all", "--all-namespaces", "--for=condition=Ready", "--timeout=2m");
        } catch (DroverException e) {
            throw new AssertionError(
                    admin.kubectl("get", "drover", "--all-namespaces", "--output=wide") + eventsAndLogs(), e);
        }
    }

    private static String eventsAndLogs() {
        return admin.kubectl("get", "events", "--namespace", OPERATOR_NAMESPACE)
                + pods().stream().map(ChartPodsIT::log).collect(Collectors.joining());
    }

    private static String fetch(String... arguments) {
        return PodCluster.node()
                .run(Stream.concat(Stream.of("busybox", "wget", "-qO-"), Stream.of(arguments))
                        .toArray());
    }

    private static List<KubeObject> pods() {
        return api.api(ResourceType.PODS).list(OPERATOR_NAMESPACE, "");
    }

    private static String log(KubeObject pod) {
        return api.api(ResourceType.PODS).log(ResourceType.PODS.ref(pod), 200);
    }

    private static String leader(String capability) {
        return admin.kubectl(
                "get",
                "lease",
                "ops-drover-" + capability,
                "--namespace",
                OPERATOR_NAMESPACE,
                "--output=jsonpath={.spec.holderIdentity}");
    }
}
