package dev.drover.sandbox.bench;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.object.KubeObject;
import dev.drover.engine.run.ReconcileTrigger;
import dev.drover.sandbox.Await;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.LocalAws;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.ResourceProgress;
import dev.drover.sandbox.cloudformation.AccountRegion;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;

/**
 * Creates 1,000 stacks in five accounts with two regions each, under the default rate limit and with drift detection on,
 * and counts the requests that the fake CloudFormation answers in each account and region.
 */
final class AccountsBench {
    private static final int STACKS = 1000;
    private static final int ACCOUNTS = 5;
    private static final List<String> REGIONS = List.of("eu-west-1", "us-east-1");
    private static final int LIMIT_PER_SECOND = 5;
    private static final Duration WINDOW = Duration.ofSeconds(10);
    private static final Duration TIMEOUT = Duration.ofMinutes(20);

    private AccountsBench() {}

    /** Returns whether every target was met. */
    static boolean run(ControlPlane sandbox, KubeCluster cluster) {
        ClusterSession session = sandbox.sessionFor(ControlPlane.OPERATOR);
        Map<AccountRegion, List<Long>> times = new ConcurrentHashMap<>();
        // Drift is detected every 2 minutes in place of every 6 hours, so that detections compete with the creates.
        try (LocalAws aws = new LocalAws(session.workspace());
                OperatorProcess operator = OperatorProcess.start(
                        session,
                        aws.environment(),
                        "--drover.capabilities=stacks",
                        "--drover.stacks.drift-interval=2m")) {
            aws.cloudFormation()
                    .setReplyListener(
                            reply -> times.computeIfAbsent(reply.location(), unused -> new CopyOnWriteArrayList<>())
                                    .add(System.nanoTime()));
            ResourceType topics = cluster.type("snstopics.service-operator.aws");
            IntStream.range(0, ACCOUNTS).forEach(account -> createAccount(cluster, account));
            long start = System.nanoTime();
            for (int i = 0; i < STACKS; i++) {
                Map<String, Object> metadata = Map.of(
                        "name", "t" + i,
                        "namespace", "team-" + i % ACCOUNTS,
                        "annotations", Map.of("drover.dev/aws-region", REGIONS.get(i / ACCOUNTS % REGIONS.size())));
                cluster.api(topics)
                        .create(KubeObject.of(Map.of(
                                "apiVersion", topics.apiVersion(), "kind", topics.kind(), "metadata", metadata)));
            }
            // Some detection is always running, so each topic counts from the first time that it is seen checked.
            Set<String> checked = new HashSet<>();
            Await.until(
                    "every topic to be Ready and checked for drift; see " + operator.logFile(),
                    TIMEOUT,
                    Duration.ofSeconds(2),
                    () -> {
                        cluster.fullCache(topics).list("", ReconcileTrigger.NOBODY).stream()
                                .filter(AccountsBench::isReadyAndChecked)
                                .forEach(topic -> checked.add(topic.name()));
                        return checked.size() == STACKS;
                    });
            double peak = times.values().stream()
                            .mapToInt(AccountsBench::mostInAWindow)
                            .max()
                            .orElseThrow()
                    / (double) WINDOW.toSeconds();
            boolean met = times.size() == ACCOUNTS * REGIONS.size() && peak <= LIMIT_PER_SECOND;
            System.out.printf(
                    Locale.ROOT,
                    "%d stacks in %d accounts and regions, created and checked for drift in %.0f s with %d requests%n"
                            + "  the busiest %d s of any account and region: %.1f requests a second, limit %d: %s%n",
                    STACKS,
                    times.size(),
                    (System.nanoTime() - start) / 1e9,
                    times.values().stream().mapToInt(List::size).sum(),
                    WINDOW.toSeconds(),
                    peak,
                    LIMIT_PER_SECOND,
                    Bench.verdict(met));
            return met;
        }
    }

    private static void createAccount(KubeCluster cluster, int number) {
        String name = "team-" + number;
        cluster.ensureNamespace(name);
        ResourceType accounts = cluster.type("awsaccounts.drover.dev");
        Map<String, Object> spec = Map.of(
                "roleARN",
                "arn:aws:iam::11112222333%d:role/drover".formatted(number),
                "regions",
                REGIONS,
                "namespaces",
                List.of(name));
        cluster.api(accounts)
                .create(KubeObject.of(Map.of(
                        "apiVersion",
                        accounts.apiVersion(),
                        "kind",
                        accounts.kind(),
                        "metadata",
                        Map.of("name", name),
                        "spec",
                        spec)));
        Await.until(
                "the account " + name,
                TIMEOUT,
                Duration.ofMillis(200),
                () -> cluster.api(accounts)
                        .get(accounts.ref("", name))
                        .filter(account -> ResourceProgress.of(account).ready())
                        .isPresent());
    }

    private static boolean isReadyAndChecked(KubeObject topic) {
        return ResourceProgress.of(topic).ready()
                && topic.object("status", "memory", "drift").containsKey("startedAt")
                && Collections.disjoint(
                        topic.object("status", "memory", "drift").keySet(), List.of("detection", "error"));
    }

    private static int mostInAWindow(List<Long> sortedNanos) {
        int most = 0;
        for (int first = 0, last = 0; last < sortedNanos.size(); last++) {
            while (sortedNanos.get(last) - sortedNanos.get(first) >= WINDOW.toNanos()) {
                first++;
            }
            most = Math.max(most, last - first + 1);
        }
        return most;
    }
}
