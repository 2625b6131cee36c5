package dev.drover.app;

import static java.util.stream.Collectors.joining;

import dev.drover.app.wiring.KubeClientFactory;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.routing.live.StoredRoutes;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import picocli.CommandLine.Option;

/**
 * Holds the options that are shared by all commands which connect to a cluster, and finds the Drover installation that
 * {@code --operator} selects.
 */
final class ClusterOptions {
    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            description = "The kubeconfig file to use. The default is KUBECONFIG, or else ~/.kube/config.")
    Optional<Path> kubeconfig = Optional.empty();

    @Option(
            names = "--operator",
            paramLabel = "NAMESPACE[/SECRET]",
            description =
                    "The namespace that Drover runs in, optionally with the name of the Secret that holds its stored"
                            + " routes. It is needed only if the cluster has several Drover installations, or if you lack"
                            + " the permission to search all namespaces.")
    String operator = "";

    KubernetesClient connect() {
        return KubeClientFactory.open(kubeconfig);
    }

    /**
     * Returns the part of {@code --operator} before any slash, which is the namespace. Without the option the result is
     * "", which a list request takes to mean all namespaces.
     */
    String namespace() {
        return operator.replaceFirst("/.*", "");
    }

    /**
     * Reads the active route files and settings from the Secret in which the operator stores them. Returns empty if no
     * operator has run in the cluster.
     */
    Optional<StoredRoutes.Content> readActiveRoutes(KubeCluster cluster) {
        List<KubeObject> secrets = secretsOfRoutes(cluster);
        if (secrets.size() > 1) {
            throw new DroverException("Several Drovers run here. Choose one with --operator: %s."
                    .formatted(secrets.stream().map(ClusterOptions::key).collect(joining(", "))));
        }
        return secrets.stream().findFirst().map(ClusterOptions::decode);
    }

    /** Reads the active route files and settings of each installation that {@code --operator} selects. */
    List<StoredRoutes.Content> readAllActiveRoutes(KubeCluster cluster) {
        return secretsOfRoutes(cluster).stream().map(ClusterOptions::decode).toList();
    }

    private List<KubeObject> secretsOfRoutes(KubeCluster cluster) {
        List<KubeObject> secrets = cluster.api(ResourceType.SECRETS).list(namespace(), StoredRoutes.SELECTOR).stream()
                .filter(secret -> !operator.contains("/") || operator.equals(key(secret)))
                .toList();
        if (secrets.isEmpty() && !operator.isEmpty()) {
            throw new DroverException("No Drover has left a record of its routes at %s.".formatted(operator));
        }
        return secrets;
    }

    /**
     * Decodes the Secret, and sets {@code drover.namespace} to the Secret's namespace. The stored value of that setting
     * may be empty, because the operator may have taken its namespace from its Pod.
     */
    private static StoredRoutes.Content decode(KubeObject secret) {
        StoredRoutes.Content content = StoredRoutes.open(secret);
        Map<String, String> settings = new TreeMap<>(content.settings());
        settings.put("drover.namespace", secret.namespace());
        return new StoredRoutes.Content(content.files(), settings);
    }

    private static String key(KubeObject secret) {
        return ObjectRef.key(secret.namespace(), secret.name());
    }
}
