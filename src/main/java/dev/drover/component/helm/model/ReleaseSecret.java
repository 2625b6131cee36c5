package dev.drover.component.helm.model;

import static java.util.stream.Collectors.joining;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and edits Helm's storage format: one Secret for each revision, with gzipped JSON in two layers of base64. */
public final class ReleaseSecret {
    public static final String SELECTOR = "owner=helm";

    private static final String PREFIX = "sh.helm.release.v1.";
    private static final Pattern NAME = Pattern.compile(Pattern.quote(PREFIX) + "(.+)\\.v(\\d{1,9})");

    /** The limits within which a revision is decoded, as text for messages. */
    public static final String LIMITS = "%d MiB unpacked, and values of %d nodes, %d levels and %d MiB of text"
            .formatted(ReleasePayload.MAX_MIB, ValuesSize.MAX_NODES, ValuesSize.MAX_DEPTH, ValuesSize.MAX_TEXT_MIB);

    private ReleaseSecret() {}

    /** Returns the label selector for the Secrets of some releases in one namespace. */
    public static String selector(Set<ReleaseId> releases) {
        return releases.stream().map(ReleaseId::name).sorted().collect(joining(",", SELECTOR + ",name in (", ")"));
    }

    public static String namePrefix(ReleaseId release) {
        return PREFIX + release.name() + ".v";
    }

    public static ObjectRef ref(ReleaseId release, int revision) {
        return new ObjectRef("secrets", release.namespace(), namePrefix(release) + revision);
    }

    /** Returns the release that a Secret belongs to, or empty if the Secret's name is not in Helm's format. */
    public static Optional<ReleaseId> releaseOf(ObjectRef secret) {
        Matcher name = NAME.matcher(secret.name());
        return name.matches() ? Optional.of(new ReleaseId(secret.namespace(), name.group(1))) : Optional.empty();
    }

    /** Returns the revision in a Secret. Its content is decoded too, unless the revision is superseded. */
    public static Optional<Revision> revision(KubeObject secret) {
        return header(secret)
                .map(header -> header.status() == Revision.Status.SUPERSEDED ? header : header.with(content(secret)));
    }

    /** Returns the revision as the Secret's metadata describes it. Its content is not decoded. */
    public static Optional<Revision> header(KubeObject secret) {
        return releaseOf(new ObjectRef("secrets", secret.namespace(), secret.name()))
                .map(release -> {
                    Revision.Status status = Revision.Status.of(secret.label("status"));
                    Map<String, String> labels = new HashMap<>();
                    secret.object("metadata", "labels").forEach((key, value) -> labels.put(key, String.valueOf(value)));
                    int number = Integer.parseInt(
                            secret.name().substring(namePrefix(release).length()));
                    return new Revision(
                            release,
                            number,
                            secret.uid(),
                            status,
                            changedAt(secret),
                            Map.copyOf(labels),
                            Optional.empty());
                });
    }

    /**
     * Returns the Secret with the status "failed". Helm writes that status itself on SIGTERM, but on SIGKILL it leaves
     * the revision pending.
     */
    public static KubeObject markedFailed(KubeObject secret, String description) {
        return withStatus(secret, "failed", description);
    }

    /**
     * Returns the Secret of a superseded revision with the status "deployed" again. Together with marking the latest
     * revision as failed, this gives the history that Helm leaves after a failed upgrade.
     */
    public static KubeObject markedDeployed(KubeObject secret) {
        return withStatus(secret, "deployed", "Deployed before an operation that failed");
    }

    /**
     * Returns the objects of the revision in a Secret.
     *
     * @throws DroverException if the Secret is damaged, or the manifest exceeds a limit
     */
    public static List<ManifestObject> objects(KubeObject secret) {
        try {
            return ManifestObject.parse(new ReleasePayload(secret.text("data", "release")).manifest());
        } catch (IOException | IllegalArgumentException e) {
            throw new DroverException(
                    "the manifest in %s is damaged, or longer than %d MiB"
                            .formatted(secret, ManifestObject.MAX_MANIFEST_MIB),
                    e);
        }
    }

    private static KubeObject withStatus(KubeObject secret, String status, String description) {
        try {
            String data = new ReleasePayload(secret.text("data", "release"))
                    .withInfo(Map.of("status", status, "description", description));
            return secret.patched(
                    Map.of("metadata", Map.of("labels", Map.of("status", status)), "data", Map.of("release", data)));
        } catch (IOException | IllegalArgumentException e) {
            throw new DroverException("%s does not hold a Helm release. Restore or delete it.".formatted(secret), e);
        }
    }

    /** Decodes a Secret. The result is empty if the Secret is damaged or exceeds the {@link #LIMITS}. */
    public static Optional<Revision.Content> content(KubeObject secret) {
        try {
            return Optional.of(new ReleasePayload(secret.text("data", "release")).content());
        } catch (IOException | RuntimeException e) {
            // One damaged Secret must not end the watch. Its release is reported as unreadable.
            return Optional.empty();
        }
    }

    private static Instant changedAt(KubeObject secret) {
        Instant created = Instant.parse(secret.text("metadata", "creationTimestamp"));
        // Helm copies this label to the next revision, so the label can be older than its Secret. The later of the two
        // times is used.
        String modified = secret.label("modifiedAt");
        return modified.matches("\\d{1,12}")
                ? Collections.max(List.of(created, Instant.ofEpochSecond(Long.parseLong(modified))))
                : created;
    }
}
