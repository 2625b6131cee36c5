package dev.drover.component.kube.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.kube.inmemory.InMemoryCluster;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.LabelSelector;
import java.lang.reflect.Proxy;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * Tests changes that arrive while a list request is under way: the API server has computed its reply, and the watch
 * reports the change before that reply reaches the cache. The test delivers the watch's events itself, on one thread.
 */
class PartialCacheTest {
    private static final ResourceType TYPE = ResourceType.CONFIG_MAPS;
    private static final String NAMESPACE = "shop";
    private static final PartialCache.Query FRONT_TIER = new PartialCache.Query(TYPE.name(), NAMESPACE, "tier=front");

    private final InMemoryCluster server = InMemoryCluster.of(List.of(), InstantSource.system());
    private final KubeCluster cluster = server.cluster(List.of());
    private final List<String> requests = new ArrayList<>();
    private Runnable beforeListReply = () -> {};

    // The fake watch has nothing to start, and is always connected.
    private final PartialCache cache = new PartialCache(cluster, fakeApi(), receiver -> () -> {}, idle -> {});

    @Test
    void anObjectThatStopsMatchingDuringAListLeavesTheList() {
        startWith(configMap("a", "front", 1));
        beforeListReply = () -> change(configMap("a", "back", 2));

        assertThat(cache.list(FRONT_TIER)).isEmpty();
        assertThat(cache.list(FRONT_TIER)).isEmpty();
        assertThat(cache.get(TYPE.ref(NAMESPACE, "a")).orElseThrow().label("tier"))
                .isEqualTo("back");
    }

    @Test
    void anObjectThatStartsMatchingDuringAListJoinsTheList() {
        startWith(configMap("a", "back", 1));
        beforeListReply = () -> change(configMap("a", "front", 2));

        assertThat(cache.list(FRONT_TIER)).extracting(KubeObject::name).containsExactly("a");
    }

    @Test
    void anObjectThatChangesDuringAListIsListedInItsNewVersion() {
        startWith(configMap("a", "front", 1));
        beforeListReply = () -> change(configMap("a", "front", 2));

        assertThat(cache.list(FRONT_TIER))
                .extracting(KubeObject::resourceVersion)
                .containsExactly("2");
    }

    @Test
    void anObjectThatIsDeletedDuringAListLeavesTheList() {
        startWith(configMap("a", "front", 1));
        beforeListReply = () -> delete(configMap("a", "front", 2));

        assertThat(cache.list(FRONT_TIER)).isEmpty();
        assertThat(cache.get(TYPE.ref(NAMESPACE, "a"))).isEmpty();
    }

    @Test
    void aListWithNoChangeIsRequestedOnlyOnce() {
        startWith(configMap("a", "front", 1));

        assertThat(cache.list(FRONT_TIER)).hasSize(1);
        assertThat(cache.list(FRONT_TIER)).hasSize(1);
        assertThat(requests).containsExactly("list");
    }

    /** Stores the object, delivers the watch's first list, and follows the query. */
    private void startWith(KubeObject object) {
        server.put(object);
        cache.start();
        cache.listing();
        cache.listed(Set.of(keyOf(object)), true);
        cache.track(FRONT_TIER, new LabelSelector(FRONT_TIER.selector()));
    }

    private void change(KubeObject object) {
        server.put(object);
        cache.put(keyOf(object), metadataOf(object));
    }

    private void delete(KubeObject object) {
        server.remove(object);
        cache.remove(keyOf(object), metadataOf(object));
    }

    /** Returns the in-memory API, extended to record requests and to run {@link #beforeListReply}. */
    private ResourceApi fakeApi() {
        ResourceApi api = cluster.api(TYPE);
        return (ResourceApi) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {ResourceApi.class}, (proxy, method, arguments) -> {
                    Object reply = method.invoke(api, arguments);
                    if (!method.getName().equals("type")) {
                        requests.add(method.getName());
                    }
                    if (method.getName().equals("list")) {
                        beforeListReply.run();
                    }
                    return reply;
                });
    }

    private static String keyOf(KubeObject object) {
        return TYPE.ref(object).key();
    }

    private static KubeObject metadataOf(KubeObject object) {
        return KubeObject.of(Map.of("metadata", object.object("metadata")));
    }

    private static KubeObject configMap(String name, String tier, int resourceVersion) {
        Map<String, Object> metadata = Map.of(
                "name",
                name,
                "namespace",
                NAMESPACE,
                "resourceVersion",
                Integer.toString(resourceVersion),
                "labels",
                Map.of("tier", tier));
        return KubeObject.of(Map.of("apiVersion", "v1", "kind", "ConfigMap", "metadata", metadata));
    }
}
