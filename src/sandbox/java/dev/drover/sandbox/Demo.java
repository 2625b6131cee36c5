package dev.drover.sandbox;

import dev.drover.component.kube.Cluster;
import dev.drover.component.kube.ResourceType;
import dev.drover.component.model.Json;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.Problem;
import dev.drover.component.run.Waker;
import dev.drover.sandbox.cloudformation.Fault;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the operator on {@code examples/}, shows each resource's progress, and says what to try next. */
final class Demo {
    static final Path CHARTS = Tools.project("examples/charts");

    private static final String EXAMPLES =
            "--filename=" + Tools.project("examples/addons") + "," + Tools.project("examples/stacks");
    private static final String CACHES = "elasticaches.service-operator.aws";
    private static final String HOTPLUGS = "hotplugs.hotplug.kubecube.io";
    private static final String NAMESPACE = "drover-demo";
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private static final String SUGGESTIONS = """

            In another terminal, in this folder:

              . %s

              kubectl get hotplugs -o wide
              helm list --namespace drover-demo
              kubectl events --for hotplug/common
              kubectl get elasticaches,services --namespace drover-demo

            Change a value, and Drover upgrades that release alone:

              kubectl patch hotplug common --type json --patch \\
                '[{"op": "replace", "path": "/spec/component/0/env", "value": "greeting: Howdy"}]'

            Uninstall a release behind its back, and Drover puts it back:

              helm uninstall frontend --namespace drover-demo

            Ask for a change that would replace a cache, and Drover waits for your approval:

              kubectl patch elasticache sessions --namespace drover-demo --type merge --patch '{"spec": {"port": 7000}}'

            The decisions are in routes/, and Drover's log is %s.
            Ctrl-C stops everything that the demo started.
            """;

    private final Session user;
    private final Cluster cluster;
    private final Map<String, String> shown = new HashMap<>();
    private final Instant start = Instant.now();

    private Demo(Session user, Cluster cluster) {
        this.user = user;
        this.cluster = cluster;
    }

    static void run(boolean exit, Optional<Path> kubeconfig) throws InterruptedException {
        if (kubeconfig.filter(file -> !Files.isRegularFile(file)).isPresent()) {
            throw new Problem("There is no file %s.".formatted(kubeconfig.get()));
        }
        try (Workspace workspace = Workspace.temporary()) {
            ControlPlane sandbox = new ControlPlane(workspace);
            Optional<Session> given = kubeconfig.map(file -> new Session(workspace, file.toAbsolutePath()));
            if (given.isEmpty()) {
                System.out.println("Starting etcd, kube-apiserver and controller-manager on loopback.");
                sandbox.start();
            }
            Session user = given.orElse(sandbox.as(ControlPlane.ADMIN));
            try (KubernetesClient client = user.client();
                    Cluster cluster = new Cluster(client, List.of())) {
                new Demo(user, cluster).run(given.orElse(sandbox.as(ControlPlane.OPERATOR)), exit, given.isPresent());
            }
        }
    }

    private void run(Session account, boolean exit, boolean usersCluster) throws InterruptedException {
        refuseClusterInUse();
        Charts.packageAll(user.workspace(), CHARTS);
        System.out.println("Starting Drover, with moto and a stand-in for CloudFormation in place of AWS.");
        try (LocalAws aws = new LocalAws(user.workspace());
                OperatorProcess operator = OperatorProcess.start(
                        account,
                        aws.environment(),
                        "--drover.addons.feature-namespace=" + NAMESPACE,
                        "--drover.stacks.retry-delay=2s")) {
            aws.cloudFormation()
                    .failNext(
                            "drover-elasticache-carts-" + NAMESPACE,
                            Fault.CREATE,
                            "The zone has no capacity for this node type.");
            System.out.print(user.kubectl("apply", EXAMPLES));
            Await.until("the examples to be Ready", PATIENCE, Duration.ofMillis(20), this::showProgress);
            check();
            if (exit) {
                tearDown();
                return;
            }
            Path environment = user.workspace().write("env", Tools.exports(user.environment()));
            System.out.println(SUGGESTIONS.formatted(Tools.quoted(environment), operator.logFile()));
            if (usersCluster) {
                System.out.println(
                        "First remove the examples from your cluster, while Drover still runs: kubectl delete -f examples/addons -f examples/stacks");
            }
            while (!operator.process().waitFor(100, TimeUnit.MILLISECONDS)) {
                showProgress();
            }
        }
    }

