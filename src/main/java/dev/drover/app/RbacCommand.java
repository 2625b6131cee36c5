package dev.drover.app;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.ObjectNames;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.routing.dryrun.RouteEnvironment;
import dev.drover.routing.rbac.RbacManifests;
import dev.drover.routing.rbac.RequiredPermissions;
import dev.drover.routing.source.InvalidFilesException;
import dev.drover.routing.source.RouteSet;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Implements {@code drover rbac}, which prints the permissions that a folder of routes needs. */
@Command(
        name = "rbac",
        description = "Prints the Kubernetes permissions that a folder's routes need, beyond Drover's own. Whatever the"
                + " files do not show is reported on standard error.")
final class RbacCommand extends Subcommand {
    enum Format {
        MANIFESTS,
        VALUES
    }

    @Parameters(paramLabel = "DIR", description = "The folder of custom routes.")
    Path folder = Path.of("");

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description =
                    "Either manifests, for kubectl apply, or values, for Drover's chart. The default is manifests.")
    Format format = Format.MANIFESTS;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "The name of the roles. The default is drover-routes- and the folder's name.")
    Optional<String> name = Optional.empty();

    @Mixin
    ServiceAccountOption serviceAccount = new ServiceAccountOption();

    @Override
    public Integer call() {
        if (name.filter(given -> !ObjectNames.isSubdomain(given)).isPresent()) {
            throw new DroverException("--name takes lower-case letters, digits, dashes and dots.");
        }
        Optional<ObjectRef> account = serviceAccount.account();
        RouteEnvironment environment = offlineEnvironment();
        RouteSet routes = routes(environment, Optional.of(folder));
        InvalidFilesException.throwIfAny(routes.diagnostics().stream().filter(diagnostic -> !diagnostic.warning()));

        RequiredPermissions required = RequiredPermissions.of(routes, environment);
        RbacManifests rbac = new RbacManifests(required.permissions(), environment.namespaces());
        required.warnings().forEach(this::printToStderr);
        if (format == Format.MANIFESTS && account.isEmpty() && rbac.needsOwnNamespace()) {
            printToStderr(
                    "The Role belongs in Drover's namespace. Give --service-account, or give kubectl that namespace.");
        }
        print(
                switch (format) {
                    case MANIFESTS -> rbac.manifests(name.orElseGet(() -> RbacManifests.roleNameFor(folder)), account);
                    case VALUES -> rbac.chartValues();
                });
        return 0;
    }
}
