package dev.drover.capability.applications;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.capability.releases.ReleaseState;
import dev.drover.component.helm.model.ReleaseHistory;
import dev.drover.component.helm.model.VersionMatch;
import dev.drover.component.job.model.JobStatus;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.ownership.DeletionPolicy;
import dev.drover.component.model.ownership.OwnerLabels;
import dev.drover.component.model.ownership.ResourceIdentity;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.component.model.retry.Backoff;
import dev.drover.component.model.retry.RetryPolicy;
import dev.drover.testing.Fixtures;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Tests who owns a release in a target cluster, and how the cause of a failed Job is classified. All management
 * clusters here have the default cluster name.
 */
class ApplicationStatesTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final JobStatus NO_JOB = new JobStatus(Optional.empty(), List.of(), "", NOW, null);
    private static final FoundObjects TARGET = target();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            here      | shop  | first  | deployed |           | Recovered | Deployed
            here      | shop  | edited | deployed |           | Recovered | Outdated
            here      | shop  | first  | failed   |           | Recovered | Broken for good
            here      | other | first  | deployed |           | Foreign   | Foreign
            elsewhere | shop  | first  | deployed |           | Foreign   | Foreign
            elsewhere | shop  | first  | deployed | elsewhere | Recovered | Deployed
            """)
    void aReleaseIsFoundOnlyByTheSameNameInTheSameCluster(
            String madeIn, String madeBy, String text, String status, String confirmed, String first, String second) {
        KubeObject earlier = application(madeBy, "old-uid", "first");
        ResourceIdentity maker = identity(earlier, madeIn, Set.of(), Set.of());
        Map<String, String> labels = new HashMap<>(Map.of("drover.dev/owner", "old-uid", "status", status));
        Stream.of(TargetRelease.labelsFor(
                                maker, desired(earlier, maker).input.orElseThrow(), new ReleaseHistory(List.of()))
                        .split(",", -1))
                .forEach(label -> labels.put(label.split("=", 2)[0], label.split("=", 2)[1]));
        KubeObject again = application("shop", "new-uid", text);

        assertThat(statesOfTwoReconciles(
                        again,
                        identity(again, "here", Set.of(), confirmed == null ? Set.of() : Set.of(confirmed)),
                        release(labels, "")))
                .containsExactly(first, second);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            old-uid | 1.0.0 | first  | Recovered | Deployed
            old-uid | 1.0.0 | edited | Recovered | Outdated
            old-uid | 0.9.0 | first  | Recovered | Outdated
            unknown | 1.0.0 | first  | Foreign   | Foreign
            """)
    void aReleaseOfStoredFormatOneIsKnownByItsUidAndComparedByItsContent(
            String owner, String version, String text, String first, String second) throws IOException {
        String content = "{info: {}, chart: {metadata: {name: probe, version: %s}}, config: {text: first}}";
        String data = base64(base64(gzip(
                        Json.text(Fixtures.object(content.formatted(version))).getBytes(UTF_8)))
                .getBytes(UTF_8));
        KubeObject release = release(Map.of("drover.dev/owner", owner, "status", "deployed"), data);
        KubeObject fromRepository = application("shop", "new-uid", text);
        KubeObject packaged =
                fromRepository.patched(Map.of("spec", Map.of("chart", Map.of("chartPayload", packagedChart()))));

        assertThat(Stream.of(fromRepository, packaged))
                .allSatisfy(again -> assertThat(statesOfTwoReconciles(
                                KubeObject.of(again),
                                identity(
                                        fromRepository,
                                        "here",
                                        Set.of("old-uid"),
                                        Set.of(ResourceIdentity.UNKNOWN_CLUSTER)),
                                release))
                        .containsExactly(first, second));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Error: secrets "x" is forbidden: unable to create new content in namespace shop because it is being terminated | Environment
            Error: write /tmp/chart/probe.tgz: no space left on device                                                     | Environment
            Error: Kubernetes cluster unreachable: dial tcp 10.96.0.1:443: connect: connection refused                     | Environment
            Error: failed to fetch https://charts.invalid/index.yaml : 503 Service Unavailable                             | Environment
            Error: secrets is forbidden: User "system:serviceaccount:shop:a" cannot list resource "secrets"                | Release
            Error: failed calling webhook "check.example.com": dial tcp 10.96.0.9:443: connect: connection refused         | Release
            Error: execution error at (probe/templates/objects.yaml:1:31): a value is missing                              | Release
            """)
    void theLogDistinguishesAnOutageFromAFailureOfTheRelease(String log, String cause) {
        JobStatus.Pod pod = new JobStatus.Pod("job", true, true, true, false, "", "exit code 1");

        assertThat(outcome("", "BackoffLimitExceeded", List.of(pod), log)
                        .release()
                        .failures()
                        .cause())
                .isEqualTo(cause);
    }

    @Test
    void aJobThatPassesItsDeadlineIsRunAgainOnlyIfItsPodCouldNotStart() {
        assertThat(outcome("0/3 nodes are available", "DeadlineExceeded", List.of(), "")
                        .detail())
                .isEqualTo("Job job could not start: 0/3 nodes are available");
        assertThat(outcome("", "DeadlineExceeded", List.of(), "")
                        .release()
                        .failures()
                        .cause())
                .isEqualTo("Release");
    }

    @Test
    void anObservationAndItsStatusHoldTheSameStoredState() {
        KubeObject app = application("shop", "uid", "first");
        KubeObject foreign = release(Map.of("drover.dev/owner", "another", "status", "deployed"), "");

        assertThat(List.of(
                        reconcile(app, ResourceIdentity.of(app), foreign),
                        outcome("", "DeadlineExceeded", List.of(), "")))
                .allSatisfy(step -> assertThat(step.status().get("memory")).isSameAs(step.memory()));
    }

    @Test
    void aFailureOfStoredFormatOneStaysFinalUntilTheRequestChanges() {
        KubeObject app = application("shop", "uid", "first");
        KubeObject halted = app.patched(Fixtures.object("""
                status: {phase: Failed, memory: {installed: true, interruptions: 0, unchecked: false,
                  place: {cluster: edge, clusterId: far, namespace: shop, release: shop},
                  halt: {request: %s, cause: it broke}}}""".formatted(
                desired(app, ResourceIdentity.of(app)).input.orElseThrow().request())));

        DesiredApplication desired = desired(halted, ResourceIdentity.of(app));
        ApplicationObservation step =
                new ApplicationObserver(desired, Optional.empty(), Optional.empty(), true).observe();

        assertThat(desired.needsTarget()).isFalse();
        assertThat(step.release().canRollBack()).isFalse();
        assertThat(new RetryPolicy(10, new Backoff(Duration.ZERO, Duration.ZERO), Set.of())
                        .evaluate(step.release().failures(), NOW))
                .isEqualTo(new RetryPolicy.Verdict(RetryPolicy.State.RetriesExhausted, "it broke", null));
        assertThat(desired(halted.patched(Fixtures.object("spec: {values: 'text: second'}")), ResourceIdentity.of(app))
                        .memory
                        .failures())
                .isNull();
    }

    @Test
    void theFirstLookupForADeployedApplicationRunsNoJobAndALaterVersionDoes() {
        KubeObject app = applicationWithRange();
        KubeObject deployed = app.patched(Fixtures.object("""
                status: {phase: Implemented, memory: {installed: true, applied: '%s',
                  place: {cluster: edge, clusterId: far, namespace: shop, release: shop}}}""".formatted(
                desired(app, ResourceIdentity.of(app)).input.orElseThrow().content())));

        DesiredApplication first = afterLookup(deployed, new VersionMatch("1.4.0", ""));
        KubeObject noted = withStatus(deployed, first.status());
        DesiredApplication newer = afterLookup(noted, new VersionMatch("1.5.0", ""));

        assertThat(List.of(
                        afterLookup(deployed, VersionMatch.PENDING),
                        first,
                        afterLookup(noted, new VersionMatch("1.4.0", "")),
                        afterLookup(noted, new VersionMatch("", "the repository does not answer"))))
                .noneMatch(DesiredApplication::jobDue);
        assertThat(newer.jobDue()).isTrue();
        assertThat(newer.version()).isEqualTo("1.5.0");
    }

    @Test
    void theFirstJobWaitsForTheLookupAndGetsTheRangeIfTheLookupFails() {
        KubeObject app = applicationWithRange();

        DesiredApplication failed = afterLookup(app, new VersionMatch("", "the address is not allowed"));

        assertThat(afterLookup(app, VersionMatch.PENDING).awaitsLookup).isTrue();
        assertThat(failed.awaitsLookup).isFalse();
        assertThat(failed.jobDue()).isTrue();
        assertThat(failed.version()).isEqualTo("1.x");
        assertThat(afterLookup(withStatus(app, failed.status()), VersionMatch.PENDING).awaitsLookup)
                .as("a restart does not wait again")
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"Rollback to 1, Absent", "Install complete, Foreign"})
    void aRollbackByHandToARevisionFromBeforeTheAdoptionKeepsTheOwner(String description, ReleaseState state)
            throws IOException {
        KubeObject app = application("shop", "uid", "first");
        String content = Json.text(Fixtures.object(
                "{info: {description: %s}, chart: {metadata: {name: probe, version: 1.0.0}}}".formatted(description)));
        List<KubeObject> revisions = List.of(
                numbered(1, release(Map.of("status", "superseded"), "")),
                numbered(2, release(Map.of("status", "superseded", "drover.dev/owner", "uid"), "")),
                numbered(
                        3,
                        release(
                                Map.of("status", "deployed"),
                                base64(base64(gzip(content.getBytes(UTF_8))).getBytes(UTF_8)))));

        ApplicationObservation step = new ApplicationObserver(
                        desired(app, ResourceIdentity.of(app)), Optional.of(NO_JOB), Optional.of(revisions), true)
                .observe();

        assertThat(step.release().state()).isEqualTo(state);
        assertThat(step.labelsAreOutdated())
                .as("the Job may take the release although it lacks the label")
                .isEqualTo(state != ReleaseState.Foreign);
    }

    @Test
    void unlockingARollbackThatLostItsLastWriteRestoresItsTargetFirst() throws IOException {
        KubeObject app = application("shop", "uid", "first");
        String content = Json.text(Fixtures.object(
                "{info: {description: Rollback to 1}, chart: {metadata: {name: probe, version: 1.0.0}}}"));
        String payload = base64(base64(gzip(content.getBytes(UTF_8))).getBytes(UTF_8));
        List<KubeObject> revisions = List.of(
                numbered(1, release(Map.of("status", "superseded", "drover.dev/owner", "uid"), payload)),
                numbered(2, release(Map.of("status", "failed", "drover.dev/owner", "uid"), payload)),
                numbered(3, release(Map.of("status", "pending-rollback", "drover.dev/owner", "uid"), payload))
                        .patched(Fixtures.object(
                                "metadata: {creationTimestamp: '%s'}".formatted(NOW.minusSeconds(3600)))));

        ApplicationObservation step = new ApplicationObserver(
                        desired(app, ResourceIdentity.of(app)), Optional.of(NO_JOB), Optional.of(revisions), true)
                .observe();

        assertThat(step.release().state()).isEqualTo(ReleaseState.StaleLock);
        assertThat(step.edits())
                .extracting(secret -> secret.name().replaceFirst(".*\\.", "") + " " + secret.label("status"))
                .containsExactly("v1 deployed", "v3 failed");
    }

    private static KubeObject numbered(int number, KubeObject release) {
        return release.patched(Fixtures.object(
                "metadata: {name: sh.helm.release.v1.shop.v%d, labels: {version: '%1$d'}}".formatted(number)));
    }

    private static KubeObject applicationWithRange() {
        return application("shop", "uid", "first").patched(Fixtures.object("spec: {chart: {version: 1.x}}"));
    }

    private static DesiredApplication afterLookup(KubeObject app, VersionMatch newest) {
        return new DesiredApplication(
                new ApplicationResource(app),
                TARGET,
                intent(app, ResourceIdentity.of(app)),
                newest,
                Duration.ofMinutes(5));
    }

    private static ApplicationObservation outcome(
            String obstacle, String reason, List<JobStatus.Pod> pods, String log) {
        KubeObject app = application("shop", "uid", "first").patched(Fixtures.object("""
                status: {memory: {attempt: {number: 1, verb: INSTALL, job: job, runner: {namespace: shop, account: a},
                                            timeoutSeconds: 60, stage: Started, obstacle: '%s'}}}""".formatted(obstacle)));
        KubeObject job = Fixtures.object(
                "{metadata: {creationTimestamp: '%s'}, status: {conditions: [{type: Failed, status: 'True', reason: %s}]}}"
                        .formatted(NOW, reason));
        JobStatus view = new JobStatus(Optional.of(job), pods, "", NOW, null);
        HelmJobOutcome outcome =
                new HelmJobOutcome(desired(app, ResourceIdentity.of(app)), view, new ReleaseHistory(List.of()));
        return outcome.observe().needsLog() ? outcome.failed(log, null) : outcome.observe();
    }

    private static List<String> statesOfTwoReconciles(KubeObject app, ResourceIdentity identity, KubeObject release) {
        ApplicationObservation first = reconcile(app, identity, release);
        ApplicationObservation second = reconcile(withStatus(app, first.status()), identity, release);
        return Stream.of(first, second)
                .map(step -> step.state() != ApplicationState.Managed
                        ? step.state().name()
                        : step.release().state()
                                + (step.release().failures() != null
                                                && step.release().failures().permanent()
                                        ? " for good"
                                        : ""))
                .toList();
    }

    private static ApplicationObservation reconcile(KubeObject app, ResourceIdentity identity, KubeObject release) {
        DesiredApplication desired = desired(app, identity);
        Optional<List<KubeObject>> read =
                desired.needsRelease(NO_JOB) ? Optional.of(List.of(release)) : Optional.empty();
        return new ApplicationObserver(desired, Optional.of(NO_JOB), read, true).observe();
    }

    private static DesiredApplication desired(KubeObject app, ResourceIdentity identity) {
        return new DesiredApplication(
                new ApplicationResource(app), TARGET, intent(app, identity), null, Duration.ofMinutes(5));
    }

    private static UserIntent intent(KubeObject resource, ResourceIdentity identity) {
        return UserIntent.of(List.of(resource), DeletionPolicy.DELETE, identity);
    }

    private static ResourceIdentity identity(
            KubeObject app, String clusterId, Set<String> uids, Set<String> confirmed) {
        return new ResourceIdentity(
                OwnerLabels.of(app, clusterId, ResourceIdentity.DEFAULT_CLUSTER_NAME), uids, confirmed);
    }

    private static KubeObject application(String name, String uid, String text) {
        return Fixtures.object("""
                {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSApplication, metadata: {name: %s, namespace: team, uid: %s},
                 spec: {name: shop, namespace: shop, cluster: {name: edge}, packageManager: {name: pm}, values: 'text: %s',
                        chart: {chartName: probe, version: 1.0.0, repository: {url: 'https://charts.invalid'}}}}""".formatted(name, uid, text));
    }

    private static KubeObject release(Map<String, String> labels, String data) {
        return Fixtures.object(
                        "{kind: Secret, metadata: {name: sh.helm.release.v1.shop.v1, namespace: shop, creationTimestamp: '%s', labels: {version: '1'}}}"
                                .formatted(NOW))
                .patched(Map.of("metadata", Map.of("labels", labels), "data", Map.of("release", data)));
    }

    /** Returns an SDSCluster and a package manager that are both Ready. */
    private static FoundObjects target() {
        String ready = "conditions: [{type: Ready, status: 'True'}]";
        ObjectRef cluster = new ObjectRef(SdsKinds.SDSCluster.type(), "team", "edge");
        KubeObject edge = Fixtures.object("status: {clusterID: far, %s}".formatted(ready));
        KubeObject manager = Fixtures.object(
                "{metadata: {name: pm, namespace: team}, spec: {namespace: shop, cluster: {name: edge}}, status: {%s}}"
                        .formatted(ready));
        for (int run = 0; run < 2; run++) {
            PackageManagerPlan plan = new PackageManagerFunctions()
                    .plan(
                            manager,
                            new FoundObjects(Map.of(cluster, edge)),
                            intent(manager, ResourceIdentity.of(manager)));
            manager = withStatus(manager, plan.status());
        }
        return new FoundObjects(
                Map.of(cluster, edge, new ObjectRef(SdsKinds.SDSPackageManager.type(), "team", "pm"), manager));
    }

    private static KubeObject withStatus(KubeObject resource, Map<String, Object> status) {
        return resource.patched(Map.of("status", Json.tree(status)));
    }

    /** Builds a tar archive whose headers have only each file's name and size. A subchart comes first. */
    private static String packagedChart() throws IOException {
        ByteArrayOutputStream tar = new ByteArrayOutputStream();
        for (List<String> file : List.of(
                List.of("probe/charts/sub/Chart.yaml", "{name: sub, version: 7.0.0}"),
                List.of("probe/Chart.yaml", "{name: probe, version: 1.0.0}"))) {
            String header = "%-124s%011o".formatted(file.get(0), file.get(1).length());
            tar.write("%-512s%-512s".formatted(header, file.get(1)).getBytes(UTF_8));
        }
        return base64(gzip(tar.toByteArray()));
    }

    private static byte[] gzip(byte[] plain) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(plain);
        }
        return packed.toByteArray();
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
