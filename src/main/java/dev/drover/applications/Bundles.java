package dev.drover.applications;

import static java.util.stream.Collectors.joining;

import dev.drover.component.model.Dependencies;
import dev.drover.component.model.Digest;
import dev.drover.component.model.Intent;
import dev.drover.component.model.Json;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.Marks;
import dev.drover.component.model.Names;
import dev.drover.component.model.Problem;
import dev.drover.component.model.Shard;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The bean {@code bundles}: which package managers and applications an SDSAppBundle stands for. They carry its UID in
 * a label and have no owner, so that they stay when it is retained.
 */
public final class Bundles {
    private static final List<String> PROVIDERS = List.of("aws", "azure", "vmware", "ssh");
    private static final int MAX_NAMED = 3;

    /** The lists are of the bundle's namespace. */
    public BundlePlan plan(
            KubeObject bundle,
            List<KubeObject> clusters,
            List<KubeObject> managers,
            List<KubeObject> applications,
            Intent intent) {
        Map<String, KubeObject> wanted = new LinkedHashMap<>();
        try {
            if (!intent.deleting()) {
                check(bundle, clusters);
                clusters.stream()
                        .filter(cluster -> matches(bundle, cluster))
                        .flatMap(cluster -> resources(bundle, cluster.name()))
                        .forEach(resource -> {
                            if (wanted.put(resource.toString(), resource) != null) {
                                throw new Problem("two entries would both be " + resource);
                            }
                        });
            }
        } catch (Problem e) {
            return new BundlePlan(
                    BundlePlan.State.Invalid, Problem.describe(e), Sds.Phase.Failed.status(), List.of(), List.of());
        }

        Map<String, KubeObject> existing = Stream.concat(managers.stream(), applications.stream())
                .collect(Collectors.toMap(KubeObject::toString, object -> object));
        List<KubeObject> foreign = wanted.keySet().stream()
                .flatMap(key -> Stream.ofNullable(existing.get(key)))
                .filter(object -> !Marks.madeFor(bundle, object)
                        && !(intent.adopt() && object.label(Marks.OWNER).isEmpty()))
                .toList();
        List<KubeObject> surplus = existing.values().stream()
                .filter(object -> Marks.madeFor(bundle, object) && !wanted.containsKey(object.toString()))
                .filter(object -> intent.deleting()
                        || clusters.stream()
                                .noneMatch(cluster -> cluster.name().equals(object.text("spec", "cluster", "name"))
                                        && inDoubt(bundle, cluster)))
                .toList();
        foreign.forEach(object -> wanted.remove(object.toString()));
        // The resource that a write changes does not wake the bundle, but the status that follows does.
        List<KubeObject> unready = Stream.concat(
                        surplus.stream(),
                        wanted.values().stream()
                                .flatMap(resource ->
                                        unready(resource, Optional.ofNullable(existing.get(resource.toString())))
                                                .stream()))
                .toList();
        List<KubeObject> stalled = unready.stream()
                .filter(object -> object.observed()
                        && object.condition("Stalled").text("status").equals("True"))
                .toList();

        BundlePlan.State state = !foreign.isEmpty()
                ? BundlePlan.State.Foreign
                : !stalled.isEmpty()
                        ? BundlePlan.State.Failed
                        : unready.isEmpty() ? BundlePlan.State.Implemented : BundlePlan.State.Working;
        String detail = switch (state) {
            case Foreign -> named(foreign);
            case Failed ->
                named(stalled) + ": " + stalled.get(0).condition("Stalled").text("message");
            case Working -> named(unready);
            default ->
                "%d resource(s) are Ready%s"
                        .formatted(
                                wanted.size(),
                                bundle.text("spec", "k8sversion").isEmpty() ? "" : ". k8sversion is not used");
        };
        Sds.Phase phase = switch (state) {
            case Implemented -> Sds.Phase.Implemented;
            case Working -> Sds.Phase.Installing;
            default -> Sds.Phase.Failed;
        };
        return new BundlePlan(
                state,
                detail,
                phase.status(),
                List.copyOf(wanted.values()),
                surplus.stream().filter(object -> !object.deleting()).toList());
    }

