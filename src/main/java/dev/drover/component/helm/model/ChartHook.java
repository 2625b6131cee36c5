package dev.drover.component.helm.model;

import java.util.List;

/**
 * This record describes one hook of a revision: an object, usually a Job, that Helm creates before or after an
 * operation, or as a test.
 *
 * @param events when the hook runs, such as {@code pre-install} or {@code test}
 * @param phase how its last run went: Running, Succeeded, Failed, Unknown, or "" if it has not run. Helm leaves the
 *     phase Running until it next writes the revision, so such a hook may have ended.
 */
public record ChartHook(String kind, String name, List<String> events, String phase) {
    public boolean isTest() {
        return events.contains("test");
    }
}
