package dev.drover.component.helm;

import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.ReleaseException;
import dev.drover.component.model.DroverException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This class is a private temporary folder that is deleted on close. Several Drover processes may share one parent
 * folder, so each process holds a file lock in each of its own folders. The kernel releases the lock when the process
 * dies, so a folder that is not locked was left behind by a killed Drover.
 */
final class TempFolder implements AutoCloseable {
    /** The prefix of the files through which Helm gets its input and reports its errors. */
    static final String FILE_PREFIX = "drover-helm";

    private static final String PREFIX = "drover-chart-";
    private static final String LOCK = "lock";
    private static final Logger LOG = LoggerFactory.getLogger(TempFolder.class);

    private final Path path;
    private final FileChannel lock;

    TempFolder(Path parent) throws IOException {
        path = Files.createTempDirectory(parent, PREFIX);
        try {
            lock = FileChannel.open(path.resolve(LOCK), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        } catch (IOException e) {
            FileUtils.deleteQuietly(path.toFile());
            throw e;
        }
        try {
            var unused = lock.lock();
        } catch (IOException e) {
            // This file system has no locks. At worst, another Drover takes the folder for abandoned when it starts and
            // deletes it, and this Drover's download then fails once.
            LOG.debug("Cannot lock {}", path, e);
        }
    }

    /** Creates a folder, and throws the error of {@link #unusable} if that fails. */
    static TempFolder in(Path parent) {
        try {
            return new TempFolder(parent);
        } catch (IOException e) {
            throw unusable(parent, e);
        }
    }

    /**
     * Deletes the credentials, values and charts that a killed Drover left behind. Call this before this process
     * creates any {@code TempFolder}. It opens and closes each lock file, and closing any channel to a file releases
     * this process's own lock on that file.
     */
    static void removeAbandoned(Path parent) {
        // The glob is {drover-chart-*,drover-helm*.in,drover-helm*.log}.
        try (DirectoryStream<Path> entries =
                Files.newDirectoryStream(parent, "{%s*,%s*.in,%2$s*.log}".formatted(PREFIX, FILE_PREFIX))) {
            for (Path entry : entries) {
                if (!Files.isSymbolicLink(entry) && !inUse(entry)) {
                    FileUtils.deleteQuietly(entry.toFile());
                }
            }
        } catch (IOException e) {
            LOG.warn("Cannot clear what an earlier Drover left in {}: {}", parent, DroverException.describe(e));
        }
    }

    private static boolean inUse(Path entry) {
        try (FileChannel channel = FileChannel.open(entry.resolve(LOCK), StandardOpenOption.WRITE)) {
            return channel.tryLock() == null;
        } catch (OverlappingFileLockException heldHere) {
            return true;
        } catch (IOException noLock) {
            return false;
        }
    }

    /** Returns the error for a temp folder that cannot be written. */
    static ReleaseException unusable(Path parent, IOException failure) {
        return new ReleaseException(
                FailureCause.Environment,
                "Cannot write to the temp folder %s (%s). Make room there, or set java.io.tmpdir to another folder."
                        .formatted(parent, DroverException.describe(failure)));
    }

    Path path() {
        return path;
    }

    @Override
    public void close() {
        FileUtils.deleteQuietly(path.toFile());
        IOUtils.closeQuietly(lock);
    }
}
