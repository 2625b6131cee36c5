package dev.drover.component.kube;

import dev.drover.component.model.ObjectRef;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import io.fabric8.kubernetes.client.informers.cache.ItemStore;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of an informer's own store, so that each object is kept once, in the form that its readers want.
 * The informer gets back only names, which is all it needs to notice deletions when it lists again.
 */
record MirrorStore(InformedWatch<?> watch, ServerApi api) implements ItemStore<GenericKubernetesResource> {

    @Override
    public String getKey(GenericKubernetesResource object) {
        return Cache.metaNamespaceKeyFunc(object);
    }

    @Override
    public @Nullable GenericKubernetesResource put(String key, GenericKubernetesResource object) {
        watch.deliver(key, object);
        return null;
    }

    @Override
    public @Nullable GenericKubernetesResource remove(String key) {
        watch.deliverDeletion(key);
        return null;
    }

    @Override
    public Stream<String> keySet() {
        return watch.deliveredKeys().stream();
    }

    @Override
    public Stream<GenericKubernetesResource> values() {
        return keySet().map(this::get);
    }

    @Override
    public int size() {
        return watch.deliveredKeys().size();
    }

    @Override
    public GenericKubernetesResource get(String key) {
        ObjectRef ref = ObjectRef.ofKey(api.type().name(), key);
        return api.stub(ref.namespace(), ref.name());
    }

    @Override
    public boolean isFullState() {
        return false;
    }
}
