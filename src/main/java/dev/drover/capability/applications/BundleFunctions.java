package dev.drover.capability.applications;

import static java.util.stream.Collectors.joining;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.dependency.DesiredChildren;
import dev.drover.component.model.dependency.Readiness;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.component.model.rollout.RolloutFunctions;
import dev.drover.component.model.rollout.RolloutTarget;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out which resources an SDSAppBundle needs. Such a bundle gives every SDSCluster that it matches a set of
 * SDSApplications (Helm releases) and a package manager (the ServiceAccount that Helm runs as). Routes know this class
 * as the bean {@code bundles}.
 */
public final class BundleFunctions {
    /** With "true" in this annotation of an SDSCluster, bundles leave its resources as they are. */
    private static final String SKIP = "drover.dev/skip-rollouts";

    /** Plans a bundle, given the SDSClusters, the SDSPackageManagers and the SDSApplications in the bundle's namespace. */
    public BundlePlan plan(
            KubeObject bundle,
            List<KubeObject> clusters,
            List<KubeObject> managers,
            List<KubeObject> applications,
            UserIntent intent) {
        if (intent.deleting()) {
            return BundlePlan.withoutObjects(BundlePlan.State.Valid, "");
        }
        Map<String, KubeObject> othersManagers = managers.stream()
                .filter(manager -> !DesiredChildren.isOwn(manager, intent.identity()))
                .collect(Collectors.toMap(KubeObject::name, manager -> manager));
        Map<String, List<KubeObject>> ownApplications = applications.stream()
                .filter(application -> DesiredChildren.isOwn(application, intent.identity()))
                .collect(Collectors.groupingBy(BundleFunctions::clusterOf));
        Optional<Map<String, Object>> stableSpec = Optional.ofNullable(new RolloutFunctions().stableSpec(bundle));
        try {
            BundleSpec spec = BundleSpec.of(bundle);
            spec.validate(clusters);
            List<KubeObject> objects = objects(spec, clusters, othersManagers, ownApplications);
            checkPackageManagers(objects, othersManagers.values());
            return new BundlePlan(
                    BundlePlan.State.Valid,
                    bundle.text("spec", "k8sversion").isEmpty() ? "" : ". k8sversion is not used",
                    objects,
                    stableSpec
                            .map(stable ->
                                    objects(new BundleSpec(bundle, stable), clusters, othersManagers, ownApplications))
                            .orElse(null),
                    clusters.stream()
                            .filter(cluster -> !matchIsUncertain(spec, cluster))
                            .map(cluster -> target(cluster, ownApplications.getOrDefault(cluster.name(), List.of())))
                            .toList());
        } catch (DroverException e) {
            return BundlePlan.withoutObjects(BundlePlan.State.Invalid, DroverException.describe(e));
        }
    }

    /**
     * Finds the bundle's package managers that it no longer wants and that another bundle does. Each entry of the result
     * has a package manager's {@code name}, and the {@code patch} that makes it the other bundle's.
     */
    public List<Map<String, Object>> handOvers(
            KubeObject bundle,
            List<KubeObject> bundles,
            List<KubeObject> clusters,
            List<KubeObject> managers,
            UserIntent intent) {
        Map<KubeObject, BundleSpec> heirs = new LinkedHashMap<>();
        bundles.stream()
                .filter(other -> !other.deleting() && !other.name().equals(bundle.name()))
                .forEach(other -> readable(other).ifPresent(spec -> heirs.put(other, spec)));
        Optional<BundleSpec> own = readable(bundle);
        if (heirs.isEmpty() || (own.isEmpty() && !intent.deleting())) {
            return List.of();
        }
        Map<String, KubeObject> clustersByName =
                clusters.stream().collect(Collectors.toMap(KubeObject::name, cluster -> cluster));
        List<Map<String, Object>> handOvers = new ArrayList<>();
        for (KubeObject manager : managers) {
            KubeObject cluster = clustersByName.get(clusterOf(manager));
            if (cluster != null
                    && DesiredChildren.isOwn(manager, intent.identity())
                    && (intent.deleting() || givesUp(own.orElseThrow(), manager, cluster))) {
                heirs.entrySet().stream()
                        .filter(heir -> wanted(heir.getValue(), manager, cluster)
                                .filter(wanted -> isShared(wanted, manager))
                                .isPresent())
                        .findFirst()
                        .ifPresent(heir -> handOvers.add(Map.of(
                                "name",
                                manager.name(),
                                "patch",
                                Map.of("metadata", Map.of("labels", DesiredChildren.labelsOf(heir.getKey()))))));
            }
        }
        return handOvers;
    }

    /** Returns the status fields for a value of {@code status.phase}. */
    public Map<String, @Nullable Object> status(String phase) {
        return SdsKinds.Phase.valueOf(phase).status();
    }

    private static Optional<BundleSpec> readable(KubeObject bundle) {
        try {
            return Optional.of(BundleSpec.of(bundle));
        } catch (DroverException invalid) {
            return Optional.empty();
        }
    }

