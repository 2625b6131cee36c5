package dev.drover.routing.live;

import dev.drover.testing.TestCluster;
import java.util.List;
import java.util.Map;

/** Stands for a second Drover in the shared sandbox. */
public final class OtherInstallation {
    private OtherInstallation() {}

    /** Stores the record that a Drover with these settings and no custom route leaves in the cluster. */
    public static void storeRoutes(Map<String, String> settings) {
        new StoredRoutes(TestCluster.CLUSTER, "default", "other-routes")
                .store(new StoredRoutes.Content(List.of(), settings));
    }
}
