package dev.drover.component.helm.chart;

import dev.drover.component.helm.model.ChartMetadata;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.ChartVersion;
import dev.drover.component.model.DroverException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Reads chart archives from the charts folder. What is known of an archive is cached until its file changes. */
public final class ChartFolder {
    /**
     * This record holds what was found at a path.
     *
     * @param fileState the file's time and size, or "" if there was no file
     */
    private record CachedArchive(String fileState, Optional<ChartArchive> archive, String error) {}

    private final Path folder;
    private final Map<Path, CachedArchive> cache = new ConcurrentHashMap<>();
    private final Map<Path, String> reportedStates = new ConcurrentHashMap<>();

    public ChartFolder(Path folder) {
        this.folder = folder.toAbsolutePath();
    }

    public Path path(ChartSource chart) {
        return folder.resolve(chart.archive());
    }

    public ChartMetadata metadata(ChartSource chart) {
        if (chart.remote()) {
            return new ChartMetadata.Known(new ChartVersion(chart.name(), chart.version()));
        }
        CachedArchive found = read(path(chart));
        return found.archive()
                .<ChartMetadata>map(ChartArchive::metadata)
                .orElse(new ChartMetadata.Missing(found.error()));
    }

    /** Returns an archive of the folder, or throws a {@link DroverException} if it is missing or cannot be read. */
    public ChartArchive archive(ChartSource chart) {
        CachedArchive found = read(path(chart));
        return found.archive().orElseThrow(() -> new DroverException(found.error()));
    }

    /** Returns the files that have appeared, changed or gone since they were first read or last returned here. */
    public List<Path> takeChanged() {
        List<Path> changed = new ArrayList<>();
        reportedStates.replaceAll((path, reported) -> {
            String state = fileState(path);
            if (!state.equals(reported)) {
                changed.add(path);
            }
            return state;
        });
        return changed;
    }

    private CachedArchive read(Path path) {
        String state = fileState(path);
        reportedStates.putIfAbsent(path, state);
        return cache.compute(
                path, (unused, last) -> last != null && last.fileState().equals(state) ? last : load(path, state));
    }

    private static CachedArchive load(Path path, String state) {
        if (state.isEmpty()) {
            return new CachedArchive(
                    state,
                    Optional.empty(),
                    "there is no chart archive %s. Put it there, or correct pkgName or drover.addons.charts"
                            .formatted(path));
        }
        try {
            return new CachedArchive(state, Optional.of(ChartArchive.read(path)), /* error= */ "");
        } catch (IOException e) {
            return new CachedArchive(
                    state,
                    Optional.empty(),
                    "%s is not a chart archive (%s). Make it with helm package"
                            .formatted(path, DroverException.describe(e)));
        }
    }

    private static String fileState(Path path) {
        try {
            BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
            return file.lastModifiedTime() + " " + file.size();
        } catch (IOException missing) {
            return "";
        }
    }
}
