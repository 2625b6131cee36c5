package dev.drover.capability.etcd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.retry.Backoff;
import dev.drover.component.model.retry.RetryPolicy;
import dev.drover.component.snapshot.model.SaveRequest;
import dev.drover.component.snapshot.model.SnapshotLocation;
import dev.drover.component.snapshot.model.SnapshotOrigin;
import dev.drover.component.snapshot.model.SnapshotTransfer;
import dev.drover.testing.Fixtures;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests when an EtcdBackup takes a snapshot, and which snapshots retention deletes. */
class BackupsTest {
    private static final FoundObjects KEYS = new FoundObjects(
            Map.of(new ObjectRef("secrets", "shop", "aws"), Fixtures.object("data: {credentials: eA==}")));
    private static final String HOURLY = "backupPolicy: {backupIntervalInSecond: 3600, maxBackups: 2}";

    private final EtcdBackupFunctions bean = new EtcdBackupFunctions();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            storageType: GCS                            | Invalid       | spec.storageType is "GCS", and Drover has only S3
            s3: {path: bucket}                          | Invalid       | BUCKET/KEY
            s3: {awsSecret: ''}                         | Invalid       | own AWS permissions are never used
            s3: {endpoint: 'http://me:secret@host'}     | Invalid       | with no password
            etcdEndpoints: []                           | Invalid       | from 1 to 16
            etcdEndpoints: ['https://carts-client']     | Invalid       | needs spec.clientTLSSecret
            backupPolicy: {maxBackups: -1}              | Invalid       | spec.backupPolicy.maxBackups
            backupPolicy: {schedule: daily}             | Invalid       | five fields
            backupPolicy: {schedule: 0 0 0 * * *}       | Invalid       | five fields
            backupPolicy: {schedule: 0 0 30 2 *}        | Invalid       | five fields
            backupPolicy: {schedule: 0 0 1 * MON}       | Invalid       | with * for the day
            backupPolicy: {schedule: '@daily', backupIntervalInSecond: 1} | Invalid | Remove one of them
            authSecret: aws                             | MissingSecret | has no key password
            s3: {awsSecret: other}                      | MissingSecret | "other" does not exist
            """)
    void aBadSpecIsRefusedWithItsCause(String spec, BackupObservation.State state, String cause) {
        BackupObservation step = step(backup(spec), SnapshotTransfer.NONE, 0);

        assertThat(step.state()).isEqualTo(state);
        assertThat(step.status().get("Reason").toString()).contains(cause).doesNotContain("me:secret");
    }

    @Test
    void aSeriesIsSavedPrunedAndScheduled() {
        KubeObject saved = afterSaving(backup(HOURLY));
        BackupObservation pruning = step(saved, SnapshotTransfer.NONE, 1);
        KubeObject pruned = stored(saved, pruning);

        assertThat(pruning.state()).isEqualTo(BackupObservation.State.Unpruned);
        assertThat(step(pruned, SnapshotTransfer.NONE, 3599).retryAt()).isEqualTo(EtcdFixture.NOW.plusSeconds(3600));
        assertThat(step(pruned, SnapshotTransfer.NONE, 3600).state()).isEqualTo(BackupObservation.State.NotBackedUp);
    }

    @Test
    void onlyASnapshotFromTheLastScheduledTimeOnIsRecentEnough() {
        SaveRequest request = step(backup("backupPolicy: {schedule: '30 2,3 * * *'}"), SnapshotTransfer.NONE, 0)
                .request();

        assertThat(EtcdFixture.NOW.minus(request.interval())).isEqualTo("2030-01-01T03:29:59Z");
    }

    @Test
    void theRetryPolicyIsGivenTheTimeBetweenTwoScheduledSnapshots() {
        assertThat(step(backup("backupPolicy: {schedule: '0 */6 * * *'}"), SnapshotTransfer.NONE, 2)
                        .intervalSeconds())
                .isEqualTo(6 * 3600);
    }

    @Test
    void aSeriesWithAnAbsurdIntervalIsInvalidAndOverdue() {
        KubeObject backup = afterSaving(backup(HOURLY))
                .patched(Fixtures.object(
                        "spec: {backupPolicy: {backupIntervalInSecond: %d}}".formatted(Long.MAX_VALUE)));
        BackupObservation step = step(backup, SnapshotTransfer.NONE, 0);

        assertThat(step.state()).isEqualTo(BackupObservation.State.Invalid);
        assertThat(bean.overdue(backup, step, EtcdFixture.NOW)).isTrue();
    }

    @Test
    void theTimeoutGrowsWithTheDatabaseUnlessTheSpecSetsIt() {
        assertThat(step(backup(""), SnapshotTransfer.NONE, 0).request().timeoutFor(1 << 30))
                .hasSeconds(60 + 1024);
        assertThat(step(backup("backupPolicy: {timeoutInSecond: 5}"), SnapshotTransfer.NONE, 0)
                        .request()
                        .timeoutFor(1 << 30))
                .hasSeconds(5);
    }

    @Test
    void aSeriesIsOverdueOnceItIsLateByItsIntervalWhateverKeepsItFromRunning() {
        KubeObject saved = afterSaving(backup(HOURLY)).patched(Fixtures.object("spec: {s3: {awsSecret: gone}}"));
        BackupObservation step = step(saved, SnapshotTransfer.NONE, 7200);

        assertThat(bean.overdue(saved, step, EtcdFixture.NOW.plusSeconds(7200))).isFalse();
        assertThat(bean.overdue(saved, step, EtcdFixture.NOW.plusSeconds(7201))).isTrue();
        assertThat(bean.overdue(afterSaving(backup("")), step, EtcdFixture.NOW.plusSeconds(1_000_000)))
                .isFalse();
    }

    @Test
    void aSingleBackupIsTakenOnceForEachPath() {
        KubeObject saved = afterSaving(backup(""));

        assertThat(step(saved, SnapshotTransfer.NONE, 1_000_000).state()).isEqualTo(BackupObservation.State.InSync);
        assertThat(step(saved.patched(Fixtures.object("spec: {s3: {path: b/other}}")), SnapshotTransfer.NONE, 1)
                        .state())
                .isEqualTo(BackupObservation.State.NotBackedUp);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"succeeded: true | InSync", "Reason: no such host | RetriesExhausted"})
    void aBackupThatEtcdOperatorEndedIsNotTakenAgain(String status, String state) {
        assertThat(stateUnderRetryPolicy(backup("").patched(Fixtures.object("status: {%s}".formatted(status))), 0))
                .isEqualTo(state);
    }

    @Test
    void aFailureIsTriedAgainAfterAWait() {
        KubeObject backup = backup("");
        KubeObject failed = stored(
                backup,
                step(
                        backup,
                        SnapshotTransfer.failed(
                                step(backup, SnapshotTransfer.NONE, 0).id(), "refused", false),
                        0));

        assertThat(stateUnderRetryPolicy(failed, 1)).isEqualTo("BackingOff");
        assertThat(stateUnderRetryPolicy(failed, 10)).isEqualTo("Allowed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        "failures":3,"retryAt":"%s" | 19      | BackingOff
        "failures":3,"retryAt":"%s" | 20      | Allowed
        "failures":1                | 1000000 | RetriesExhausted
        "failures":0                | 0       | NotBackedUp
        """)
    void failuresThatVersion1StoredKeepTheirWaitOrTheirStall(String failures, long seconds, String expected) {
        KubeObject backup = backup("");
        KubeObject old = backup.patched(Fixtures.object("""
            {"status":{"Reason":"no answer","memory":{"version":1,"attempts":3,"tried":"%s",%s,"pruned":0}}}""".formatted(
                        Digest.of(backup.object("spec")),
                        failures.replace("%s", EtcdFixture.NOW.plusSeconds(20).toString()))));
        KubeObject upgraded = stored(old, step(old, SnapshotTransfer.NONE, 0));

        assertThat(stateUnderRetryPolicy(old, seconds)).isEqualTo(expected);
        assertThat(stateUnderRetryPolicy(upgraded, seconds)).isEqualTo(expected);
        assertThat(upgraded.object("status", "memory"))
                .containsEntry("version", 2)
                .containsEntry("attempts", 3);
    }

    @Test
    void aBackupKeepsItsStoredKeys() {
        KubeObject stored = Fixtures.object("{version: 2, attempts: 1, stored: digest, pruned: 3}");
        BackupMemory memory = new BackupMemory(2, 1, "digest", null, 3);

        assertThat(Json.convert(stored, BackupMemory.class)).isEqualTo(memory);
        assertThat(Json.tree(memory)).containsOnlyKeys(stored.keySet());
    }

    @Test
    void aSuccessThatVersion1StoredIsNotRepeated() {
        KubeObject old = backup("").patched(Fixtures.object("""
            {"status":{"memory":{"version":1,"attempts":1,"stored":"%s","tried":"v1-0","failures":0,"pruned":0}}}""".formatted(Digest.of("", "b/k"))));

        assertThat(stateUnderRetryPolicy(old, 1_000_000)).isEqualTo("InSync");
    }

    @Test
    void retentionPrunesByTimeAndOnlyWithinTheCurrentSeries() {
        KubeObject backup = backup(HOURLY).patched(Fixtures.object("status: {path: 'b/k_v12_2030-01-01-03:00:00'}"));
        SnapshotOrigin latest = new SnapshotOrigin("c1", 12, "3.4.16", "2030-01-01-01:00:00", "");
        List<String> keys = List.of(
                "k",
                "k-old_v1_2029-01-01-00:00:00",
                "k_v10_2030-01-01-02:00:00",
                "k_v12_2030-01-01-03:00:00",
                "k_v3_2030-01-01-00:00:00",
                "k_v1_2031-01-01-00:00:00",
                "k_v9_2030-01-01-01:00:00",
                "k_v1_2029-01-01-00:00:00.copy");

        assertThat(bean.surplus(backup, step(backup, SnapshotTransfer.NONE, 0).request(), keys, latest))
                .extracting(SnapshotLocation::key)
                .containsExactly("k_v9_2030-01-01-01:00:00");
    }

    @ParameterizedTest
    @CsvSource({"c1, 12, a, true", "c2, 5, a, false", "c1, 13, a, false", "c1, 5, b, false", "'', 0, '', false"})
    void onlyALaterStateOfTheSameClusterSupersedesASnapshot(
            String clusterId, long revision, String since, boolean superseded) {
        assertThat(bean.supersedes(
                        new SnapshotOrigin("c1", 12, "", "a", ""),
                        new SnapshotOrigin(clusterId, revision, "", since, "")))
                .isEqualTo(superseded);
    }

    @Test
    void aHostNameWithoutADotIsResolvedInTheNamespaceOfTheResource() {
        assertThat(step(backup(""), SnapshotTransfer.NONE, 0).request().sources())
                .extracting(source -> source.within("shop").host())
                .containsExactly("carts-client.shop.svc");
    }

    /** Returns the backup's state, or after a failure the state that a retry policy like the built-in policy gives. */
    private String stateUnderRetryPolicy(KubeObject backup, long seconds) {
        BackupObservation step = step(backup, SnapshotTransfer.NONE, seconds);
        RetryPolicy policy =
                new RetryPolicy(Integer.MAX_VALUE, new Backoff(Duration.ofSeconds(5), Duration.ofMinutes(5)), Set.of());
        return step.state() == BackupObservation.State.LastAttemptFailed
                ? policy.evaluate(step.failures(), EtcdFixture.NOW.plusSeconds(seconds))
                        .state()
                        .name()
                : step.state().name();
    }

    private KubeObject afterSaving(KubeObject backup) {
        SnapshotTransfer.Saved saved = new SnapshotTransfer.Saved("b/k", 7, "3.4.16", EtcdFixture.NOW, false);
        return stored(
                backup,
                step(
                        backup,
                        SnapshotTransfer.succeeded(
                                step(backup, SnapshotTransfer.NONE, 0).id(), saved),
                        0));
    }

    private BackupObservation step(KubeObject backup, SnapshotTransfer transfer, long seconds) {
        return bean.step(backup, EtcdFixture.DEFAULT_INTENT, KEYS, transfer, EtcdFixture.NOW.plusSeconds(seconds));
    }

    private static KubeObject stored(KubeObject backup, BackupObservation step) {
        return backup.patched(Map.of("status", Json.tree(step.status())));
    }

    private static KubeObject backup(String spec) {
        return Fixtures.object(
                        "{metadata: {name: b, namespace: shop}, spec: {storageType: S3, etcdEndpoints: ['http://carts-client:2379'], s3: {path: b/k, awsSecret: aws}}}")
                .patched(Fixtures.object("spec: {%s}".formatted(spec)));
    }
}
