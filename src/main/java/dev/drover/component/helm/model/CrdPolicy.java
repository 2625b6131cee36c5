package dev.drover.component.helm.model;

import com.fasterxml.jackson.annotation.JsonCreator;

/** Lists what may happen to the CRDs in a chart's {@code crds/} folders. The constants are spelt as in a spec. */
public enum CrdPolicy {
    /** Missing CRDs are created, and the release's own CRDs are upgraded. */
    upgrade,
    /** Missing CRDs are created. */
    create,
    /** No CRD is read or written. */
    skip;

    @JsonCreator
    static CrdPolicy of(String text) {
        return ReleaseOptions.choice("crds", text, values());
    }
}
