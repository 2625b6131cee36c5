package dev.drover.component.kube.cache;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.StartableWatch;
import dev.drover.component.kube.client.WatchLoop;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.LabelSelector;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.engine.run.ReconcileTrigger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Caches those objects of one type that reconciles have read, in one namespace or in all. Each object is fetched by a
 * request of its own. A watch that carries only metadata reports when an object has changed. The object's readers are
 * then triggered, and the next read fetches the object again. While the watch is disconnected, every read is a request,
 * so an outage shows as an error and not as stale data.
 *
 * <p>A reader is a resource that has subscribed to an object or a list (a topic) in {@link ReadSubscriptions}. The
 * {@link ReconcileTrigger} called {@code author} identifies the resource that made a change, which that change does not
 * trigger.
 */
final class PartialCache implements WatchLoop.Receiver {
    private static final int MAX_OTHER_NAMES = 200;

    /** Identifies a list that a reconcile has asked for. It is also the topic that the list's readers subscribe to. */
    record Query(String type, String namespace, String selector) {
        @Override
        public String toString() {
            return "one of the " + type + (namespace.isEmpty() ? "" : " in " + namespace)
                    + (selector.isEmpty() ? "" : " with " + selector);
        }
    }

    private final KubeCluster cluster;
    private final ResourceApi api;
    private final StartableWatch loop;
    private final Consumer<PartialCache> whenIdle;
    private final Map<String, CacheEntry> entries = new HashMap<>();
    private final Map<Query, CachedList> cachedLists = new HashMap<>();

    /**
     * The keys of all existing objects that have no entry, for as long as there are few of them. With these keys, the
     * cache knows without a request that an object with a new name does not exist.
     */
    private final Set<String> otherNames = new HashSet<>();

    /** The topics that were read while the watch was disconnected, and so may have changed without an event. */
    private final Set<Object> readWhileDisconnected = new HashSet<>();

    private final Object startLock = new Object();
    private boolean started;
    private @Nullable RuntimeException startFailure;
    private boolean knowsAllNames;
    private boolean listing;
    /** How many times the watch has listed. A change of this count during a request makes the reply unsafe to cache. */
    private int watchListCount;

    private Set<Object> unreadAtLastTick = Set.of();

    /**
     * Creates an empty cache, whose watch has not been started.
     *
     * @param newWatch creates the metadata watch, given the receiver for its events
     * @param whenIdle is called after each {@link #tick}, so that {@link OnDemandObjects} can close the cache if it is
     *     {@link #idle}
     */
    PartialCache(
            KubeCluster cluster,
            ResourceApi api,
            Function<WatchLoop.Receiver, StartableWatch> newWatch,
            Consumer<PartialCache> whenIdle) {
        this.cluster = cluster;
        this.api = api;
        this.whenIdle = whenIdle;
        this.loop = newWatch.apply(this);
    }

    /**
     * Starts the watch, unless it has been started. If the start fails, every caller gets that failure, and this cache
     * cannot be used any more.
     */
    void start() {
        synchronized (startLock) {
            if (!started) {
                started = true;
                try {
                    loop.start();
                    cluster.register(loop);
                } catch (RuntimeException e) {
                    startFailure = e;
                }
            }
            if (startFailure != null) {
                throw startFailure;
            }
        }
    }

    void close() {
        cluster.closeWatch(loop);
    }

    synchronized boolean idle() {
        return entries.isEmpty() && cachedLists.isEmpty();
    }

    /** Creates an entry for an object, so that its changes are recorded and the cache is not {@link #idle}. */
    synchronized void track(ObjectRef ref) {
        entryFor(ref.key());
    }

    synchronized void track(Query query, LabelSelector selector) {
        cachedLists.computeIfAbsent(query, unused -> new CachedList(selector));
    }

    Optional<KubeObject> get(ObjectRef ref) {
        synchronized (this) {
            CacheEntry entry = entries.get(ref.key());
            if (entry != null && entry.current && loop.connected()) {
                entry.wasRead = true;
                return Optional.ofNullable(entry.object);
            }
        }
        return refresh(ref);
    }

    /** Returns the objects that a query selects. The query must first have been passed to {@code track}. */
    List<KubeObject> list(Query query) {
        CachedList cachedList;
        int watchListsBefore;
        boolean cached;
        synchronized (this) {
            cachedList = requireNonNull(cachedLists.get(query));
            watchListsBefore = watchListCount;
            cached = cachedList.complete && loop.connected();
        }
        if (!cached) {
            List<KubeObject> objects = api.list(query.namespace(), query.selector());
            synchronized (this) {
                if (!mayCacheReply(watchListsBefore)) {
                    cachedList.complete = false;
                    readWhileDisconnected.add(query);
                    return objects;
                }
                for (KubeObject object : objects) {
                    ObjectRef ref = api.type().ref(object);
                    recordReply(ref, entryFor(ref.key()), object, ReconcileTrigger.NOBODY);
                    cachedList.keys.add(ref.key());
                }
                cachedList.complete = true;
            }
        }
        return keysOf(cachedList).stream()
                .flatMap(key -> get(ref(key)).stream())
                .filter(object -> cachedList.selector.matches(object.object("metadata", "labels")))
                .toList();
    }

