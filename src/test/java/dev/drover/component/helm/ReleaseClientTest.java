package dev.drover.component.helm;

import static org.awaitility.Awaitility.await;

import dev.drover.component.egress.EgressPolicy;
import dev.drover.component.helm.model.ReleaseAccess;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.ReleaseQuery;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.inmemory.InMemoryCluster;
import dev.drover.engine.run.ReconcileTrigger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the periodic clean-up of releases that no resource reads any longer. */
class ReleaseClientTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    @TempDir
    private Path folder;

    /** Cleaning up a release ends its watch, which triggers the reader of any release that shared the watch. */
    @Test
    void theCleanUpContinuesAfterAnException() {
        AtomicBoolean thrown = new AtomicBoolean();
        AtomicBoolean triggered = new AtomicBoolean();
        ReconcileTrigger failingReader = (delay, cause) -> {
            thrown.set(true);
            throw new IllegalStateException("The trigger is broken.");
        };

        try (KubeCluster cluster =
                        InMemoryCluster.of(List.of(), InstantSource.system()).cluster(List.of());
                ReleaseClient client = new ReleaseClient(
                        cluster,
                        new HelmSettings(
                                "helm", Optional.empty(), folder, 1, 2, 2, 64 << 20, 0, Duration.ofMinutes(5), folder),
                        new EgressPolicy(List.of()))) {
            shareWatchWithUnreadRelease(client, "shop", failingReader);
            await().atMost(TIMEOUT).untilTrue(thrown);

            shareWatchWithUnreadRelease(client, "bank", (delay, cause) -> triggered.set(true));

            await().atMost(TIMEOUT).untilTrue(triggered);
        }
    }

    private static void shareWatchWithUnreadRelease(ReleaseClient client, String namespace, ReconcileTrigger reader) {
        ReleaseId read = new ReleaseId(namespace, "read");
        ReleaseId unread = new ReleaseId(namespace, "unread");
        ReleaseQuery query = new ReleaseQuery("", namespace, "", /* chart= */ null, List.of(read, unread), false);
        client.status(new ReleaseAccess(read, ""), query, reader, /* suspended= */ false);
        client.status(new ReleaseAccess(unread, ""), query, ReconcileTrigger.NOBODY, /* suspended= */ false);
    }
}
