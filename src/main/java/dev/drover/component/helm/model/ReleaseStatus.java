package dev.drover.component.helm.model;

import dev.drover.component.model.data.DataField;
import dev.drover.component.model.data.PlainData;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * This record is the result of {@code helm:status}.
 *
 * @param activeOperation Drover's operation on the release that is queued or running
 * @param failure how Drover's last operation on the release failed
 * @param chart the metadata of the chart that the query named
 */
public record ReleaseStatus(
        @DataField("The release that was asked about.") ReleaseId release,

        @DataField("The release's revisions, oldest first. There are none if the release does not exist.")
        List<Revision> history,

        Optional<ActiveOperation> activeOperation,
        Optional<HelmFailure> failure,

        @DataField("A sentence about the CRDs that the last operation left alone, or else empty.")
        String warning,

        ChartMetadata chart,
        @DataField("When the release was read.") Instant seenAt,

        @DataField("The revisions of the releases in the query's field related, if the query asks for them.")
        List<Revision> relatedRevisions,

        @DataField("Why the ServiceAccount in the query may not read the release. It is empty if the account may.")
        String refusal)
        implements PlainData {

    /**
     * This record describes an operation that Drover has queued or is running.
     *
     * @param owner the value of the label {@code drover.dev/owner} for the resource that asked for the operation
     * @param stopping whether the process has been told to stop
     */
    public record ActiveOperation(
            @DataField("The Helm command.") HelmVerb verb,

            @DataField("The digest of the operation's request; empty for an uninstall.")
            String digest,

            String owner,

            @DataField(
                    "When the operation's Helm process began. It is absent while the operation is queued, which includes the download of its chart.")
            @Nullable
            Instant begunAt,

            boolean stopping) {

        @DataField("Whether the operation has not begun.")
        public boolean queued() {
            return begunAt == null;
        }
    }

    /** Describes a release that the ServiceAccount in the query may not read. */
    public static ReleaseStatus forbidden(ReleaseId release, String refusal, Instant now) {
        return new ReleaseStatus(
                release,
                List.of(),
                Optional.empty(),
                Optional.empty(),
                /* warning= */ "",
                new ChartMetadata.Missing(refusal),
                now,
                List.of(),
                refusal);
    }

    @DataField("The operation of Drover's that is queued or running, if there is one.")
    public @Nullable ActiveOperation operation() {
        return activeOperation.orElse(null);
    }

    @DataField("How the last operation failed, if it did. A restart of Drover forgets this.")
    public @Nullable HelmFailure lastFailure() {
        return failure.orElse(null);
    }

    @DataField("A text that changes whenever the latest revision does. A request can give it as basedOn.")
    public String token() {
        return latest().map(last ->
                        last.uid() + "/" + last.status() + "/" + last.labels().hashCode())
                .orElse("none");
    }

    public ReleaseHistory revisions() {
        return new ReleaseHistory(history);
    }

    public Optional<Revision> latest() {
        return revisions().latest();
    }

    public Optional<Revision> current() {
        return revisions().current();
    }

    public Optional<Revision> lastDeployed() {
        return revisions().lastDeployed();
    }

    public int nextNumber() {
        return revisions().nextNumber();
    }

    /** Returns the release's label {@code drover.dev/owner}; see {@link ReleaseHistory#ownerRevision}. */
    public Optional<String> owner() {
        return revisions().ownerRevision().flatMap(revision -> revision.label(ReleaseLabel.OWNER));
    }

    public boolean ownedBy(String owner) {
        return owner().equals(Optional.of(owner));
    }
}
