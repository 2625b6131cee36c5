package dev.drover.capability.applications;

import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.dependency.DesiredChildren;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.LastApplied;
import dev.drover.component.model.object.ObjectNames;
import dev.drover.component.model.object.ShardLabels;
import dev.drover.component.model.ownership.UserIntent;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out which resources an SDSAppBundle needs. Such a bundle gives every SDSCluster whose provider it matches a set
 * of SDSApplications (Helm releases) and a package manager (the ServiceAccount that Helm runs as). Routes know this
 * class as the bean {@code bundles}.
 */
public final class BundleFunctions {
    private static final List<String> PROVIDERS = List.of("aws", "azure", "vmware", "ssh");

    /** Plans a bundle, given the SDSClusters and the SDSPackageManagers in the bundle's namespace. */
    public BundlePlan plan(KubeObject bundle, List<KubeObject> clusters, List<KubeObject> managers, UserIntent intent) {
        if (intent.deleting()) {
            return BundlePlan.withoutObjects(BundlePlan.State.Valid, "");
        }
        Map<String, KubeObject> desired = new LinkedHashMap<>();
        try {
            validate(bundle, clusters);
            clusters.stream()
                    .filter(cluster -> matches(bundle, cluster))
                    .flatMap(cluster -> resources(bundle, cluster.name()))
                    .forEach(resource -> {
                        if (desired.put(resource.toString(), resource) != null) {
                            throw new DroverException("two entries would both be " + resource);
                        }
                    });
            checkPackageManagers(
                    desired.values(),
                    managers.stream()
                            .filter(manager -> !DesiredChildren.isOwn(manager, intent.identity()))
                            .toList());
        } catch (DroverException e) {
            return BundlePlan.withoutObjects(BundlePlan.State.Invalid, DroverException.describe(e));
        }
        return new BundlePlan(
                BundlePlan.State.Valid,
                bundle.text("spec", "k8sversion").isEmpty() ? "" : ". k8sversion is not used",
                List.copyOf(desired.values()),
                clusters.stream()
                        .filter(cluster -> !matchIsUncertain(bundle, cluster))
                        .map(KubeObject::name)
                        .toList());
    }

    /** Returns the status fields for a value of {@code status.phase}. */
    public Map<String, @Nullable Object> status(String phase) {
        return SdsKinds.Phase.valueOf(phase).status();
    }

    /**
     * Throws if any part of the bundle is invalid. A typo must not uninstall anything, so the whole bundle waits until
     * the mistake is fixed.
     */
    private static void validate(KubeObject bundle, List<KubeObject> clusters) {
        for (String provider : providers(bundle)) {
            if (!PROVIDERS.contains(provider)
                    && clusters.stream().noneMatch(cluster -> provider(cluster).equals(provider))) {
                throw new DroverException("the provider \"%s\" is none of %s, and no SDSCluster here has it"
                        .formatted(provider, String.join(", ", PROVIDERS)));
            }
        }
        // Build the resources for a made-up cluster, so that they are validated even if no cluster matches.
        resources(bundle, "any").forEach(resource -> {
            if (resource.kind().equals(SdsKinds.SDSApplication.name())) {
                ApplicationSpec.of(resource);
            } else {
                PackageManagerSpec.of(resource);
            }
        });
    }

