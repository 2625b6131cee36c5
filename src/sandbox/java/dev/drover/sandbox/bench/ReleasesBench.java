package dev.drover.sandbox.bench;

import static java.util.stream.Collectors.joining;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.sandbox.ChartRepositoryServer;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.OperatorProcess;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Measures how long 100 Releases from one repository take to become Ready, in turn with plain Helm. */
final class ReleasesBench {
    private static final int RELEASES = 100;
    private static final int ROUNDS = 5;
    private static final double MAX_RATIO = 0.6;

    private ReleasesBench() {}

    /** Returns whether every target was met. */
    static boolean run(ControlPlane sandbox, KubeCluster cluster) {
        ClusterSession admin = sandbox.sessionFor(ControlPlane.ADMIN);
        ClusterSession account = sandbox.sessionFor(ControlPlane.OPERATOR);
        List<Double> peer = new ArrayList<>();
        List<Double> drover = new ArrayList<>();
        int indexDownloads = 0;
        OperatorProcess operator = OperatorProcess.start(account);
try (operator; ChartRepositoryServer repository = ChartRepositoryServer.start(admin.workspace())) {
            ReleaseFixture fixture = new ReleaseFixture(admin, cluster, repository.url());
            for (int round = 0; round < ROUNDS; round++) {
                cluster.ensureNamespace("peer-" + round);
                peer.add(installWithXargs(account, repository.url(), "peer-" + round));
                int downloadsBefore = repository.indexDownloads();
                drover.add(installWithDrover(fixture, round));
                indexDownloads += repository.indexDownloads() - downloadsBefore;
            }
        }
        Bench.printBarChart(
                RELEASES + " Releases from one repository, until all are Ready",
                "s",
                List.of(new Bench.Bar("xargs -P4 helm upgrade --install", peer), new Bench.Bar("Drover", drover)));
        System.out.printf(
                "  %d downloads of the index by Drover, target 1: %s%n",
                indexDownloads, Bench.verdict(indexDownloads == 1));
        return Bench.checkRatio(Bench.median(drover) / Bench.median(peer), MAX_RATIO) && indexDownloads == 1;
    }

    private static double installWithXargs(ClusterSession account, String repository, String namespace) {
        String names =
                IntStream.range(0, RELEASES).mapToObj(ReleaseFixture::name).collect(joining(" "));
        String script =
                "printf '%s\\n' $1 | xargs -P4 -I{} helm upgrade --install {} greeter --repo \"$2\" --version 0.1.0 --namespace \"$3\" --set greeting=hello";
        return Bench.seconds(() -> account.run("sh", "-c", script, "sh", names, repository, namespace));
    }

    private static double installWithDrover(ReleaseFixture fixture, int round) {
        String namespace = "drover-" + round;
        fixture.createTenant(namespace);
        return Bench.seconds(() -> {
            for (int i = 0; i < RELEASES; i++) {
                fixture.create(namespace, ReleaseFixture.name(i), "greeter", "0.1.0", Map.of("greeting", "hello"));
            }
            fixture.awaitReady(RELEASES * (round + 1));
        });
    }
}
