package dev.drover.component.helm;

import static java.util.Objects.requireNonNull;

import dev.drover.component.helm.chart.ChartArchive;
import dev.drover.component.helm.chart.ChartCache;
import dev.drover.component.helm.chart.RepositoryAccess;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.ChartVersion;
import dev.drover.component.helm.model.CrdPolicy;
import dev.drover.component.helm.model.ManifestObject;
import dev.drover.component.helm.model.PostRenderer;
import dev.drover.component.helm.model.ReleaseAccess;
import dev.drover.component.helm.model.ReleaseRequest;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.model.DroverException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the files that one install, upgrade or preview needs: the chart's archive and the post-renderer. They are in a
 * private folder, which is created only if there are such files, and is deleted on close.
 */
final class ChartWorkspace implements AutoCloseable {
    /** How long ago the repository may have confirmed a cached chart, so that a burst of installs asks it only once. */
    private static final Duration MAX_CHART_AGE = Duration.ofMinutes(1);

    private static final String PLUGINS = "plugins";

    private final ReleaseRequest request;
    private final ReleaseAccess access;
    private final Path temp;
    private @Nullable TempFolder folder;
    private @Nullable ChartArchive archive;

    ChartWorkspace(ReleaseRequest request, ReleaseAccess access, Path temp) {
        this.request = request;
        this.access = access;
        this.temp = temp;
    }

    /**
     * Gets the request's chart from the cache or from its repository.
     *
     * @param afterFailure whether the last attempt failed, so that the chart may have been fixed under the same version
     */
    void download(ChartCache cache, ChartSource chart, boolean afterFailure) throws InterruptedException {
        try {
            archive = cache.copy(
                    RepositoryAccess.of(chart, request.credentials(), access.tenant()),
                    new ChartVersion(chart.name(), chart.version()),
                    afterFailure ? Duration.ZERO : MAX_CHART_AGE,
                    request.timeLimit(),
                    file("chart.tgz"));
        } catch (IOException e) {
            throw TempFolder.unusable(temp, e);
        }
    }

    void use(ChartArchive given) {
        archive = given;
    }

    /** Uses a chart that is given as the bytes of its archive. */
    void use(byte[] packaged) {
        try {
            archive = ChartArchive.read(Files.write(file("chart.tgz"), packaged));
        } catch (IOException e) {
            throw new DroverException(
                    "the chart is not a chart archive (%s)".formatted(DroverException.describe(e)), e);
        }
    }

    boolean hasChart() {
        return archive != null;
    }

    ChartArchive chart() {
        return requireNonNull(archive);
    }

    /** Returns the objects in the {@code crds/} folders of the chart and of the subcharts that the values enable. */
    List<ManifestObject> crds(HelmProgram helm, Supplier<String> kubeVersion) throws InterruptedException {
        if (!chart().hasCrds() || request.options().crds() == CrdPolicy.skip) {
            return List.of();
        }
        try {
            Path withoutTemplates = file("crds.tgz");
            chart().writeWithoutTemplates(withoutTemplates);
            List<String> flags = List.of("template", "--include-crds", "--kube-version=" + kubeVersion.get());
            return ManifestObject.parse(output(helm, command(flags, withoutTemplates, Optional.empty())));
        } catch (IOException e) {
            throw TempFolder.unusable(temp, e);
        }
    }

    /** Completes the flags of a command that renders the chart, by adding the values, the patches and the operands. */
    HelmCommand rendering(HelmProgram helm, List<String> flags) {
        Map<String, String> files = PostRenderer.files(request.options().patches());
        if (files.isEmpty()) {
            return command(flags, chart().path(), Optional.empty());
        }
        try {
            Path plugin = Files.createDirectories(file(PLUGINS).resolve(PostRenderer.PLUGIN));
            for (Map.Entry<String, String> file : files.entrySet()) {
                Files.writeString(plugin.resolve(file.getKey()), file.getValue());
            }
            List<String> postRenderer = helm.isVersion4()
                    ? List.of("--post-renderer=" + PostRenderer.PLUGIN)
                    : List.of("--post-renderer=sh", "--post-renderer-args=" + plugin.resolve(PostRenderer.SCRIPT));
            return command(
                    Stream.concat(flags.stream(), postRenderer.stream()).toList(),
                    chart().path(),
                    Optional.of(file(PLUGINS)));
        } catch (IOException e) {
            throw TempFolder.unusable(temp, e);
        }
    }

    /** Runs a command that changes nothing, and returns its output. */
    String output(HelmProgram helm, HelmCommand command) throws InterruptedException {
        try {
            Path output = file("output");
            helm.run(
                    new HelmCommand(command.arguments(), command.input(), command.plugins(), Optional.of(output)),
                    HelmProgram.stopAfter(request.timeLimit().plus(Revision.GRACE)));
            if (Files.size(output) > ManifestObject.MAX_MANIFEST_MIB << 20) {
                throw new DroverException(
                        "the chart renders more than %d MiB".formatted(ManifestObject.MAX_MANIFEST_MIB));
            }
            return Files.readString(output);
        } catch (IOException e) {
            throw TempFolder.unusable(temp, e);
        }
    }

    /** Returns the post-renderer's error if it has failed, and otherwise the given error of Helm's. */
    DroverException explain(DroverException helmError) {
        try {
            return folder == null
                    ? helmError
                    : new DroverException(Files.readString(
                            file(PLUGINS).resolve(PostRenderer.PLUGIN).resolve(PostRenderer.ERROR_FILE)));
        } catch (IOException noSuchFile) {
            return helmError;
        }
    }

    /** Returns the path for a file in the private folder. */
    Path file(String name) throws IOException {
        if (folder == null) {
            folder = new TempFolder(temp);
        }
        return folder.path().resolve(name);
    }

    private HelmCommand command(List<String> flags, Path chart, Optional<Path> plugins) {
        List<String> arguments = new ArrayList<>(flags);
        arguments.addAll(List.of("--namespace=" + access.release().namespace(), "--values=-"));
        if (access.tenant() && chart().hasSchemaLinks()) {
            // Helm would follow the links to any address and to any of Drover's files.
            arguments.add("--skip-schema-validation");
        }
        arguments.addAll(List.of("--", access.release().name(), chart.toString()));
        return new HelmCommand(arguments, request.helmValues().toFile(), plugins, Optional.empty());
    }

    @Override
    public void close() {
        Optional.ofNullable(folder).ifPresent(TempFolder::close);
    }
}
