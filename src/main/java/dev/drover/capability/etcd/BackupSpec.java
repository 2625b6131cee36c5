package dev.drover.capability.etcd;

import dev.drover.component.etcd.model.ClientTls;
import dev.drover.component.etcd.model.EtcdLogin;
import dev.drover.component.etcd.model.MemberAddress;
import dev.drover.component.model.connection.ClusterCredentials;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.component.snapshot.model.SaveRequest;
import dev.drover.component.snapshot.model.SnapshotName;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads and validates the spec of an EtcdBackup, and fills in the defaults. */
record BackupSpec(KubeObject resource) {
    /** Matches {@code [SCHEME://]HOST[:PORT]}. The groups are the scheme, the host and the port. */
    private static final Pattern ENDPOINT =
            Pattern.compile("(?:(https?)://)?(" + MemberAddress.HOST + ")(?::(\\d{1,5}))?/?");

    private static final Duration MIN_GRACE = Duration.ofMinutes(5);
    private static final Duration MAX_GRACE = Duration.ofHours(1);

    SnapshotStorage storage() {
        return new SnapshotStorage(resource, "storageType");
    }

    String digest() {
        return Digest.of(resource.object("spec"));
    }

    /** Returns the time between the snapshots of a periodic backup, or zero for a single backup or a cron schedule. */
    Duration interval() {
        return Duration.ofSeconds(policyField("backupIntervalInSecond"));
    }

    boolean periodic() {
        return !interval().isZero() || !scheduleText().isEmpty();
    }

    /** Returns the time from the snapshot that is due at the given time to the next snapshot. */
    private Duration periodAfter(Instant due) {
        return Duration.between(due, nextAfter(due));
    }

    /** Returns the time between two snapshots of a series, as it is at the given time, or zero for a single backup. */
    Duration periodAt(Instant now) {
        return periodAfter(schedule().map(schedule -> schedule.lastUntil(now)).orElse(now));
    }

    /** Returns when the snapshot after the one taken at the given time is due. */
    Instant nextAfter(Instant last) {
        return schedule().map(schedule -> schedule.nextAfter(last)).orElseGet(() -> last.plus(interval()));
    }

    /**
     * Returns the time from which a series is overdue. Its next snapshot may be late by the time between two snapshots,
     * but by at least five minutes and at most an hour.
     */
    Optional<Instant> overdueAt() {
        if (!periodic()) {
            return Optional.empty();
        }
        if (interval().isNegative() || interval().toSeconds() > Integer.MAX_VALUE) {
            // Such an interval is invalid, so no snapshot will come.
            return Optional.of(Instant.MIN);
        }
        Optional<Instant> due =
                time("status", "lastSuccessDate").map(this::nextAfter).or(() -> time("metadata", "creationTimestamp"));
        return due.map(time ->
                time.plus(Collections.min(List.of(MAX_GRACE, Collections.max(List.of(MIN_GRACE, periodAfter(time)))))));
    }

    /** Returns whether every endpoint names one of the cluster's Services or members. */
    boolean copies(KubeObject cluster) {
        // The form is CLUSTER[-client][.NAMESPACE[.svc[.DOMAIN]]], or MEMBER.CLUSTER.NAMESPACE[.svc[.DOMAIN]].
        Pattern own = Pattern.compile("%1$s(-client)?|(%1$s(-client)?|%1$s-\\w+\\.%1$s)\\.%2$s(\\.svc(\\..*)?)?"
                .formatted(Pattern.quote(cluster.name()), Pattern.quote(cluster.namespace())));
        return validationError().isEmpty()
                && endpoints().stream()
                        .map(ENDPOINT::matcher)
                        .allMatch(url ->
                                url.matches() && own.matcher(url.group(2)).matches());
    }

    /** Returns the path of the last snapshot, if that was saved to the location that the spec has now. */
    Optional<String> lastSnapshotPath() {
        String path = resource.text("status", "path");
        return path.equals(storage().path())
                        || SnapshotName.parse(storage().path(), path).isPresent()
                ? Optional.of(path)
                : Optional.empty();
    }

    /** Returns the number of snapshots to keep. Zero means that all snapshots are kept. */
    long maxBackups() {
        return periodic() ? policyField("maxBackups") : 0;
    }

    Stream<NamedSecret> secrets() {
        return Stream.of(Optional.of(storage().secret()), tlsSecret(), NamedSecret.login(resource))
                .flatMap(Optional::stream);
    }

    Optional<String> validationError() {
        if (endpoints().isEmpty() || endpoints().size() > MemberAddress.MAX_COUNT) {
            return storage()
                    .validationError()
                    .or(() -> Optional.of(
                            "spec.etcdEndpoints must have from 1 to %d entries".formatted(MemberAddress.MAX_COUNT)));
        }
        return storage()
                .validationError()
                .or(() -> endpoints().stream()
                        .flatMap(endpoint -> validationError(endpoint).stream())
                        .findFirst())
                .or(() -> Stream.of("timeoutInSecond", "backupIntervalInSecond", "maxBackups")
                        .filter(field -> policyField(field) < 0 || policyField(field) > Integer.MAX_VALUE)
                        .map(field -> "spec.backupPolicy.%s must be from 0 to %d".formatted(field, Integer.MAX_VALUE))
                        .findFirst())
                .or(this::scheduleError);
    }

