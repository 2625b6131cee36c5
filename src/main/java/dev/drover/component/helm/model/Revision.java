package dev.drover.component.helm.model;

import dev.drover.component.model.data.DataField;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * This record describes one revision of a Helm release.
 *
 * @param uid the UID of the revision's Secret
 * @param content empty for a revision that cannot be decoded, and for any revision other than the latest and the
 *     last deployed
 */
public record Revision(
        @DataField("The release that the revision belongs to.")
        ReleaseId release,

        @DataField("The revision's number, from 1.") int number,
        String uid,

        @DataField("The revision's status. PENDING stands for any operation that is under way, or was killed.")
        Status status,

        @DataField("When Helm last wrote the revision.") Instant changedAt,
        @DataField("The labels of the revision's Secret.") Map<String, String> labels,
        Optional<Content> content) {

    /** How long a Helm process may outlast its own timeout before Drover counts it as hung or gone. */
    public static final Duration GRACE = Duration.ofSeconds(15);

    public enum Status {
        DEPLOYED,
        SUPERSEDED,
        FAILED,
        /** An install, upgrade, rollback or uninstall is under way, or was killed. */
        PENDING,
        UNINSTALLED;

        public static Status of(String label) {
            return switch (label) {
                case "deployed" -> DEPLOYED;
                case "superseded" -> SUPERSEDED;
                case "uninstalled" -> UNINSTALLED;
                case "pending-install", "pending-upgrade", "pending-rollback", "uninstalling" -> PENDING;
                default -> FAILED;
            };
        }
    }

    /**
     * This record holds the parts of a revision that are known only once its Secret is decoded.
     *
     * @param description Helm's description of how the operation went
     * @param serverSide whether the release's objects were applied server-side
     * @param firstDeployed when the release was installed, if the revision says so
     */
    public record Content(
            ChartVersion chart,
            String appVersion,
            Values values,
            String description,
            boolean serverSide,
            Optional<Instant> firstDeployed,
            List<ChartHook> hooks) {

        /** Describes a revision whose chart has no hooks and no application version. */
        public Content(ChartVersion chart, Values values, String description, boolean serverSide) {
            this(chart, /* appVersion= */ "", values, description, serverSide, Optional.empty(), List.of());
        }

        @Override
        public String toString() {
            return "Content[" + chart + "]";
        }
    }

    @DataField("The chart, as NAME-VERSION. Only the latest and the last deployed revision have it.")
    public String chart() {
        return content.map(decoded -> decoded.chart().toString()).orElse("");
    }

    public Revision with(Optional<Content> decoded) {
        return new Revision(release, number, uid, status, changedAt, labels, decoded);
    }

    public Optional<String> label(ReleaseLabel label) {
        return Optional.ofNullable(labels.get(label.key()));
    }

    /** Whether Drover made this revision itself, from the request with the given digest. */
    public boolean madeFrom(String digest) {
        return madeByDrover() && label(ReleaseLabel.DIGEST).equals(Optional.of(digest));
    }

    /**
     * Whether Drover wrote the labels for this very revision. After a rollback, or an upgrade by hand, the labels are
     * copies that still hold the number of an earlier revision.
     */
    public boolean madeByDrover() {
        return label(ReleaseLabel.REVISION).equals(Optional.of(Integer.toString(number)));
    }

    public Optional<Duration> timeout() {
        return label(ReleaseLabel.TIMEOUT)
                .filter(seconds -> seconds.matches("\\d{1,9}"))
                .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)));
    }

    public boolean serverSide() {
        return content.filter(Content::serverSide).isPresent();
    }

    public String description() {
        return content.map(Content::description).orElse("");
    }

    public boolean isRollback() {
        return description().startsWith("Rollback ");
    }

    public List<ChartHook> hooks() {
        return content.map(Content::hooks).orElse(List.of());
    }

    /** Whether the chart has a test that has not passed on this revision. */
    public boolean hasTestToPass() {
        return hooks().stream().anyMatch(hook -> hook.isTest() && !hook.phase().equals("Succeeded"));
    }

    /**
     * Returns the time by which the Helm process that wrote this revision must have written it again or ended. Helm's
     * timeout applies to each hook and to the wait for the objects. Helm writes the revision when each hook starts, so
     * at most one hook and that wait lie between two writes.
     */
    public Instant overdueAt(Duration defaultTimeout) {
        return changedAt
                .plus(timeout().orElse(defaultTimeout).multipliedBy(hooks().isEmpty() ? 1 : 2))
                .plus(GRACE);
    }
}
