package dev.drover.component.helm.objects;

import dev.drover.component.helm.model.HelmMetadata;
import dev.drover.component.kube.client.HttpApiServer;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.kube.client.WatchLoop;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.object.KubeObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells {@link WatchedRelease}s when their objects change, through watches that carry only metadata. Releases share a
 * watch if they have the same account, and objects of the same type in the same namespace. Drover's own account needs
 * only one watch for each type, if it may watch the whole cluster.
 */
final class ObjectWatches {
    /** Receives the changes of one object. */
    interface Listener {
        /** Takes the object's {@link #fingerprint}, or "" if the object is gone or changes may have been missed. */
        void changed(String fingerprint);
    }

    /** Represents one object's place in a watch. */
    interface Registration {
        boolean connected();

        void cancel();
    }

    private record Scope(String user, ResourceType type, String namespace) {}

    private final boolean seesAllNamespaces;
    private final Map<Scope, Watch> watches = new HashMap<>();

    ObjectWatches(boolean seesAllNamespaces) {
        this.seesAllNamespaces = seesAllNamespaces;
    }

    /**
     * Returns a text that changes when an object does, except for a change to its status alone. Only a kind with a
     * generation allows that exception.
     */
    static String fingerprint(KubeObject object) {
        return object.generation() == 0
                ? object.resourceVersion()
                : Digest.of(
                        object.uid(),
                        object.generation(),
                        object.object("metadata", "labels"),
                        object.object("metadata", "annotations"));
    }

    /** Starts to report an object's changes. The result is empty if the account may not watch the object. */
    Optional<Registration> register(
            HttpApiServer server, String user, ReleaseObjects.Placed object, Listener listener) {
        List<String> namespaces = user.isEmpty() && seesAllNamespaces
                ? List.of("", object.ref().namespace())
                : List.of(object.ref().namespace());
        for (String namespace : namespaces) {
            Scope scope = new Scope(user, object.type(), namespace);
            Watch watch = join(server, scope, object.ref().key(), listener);
            if (watch.start()) {
                return Optional.of(new Registration() {
                    @Override
                    public boolean connected() {
                        return watch.loop.connected();
                    }

                    @Override
                    public void cancel() {
                        leave(scope, watch, object.ref().key(), listener);
                    }
                });
            }
            leave(scope, watch, object.ref().key(), listener);
        }
        return Optional.empty();
    }

    private synchronized Watch join(HttpApiServer server, Scope scope, String key, Listener listener) {
        Watch watch = watches.computeIfAbsent(scope, unused -> new Watch(server, scope));
        watch.listeners
                .computeIfAbsent(key, unused -> ConcurrentHashMap.newKeySet())
                .add(listener);
        return watch;
    }

    private synchronized void leave(Scope scope, Watch watch, String key, Listener listener) {
        watch.listeners.computeIfPresent(key, (unused, others) -> {
            others.remove(listener);
            return others.isEmpty() ? null : others;
        });
        if (watch.listeners.isEmpty()) {
            watches.remove(scope, watch);
            watch.loop.close();
        }
    }

    /** A watch is not among the cluster's own, so a tenant who withdraws a permission cannot fail Drover's probes. */
    private static final class Watch implements WatchLoop.Receiver {
        private final Map<String, Set<Listener>> listeners = new ConcurrentHashMap<>();
        private final WatchLoop loop;
        private @Nullable Boolean started;
        private volatile boolean listing;
        private volatile boolean listedBefore;

        Watch(HttpApiServer server, Scope scope) {
            this.loop = server.api(scope.type()).metadataWatch(scope.namespace(), HelmMetadata.SELECTOR, this);
        }

        synchronized boolean start() {
            if (started == null) {
                try {
                    loop.start();
                    started = true;
                } catch (KubeApiException e) {
                    started = false;
                }
            }
            return started;
        }

        @Override
        public void listing() {
            listing = true;
        }

        @Override
        public void listed(Set<String> keys, boolean complete) {
            listing = false;
            if (listedBefore) {
                listeners.keySet().forEach(key -> deliver(key, ""));
            }
            listedBefore = true;
        }

        @Override
        public void put(String key, KubeObject object) {
            if (!listing && listeners.containsKey(key)) {
                deliver(key, fingerprint(object));
            }
        }

        @Override
        public void remove(String key, KubeObject last) {
            deliver(key, "");
        }

        private void deliver(String key, String fingerprint) {
            listeners.getOrDefault(key, Set.of()).forEach(listener -> listener.changed(fingerprint));
        }
    }
}