    /** Refuses to send the credentials of a Kubernetes cluster to an endpoint as a password. */
    Optional<String> clusterCredentialsError(FoundObjects found) {
        return NamedSecret.login(resource)
                .flatMap(secret -> found.get(secret.ref()))
                .flatMap(secret -> ClusterCredentials.referenceError("spec.authSecret", secret));
    }

    /** Builds the request for {@code snapshot:save}. The spec must be valid, and its Secrets must be usable. */
    SaveRequest saveRequest(FoundObjects found, Instant now) {
        EtcdLogin login = NamedSecret.login(resource)
                .flatMap(secret -> secret.usable(found))
                .map(EtcdLogin::of)
                .orElse(null);
        ClientTls tls = tlsSecret()
                .flatMap(secret -> secret.usable(found))
                .map(ClientTls::of)
                .orElse(null);
        List<MemberAddress> sources = endpoints().stream()
                .flatMap(endpoint -> ENDPOINT.matcher(endpoint).results().limit(1))
                .map(url -> new MemberAddress(
                        /* name= */ url.group(),
                        /* serverName= */ url.group(2),
                        /* host= */ url.group(2),
                        port(url),
                        "http".equals(url.group(1)) ? null : tls,
                        login,
                        /* pod= */ null))
                .toList();

        String retry = resource.annotation(UserIntent.RETRY);
        return new SaveRequest(
                sources,
                storage().location(found),
                // With a schedule, an existing snapshot is recent enough if it is from the last scheduled time or
                // later.
                schedule()
                        .map(schedule -> Duration.ofSeconds(
                                Duration.between(schedule.lastUntil(now), now).toSeconds() + 1))
                        .orElse(interval()),
                Duration.ofSeconds(policyField("timeoutInSecond")),
                retry.isEmpty() ? "" : Digest.of(retry),
                savedRevision());
    }

    /**
     * Returns the revision that the status records for the spec's path, or 0 if it records none. A status with no path
     * counts as a match, because coreos/etcd-operator stored no path.
     */
    private long savedRevision() {
        return List.of("", storage().path()).contains(resource.text("status", "path"))
                        && resource.at("status", "etcdRevision") instanceof Number revision
                ? revision.longValue()
                : 0;
    }

    /** Validates one endpoint. The error does not quote the endpoint, because a URL may contain a password. */
    private Optional<String> validationError(String endpoint) {
        Matcher url = ENDPOINT.matcher(endpoint);
        if (!url.matches() || port(url) > MemberAddress.MAX_PORT) {
            return Optional.of("each of spec.etcdEndpoints must be a URL such as http://carts-client:2379");
        }
        if ("https".equals(url.group(1)) && tlsSecret().isEmpty()) {
            return Optional.of("an https:// endpoint needs spec.clientTLSSecret");
        }
        return Optional.empty();
    }

    private Optional<String> scheduleError() {
        if (scheduleText().isEmpty()) {
            return Optional.empty();
        }
        if (!interval().isZero()) {
            return Optional.of("spec.backupPolicy has both schedule and backupIntervalInSecond. Remove one of them.");
        }
        return schedule().isPresent()
                ? Optional.empty()
                : Optional.of(
                        "spec.backupPolicy.schedule must be a cron schedule of five fields, such as \"30 2 * * *\", with * for the day of the month or of the week");
    }

    private String scheduleText() {
        return resource.text("spec", "backupPolicy", "schedule");
    }

    private Optional<BackupSchedule> schedule() {
        return scheduleText().isEmpty() ? Optional.empty() : BackupSchedule.parse(scheduleText());
    }

    private Optional<Instant> time(String... path) {
        return Optional.of(resource.text(path)).filter(text -> !text.isEmpty()).map(Instant::parse);
    }

    private static int port(MatchResult url) {
        return url.group(3) == null ? MemberAddress.CLIENT_PORT : Integer.parseInt(url.group(3));
    }

    private Optional<NamedSecret> tlsSecret() {
        String name = resource.text("spec", "clientTLSSecret");
        return name.isEmpty() ? Optional.empty() : Optional.of(NamedSecret.of(resource, name, ClientTls.KEYS));
    }

    private List<String> endpoints() {
        return Json.array(resource.at("spec", "etcdEndpoints")).stream()
                .map(String::valueOf)
                .toList();
    }

    private long policyField(String field) {
        return resource.at("spec", "backupPolicy", field) instanceof Number number ? number.longValue() : 0;
    }
}
