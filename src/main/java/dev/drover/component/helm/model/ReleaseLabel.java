package dev.drover.component.helm.model;

import java.util.Locale;

/** Lists the labels that Drover puts on a revision. Helm copies them to each later revision, whoever makes it. */
public enum ReleaseLabel {
    /** Identifies the resource that owns the release. Only that resource may upgrade and uninstall the release. */
    OWNER,
    /** The UID of the resource that asked for the revision. */
    UID,
    /**
     * The number of the revision that the labels were written for. If it differs from a revision's own number, Helm
     * copied the labels from an earlier revision, and Drover did not make this one.
     */
    REVISION,
    /** The digest of the chart and the values. */
    DIGEST,
    /** The digest of where the chart came from. */
    CHART,
    /** The digest of the files in the chart's archive, or "none" for a chart from a repository. */
    CONTENT,
    /** The digest of the patches, or "none". */
    PATCHES,
    /** The number of the revision that was deployed when this revision was begun, or 0. */
    REPLACES,
    /** The operation's timeout, in seconds. */
    TIMEOUT;

    /** The value of a label that does not apply. Leaving the label out would let Helm copy its earlier value. */
    public static final String NONE = "none";

    public String key() {
        return "drover.dev/" + name().toLowerCase(Locale.ROOT);
    }
}
