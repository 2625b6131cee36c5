package dev.drover.sandbox.bench;

import static java.util.stream.Collectors.joining;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.sandbox.ChartPackager;
import dev.drover.sandbox.ChartRepositoryServer;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.ImageLayout;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Measures how long 100 Releases from one repository take to become Ready, in turn with plain Helm. Plain Helm reads
 * the repository's index for every release, so the result depends on the size of the index, and two sizes are measured.
 */
final class ReleasesBench {
    private static final int RELEASES = 100;
    private static final int ROUNDS = 3;
    private static final int OTHER_VERSIONS = 1_000;
    private static final double MAX_RATIO = 0.6;
    private static final String OTHER_VERSION = """
              - apiVersion: v2
                appVersion: 1.%1$d.0
                created: "2026-01-01T00:00:00Z"
                description: A chart that only makes the index as large as that of a repository with some history.
                digest: "%1$064d"
                home: https://charts.example.com
                keywords: [example, benchmark]
                maintainers: [{name: example, email: charts@example.com}]
                name: other
                sources: [https://git.example.com/charts]
                type: application
                urls: [other-1.%1$d.0.tgz]
                version: 1.%1$d.0
            """;

    private final ClusterSession admin;
    private final ClusterSession account;
    private final KubeCluster cluster;
    private int finishedRounds;

    private ReleasesBench(ControlPlane sandbox, KubeCluster cluster) {
        this.admin = sandbox.sessionFor(ControlPlane.ADMIN);
        this.account = sandbox.sessionFor(ControlPlane.OPERATOR);
        this.cluster = cluster;
    }

    /** Returns whether every target was met. */
    static boolean run(ControlPlane sandbox, KubeCluster cluster) {
        ReleasesBench bench = new ReleasesBench(sandbox, cluster);
        OperatorProcess operator =
                ImageLayout.start(bench.account, Map.of(), List.of()).awaitReady();
        try (operator) {
            boolean met = bench.measure(0);
            return bench.measure(OTHER_VERSIONS) && met;
        }
    }

    private boolean measure(int otherVersions) {
        List<Double> peer = new ArrayList<>();
        List<Double> drover = new ArrayList<>();
        List<Integer> downloads = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            // Each round has a repository at a new address, so Drover has nothing of it in its cache.
            try (ChartRepositoryServer repository = ChartRepositoryServer.start(admin.workspace())) {
                addToIndex(otherVersions);
                drover.add(installWithDrover(repository.url()));
                downloads.add(repository.indexDownloads());
                peer.add(installWithXargs(repository.url()));
                finishedRounds++;
            }
        }
        Bench.printBarChart(
                "%d Releases until all are Ready, from a repository with %d other chart versions (an index of %d kB)"
                        .formatted(RELEASES, otherVersions, index().toFile().length() / 1000),
                "s",
                List.of(new Bench.Bar("xargs -P4 helm upgrade --install", peer), new Bench.Bar("Drover", drover)));
        boolean once = downloads.stream().allMatch(count -> count == 1);
        System.out.printf("  Drover's downloads of the index %s, target 1 each: %s%n", downloads, Bench.verdict(once));
        return Bench.checkRatio(Bench.median(drover) / Bench.median(peer), MAX_RATIO) && once;
    }

    private void addToIndex(int versions) {
        String entries =
                IntStream.range(0, versions).mapToObj(OTHER_VERSION::formatted).collect(joining());
        if (versions > 0) {
            Workspace.io(() -> Files.writeString(
                    index(), Files.readString(index()).replace("entries:\n", "entries:\n  other:\n" + entries)));
        }
    }

    private Path index() {
        return ChartPackager.folder(admin.workspace()).resolve("index.yaml");
    }

    private double installWithXargs(String repository) {
        String namespace = "peer-" + finishedRounds;
        cluster.ensureNamespace(namespace);
        String names =
                IntStream.range(0, RELEASES).mapToObj(ReleaseFixture::name).collect(joining(" "));
        String script =
                "printf '%s\\n' $1 | xargs -P4 -I{} helm upgrade --install {} greeter --repo \"$2\" --version 0.1.0 --namespace \"$3\" --set greeting=hello";
        return Bench.seconds(() -> account.run("sh", "-c", script, "sh", names, repository, namespace));
    }

    private double installWithDrover(String repository) {
        ReleaseFixture fixture = new ReleaseFixture(admin, cluster, repository);
        String namespace = "drover-" + finishedRounds;
        fixture.createTenant(namespace);
        return Bench.seconds(() -> {
            for (int i = 0; i < RELEASES; i++) {
                fixture.create(namespace, ReleaseFixture.name(i), "greeter", "0.1.0", Map.of("greeting", "hello"));
            }
            fixture.awaitReady(RELEASES * (finishedRounds + 1));
        });
    }
}
