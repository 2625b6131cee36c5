package dev.drover.library;

import dev.drover.app.wiring.KubeClientFactory;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.remote.RemoteClusterPool;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.SecretRedactor;
import dev.drover.engine.leader.Elections;
import dev.drover.engine.leader.LeaderCandidate;
import dev.drover.engine.reconcile.FormerUids;
import dev.drover.engine.reconcile.Installation;
import dev.drover.engine.reconcile.ReconcileEngine;
import dev.drover.engine.reconcile.ResourceIdentities;
import dev.drover.engine.run.Lazy;
import dev.drover.engine.run.Leadership;
import dev.drover.engine.run.OperationGuard;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** Holds what the components share of the cluster. Each part is created when a component first needs it. */
final class ClusterServices {
    private final CamelContext camel;
    private final LibrarySettings settings;

    private final Lazy<KubernetesClient> ownClient = new Lazy<>(KubeClientFactory::open);
    private final Lazy<KubernetesClient> client = new Lazy<>(this::findClient);
    private final Lazy<KubeCluster> cluster;
    private final Lazy<RemoteClusterPool> remotes;
    private final Lazy<LeaderCandidate> candidate;

    private @Nullable Elections elections;
    private boolean started;

    ClusterServices(CamelContext camel, LibrarySettings settings) {
        this.camel = camel;
        this.settings = settings;
        this.cluster = new Lazy<>(() -> {
            List<String> namespaces = settings.namespaces();
            return new KubeCluster(client.get(), namespaces);
        });
        this.remotes = new Lazy<>(() ->
                new RemoteClusterPool(cluster(), settings.egress(), settings.duration("applications.probe-interval")));
        this.candidate = new Lazy<>(() -> settings.candidate(client.get().getNamespace()));
    }

    KubeCluster cluster() {
        return cluster.get();
    }

    RemoteClusterPool remotes() {
        return remotes.get();
    }

    ReconcileEngine newEngine(OperationGuard guard) {
        // The component reads this setting by itself, but does not validate it.
        var unused = settings.duration("resync");
        // Only the operator has resources of stored format 1, so no UIDs are read or recorded here.
        FormerUids formerUids = new FormerUids(cluster(), /* namespace= */ "");
        ResourceIdentities identities = new ResourceIdentities(
                cluster(), settings.clusterName(), Set.copyOf(settings.list("former-cluster-ids")), formerUids);
        return ReconcileEngine.of(cluster(), guard, type -> leadership(), () -> SecretRedactor.NONE, identities::of)
                .withInstallation(new Installation(
                        candidate.get().namespace(), candidate.get().instance(), formerUids));
    }

    /** Returns the application's one election, which covers all its kinds. */
    synchronized Leadership leadership() {
        if (elections == null) {
            elections = new Elections(cluster(), candidate.get());
            if (started) {
                elections.open();
            }
        }
        return elections.of(Elections.CUSTOM);
    }

    /** Lets this replica stand for election, now or when a route first needs a leader. */
    synchronized void joinElections() {
        if (!started && elections != null) {
            elections.open();
        }
        started = true;
    }

    /** Gives the Lease up, so that the next leader need not wait for Camel's shutdown. */
    synchronized void resign() {
        if (elections != null) {
            try {
                elections.resign();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Ends all watches. A client from the registry belongs to the application, and stays open. */
    synchronized void close() {
        if (elections != null) {
            elections.close();
        }
        remotes.ifCreated(RemoteClusterPool::close);
        cluster.ifCreated(KubeCluster::close);
        ownClient.ifCreated(KubernetesClient::close);
    }

    /**
     * Returns the kubeconfig with which Helm reaches the client's cluster, or empty if the environment names it.
     *
     * @throws DroverException if there is none, since Helm would otherwise change another cluster
     */
    Optional<Path> kubeconfigForHelm() {
        Config config = client.get().getConfiguration();
        String context = cluster().context().orElse(null);
        File file = config.getFile();
        if (isSameCluster(config, Config.autoConfigure(context))) {
            return Optional.empty();
        }
        if (file != null && isSameCluster(config, Config.fromKubeconfig(context, file))) {
            return Optional.of(file.toPath());
        }
        throw new DroverException(
                "Helm cannot use the application's KubernetesClient. Set KUBECONFIG to a file that names the same cluster.");
    }

    private static boolean isSameCluster(Config client, Config helm) {
        return client.getMasterUrl().equals(helm.getMasterUrl());
    }

    private KubernetesClient findClient() {
        Map<String, KubernetesClient> clients = camel.getRegistry().findByTypeWithName(KubernetesClient.class);
        if (clients.size() <= 1) {
            return clients.values().stream().findFirst().orElseGet(ownClient);
        }
        return Optional.ofNullable(clients.get("kubernetesClient"))
                .orElseThrow(() -> new DroverException(
                        "The registry has the Kubernetes clients %s. Name the one for Drover kubernetesClient."
                                .formatted(new TreeSet<>(clients.keySet()))));
    }
}
