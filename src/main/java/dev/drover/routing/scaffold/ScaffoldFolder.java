package dev.drover.routing.scaffold;

import static java.util.Objects.requireNonNull;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.routing.catalog.EditorSchema;
import dev.drover.routing.dryrun.RouteEnvironment;
import dev.drover.routing.rbac.RbacManifests;
import dev.drover.routing.rbac.RequiredPermissions;
import dev.drover.routing.source.InvalidFilesException;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.RouteFolder;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** This record adds the files of a skeleton to a folder of routes, which need not exist yet. */
public record ScaffoldFolder(Path folder, RouteEnvironment environment) {
    public static final String RBAC_FILE = "rbac.yaml";

    /**
     * The schema alone would nearly fill a ConfigMap. {@code kubectl create configmap --from-file} skips a subfolder,
     * and Drover skips a name that starts with a dot.
     */
    static final String SCHEMA_FILE = ".drover/schema.json";

    /**
     * Writes the files and, unless the folder has them, the RBAC manifests and the editor's schema. Nothing is written
     * if a file, a route id or a kind is taken.
     *
     * @return the files that were written
     */
    public List<Path> add(Map<String, String> skeleton, Optional<ObjectRef> account) {
        List<SourceFile> existing = exists(folder) ? RouteFolder.read(folder) : List.of();
        Map<Path, String> files = new TreeMap<>();
        skeleton.forEach((name, text) -> files.put(folder.resolve(name), text));
        for (Path file : files.keySet()) {
            if (exists(file)) {
                throw new DroverException(
                        "%s exists, so nothing was written. Choose another name or folder.".formatted(file));
            }
        }
        List<SourceFile> added = files.entrySet().stream()
                .map(file -> new SourceFile(file.getKey().toString(), file.getValue()))
                .toList();
        requireUnclaimed(
                environment.builtIn().with(existing), environment.builtIn().with(added));
        RouteSet routes = environment
                .builtIn()
                .with(Stream.concat(existing.stream(), added.stream()).toList());
        InvalidFilesException.throwIfAny(routes.diagnostics().stream().filter(diagnostic -> !diagnostic.warning()));

        if (!exists(folder.resolve(RBAC_FILE))) {
            RbacManifests rbac = new RbacManifests(
                    RequiredPermissions.of(routes, environment).permissions(), environment.namespaces());
            files.put(
                    folder.resolve(RBAC_FILE),
                    SkeletonFile.fill(
                            "rbac.yaml",
                            Map.of("MANIFESTS", rbac.manifests(RbacManifests.roleNameFor(folder), account))));
        }
        if (!exists(folder.resolve(SCHEMA_FILE))) {
            files.put(folder.resolve(SCHEMA_FILE), EditorSchema.of(routes) + "\n");
        }
        files.forEach(ScaffoldFolder::create);
        return List.copyOf(files.keySet());
    }

    /** Refuses a new route that would replace another, or that would reconcile a kind which has its route. */
    private static void requireUnclaimed(RouteSet existing, RouteSet added) {
        for (RouteElement route :
                added.routes().stream().filter(route -> !route.builtIn()).toList()) {
            Optional<RouteElement> rival = existing.route(route.id())
                    .or(() -> route.from()
                            .filter(from -> !from.internal())
                            .flatMap(from ->
                                    existing.consumersOf(from.target()).stream().findFirst()));
            if (rival.isPresent()) {
                throw new DroverException("The name is taken by route %s (%s), so nothing was written."
                        .formatted(rival.get().id(), rival.get().location()));
            }
        }
    }

    private static boolean exists(Path path) {
        return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
    }

    private static void create(Path file, String text) {
        try {
            Path parent = requireNonNull(file.toAbsolutePath().getParent());
            if (!Files.isDirectory(parent)) {
                Files.createDirectories(parent);
            }
            Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw new DroverException(
                    "%s cannot be written (%s).".formatted(file, e.getClass().getSimpleName()), e);
        }
    }
}
