package dev.drover.capability.applications;

import static java.util.stream.Collectors.joining;

import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.helm.model.Values;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.LabelSelector;
import dev.drover.component.model.object.LastApplied;
import dev.drover.component.model.object.ObjectNames;
import dev.drover.component.model.object.ShardLabels;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.component.model.rollout.RolloutFunctions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads the spec of an SDSAppBundle, and builds the resources that it asks for in a cluster. */
final class BundleSpec {
    static final List<String> PROVIDERS = List.of("aws", "azure", "vmware", "ssh");
    // Any other text in double braces is left for the chart.
    private static final String CLUSTER_PLACEHOLDER = "{{.cluster}}";

    /** This record holds the values that an application has in the clusters that a selector matches. */
    private record ValuesOverride(String field, LabelSelector selector, String values) {}

    /** This record holds an entry of {@code applications}. Its spec has only the fields of an SDSApplication. */
    private record Entry(String stem, KubeObject spec, String releaseName, List<ValuesOverride> overrides) {}

    private final KubeObject bundle;
    private final List<String> providers;
    private final LabelSelector clusterSelector;
    private final KubeObject manager;
    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, Object> inheritedMetadata;

    /**
     * Reads a spec of the bundle, which may be an earlier one.
     *
     * @throws DroverException for a name or a selector that is not valid
     */
    BundleSpec(KubeObject bundle, Map<String, Object> tree) {
        KubeObject spec = KubeObject.of(tree);
        this.bundle = bundle;
        this.providers =
                Json.array(spec.get("providers")).stream().map(String::valueOf).toList();
        this.clusterSelector = LabelSelector.of("clusterSelector", spec.object("clusterSelector"));
        this.manager = KubeObject.of(spec.object("packagemanager"));
        this.inheritedMetadata = inheritedMetadata(bundle);
        if (!managerName().isEmpty()) {
            SdsKinds.requireName("packagemanager.name", managerName());
        }
        for (Object entry : Json.array(spec.get("applications"))) {
            entries.add(entry("applications[%d]".formatted(entries.size()), KubeObject.of(Json.object(entry))));
        }
    }

    static BundleSpec of(KubeObject bundle) {
        return new BundleSpec(bundle, LastApplied.specWithNulls(bundle));
    }

    /**
     * Throws if any part of the spec is invalid. A typo must not uninstall anything, so the whole bundle waits until
     * the mistake is fixed.
     */
    void validate(List<KubeObject> clusters) {
        for (String provider : providers) {
            if (!PROVIDERS.contains(provider)
                    && clusters.stream()
                            .noneMatch(cluster -> providerOf(cluster).equals(provider))) {
                throw new DroverException("the provider \"%s\" is none of %s, and no SDSCluster here has it"
                        .formatted(provider, String.join(", ", PROVIDERS)));
            }
        }
        // Build the resources for a made-up cluster, so that they are validated even if no cluster matches.
        KubeObject any = SdsKinds.SDSCluster.manifest(bundle, "any");
        packageManager(any).ifPresent(PackageManagerSpec::of);
        Set<List<String>> releases = new HashSet<>();
        for (Entry entry : entries) {
            entry.overrides.forEach(override -> valuesOf(override, any.name()));
            ApplicationSpec application = ApplicationSpec.of(application(entry, any, any.name()));
            if (!releases.add(List.of(application.namespace(), application.release()))) {
                throw new DroverException("two entries would both be the release "
                        + (entry.releaseName.isEmpty() ? entry.stem + "-CLUSTER" : entry.releaseName));
            }
        }
    }

    String managerName() {
        return manager.text("name");
    }

    boolean matches(KubeObject cluster) {
        return !cluster.deleting()
                && matchesProvider(cluster)
                && clusterSelector.matches(cluster.object("metadata", "labels"));
    }

    /** Returns whether a cluster fails to match because of a provider that is unknown, and so may be a typo. */
    boolean mayBeMisspelt(KubeObject cluster) {
        return !matchesProvider(cluster) && !PROVIDERS.contains(providerOf(cluster));
    }

    Optional<KubeObject> packageManager(KubeObject cluster) {
        return managerName().isEmpty()
                ? Optional.empty()
                : Optional.of(
                        resource(SdsKinds.SDSPackageManager, managerName(), cluster, manager, /* specName= */ ""));
    }

    /**
     * Returns the applications for a cluster. Stored formats 1 to 4 passed the placeholder on to the chart, and an existing
     * application that has it keeps it until its values are edited.
     */
    Stream<KubeObject> applications(KubeObject cluster, List<KubeObject> existing) {
        List<KubeObject> withPlaceholder = existing.stream()
                .filter(application -> application.text("spec", "values").contains(CLUSTER_PLACEHOLDER))
                .toList();
        return entries.stream()
                .map(entry -> withPlaceholder.stream()
                        .flatMap(stored -> Stream.of(application(entry, cluster, CLUSTER_PLACEHOLDER))
                                .filter(unreplaced -> unreplaced.name().equals(stored.name())
                                        && unreplaced.text("spec", "values").equals(stored.text("spec", "values"))))
                        .findAny()
                        .orElseGet(() -> application(entry, cluster, cluster.name())));
    }