    Optional<KubeObject> refresh(ObjectRef ref) {
        CacheEntry entry;
        int changesBefore;
        int watchListsBefore;
        synchronized (this) {
            entry = entryFor(ref.key());
            changesBefore = entry.changes;
            watchListsBefore = watchListCount;
        }
        Optional<KubeObject> object = api.get(ref);
        synchronized (this) {
            if (!mayCacheReply(watchListsBefore)) {
                entry.invalidate();
                readWhileDisconnected.add(ref);
            } else if (object.isPresent()) {
                recordReply(ref, entry, object.get(), ReconcileTrigger.NOBODY);
            } else if (entry.changes == changesBefore) {
                boolean vanished = entry.object != null;
                entry.object = null;
                entry.current = true;
                if (vanished) {
                    triggerReaders(ref, /* labels= */ null, ReconcileTrigger.NOBODY);
                }
            }
            entry.wasRead = true;
        }
        return object;
    }

    KubeObject write(ObjectRef ref, ReconcileTrigger author, Supplier<KubeObject> request) {
        CacheEntry entry;
        int watchListsBefore;
        long writtenVersion;
        synchronized (this) {
            entry = entryFor(ref.key());
            entry.writer = author;
            watchListsBefore = watchListCount;
            writtenVersion = entry.version;
        }
        try {
            KubeObject reply = request.get();
            writtenVersion = WatchLoop.parseVersion(reply.resourceVersion());
            synchronized (this) {
                if (mayCacheReply(watchListsBefore)) {
                    recordReply(ref, entry, reply, author);
                } else {
                    entry.invalidate();
                }
            }
            return reply;
        } finally {
            synchronized (this) {
                entry.writer = ReconcileTrigger.NOBODY;
                // Someone else also wrote during the request, and that change was attributed to the author. Trigger
                // every reader, including the author.
                if (entry.version > writtenVersion) {
                    triggerReaders(ref, /* labels= */ null, ReconcileTrigger.NOBODY);
                }
            }
        }
    }

    @Override
    public synchronized void listing() {
        listing = true;
        knowsAllNames = false;
        otherNames.clear();
    }

    /**
     * Marks all cached data as outdated, because anything may have changed since the watch's previous list. After every
     * list but the first, all readers are triggered.
     */
    @Override
    public synchronized void listed(Set<String> keys, boolean complete) {
        boolean relisted = watchListCount++ > 0;
        listing = false;
        knowsAllNames = complete;
        if (complete) {
            keys.stream().filter(key -> !entries.containsKey(key)).forEach(otherNames::add);
        }
        entries.forEach((key, entry) -> {
            entry.invalidate();
            entry.version = 0;
            entry.wasRead = false;
            entry.current = complete && !keys.contains(key);
        });
        cachedLists.values().forEach(cachedList -> cachedList.complete = false);
        if (relisted) {
            topics().forEach(topic -> cluster.subscriptions().changed(topic, ReconcileTrigger.NOBODY));
        }
    }

    @Override
    public synchronized void put(String key, KubeObject object) {
        if (listing) {
            return;
        }
        Map<String, Object> labels = object.object("metadata", "labels");
        ObjectRef ref = ref(key);
        if (entries.containsKey(key)
                || listUnderWay()
                || cachedLists.entrySet().stream().anyMatch(cachedList -> selects(cachedList, ref, labels))) {
            recordEvent(ref, object, labels);
        } else {
            rememberOtherName(key);
        }
    }

    @Override
    public synchronized void remove(String key, KubeObject last) {
        otherNames.remove(key);
        if (entries.containsKey(key) || listUnderWay()) {
            recordEvent(ref(key), last, /* labels= */ null);
        }
    }

    /**
     * Triggers the readers that read while the watch was disconnected, and drops the entries and lists that have had no
     * reader for two ticks. One tick would not be enough, because every reconcile clears its subscriptions for a moment
     * when it begins.
     */
    @Override
    public void tick() {
        synchronized (this) {
            if (loop.connected()) {
                readWhileDisconnected.forEach(topic -> cluster.subscriptions().changed(topic, ReconcileTrigger.NOBODY));
                readWhileDisconnected.clear();
            }
            Set<Object> unread = topics().filter(
                            topic -> !cluster.subscriptions().hasReaders(topic))
                    .collect(toSet());
            cachedLists.keySet().removeIf(query -> unread.contains(query) && unreadAtLastTick.contains(query));
            Set<String> keysInLists = new HashSet<>();
            cachedLists.values().forEach(cachedList -> keysInLists.addAll(keysOf(cachedList)));
            for (Object topic : unread) {
                if (topic instanceof ObjectRef ref
                        && unreadAtLastTick.contains(ref)
                        && !keysInLists.contains(ref.key())) {
                    CacheEntry dropped = requireNonNull(entries.remove(ref.key()));
                    if (dropped.object != null || !dropped.current) {
                        rememberOtherName(ref.key());
                    }
                }
            }
            unreadAtLastTick = unread;
        }
        whenIdle.accept(this);
    }