    private static Optional<KubeObject> unready(KubeObject wanted, Optional<KubeObject> existing) {
        if (existing.isEmpty() || !existing.get().annotation(Marks.APPLIED).equals(Digest.of(wanted))) {
            return Optional.of(wanted);
        }
        return existing.filter(object -> !Dependencies.ready(object));
    }

    /** A typo must not uninstall anything, so the whole bundle waits until it is mended. */
    private static void check(KubeObject bundle, List<KubeObject> clusters) {
        for (String provider : providers(bundle)) {
            if (!PROVIDERS.contains(provider)
                    && clusters.stream().noneMatch(cluster -> provider(cluster).equals(provider))) {
                throw new Problem("the provider \"%s\" is none of %s, and no SDSCluster here has it"
                        .formatted(provider, String.join(", ", PROVIDERS)));
            }
        }
        resources(bundle, "any").forEach(resource -> {
            if (resource.kind().equals(Sds.SDSApplication.name())) {
                ApplicationSpec.of(resource);
            } else {
                Identity.of(resource);
            }
        });
    }

    private static boolean matches(KubeObject bundle, KubeObject cluster) {
        return !cluster.deleting()
                && (providers(bundle).isEmpty() || providers(bundle).contains(provider(cluster)));
    }

    /** Whether it may have stopped matching only because its provider is misspelt. */
    private static boolean inDoubt(KubeObject bundle, KubeObject cluster) {
        return !cluster.deleting() && !matches(bundle, cluster) && !PROVIDERS.contains(provider(cluster));
    }

    private static Stream<KubeObject> resources(KubeObject bundle, String cluster) {
        KubeObject manager = KubeObject.of(bundle.object("spec", "packagemanager"));
        Stream<KubeObject> own = Stream.of(manager.text("name"))
                .filter(name -> !name.isEmpty())
                .map(name -> resource(
                        Sds.SDSPackageManager, bundle, Sds.name("packagemanager.name", name), cluster, manager));
        Stream<KubeObject> applications = Json.array(bundle.at("spec", "applications")).stream()
                .map(entry -> {
                    KubeObject spec = KubeObject.of(Json.object(entry));
                    String uses = Sds.name(
                            "packageManager.name",
                            Sds.either(spec.text("packageManager", "name"), manager.text("name")));
                    String name = Sds.name("the name of an application", spec.text("name"));
                    return resource(
                            Sds.SDSApplication,
                            bundle,
                            name + "-" + uses,
                            cluster,
                            spec.patched(Map.of("packageManager", Map.of("name", uses))));
                });
        return Stream.concat(own, applications);
    }

    private static KubeObject resource(Sds kind, KubeObject bundle, String stem, String cluster, KubeObject spec) {
        String name = Names.fit(stem + "-" + cluster, "", Names.MAX_SUBDOMAIN);
        Map<String, String> passedOn = Stream.of(Intent.ADOPT, Intent.RETRY)
                .filter(annotation -> !bundle.annotation(annotation).isEmpty())
                .collect(Collectors.toMap(annotation -> annotation, bundle::annotation));
        Map<String, String> labels = new HashMap<>(Marks.of(bundle));
        if (!bundle.label(Shard.LABEL).isEmpty()) {
            labels.put(Shard.LABEL, bundle.label(Shard.LABEL));
        }
        return kind.manifest(bundle, name)
                .patched(Map.of(
                        "metadata",
                        Map.of("labels", labels, "annotations", passedOn),
                        "spec",
                        withoutEmptyMaps(spec.patched(Map.of("name", name, "cluster", Map.of("name", cluster))))));
    }

    /** A server-side apply turns a map that it empties into null, which the schema then refuses. */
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

    private static String named(List<KubeObject> objects) {
        return objects.stream()
                        .limit(MAX_NAMED)
                        .map(object -> object.kind() + " " + object.name())
                        .collect(joining(", "))
                + (objects.size() > MAX_NAMED ? " and %d more".formatted(objects.size() - MAX_NAMED) : "");
    }
}
