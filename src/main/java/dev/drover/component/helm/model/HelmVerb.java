package dev.drover.component.helm.model;

import java.util.Locale;

/** Lists the Helm commands that change a release. */
public enum HelmVerb {
    INSTALL,
    UPGRADE,
    ROLLBACK,
    UNINSTALL,
    /** Runs the chart's tests, and records their result in the latest revision. */
    TEST;

    public String command() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean takesChart() {
        return this == INSTALL || this == UPGRADE;
    }

    /** Whether the command writes a new revision. The others change the latest revision. */
    public boolean addsRevision() {
        return takesChart() || this == ROLLBACK;
    }
}