    /**
     * Returns whether a list request may be under way. The reply may contain an object as it was before a change. So
     * every change must be recorded meanwhile, even to an object that has no entry, or the outdated copy would be
     * cached.
     */
    private boolean listUnderWay() {
        return cachedLists.values().stream().anyMatch(cachedList -> !cachedList.complete);
    }

    /** Records an event from the watch. The labels are null if the object was deleted. */
    private void recordEvent(ObjectRef ref, KubeObject object, @Nullable Map<String, Object> labels) {
        CacheEntry entry = entries.computeIfAbsent(ref.key(), unused -> new CacheEntry());
        long version = WatchLoop.parseVersion(object.resourceVersion());
        // A deletion counts even at a known version: the write that removes the last finalizer deletes the object, and
        // the reply to that write may have the same version as the deletion.
        if (version < entry.version || (version == entry.version && labels != null)) {
            return;
        }
        boolean knownGone = labels == null && entry.current && entry.object == null;
        entry.invalidate();
        entry.version = version;
        entry.current = labels == null;
        if (!knownGone) {
            triggerReaders(ref, labels, entry.writer);
        }
    }

    /** Caches an object from a reply of the API server, unless a newer version is already known. */
    private void recordReply(ObjectRef ref, CacheEntry entry, KubeObject object, ReconcileTrigger author) {
        long version = WatchLoop.parseVersion(object.resourceVersion());
        if (version < entry.version || (version == entry.version && entry.current)) {
            return;
        }
        boolean newer = version > entry.version;
        entry.object = object;
        entry.current = true;
        entry.version = version;
        entry.changes++;
        Map<String, Object> labels = object.object("metadata", "labels");
        if (newer && entry.wasRead) {
            triggerReaders(ref, labels, author);
        } else if (newer) {
            // The watch's event for this version will be dropped as a duplicate, so the lists must be updated here.
            for (Map.Entry<Query, CachedList> cachedList : cachedLists.entrySet()) {
                if (selects(cachedList, ref, labels)
                        && cachedList.getValue().keys.add(ref.key())
                        && cachedList.getValue().complete) {
                    cluster.subscriptions().changed(cachedList.getKey(), author);
                }
            }
        }
    }

    /**
     * Triggers the readers of an object, and the readers of each list that contains the object or now selects it. With
     * null for the labels, no list gains the object.
     */
    private void triggerReaders(ObjectRef ref, @Nullable Map<String, ?> labels, ReconcileTrigger author) {
        cluster.subscriptions().changed(ref, author);
        for (Map.Entry<Query, CachedList> cachedList : cachedLists.entrySet()) {
            if (labels != null && selects(cachedList, ref, labels)) {
                cachedList.getValue().keys.add(ref.key());
            }
            if (cachedList.getValue().keys.contains(ref.key())) {
                cluster.subscriptions().changed(cachedList.getKey(), author);
            }
        }
    }

    /**
     * Removes from a list the keys of the objects that are known to be gone or to no longer match its selector, and
     * returns a copy of the rest.
     */
    private synchronized List<String> keysOf(CachedList cachedList) {
        cachedList.keys.removeIf(key -> {
            CacheEntry entry = entries.get(key);
            return entry != null
                    && entry.current
                    && (entry.object == null
                            || !cachedList.selector.matches(entry.object.object("metadata", "labels")));
        });
        return List.copyOf(cachedList.keys);
    }

    private static boolean selects(Map.Entry<Query, CachedList> cachedList, ObjectRef ref, Map<String, ?> labels) {
        return List.of("", ref.namespace()).contains(cachedList.getKey().namespace())
                && cachedList.getValue().selector.matches(labels);
    }

    /**
     * Returns whether a reply may be cached, which is so if the watch will report every later change. The watch must be
     * connected, and must not have listed again since the request was sent.
     *
     * @param watchListsBefore how many lists the watch had made when the request was sent
     */
    private boolean mayCacheReply(int watchListsBefore) {
        return watchListCount == watchListsBefore && loop.connected();
    }

    private CacheEntry entryFor(String key) {
        return entries.computeIfAbsent(key, unused -> {
            CacheEntry entry = new CacheEntry();
            // If the cache knows all names and this name is not among them, the object is known not to exist.
            entry.current = !otherNames.remove(key) && knowsAllNames;
            return entry;
        });
    }

    private void rememberOtherName(String key) {
        if (knowsAllNames && otherNames.add(key) && otherNames.size() > MAX_OTHER_NAMES) {
            knowsAllNames = false;
            otherNames.clear();
        }
    }

    private Stream<Object> topics() {
        return Stream.concat(
                cachedLists.keySet().stream(), entries.keySet().stream().map(this::ref));
    }

    private ObjectRef ref(String key) {
        return ObjectRef.ofKey(api.type().name(), key);
    }
}
