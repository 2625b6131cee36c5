package dev.drover.routing.live;

import dev.drover.component.kube.crd.CustomCrdInstaller;
import dev.drover.component.model.DroverException;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.InvalidFilesException;
import dev.drover.routing.source.ManifestReader;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.YamlNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Installs the CRDs among the custom files, but only those of kinds that a custom route reconciles. Any other CRD is
 * taken for a copy of another project's, which is there for {@code drover check}. No CRD is ever deleted.
 */
public final class RouteCrds {
    private final CustomCrdInstaller installer;

    public RouteCrds(CustomCrdInstaller installer) {
        this.installer = installer;
    }

    /** Returns the CRDs that Drover would install for a set of routes. */
    public static List<YamlNode> toInstall(RouteSet routes) {
        Set<String> reconciled = routes.routes().stream()
                .filter(route -> !route.builtIn())
                .flatMap(route -> route.from().stream())
                .filter(from -> from.scheme().equals("reconcile"))
                .map(EndpointUri::path)
                .collect(Collectors.toSet());
        return routes.crds().stream()
                .filter(crd -> reconciled.contains(nameOf(crd)))
                .filter(crd ->
                        routes.base().consumersOf("reconcile:" + nameOf(crd)).isEmpty())
                .toList();
    }

    public static String nameOf(YamlNode crd) {
        return crd.get("metadata").map(metadata -> metadata.text("name")).orElse("");
    }

    /**
     * Creates or upgrades the CRDs of a set that has passed the check.
     *
     * @return a warning for each CRD that was left alone although it may differ from its file
     * @throws InvalidFilesException if a CRD cannot be installed
     */
    List<Diagnostic> install(RouteSet routes) throws InterruptedException {
        List<Diagnostic> warnings = new ArrayList<>();
        Map<String, YamlNode> installed = new HashMap<>();
        for (YamlNode crd : toInstall(routes)) {
            YamlNode earlier = installed.putIfAbsent(nameOf(crd), crd);
            if (earlier != null) {
                warnings.add(crd.location().warning("Drover uses the CRD of this name at %s. Keep one.", earlier));
                continue;
            }
            try {
                installer
                        .install(ManifestReader.of(crd))
                        .ifPresent(warning -> warnings.add(crd.location().warning("%s", warning)));
            } catch (DroverException e) {
                throw located(crd, e);
            }
        }
        return warnings;
    }

    /** Creates the missing CRDs of the stored routes. It upgrades none, since the cluster may have a newer version. */
    void createMissing(RouteSet routes) throws InterruptedException {
        for (YamlNode crd : toInstall(routes)) {
            try {
                installer.createIfMissing(ManifestReader.of(crd));
            } catch (DroverException e) {
                throw located(crd, e);
            }
        }
    }

    private static InvalidFilesException located(YamlNode crd, DroverException failure) {
        return failure instanceof InvalidFilesException invalid
                ? invalid
                : new InvalidFilesException(crd.location().error("%s", DroverException.describe(failure)));
    }
}
