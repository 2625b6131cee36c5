package dev.drover.capability.clusters;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectNames;
import dev.drover.component.model.retry.FailureRecord;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * This record says what Jobs have done to a cluster's hosts. It is kept in an annotation of the Jobs' Secret, which
 * also holds the hosts' SSH keys, because a resource that is deleted and created again has lost its status. Most fields
 * are copied from {@link ClusterMemory}.
 *
 * @param hostsUid the UID that Jobs write onto the hosts to mark them as this cluster's
 * @param unfinished why the last operation did not succeed; "" if it succeeded
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record HostRecord(
        String hostsUid,
        @Nullable ClusterSpec built,
        @Nullable ClusterSpec tried,
        @JsonProperty("unsure") List<ClusterNode> unknownNodes,
        List<String> jobs,
        String unfinished,
        @Nullable UnfinishedChanges changes) {
    static final String ANNOTATION = "drover.dev/hosts";

    static HostRecord of(ClusterMemory memory) {
        Optional<JobAttempt> open = memory.lastAttempt().filter(JobAttempt::inProgress);
        ClusterMemory known = open.map(attempt -> AttemptEffects.afterPartialWork(memory, attempt))
                .orElse(memory);
        String unfinished = open.map(attempt -> "its Job %s had not ended".formatted(attempt.job()))
                .or(() -> memory.lastFailure().map(FailureRecord::message))
                .orElse("");
        return new HostRecord(
                memory.hostsUid(),
                known.built(),
                known.tried(),
                known.unknownNodes(),
                known.jobs(),
                unfinished,
                known.changes());
    }

    /** Reads the record from the Secret's annotation; empty if the annotation is missing or cannot be read. */
    static Optional<HostRecord> readFrom(KubeObject secret) {
        try {
            return Optional.ofNullable(Json.parse(secret.annotation(ANNOTATION).getBytes(UTF_8), HostRecord.class))
                    .filter(record -> ObjectNames.isLabel(record.hostsUid)
                            && record.jobs.stream().allMatch(job -> job != null && ObjectNames.isLabel(job)));
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }

    /** Returns the cluster that is fully or partly built on the hosts; empty if no Job has changed a host. */
    Optional<ClusterSpec> cluster() {
        return Optional.ofNullable(built == null ? tried : built);
    }
}
