package dev.drover.component.helm.chart;

import com.google.common.collect.MapMaker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Keeps downloaded files in a folder, and deletes the least recently used when together they exceed a bound. Callers
 * that want the same file at the same time share one download, and share its failure too.
 */
final class FileCache {
    /** Produces the current content of a file. */
    @FunctionalInterface
    interface Refresh {
        /**
         * Writes the content to the target.
         *
         * @param cached the earlier content, if the cache still has it
         */
        void write(Optional<Path> cached, Path target) throws InterruptedException, IOException;
    }

    /** Uses a cached file, which exists only until the call returns. */
    @FunctionalInterface
    interface Use<T> {
        T read(Path file) throws IOException;
    }

    private record CachedFile(Path path, long size, long refreshedNanos) {}

    /** This class serializes the callers of one key. A file is not evicted while its lock is held. */
    private static final class Slot extends ReentrantLock {
        private @Nullable RepositoryException failure;
        private long failedNanos;
    }

    private final Path folder;
    private final long maxBytes;
    private final Map<Object, Slot> slots = new MapMaker().weakValues().makeMap();
    private final Map<Object, CachedFile> leastRecentFirst = new LinkedHashMap<>();

    FileCache(Path folder, long maxBytes) {
        this.folder = folder;
        this.maxBytes = maxBytes;
    }

    /** Reads a file, and first refreshes it unless it is cached and at most {@code maxAge} old. */
    <T> T read(Object key, Duration maxAge, Refresh refresh, Use<T> use) throws InterruptedException, IOException {
        long askedNanos = System.nanoTime();
        Slot slot = slots.computeIfAbsent(key, unused -> new Slot());
        slot.lockInterruptibly();
        try {
            Optional<CachedFile> cached = touch(key);
            if (cached.isPresent() && askedNanos - cached.get().refreshedNanos() <= maxAge.toNanos()) {
                return use.read(cached.get().path());
            }
            if (slot.failure != null && slot.failedNanos - askedNanos > 0) {
                throw slot.failure;
            }
            return use.read(refreshed(key, slot, cached, refresh));
        } finally {
            slot.unlock();
            evict();
        }
    }

    /** Creates an empty file, which the caller must delete. */
    Path newFile() throws IOException {
        // A cleaner of old temporary files may have removed the folder.
        return Files.createTempFile(Files.createDirectories(folder), "download", "");
    }

    private Path refreshed(Object key, Slot slot, Optional<CachedFile> cached, Refresh refresh)
            throws InterruptedException, IOException {
        Path target = newFile();
        Optional<Path> obsolete = Optional.of(target);
        try {
            refresh.write(cached.map(CachedFile::path), target);
            put(key, new CachedFile(target, Files.size(target), System.nanoTime()));
            obsolete = cached.map(CachedFile::path);
            return target;
        } catch (RepositoryException e) {
            slot.failure = e;
            slot.failedNanos = System.nanoTime();
            throw e;
        } finally {
            obsolete.ifPresent(path -> FileUtils.deleteQuietly(path.toFile()));
        }
    }

    private synchronized Optional<CachedFile> touch(Object key) {
        Optional<CachedFile> cached =
                Optional.ofNullable(leastRecentFirst.remove(key)).filter(file -> Files.exists(file.path()));
        cached.ifPresent(file -> put(key, file));
        return cached;
    }

    private synchronized void put(Object key, CachedFile file) {
        leastRecentFirst.put(key, file);
    }

    private synchronized void evict() {
        long total =
                leastRecentFirst.values().stream().mapToLong(CachedFile::size).sum();
        Iterator<Map.Entry<Object, CachedFile>> files =
                leastRecentFirst.entrySet().iterator();
        while (total > maxBytes && files.hasNext()) {
            Map.Entry<Object, CachedFile> oldest = files.next();
            Slot slot = slots.get(oldest.getKey());
            if (slot == null || !slot.isLocked()) {
                total -= oldest.getValue().size();
                FileUtils.deleteQuietly(oldest.getValue().path().toFile());
                files.remove();
            }
        }
    }
}
