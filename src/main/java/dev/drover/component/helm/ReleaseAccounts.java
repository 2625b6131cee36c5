package dev.drover.component.helm;

import dev.drover.component.helm.model.ReleaseAccess;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.objects.ReleaseObjects;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.HttpApiServer;
import dev.drover.engine.run.ReconcileTrigger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/**
 * Keeps, for each account that releases are handled as, its view of Drover's own cluster and its {@link ReleaseStore}.
 * Everything that touches a tenant's release goes through its account, and so needs that account's permissions.
 */
final class ReleaseAccounts {
    private record Account(Optional<HttpApiServer> server, ReleaseStore store) {}

    private final KubeCluster cluster;
    private final BiConsumer<ReleaseId, ReconcileTrigger> onChange;
    private final Map<String, Account> byUser = new ConcurrentHashMap<>();

    /**
     * Creates the collection.
     *
     * @param onChange called for each change to a release, with the trigger of the resource that made the change
     */
    ReleaseAccounts(KubeCluster cluster, BiConsumer<ReleaseId, ReconcileTrigger> onChange) {
        this.cluster = cluster;
        this.onChange = onChange;
    }

    ReleaseStore store(ReleaseAccess access) {
        return accountOf(access).store();
    }

    /** Gives access to a release's objects. The result is empty in a cluster that exists only in memory. */
    Optional<ReleaseObjects> objects(ReleaseAccess access) {
        return accountOf(access).server().map(server -> new ReleaseObjects(server, access.release()));
    }

    /** Drops an account, unless the test says that a release still uses it. */
    void removeUnless(String user, BooleanSupplier inUse) {
        byUser.computeIfPresent(user, (unused, account) -> inUse.getAsBoolean() ? account : null);
    }

    void close() {
        byUser.values().forEach(account -> account.store().close());
    }

    private Account accountOf(ReleaseAccess access) {
        return byUser.computeIfAbsent(access.user(), user -> {
            Optional<HttpApiServer> real = cluster.server().realServer();
            if (!access.tenant() || real.isEmpty()) {
                return new Account(real, new ReleaseStore(cluster, /* wholeNamespaces= */ false, onChange));
            }
            // The account gets a KubeCluster of its own, so that a tenant who withdraws a permission cannot fail the
            // probes that check Drover's watches.
            HttpApiServer server = real.get().impersonating(user);
            KubeCluster asUser = new KubeCluster(server, List.of(), cluster.subscriptions(), /* selector= */ "");
            return new Account(Optional.of(server), new ReleaseStore(asUser, /* wholeNamespaces= */ true, onChange));
        });
    }
}
