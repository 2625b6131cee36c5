package dev.drover.app;

import dev.drover.app.settings.LoadedSettings;
import dev.drover.app.wiring.DroverRouteEnvironment;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.model.DroverException;
import dev.drover.routing.check.CrdSource;
import dev.drover.routing.check.RouteCheck;
import dev.drover.routing.dryrun.RouteEnvironment;
import dev.drover.routing.live.StoredRoutes;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.RouteSet;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Implements {@code drover check}, which validates a folder of routes. It needs a cluster only for {@code --live}. */
@Command(
        name = "check",
        description =
                "Checks routes, templates and stack kinds. It needs no cluster, unless --live is given. Exits with 1 if it finds an error.")
final class CheckCommand extends Subcommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "DIR",
            description = "The folder of custom routes to check. Without it, the built-in files are checked.")
    Optional<Path> folder = Optional.empty();

    @Option(
            names = "--live",
            description =
                    "Reads the CRDs that are not in the folder from the cluster, and checks with the settings of the Drover that runs there.")
    boolean live;

    @Mixin
    ClusterOptions clusterOptions = new ClusterOptions();

    @Override
    public Integer call() {
        if (!live) {
            if (clusterOptions.kubeconfig.isPresent() || !clusterOptions.operator.isEmpty()) {
                throw new DroverException("The options --kubeconfig and --operator need --live.");
            }
            return check(offlineEnvironment(), CrdSource.NONE);
        }
        try (KubernetesClient client = clusterOptions.connect();
                KubeCluster cluster = new KubeCluster(client, /* namespaces= */ List.of())) {
            return check(
                    new DroverRouteEnvironment(
                            LoadedSettings.offline(List.of(givenSettings(), operatorSettings(cluster)))),
                    CrdSource.of(cluster));
        }
    }

    /** Returns the operator's settings. Someone who may read CRDs but not the operator's Secret can do without them. */
    private Map<String, String> operatorSettings(KubeCluster cluster) {
        try {
            return clusterOptions
                    .readActiveRoutes(cluster)
                    .map(StoredRoutes.Content::settings)
                    .orElse(Map.of());
        } catch (KubeApiException e) {
            if (!e.forbidden() || !clusterOptions.operator.isEmpty()) {
                throw e;
            }
            printToStderr("You may not list Secrets, so the check uses your own settings and not the operator's.");
            return Map.of();
        }
    }

    private int check(RouteEnvironment environment, CrdSource crds) {
        RouteSet routes = routes(environment, folder);
        List<Diagnostic> diagnostics =
                new RouteCheck(environment, /* environmentHasAllSettings= */ false, crds).check(routes);
        diagnostics.forEach(this::print);
        long warnings = diagnostics.stream().filter(Diagnostic::warning).count();
        print("%s: %d error(s), %d warning(s)."
                .formatted(
                        folder.isPresent()
                                ? routes.customFiles().size() + " file(s)"
                                : routes.routes().size() + " built-in routes",
                        diagnostics.size() - warnings,
                        warnings));
        return RouteCheck.passed(diagnostics) ? 0 : 1;
    }
}