    /** The demo's operator would reconcile real resources: a Hotplug against the examples, a stack against moto. */
    private void refuseClusterInUse() {
        for (KubeObject crd : cluster.api(ResourceType.CRDS).list("", "")) {
            boolean ours =
                    List.of("hotplug.kubecube.io", "service-operator.aws").contains(crd.text("spec", "group"));
            if (ours && !cluster.api(cluster.type(crd.name())).list("", "").isEmpty()) {
                throw new Problem(
                        "That cluster already has %s, which the demo would act on. Give it a cluster with none."
                                .formatted(crd.name()));
            }
        }
        if (cluster.api(ResourceType.NAMESPACES)
                .get(ResourceType.NAMESPACES.ref("", NAMESPACE))
                .isPresent()) {
            throw new Problem("That cluster already has the namespace %s, which the demo would delete at its end."
                    .formatted(NAMESPACE));
        }
    }

    /** Prints what has changed, and returns whether everything is Ready. */
    private boolean showProgress() {
        List<KubeObject> hotplugs = cluster.store(cluster.type(HOTPLUGS)).list("", Waker.NOBODY);
        for (KubeObject hotplug : hotplugs) {
            if (hotplug.name().equals("common")) {
                Json.array(hotplug.at("status", "results")).stream()
                        .map(Json::object)
                        .forEach(result ->
                                show("  " + result.get("name"), result.get("result") + ": " + result.get("message")));
            }
            Progress progress = Progress.of(hotplug);
            show(hotplug.toString(), progress.ready() ? "Ready" : progress.reason());
        }
        List<KubeObject> caches = cluster.store(cluster.type(CACHES)).list("", Waker.NOBODY);
        for (KubeObject cache : caches) {
            Progress progress = Progress.of(cache);
            if (progress.reason().equals("Unseen")) {
                continue;
            }
            show(
                    "ElastiCache " + cache.name(),
                    (cache.text("status", "resourceStatus") + " ").stripLeading()
                            + (progress.ready() ? "Ready" : progress.reason() + ": " + progress.message()));
        }
        return !hotplugs.isEmpty()
                && !caches.isEmpty()
                && Stream.concat(hotplugs.stream(), caches.stream())
                        .map(Progress::of)
                        .allMatch(Progress::ready);
    }

    private void show(String subject, String state) {
        if (!state.equals(shown.put(subject, state))) {
            System.out.printf(
                    Locale.ROOT,
                    "%5.1f s  %-20s %s%n",
                    Duration.between(start, Instant.now()).toMillis() / 1000.0,
                    subject,
                    state);
        }
    }

    private void check() {
        expect(
                "the releases",
                "backend\nfrontend",
                user.helm("list", "--short", "--deployed", "--namespace", NAMESPACE));
        expect(
                "the greeting of frontend",
                "Hello from drover, with 3 replicas",
                user.kubectl(
                        "get",
                        "configmap",
                        "frontend",
                        "--namespace",
                        NAMESPACE,
                        "--output",
                        "jsonpath={.data.greeting}"));
        System.out.println("Helm has the releases backend and frontend, with the override's values.");
        expect(
                "the Service of sessions",
                "sessions.aws.invalid:6379",
                user.kubectl(
                        "get",
                        "service",
                        "sessions",
                        "--namespace",
                        NAMESPACE,
                        "--output",
                        "jsonpath={.spec.externalName}:{.spec.ports[0].port}"));
        expect(
                "the rollback count of carts",
                "1",
                user.kubectl(
                        "get",
                        CACHES,
                        "carts",
                        "--namespace",
                        NAMESPACE,
                        "--output",
                        "jsonpath={.spec.rollbackCount}"));
        System.out.println("The Service sessions points at its cache, and carts recovered from one rollback.");
    }

    private void tearDown() {
        user.kubectl("delete", "hotplug", "common", "--timeout=2m");
        expect("the releases after deletion", "", user.helm("list", "--short", "--namespace", NAMESPACE));
        user.kubectl("delete", CACHES, "--all", "--namespace", NAMESPACE, "--timeout=2m");
        System.out.println("Deleting the resources removed the releases and the stacks. The demo passed.");
        user.kubectl("delete", EXAMPLES, "--ignore-not-found", "--wait=false");
    }

    private static void expect(String what, String expected, String actual) {
        if (!actual.strip().equals(expected)) {
            throw new Problem("Expected %s to be \"%s\", but found \"%s\".".formatted(what, expected, actual.strip()));
        }
    }
}
