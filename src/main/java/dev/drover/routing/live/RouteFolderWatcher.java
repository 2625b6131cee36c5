package dev.drover.routing.live;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.result.ReconcileResult;
import dev.drover.component.model.retry.Backoff;
import dev.drover.routing.check.RouteCheck;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.InvalidFilesException;
import dev.drover.routing.source.RouteFolder;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SourceFile;
import dev.drover.routing.source.SourceLocation;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.camel.util.concurrent.CamelThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Watches the folders of custom routes. It activates each valid change and saves the files in {@link StoredRoutes}. It
 * reports each invalid change in the log, in an Event and in the {@link RouteReloadStatus}.
 */
public final class RouteFolderWatcher implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(RouteFolderWatcher.class);
    // The files are polled, because file events miss the swap of symbolic links that updates a mounted ConfigMap.
    private static final Duration POLL_INTERVAL = Duration.ofMillis(500);
    // The files must stay the same for this long, so that files that are saved together count as one change.
    private static final Duration QUIET_PERIOD = Duration.ofMillis(250);
    private static final Backoff RETRY = new Backoff(Duration.ofSeconds(2), Duration.ofSeconds(30));
    private static final Duration SECRET_CHECK_INTERVAL = Duration.ofSeconds(10);
    private static final SourceFile WARM_UP = new SourceFile(
            "warm-up.camel.yaml", "- route: {id: warm-up, from: {uri: 'direct:warm-up', steps: [log: '${body}']}}");

    /** This record holds the files of the folder, or the errors that kept them from being read. */
    private record FolderContent(List<SourceFile> files, List<Diagnostic> errors) {}

    private final List<Path> folders;
    private final LiveRoutes live;
    private final RouteCheck check;
    private final RouteCrds crds;
    private final StoredRoutes storedRoutes;
    private final RouteSecrets secrets;
    private final Function<RouteSet, Map<String, String>> settings;
    private final ScheduledExecutorService scheduler =
            Executors.newSingleThreadScheduledExecutor(new CamelThreadFactory("#name#", "routes", /* daemon= */ true));

    private FolderContent lastChecked = new FolderContent(List.of(), List.of());
    private Optional<RouteSet> pendingRoutes = Optional.empty();
    private int attempts;
    /** When the periodic tasks are next due. It is empty from a check of the folder until the tasks have run. */
    private Optional<Instant> nextPeriodicRun = Optional.empty();

    private Optional<String> lastWarning = Optional.empty();

    private List<String> errors = List.of();
    private List<String> warnings = List.of();
    private List<String> crdWarnings = List.of();
    private boolean activeFilesStored;
    private int appliedCount;
    private int refusedCount;
    private volatile RouteReloadStatus status = RouteReloadStatus.NONE;

    /**
     * Creates a watcher, which does nothing until {@link #start} is called.
     *
     * @param settings returns the settings to store together with a set of routes
     */
    public RouteFolderWatcher(
            List<Path> folders,
            LiveRoutes live,
            RouteCheck check,
            RouteCrds crds,
            StoredRoutes storedRoutes,
            RouteSecrets secrets,
            Function<RouteSet, Map<String, String>> settings) {
        this.folders = folders;
        this.live = live;
        this.check = check;
        this.crds = crds;
        this.storedRoutes = storedRoutes;
        this.secrets = secrets;
        this.settings = settings;
    }

    /**
     * Activates the files in the folder or, if they are refused, the last good files from {@link StoredRoutes}. It then
     * lets work enter the routes, and starts watching the folder.
     *
     * @throws DroverException if neither set of files can be used, because the built-in routes alone could make changes
     *     that a custom route would have held for approval
     */
    public void start() throws InterruptedException {
        checkAndApply(read());
        if (!errors.isEmpty()) {
            fallBack();
        }
        live.acceptWork();
        runPeriodicTasks();
        publishStatus();
        if (!folders.isEmpty() && live.routes().customFiles().isEmpty()) {
            // The first check loads many classes. A sample route is checked now, so that the first real change does not
            // wait for the classes to load.
            scheduler.execute(() -> check.check(live.routes().with(List.of(WARM_UP))));
        }
        if (!folders.isEmpty() || !activeFilesStored) {
            var unused = scheduler.scheduleWithFixedDelay(
                    this::poll, POLL_INTERVAL.toMillis(), POLL_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    public RouteReloadStatus status() {
        return status;
    }

    @Override
    public void close() {
        scheduler.shutdownNow();
    }

    private void fallBack() throws InterruptedException {
        String cause = String.join(" ", errors);
        try {
            RouteSet last = live.routes()
                    .with(storedRoutes
                            .read()
                            .orElseThrow(() -> new DroverException("No earlier routes are stored."))
                            .files());
            check.requireValidAndGetWarnings(last);
            crds.createMissing(last);
            live.change(last);
        } catch (DroverException e) {
            throw new DroverException(
                    "The routes cannot be used: %s Nor can those in %s: %s"
                            .formatted(cause, storedRoutes, secrets.redactor().mask(DroverException.describe(e))),
                    e);
        }
        LOG.warn("Running the last good routes, from {}", storedRoutes);
    }

    private void poll() {
        try {
            FolderContent current = read();
            if (!current.equals(lastChecked) && isStable(current)) {
                checkAndApply(current);
                nextPeriodicRun = Optional.empty();
            }
            if (nextPeriodicRun.isEmpty() || Instant.now().isAfter(nextPeriodicRun.get())) {
                runPeriodicTasks();
            }
            publishStatus();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException | LinkageError e) {
            LOG.error("The routes could not be changed", e);
        }
    }

    private boolean isStable(FolderContent content) throws InterruptedException {
        Thread.sleep(QUIET_PERIOD.toMillis());
        return content.equals(read());
    }

    private FolderContent read() {
        try {
            return new FolderContent(
                    folders.stream()
                            .flatMap(folder -> RouteFolder.read(folder).stream())
                            .distinct()
                            .toList(),
                    List.of());
        } catch (InvalidFilesException invalid) {
            return new FolderContent(List.of(), invalid.errors());
        }
    }

    /** Checks the files that were read, and either activates or refuses them. */
    private void checkAndApply(FolderContent content) throws InterruptedException {
        lastChecked = content;
        pendingRoutes = Optional.empty();
        attempts = 0;
        crdWarnings = List.of();
        try {
            if (!content.errors().isEmpty()) {
                throw new InvalidFilesException(content.errors());
            }
            RouteSet routes = live.routes().with(content.files());
            // Without custom files no check is needed, because the build has checked the built-in routes.
            warnings = maskedMessages(
                    routes.customFiles().isEmpty() && routes.diagnostics().isEmpty()
                            ? List.of()
                            : check.requireValidAndGetWarnings(routes));
            warnings.forEach(LOG::warn);
            pendingRoutes = Optional.of(routes);
            apply(routes);
        } catch (InvalidFilesException invalid) {
            refuse(maskedMessages(invalid.errors()), /* newChange= */ true);
        } catch (RuntimeException | LinkageError e) {
            refuse(
                    maskedMessages(
                            List.of(folderLocation().error("The check failed: %s", DroverException.describe(e)))),
                    /* newChange= */ true);
        }
    }

    /**
     * Installs the CRDs of a set that has passed the check, and activates the set. If the activation fails, the set stays pending and is tried again,
     * because a CRD or a Secret that the set needs may be about to be created.
     */
    private void apply(RouteSet routes) throws InterruptedException {
        RouteSet before = live.routes();
        Set<String> changed;
        try {
            List<String> found = maskedMessages(crds.install(routes));
            found.stream().filter(warning -> !crdWarnings.contains(warning)).forEach(LOG::warn);
            crdWarnings = found;
            changed = live.change(routes);
        } catch (RuntimeException | LinkageError e) {
            refuse(
                    maskedMessages(
                            e instanceof InvalidFilesException invalid
                                    ? invalid.errors()
                                    : List.of(folderLocation().error("%s", DroverException.describe(e)))),
                    /* newChange= */ ++attempts == 1);
            return;
        }
        boolean hasChanges = !changed.isEmpty() || !routes.customFiles().equals(before.customFiles());
        if (hasChanges || !errors.isEmpty()) {
            appliedCount++;
            activeFilesStored = false;
            changed.stream()
                    .flatMap(id -> routes.route(id).stream())
                    .filter(routes::overrides)
                    .forEach(route -> LOG.info("Route {} in {} replaces the built-in one", route.id(), route.file()));
            String message = "The routes are active, with %d file(s) of yours; %d route(s) changed."
                    .formatted(routes.customFiles().size(), changed.size());
            LOG.info(message);
            tryWrite(() -> {
                // If the files are already stored, their Event was recorded before this start or by another replica.
                if (!errors.isEmpty() || !storedRoutes.holds(routes.customFiles())) {
                    storedRoutes.recordEvent(new ReconcileResult(
                            ReconcileResult.Level.READY, ReconcileResult.WHOLE_RESOURCE, "RoutesApplied", message));
                }
            });
        }
        pendingRoutes = Optional.empty();
        errors = List.of();
    }

    private void refuse(List<String> found, boolean newChange) {
        if (newChange || !found.equals(errors)) {
            refusedCount += newChange ? 1 : 0;
            found.forEach(error -> LOG.error("The change to the routes is refused: {}", error));
            tryWrite(() -> storedRoutes.recordEvent(new ReconcileResult(
                    ReconcileResult.Level.FAILED,
                    ReconcileResult.WHOLE_RESOURCE,
                    "RoutesRefused",
                    String.join(" ", found))));
        }
        errors = found;
    }

    /** Retries a pending set, stores the active files if they are not stored yet, and looks for changed Secrets. */
    private void runPeriodicTasks() throws InterruptedException {
        try {
            // A check of the folder has just tried the pending set, so its retry waits for the next run.
            boolean justChecked = nextPeriodicRun.isEmpty();
            if (pendingRoutes.isPresent() && !justChecked) {
                apply(pendingRoutes.get());
            }
            if (!activeFilesStored) {
                activeFilesStored = tryWrite(() -> storedRoutes.store(
                        new StoredRoutes.Content(live.routes().customFiles(), settings.apply(live.routes()))));
            }
            reloadChangedSecrets();
        } finally {
            // A task that throws must also wait for the next run, or every poll would repeat it.
            nextPeriodicRun = Optional.of(
                    Instant.now().plus(pendingRoutes.isPresent() ? RETRY.after(attempts) : SECRET_CHECK_INTERVAL));
        }
    }

    /**
     * Rebuilds the routes whose Secrets have changed. If a Secret is missing or cannot be read, the routes keep the
     * value that they have.
     */
    private void reloadChangedSecrets() throws InterruptedException {
        try {
            if (live.secretsChanged()) {
                LOG.info("A Secret has changed, so these routes were built again: {}", live.change(live.routes()));
            }
        } catch (DroverException e) {
            warnOnce(e);
        }
    }

    /** Runs a write to the cluster, logs a failure, and returns whether the write succeeded. */
    private boolean tryWrite(Runnable write) {
        try {
            write.run();
            return true;
        } catch (DroverException e) {
            warnOnce(e);
            return false;
        }
    }

    /** Logs a warning, unless it is the same as the previous warning. */
    private void warnOnce(DroverException failure) {
        String message = DroverException.describe(failure);
        if (!lastWarning.equals(Optional.of(message))) {
            lastWarning = Optional.of(message);
            LOG.warn("{}", message);
        }
    }

    private void publishStatus() {
        status = new RouteReloadStatus(
                live.routes().customFiles().stream().map(SourceFile::path).toList(),
                errors,
                Stream.concat(warnings.stream(), crdWarnings.stream()).toList(),
                activeFilesStored,
                appliedCount,
                refusedCount);
    }

    /** Masks Secret values for Events and the health status. The log masks its own lines. */
    private List<String> maskedMessages(List<Diagnostic> found) {
        return found.stream()
                .map(error -> secrets.redactor().mask(error.toString()))
                .toList();
    }

    private SourceLocation folderLocation() {
        return new SourceLocation(
                folders.stream().findFirst().map(Path::toString).orElse("routes"), 1);
    }
}