    private static boolean givesUp(BundleSpec spec, KubeObject manager, KubeObject cluster) {
        return !matchIsUncertain(spec, cluster)
                && wanted(spec, manager, cluster).isEmpty();
    }

    /** Returns what a spec asks for under the name of an existing package manager. */
    private static Optional<KubeObject> wanted(BundleSpec spec, KubeObject manager, KubeObject cluster) {
        return spec.packageManager(cluster)
                .filter(wanted -> spec.matches(cluster) && wanted.name().equals(manager.name()));
    }

    private static List<KubeObject> objects(
            BundleSpec spec,
            List<KubeObject> clusters,
            Map<String, KubeObject> othersManagers,
            Map<String, List<KubeObject>> ownApplications) {
        Map<String, KubeObject> desired = new LinkedHashMap<>();
        clusters.stream()
                .filter(spec::matches)
                .flatMap(cluster -> Stream.concat(
                        spec
                                .packageManager(cluster)
                                .filter(manager -> !isShared(manager, othersManagers.get(manager.name())))
                                .stream(),
                        spec.applications(cluster, ownApplications.getOrDefault(cluster.name(), List.of()))))
                .forEach(resource -> {
                    if (desired.put(resource.toString(), resource) != null) {
                        throw new DroverException("two entries would both be " + resource);
                    }
                });
        return List.copyOf(desired.values());
    }

    /** Returns whether another bundle already keeps the very package manager that this bundle asks for. */
    private static boolean isShared(KubeObject desired, @Nullable KubeObject existing) {
        if (existing == null || existing.label(ManagedObjectLabels.OWNER).isEmpty()) {
            return false;
        }
        try {
            return PackageManagerSpec.of(existing).equals(PackageManagerSpec.of(desired));
        } catch (DroverException invalid) {
            return false;
        }
    }

    /**
     * Throws if an application names a package manager that no matching cluster has. If only some clusters lack the
     * package manager, that is no error, since the user may still create it for them.
     */
    private static void checkPackageManagers(List<KubeObject> desired, Collection<KubeObject> others) {
        Set<List<String>> available = Stream.concat(desired.stream(), others.stream())
                .filter(object -> object.kind().equals(SdsKinds.SDSPackageManager.name()))
                .map(manager -> List.of(manager.name(), clusterOf(manager)))
                .collect(Collectors.toSet());
        Map<String, Boolean> exists = new TreeMap<>();
        for (KubeObject resource : desired) {
            if (resource.kind().equals(SdsKinds.SDSApplication.name())) {
                String named = resource.text("spec", "packageManager", "name");
                boolean found = ApplicationSpec.packageManagerNames(named, clusterOf(resource))
                        .anyMatch(name -> available.contains(List.of(name, clusterOf(resource))));
                exists.merge(named, found, Boolean::logicalOr);
            }
        }
        exists.forEach((name, found) -> {
            if (!found) {
                throw new DroverException(
                        "packageManager.name \"%s\" is not the bundle's packagemanager, and no matching cluster has another of that name. Correct it, or create that package manager"
                                .formatted(name));
            }
        });
    }

    private static RolloutTarget target(KubeObject cluster, List<KubeObject> applications) {
        return new RolloutTarget(
                cluster.name(),
                cluster.object("metadata", "labels"),
                /* unreachable= */ !Readiness.isReady(cluster),
                /* skipped= */ cluster.annotation(SKIP).strip().equalsIgnoreCase("true"),
                /* leaving= */ cluster.deleting(),
                /* retrying= */ applications.stream()
                        .anyMatch(application -> application.at("status", "memory", "failures") != null),
                applications.stream()
                        .filter(application ->
                                !application.text("status", "chartVersion").isEmpty())
                        .map(application -> entryNameOf(application) + " " + application.text("status", "chartVersion"))
                        .sorted()
                        .collect(joining(", ")));
    }

    /** An application's name is NAME-PACKAGEMANAGER-CLUSTER, unless it had to be shortened. */
    private static String entryNameOf(KubeObject application) {
        String suffix = "-" + application.text("spec", "packageManager", "name") + "-" + clusterOf(application);
        String name = application.name();
        return name.endsWith(suffix) ? name.substring(0, name.length() - suffix.length()) : name;
    }

    private static String clusterOf(KubeObject resource) {
        return resource.text("spec", "cluster", "name");
    }

    /**
     * Tells whether the bundle must keep its resources for a cluster that does not match. Deleting them would uninstall
     * releases, which is wrong in two cases. The cluster's provider is unknown, so it may be a typo. Or the SDSCluster
     * is being deleted, but its releases are meant to stay.
     *
     * <p>The Ready reason tells the two kinds of deletion apart. An SDSCluster whose releases are to be uninstalled
     * waits for them with the reason StillNeeded. An SDSCluster that is retained, or deleted with its CRD, does not
     * wait.
     */
    private static boolean matchIsUncertain(BundleSpec spec, KubeObject cluster) {
        return cluster.deleting()
                ? !cluster.condition("Ready").text("reason").equals("StillNeeded")
                : spec.mayBeMisspelt(cluster);
    }
}