    private boolean matchesProvider(KubeObject cluster) {
        return providers.isEmpty() || providers.contains(providerOf(cluster));
    }

    private Entry entry(String field, KubeObject entry) {
        String managerName = SdsKinds.requireName(
                "packageManager.name", SdsKinds.firstNonEmpty(entry.text("packageManager", "name"), managerName()));
        String name = SdsKinds.requireName("the name of an application", entry.text("name"));
        List<ValuesOverride> overrides = new ArrayList<>();
        for (Object listed : Json.array(entry.get("overrides"))) {
            String path = "%s.overrides[%d]".formatted(field, overrides.size());
            KubeObject override = KubeObject.of(Json.object(listed));
            overrides.add(new ValuesOverride(
                    path + ".values",
                    LabelSelector.of(path + ".selector", override.object("selector")),
                    override.text("values")));
        }
        Map<String, Object> spec = new LinkedHashMap<>(entry);
        spec.keySet().removeAll(Set.of("releaseName", "overrides"));
        spec.put("packageManager", Map.of("name", managerName));
        String releaseName = entry.text("releaseName");
        return new Entry(
                name + "-" + managerName,
                KubeObject.of(spec),
                releaseName.isEmpty() ? "" : SdsKinds.requireName(field + ".releaseName", releaseName),
                overrides);
    }

    private KubeObject application(Entry entry, KubeObject cluster, String replacement) {
        Map<String, Object> spec = new LinkedHashMap<>(entry.spec);
        spec.computeIfPresent("values", (field, text) -> text.toString().replace(CLUSTER_PLACEHOLDER, replacement));
        List<ValuesOverride> overrides = entry.overrides.stream()
                .filter(override -> override.selector.matches(cluster.object("metadata", "labels")))
                .toList();
        // The merged values go into the text, where their nulls and empty maps survive being applied.
        if (spec.get("valuesObject") != null || !overrides.isEmpty()) {
            Values values = ApplicationSpec.valuesOf(KubeObject.of(spec));
            for (ValuesOverride override : overrides) {
                values = values.overlaidWith(valuesOf(override, replacement));
            }
            spec.remove("valuesObject");
            spec.put("values", values.toFile().replace(CLUSTER_PLACEHOLDER, replacement));
        }
        return resource(SdsKinds.SDSApplication, entry.stem, cluster, spec, entry.releaseName);
    }

    private static Values valuesOf(ValuesOverride override, String clusterName) {
        try {
            return Values.parse(override.values.replace(CLUSTER_PLACEHOLDER, clusterName));
        } catch (DroverException e) {
            throw new DroverException(override.field + ": " + e.getMessage(), e);
        }
    }

    private KubeObject resource(
            SdsKinds kind, String stem, KubeObject cluster, Map<String, Object> fields, String specName) {
        String name = ObjectNames.fit(stem + "-" + cluster.name(), "", ObjectNames.MAX_SUBDOMAIN);
        Map<String, Object> spec = new LinkedHashMap<>(fields);
        spec.put("name", SdsKinds.firstNonEmpty(specName, name));
        spec.put("cluster", Map.of("name", cluster.name()));
        return kind.manifest(bundle, name)
                .patched(Map.of("metadata", inheritedMetadata, "spec", withoutEmptyMaps(spec)));
    }

    private static Map<String, Object> inheritedMetadata(KubeObject bundle) {
        Map<String, String> annotations = new TreeMap<>();
        Stream.of(UserIntent.ADOPT, UserIntent.RETRY)
                .forEach(annotation -> annotations.put(annotation, bundle.annotation(annotation)));
        // The approval of a stage is the bundle's own.
        annotations.put(
                AcceptedReleaseRequest.APPROVAL,
                Stream.of(bundle.annotation(AcceptedReleaseRequest.APPROVAL).split(",", -1))
                        .filter(approval -> !approval.strip().startsWith(RolloutFunctions.APPROVAL_PREFIX))
                        .collect(joining(",")));
        annotations.values().removeIf(String::isEmpty);
        String shard = bundle.label(ShardLabels.LABEL);
        return Map.of(
                "labels", shard.isEmpty() ? Map.of() : Map.of(ShardLabels.LABEL, shard), "annotations", annotations);
    }

    /** Removes empty maps. A server-side apply turns a map that it empties into null, which the schema then refuses. */
    private static Map<String, Object> withoutEmptyMaps(Map<String, Object> tree) {
        Map<String, Object> kept = new LinkedHashMap<>(tree);
        kept.replaceAll((key, value) -> value instanceof Map ? withoutEmptyMaps(Json.object(value)) : value);
        kept.values().removeIf(Map.of()::equals);
        return kept;
    }

    private static String providerOf(KubeObject cluster) {
        return cluster.text("spec", "provider");
    }
}