    /**
     * Throws if an application names a package manager that no matching cluster has. If only some clusters lack the
     * package manager, that is no error, since the user may still create it for them.
     */
    private static void checkPackageManagers(Collection<KubeObject> desired, List<KubeObject> others) {
        Set<List<String>> available = Stream.concat(desired.stream(), others.stream())
                .filter(object -> object.kind().equals(SdsKinds.SDSPackageManager.name()))
                .map(manager -> List.of(manager.name(), clusterOf(manager)))
                .collect(Collectors.toSet());
        Map<String, Boolean> exists = new TreeMap<>();
        for (KubeObject resource : desired) {
            if (resource.kind().equals(SdsKinds.SDSApplication.name())) {
                ApplicationSpec spec = ApplicationSpec.of(resource);
                boolean found = spec.packageManagers(resource).stream()
                        .anyMatch(ref -> available.contains(List.of(ref.name(), spec.cluster())));
                exists.merge(spec.packageManager(), found, Boolean::logicalOr);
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

    private static String clusterOf(KubeObject resource) {
        return resource.text("spec", "cluster", "name");
    }

    private static boolean matches(KubeObject bundle, KubeObject cluster) {
        return !cluster.deleting()
                && (providers(bundle).isEmpty() || providers(bundle).contains(provider(cluster)));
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
    private static boolean matchIsUncertain(KubeObject bundle, KubeObject cluster) {
        return cluster.deleting()
                ? !cluster.condition("Ready").text("reason").equals("StillNeeded")
                : !matches(bundle, cluster) && !PROVIDERS.contains(provider(cluster));
    }

    private static Stream<KubeObject> resources(KubeObject bundle, String cluster) {
        KubeObject manager = KubeObject.of(bundle.object("spec", "packagemanager"));
        Stream<KubeObject> own = Stream.of(manager.text("name"))
                .filter(name -> !name.isEmpty())
                .map(name -> resource(
                        SdsKinds.SDSPackageManager,
                        bundle,
                        SdsKinds.requireName("packagemanager.name", name),
                        cluster,
                        manager));
        Stream<KubeObject> applications = Json.array(
                        LastApplied.specWithNulls(bundle).get("applications"))
                .stream()
                .map(entry -> {
                    KubeObject spec = withValuesAsText(KubeObject.of(Json.object(entry)));
                    String managerName = SdsKinds.requireName(
                            "packageManager.name",
                            SdsKinds.firstNonEmpty(spec.text("packageManager", "name"), manager.text("name")));
                    String name = SdsKinds.requireName("the name of an application", spec.text("name"));
                    return resource(
                            SdsKinds.SDSApplication,
                            bundle,
                            name + "-" + managerName,
                            cluster,
                            spec.patched(Map.of("packageManager", Map.of("name", managerName))));
                });
        return Stream.concat(own, applications);
    }

    private static KubeObject resource(SdsKinds kind, KubeObject bundle, String stem, String cluster, KubeObject spec) {
        String name = ObjectNames.fit(stem + "-" + cluster, "", ObjectNames.MAX_SUBDOMAIN);
        Map<String, String> inheritedAnnotations = Stream.of(
                        UserIntent.ADOPT, UserIntent.RETRY, AcceptedReleaseRequest.APPROVAL)
                .filter(annotation -> !bundle.annotation(annotation).isEmpty())
                .collect(Collectors.toMap(annotation -> annotation, bundle::annotation));
        String shard = bundle.label(ShardLabels.LABEL);
        Map<String, String> labels = shard.isEmpty() ? Map.of() : Map.of(ShardLabels.LABEL, shard);
        return kind.manifest(bundle, name)
                .patched(Map.of(
                        "metadata",
                        Map.of("labels", labels, "annotations", inheritedAnnotations),
                        "spec",
                        withoutEmptyMaps(spec.patched(Map.of("name", name, "cluster", Map.of("name", cluster))))));
    }

    /** Moves {@code valuesObject} into the text {@code values}, where its nulls and empty maps survive being applied. */
    private static KubeObject withValuesAsText(KubeObject spec) {
        return spec.get("valuesObject") == null
                ? spec
                : spec.patched(Map.of("values", ApplicationSpec.valuesOf(spec).toFile()))
                        .patched(Collections.singletonMap("valuesObject", null));
    }

    /** Removes empty maps. A server-side apply turns a map that it empties into null, which the schema then refuses. */
    private static Map<String, Object> withoutEmptyMaps(Map<String, Object> tree) {
        Map<String, Object> kept = new LinkedHashMap<>(tree);
        kept.replaceAll((key, value) -> value instanceof Map ? withoutEmptyMaps(Json.object(value)) : value);
        kept.values().removeIf(Map.of()::equals);
        return kept;
    }

    private static List<String> providers(KubeObject bundle) {
        return Json.array(bundle.at("spec", "providers")).stream()
                .map(String::valueOf)
                .toList();
    }

    private static String provider(KubeObject cluster) {
        return cluster.text("spec", "provider");
    }
}
