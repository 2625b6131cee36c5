package dev.drover.component.kube.inmemory;

import dev.drover.component.kube.client.ApiServer;
import dev.drover.component.kube.client.HttpApiServer;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.kube.client.TypeResolver;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Presents a real API server as if some more CRDs were installed, so that {@code drover plan} works before Drover has
 * ever started in the cluster.
 */
final class ServerWithPendingCrds implements ApiServer, TypeResolver {
    private final ApiServer real;
    private final Map<String, ResourceType> missing = new ConcurrentHashMap<>();
    private final ApiServer empty;

    /**
     * Wraps a real API server.
     *
     * @param objects the CRDs to treat as installed; objects of other kinds are ignored
     */
    ServerWithPendingCrds(ApiServer real, List<KubeObject> objects) {
        this.real = real;
        this.empty = InMemoryCluster.of(List.of(), InstantSource.system())
                .cluster(List.of())
                .server();
        objects.stream()
                .filter(object -> object.kind().equals(ResourceType.CRDS.kind()))
                .map(OfflineTypeResolver::typeDeclaredBy)
                .filter(type -> !served(type))
                .forEach(type -> missing.put(type.name(), type));
    }

    @Override
    public String version() {
        return real.version();
    }

    @Override
    public Optional<String> context() {
        return real.context();
    }

    @Override
    public TypeResolver types() {
        return this;
    }

    @Override
    public ResourceApi api(ResourceType type) {
        return (missing.containsKey(type.name()) ? empty : real).api(type);
    }

    @Override
    public ResourceType byName(String name) {
        return Optional.ofNullable(missing.get(name))
                .orElseGet(() -> real.types().byName(name));
    }

    @Override
    public ResourceType byKind(String apiVersion, String kind) {
        return missing.values().stream()
                .filter(type ->
                        type.apiVersion().equals(apiVersion) && type.kind().equals(kind))
                .findFirst()
                .orElseGet(() -> real.types().byKind(apiVersion, kind));
    }

    @Override
    public void alias(ResourceType type) {
        real.types().alias(type);
    }

    private boolean served(ResourceType type) {
        try {
            real.types().byName(type.name());
            return true;
        } catch (KubeApiException e) {
            throw e;
        } catch (DroverException unknown) {
            return false;
        }
    }

    @Override
    public Optional<HttpApiServer> realServer() {
        return real.realServer();
    }
}
