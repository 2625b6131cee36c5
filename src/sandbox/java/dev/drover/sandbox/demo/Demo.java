package dev.drover.sandbox.demo;

import dev.drover.sandbox.Await;
import dev.drover.sandbox.ChartPackager;
import dev.drover.sandbox.ChartRepositoryServer;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.LocalAws;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.WebhookReceiver;
import dev.drover.sandbox.Workspace;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.FileUtils;

/** Runs the operator on {@code examples/}, shows each resource's progress, and says what to try next. */
public final class Demo {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

    private static final String SKIPPED = """
            Skipped, since they need Pods: examples/applications and examples/etcd, and so the guides to other clusters,
            fleets and etcd. Releases and add-ons are installed, but their Pods stay Pending. To run every example on kind:
              kind create cluster --kubeconfig kind.kubeconfig
              ./drover demo --kubeconfig kind.kubeconfig""";

    private final DemoEnvironment environment;
    private final ProgressPrinter printer;
    private final List<DemoScenario> scenarios = new ArrayList<>();

    private Demo(DemoEnvironment environment) {
        this.environment = environment;
        this.printer = new ProgressPrinter(environment.cluster());
    }

    public static void run(boolean exit, Optional<Path> kubeconfig) {
        try (DemoEnvironment environment = new DemoEnvironment(kubeconfig)) {
            new Demo(environment).run(exit);
        }
    }

    private void run(boolean exit) {
        ClusterSession user = environment.user();
        System.out.println("Starting Drover, with moto and a fake CloudFormation in place of AWS.");
        try (ChartRepositoryServer repository = ChartRepositoryServer.start(user.workspace());
                WebhookReceiver receiver = new WebhookReceiver();
                LocalAws aws = new LocalAws(user.workspace());
                OperatorProcess operator = OperatorProcess.start(
                        environment.operatorAccount(), environment.operatorVariables(aws), environment.settings())) {
            scenarios.addAll(List.of(
                    new ReleasesScenario(user, repository),
                    new AddonsScenario(user),
                    new StacksScenario(user, aws),
                    new ClustersScenario(
                            user, environment.cluster(), environment.kubeconfig(), !environment.hasNode())));
            if (environment.runsPods()) {
                scenarios.addAll(List.of(new ApplicationsScenario(user, receiver), new EtcdScenario(user)));
            } else {
                System.out.println(SKIPPED);
            }
            scenarios.forEach(this::copy);
            System.out.print(user.kubectl("apply", files()));
            Await.until("the examples to be Ready", TIMEOUT, POLL_INTERVAL, this::showProgress);
            scenarios.forEach(DemoScenario::check);
            if (exit) {
                tearDown();
            } else {
                suggest(operator, aws, repository);
                showUntil(operator.process().onExit());
            }
        }
    }

    /** Prints the progress that has changed, and returns whether every resource is Ready. */
    private boolean showProgress() {
        scenarios.forEach(scenario -> scenario.poll(printer));
        return !scenarios.stream()
                .flatMap(scenario -> scenario.types().stream())
                .distinct()
                .map(printer::showAll)
                .toList()
                .contains(false);
    }

    private void showUntil(CompletableFuture<?> done) {
        while (!done.isDone()) {
            showProgress();
            Await.pause(POLL_INTERVAL);
        }
        done.join();
    }

    private void tearDown() {
        List<DemoScenario> lastFirst = new ArrayList<>(scenarios);
        Collections.reverse(lastFirst);
        showUntil(CompletableFuture.runAsync(() -> lastFirst.forEach(DemoScenario::tearDown)));
        environment.user().kubectl("delete", files(), "--ignore-not-found", "--wait=false");
        System.out.println("The demo passed.");
    }

    private void suggest(OperatorProcess operator, LocalAws aws, ChartRepositoryServer repository) {
        Map<String, String> variables = new TreeMap<>(environment.user().environment());
        // Without these variables, drover plan would contact the user's own AWS account.
        variables.putAll(aws.environment());
        variables.putAll(Map.of("ROUTES", environment.routes().toString(), "DROVER_URL", operator.managementUrl()));
        variables.put(
                "CHARTS", ChartPackager.folder(environment.user().workspace()).toString());
        variables.put("CHART_REPOSITORY", repository.url());
        variables.put("ETCD_VERSION", Tools.etcdVersion());
        variables.put("S3_ENDPOINT", environment.prepareS3(aws));
        Path exportsFile = environment.user().workspace().write("env", Tools.shellExports(variables));
        System.out.printf(
                "%nIn another terminal, in this folder:%n  . %s%n  kubectl get drover --all-namespaces%n%n",
                Tools.quoted(exportsFile));
        scenarios.forEach(scenario -> System.out.println(scenario.suggestions()));
        System.out.printf(
                "The status page, with each resource and the route that decides about it: %s%n",
                operator.managementUrl());
        System.out.printf(
                "To change a decision while it runs, follow docs/getting-started/first-hook.md. Drover's log is %s.%nCtrl-C stops everything that the demo started.%n",
                operator.logFile());
        if (environment.usersCluster()) {
            System.out.println(
                    "First remove the examples from your cluster, while Drover still runs: kubectl delete drover --all --all-namespaces");
        }
    }

    private void copy(DemoScenario scenario) {
        for (File file : FileUtils.listFiles(
                Tools.project("examples/" + scenario.folder()).toFile(), null, false)) {
            String manifests = Workspace.io(() -> Files.readString(file.toPath()));
            environment
                    .user()
                    .workspace()
                    .write(
                            "examples/%d-%s".formatted(scenarios.indexOf(scenario), file.getName()),
                            scenario.fillIn(manifests));
        }
    }

    private String files() {
        return "--filename=" + environment.user().workspace().folder().resolve("examples");
    }
}
