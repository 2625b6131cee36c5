package dev.drover.component.kube.client;

import dev.drover.component.kube.cache.KubeCluster;
import java.time.Instant;
import java.util.Optional;

/** Represents the API server, real or in memory, that a {@link KubeCluster} reads from and writes to. */
public interface ApiServer {

    String version();

    /** Returns the kubeconfig context in use, or empty if there is none. */
    Optional<String> context();

    TypeResolver types();

    ResourceApi api(ResourceType type);

    /**
     * Returns the current time, against which the ages of objects are measured. An in-memory server has its own clock.
     */
    default Instant now() {
        return Instant.now();
    }

    /**
     * Returns the real API server: this one, or the one beneath the in-memory layer of a dry run. It serves work that
     * cannot be done in memory, such as a server-side dry run or a read as another user.
     */
    Optional<HttpApiServer> realServer();
}
