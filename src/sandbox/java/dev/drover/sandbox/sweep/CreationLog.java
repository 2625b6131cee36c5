package dev.drover.sandbox.sweep;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Informable;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Watches the cluster, and records every Job, volume claim and Helm revision that is created, and whether it is deleted
 * later. The sweep uses this history to find work that Drover did twice.
 */
final class CreationLog {
    /**
     * This record describes one created object.
     *
     * @param revision whether the object is a Helm revision after the first. The first revision is excluded because it
     *     stands for the creation of the release itself.
     */
    record Entry(String id, String description, boolean revision) {}

    private static final String EXPIRING = " (with a time to live)";

    private final Map<String, Map<String, Entry>> byNamespace = new ConcurrentHashMap<>();

    /** Starts the watches, which end when the client is closed. */
    CreationLog(KubernetesClient client) {
        watch(client.batch().v1().jobs().inAnyNamespace());
        watch(client.persistentVolumeClaims().inAnyNamespace());
        watch(client.secrets().inAnyNamespace().withLabel("owner", "helm"));
    }

    /**
     * Removes "and deleted" from the description of a Job that has a time to live. Kubernetes deletes such a Job
     * eventually, so it does not matter whether Drover deleted it first.
     */
    static String withoutEarlyDeletion(String description) {
        return description.contains(EXPIRING) ? description.replace(" and deleted", "") : description;
    }

    Stream<Entry> of(String namespace) {
        return byNamespace.getOrDefault(namespace, Map.of()).values().stream();
    }

    private <T extends HasMetadata> void watch(Informable<T> objects) {
        objects.inform(new ResourceEventHandler<T>() {
            @Override
            public void onAdd(T object) {
                record(object, "created");
            }

            @Override
            public void onUpdate(T before, T after) {
                record(after, "created");
            }

            @Override
            public void onDelete(T object, boolean unknown) {
                // Helm also deletes the first revision when repeated operations have filled the release's history.
                // Whether the release itself is gone shows in the objects that exist.
                record(object, isFirstRevision(object) ? "created" : "created and deleted");
            }
        });
    }

    private static boolean isFirstRevision(HasMetadata object) {
        return object instanceof Secret && object.getMetadata().getName().endsWith(".v1");
    }

    private void record(HasMetadata object, String history) {
        ObjectMeta metadata = object.getMetadata();
        boolean revision = object instanceof Secret && !isFirstRevision(object);
        boolean expires = object instanceof Job job && job.getSpec().getTtlSecondsAfterFinished() != null;
        String name = metadata.getName() + (expires ? EXPIRING : "");
        byNamespace
                .computeIfAbsent(metadata.getNamespace(), unused -> new ConcurrentHashMap<>())
                .put(
                        metadata.getUid(),
                        new Entry(
                                metadata.getUid(),
                                "%s %s was %s".formatted(object.getKind(), name, history),
                                revision));
    }
}
