package dev.drover.capability.etcd;

import static java.util.stream.Collectors.joining;

import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectTemplate;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the Pods, volumes, Services and PodDisruptionBudget of a cluster from the templates and the spec. */
final class EtcdManifests {
    private static final int FIRST_MINOR_WITH_ONLY_ETCDUTL = 6;

    private final KubeObject resource;
    private final EtcdSpec spec;

    /** The stored state, which is kept in {@code status.memory} between reconciles. */
    private final EtcdClusterMemory memory;

    private final EtcdPolicy policy;
    private final Function<EtcdTemplate, ObjectTemplate> templates;

    EtcdManifests(
            EtcdSpec spec,
            EtcdClusterMemory memory,
            EtcdPolicy policy,
            Function<EtcdTemplate, ObjectTemplate> templates) {
        this.resource = spec.resource();
        this.spec = spec;
        this.memory = memory;
        this.policy = policy;
        this.templates = templates;
    }

    /** Returns the host of a URL of the form {@code SCHEME://HOST:PORT}. */
    static String hostOf(String peerUrl) {
        return peerUrl.replaceFirst("^\\w+://([^:]*).*", "$1");
    }

    /**
     * Returns whether a new member gets a volume of the default storage class, because the spec has neither a claim nor
     * {@code ephemeral}.
     */
    boolean usesDefaultVolumes() {
        return !spec.specifiesStorage() && !memory.withoutVolumes();
    }

    /** Returns the spec of a new member's PersistentVolumeClaim, which is empty if the member gets no volume. */
    Map<String, Object> claimSpec() {
        return usesDefaultVolumes()
                ? Map.of(
                        "accessModes",
                        List.of("ReadWriteOnce"),
                        "resources",
                        Map.of("requests", Map.of("storage", policy.volumeSize())))
                : spec.claimSpec();
    }

    /**
     * Returns a digest of the fields of {@code spec.pod} that a new Pod would apply to an existing member. The digest is
     * stored, so its derivation must not change.
     */
    String podSettingsDigest() {
        Map<String, Object> fields = new TreeMap<>(spec.pod());
        fields.keySet().removeAll(List.of("persistentVolumeClaimSpec", "ephemeral", "ClusterDomain"));
        return Digest.of(fields, claimSpec().isEmpty());
    }

    /** Returns the variables for the member's database, which fit its volume or the volume that it will get. */
    Map<String, String> databaseSettings(MemberStatus member) {
        return DatabaseSettings.environment(
                spec,
                member.volume()
                        .map(DatabaseSettings::usableBytes)
                        .orElseGet(() -> DatabaseSettings.requestedBytes(claimSpec())));
    }

    /** Builds the client Service. While the cluster is not open to clients, the Service selects no Pod. */
    KubeObject clientService(boolean open) {
        KubeObject service = supportingObject(EtcdTemplate.CLIENT_SERVICE, Map.of("cluster", resource.name()));
        // No Pod has the label drover.dev/closed.
        return open
                ? service
                : service.patched(Map.of("spec", Map.of("selector", Map.of("drover.dev/closed", "true"))));
    }

    KubeObject peerService() {
        return supportingObject(EtcdTemplate.PEER_SERVICE, Map.of("cluster", resource.name()));
    }

    KubeObject budget(int quorum) {
        return supportingObject(EtcdTemplate.BUDGET, Map.of("cluster", resource.name(), "quorum", quorum));
    }

    /**
     * Builds the Pod of the seed member, which is the first member of a new or restored cluster, and its volume if it
     * gets one.
     */
    List<KubeObject> seedObjects(EtcdClusterMemory.Seed seed) {
        String url = spec.peerUrl(seed.name());
        KubeObject pod = pod(
                seed.name(),
                url,
                spec.version(),
                seed.name() + "=" + url,
                /* initialClusterState= */ "new",
                /* hasVolume= */ !claimSpec().isEmpty(),
                DatabaseSettings.environment(spec, DatabaseSettings.requestedBytes(claimSpec())));
        return withVolume(
                seed.restoreAttempt().isEmpty() ? pod : withRestoreContainers(pod, url, seed.revisionBump()),
                Map.of("metadata", Map.of("annotations", Map.of(MemberPod.CLUSTER_STATE, "new"))));
    }

    /**
     * Builds the Pod of a member, and its volume if it needs a new volume.
     *
     * <p>A member that has started before is given no peers, because it finds them in its data. If the data is gone,
     * the member then fails to start, whereas with a list of peers it would join with an empty log, and vote without
     * knowing which writes it has acknowledged.
     */
    List<KubeObject> memberObjects(MemberStatus member, MemberSet memberSet) {
        MemberRecord memberRecord = member.stored();
        String peers = memberSet
                .matching(other -> !memberRecord.started() || other.equals(member))
                .map(other -> other.name() + "=" + other.stored().peerUrl())
                .collect(joining(","));
        String version =
                memberRecord.tag().isEmpty() ? memberSet.lowestVersion().orElse(spec.version()) : memberRecord.tag();
        KubeObject pod = pod(
                memberRecord.name(),
                memberRecord.peerUrl(),
                version,
                peers,
                /* initialClusterState= */ "existing",
                member.hasVolume() || !claimSpec().isEmpty(),
                databaseSettings(member));
        return member.hasVolume()
                ? List.of(pod)
                : withVolume(pod, VolumeRecord.of(memory, memberRecord).patch());
    }

    private List<KubeObject> withVolume(KubeObject pod, Map<String, Object> volumeMetadata) {
        KubeObject claim = KubeObject.of(Map.of(
                "apiVersion",
                "v1",
                "kind",
                "PersistentVolumeClaim",
                "metadata",
                metadata(pod.name()),
                "spec",
                claimSpec()));
        return claimSpec().isEmpty()
                ? List.of(pod)
                : List.of(
                        claim.patched(Map.of(
                                        "metadata",
                                        Map.of("annotations", spec.defaults().annotations())))
                                .patched(volumeMetadata),
                        pod);
    }

    private KubeObject pod(
            String name,
            String peerUrl,
            String version,
            String peers,
            String initialClusterState,
            boolean hasVolume,
            Map<String, String> databaseSettings) {
        KubeObject podSettings = podSettings();
        Map<String, Object> values = placeholderValues(name, peerUrl, version);
        values.put("initialCluster", peers);
        KubeObject pod = templates
                .apply(EtcdTemplate.POD)
                .fill(values)
                .patched(Map.of(
                        "metadata",
                        selectFields(podSettings, "labels", "annotations"),
                        "spec",
                        selectFields(podSettings, "nodeSelector", "tolerations", "securityContext")))
                .patched(Map.of("spec", fsGroupPatch(podSettings, hasVolume)))
                .patched(Map.of("metadata", metadata(name)))
                .patched(
                        Map.of("metadata", Map.of("annotations", spec.defaults().annotations())))
                .patched(Map.of(
                        "metadata",
                        Map.of(
                                "labels", Map.of("etcd_node", name),
                                "annotations",
                                        Map.of(
                                                MemberPod.VERSION_ANNOTATION,
                                                version,
                                                MemberPod.CLUSTER_STATE,
                                                initialClusterState,
                                                MemberPod.SETTINGS_ANNOTATION,
                                                Digest.of(podSettingsDigest(), databaseSettings)),
                                "ownerReferences", List.of(resource.asOwner()))));
        pod = pod.patched(Map.of("spec", Map.of("affinity", affinity(podSettings, pod))));
        Map<String, Object> data = hasVolume
                ? Map.of("name", "etcd-data", "persistentVolumeClaim", Map.of("claimName", name))
                : Map.of("name", "etcd-data", "emptyDir", Map.of());
        Stream<Map<String, Object>> secrets = tlsSecrets()
                .map(secret ->
                        Map.of("name", secret.volume(), "secret", Map.of("secretName", secret.nameIn(resource))));
        return pod.patched(Map.of(
                "spec",
                Map.of(
                        "containers",
                                items(pod, "spec", "containers")
                                        .map(container -> container.text("name").equals(MemberPod.CONTAINER)
                                                ? configureEtcdContainer(
                                                        withProbes(container, version), databaseSettings)
                                                : container)
                                        .toList(),
                        "initContainers",
                                items(pod, "spec", "initContainers")
                                        .map(this::withResources)
                                        .toList(),
                        "volumes", concat(pod.at("spec", "volumes"), Stream.concat(Stream.of(data), secrets)))));
    }

    /** Returns {@code spec.pod}, with the cluster's defaults for the fields that it lacks. */
    private KubeObject podSettings() {
        Map<String, Object> settings = new HashMap<>(spec.pod());
        if (spec.defaults().restricted()) {
            templates
                    .apply(EtcdTemplate.DEFAULTS)
                    .fill(Map.of())
                    .object("spec", "pod")
                    .forEach(settings::putIfAbsent);
        }
        return KubeObject.of(settings);
    }

    /** Adds the probes that suit the version, unless the Pod's template has a readiness probe of its own. */
    private KubeObject withProbes(KubeObject container, String version) {
        if (container.containsKey("readinessProbe")) {
            return container;
        }
        KubeObject probes = items(
                        templates
                                .apply(
                                        spec.probesOverHttp(version)
                                                ? EtcdTemplate.HTTP_PROBES
                                                : EtcdTemplate.EXEC_PROBES)
                                .fill(Map.of(
                                        "clientScheme",
                                        spec.scheme(TlsSecret.SERVER),
                                        "metricsPort",
                                        spec.metricsPort().orElse(0))),
                        "spec",
                        "containers")
                .findFirst()
                .orElseThrow();
        Stream<KubeObject> variables = items(probes, "env").filter(variable -> !spec.setsEnv(variable.text("name")));
        return probes.patched(container).patched(Map.of("env", concat(container.get("env"), variables)));
    }

    /** Adds the resources, the environment variables and the TLS mounts to the etcd container. */
    private KubeObject configureEtcdContainer(KubeObject container, Map<String, String> databaseSettings) {
        Stream<Object> settings = Stream.concat(tlsSecrets().map(TlsSecret::environment), Stream.of(databaseSettings))
                .flatMap(variables -> new TreeMap<>(variables).entrySet().stream())
                // A custom template may set the database's variables itself.
                .filter(setting -> !databaseSettings.containsKey(setting.getKey())
                        || items(container, "env")
                                .noneMatch(own -> own.text("name").equals(setting.getKey())))
                .map(setting -> Map.of("name", setting.getKey(), "value", setting.getValue()));
        return withResources(container)
                .patched(Map.of(
                        "env", concat(container.get("env"), Stream.concat(settings, items(spec.pod(), "etcdEnv"))),
                        "volumeMounts",
                                concat(
                                        container.get("volumeMounts"),
                                        tlsSecrets()
                                                .map(secret -> Map.of(
                                                        "name",
                                                        secret.volume(),
                                                        "mountPath",
                                                        secret.folder(),
                                                        "readOnly",
                                                        true)))));
    }

    /**
     * Gives a container the resources from the spec. Init containers get them too, because that adds nothing to the
     * Pod's total, and a ResourceQuota refuses a Pod that has a container without resources.
     */
    private KubeObject withResources(KubeObject container) {
        return container.patched(selectFields(podSettings(), "resources"));
    }

    private KubeObject withRestoreContainers(KubeObject pod, String peerUrl, long revisionBump) {
        Map<String, Object> values = placeholderValues(pod.name(), peerUrl, spec.version());
        values.put("fetchImage", policy.fetchImage());
        values.put(
                "program",
                EtcdVersion.atLeastMinor(FIRST_MINOR_WITH_ONLY_ETCDUTL, spec.version()) ? "etcdutl" : "etcdctl");
        values.put("secret", RestoreResource.secretName(resource));
        KubeObject more = templates.apply(EtcdTemplate.RESTORE).fill(values);
        return pod.patched(Map.of(
                "spec",
                Map.of(
                        "initContainers",
                                concat(
                                        pod.at("spec", "initContainers"),
                                        items(more, "spec", "initContainers")
                                                .map(container ->
                                                        withResources(withRevisionBump(container, revisionBump)))),
                        "volumes", concat(pod.at("spec", "volumes"), items(more, "spec", "volumes")))));
    }

    /**
     * Adds the flags that move the revision ahead to the container that restores the snapshot. Without these flags,
     * revisions go back, and a client that watches misses events without getting an error.
     */
    private KubeObject withRevisionBump(KubeObject container, long revisionBump) {
        List<?> command = Json.array(container.get("command"));
        if (revisionBump == 0
                || !EtcdVersion.bumpsRevision(spec.version())
                || !command.containsAll(List.of("snapshot", "restore"))
                || command.contains("--mark-compacted")) {
            return container;
        }
        return container.patched(
                Map.of("command", concat(command, Stream.of("--bump-revision=" + revisionBump, "--mark-compacted"))));
    }

    private Map<String, Object> placeholderValues(String name, String peerUrl, String version) {
        String dnsTimeout = spec.pod().text("DNSTimeoutInSecond");
        return new HashMap<>(Map.of(
                "cluster",
                resource.name(),
                "member",
                name,
                "host",
                hostOf(peerUrl),
                "peerUrl",
                peerUrl,
                "image",
                spec.image(version),
                "busyboxImage",
                spec.busyboxImage(),
                "dnsTimeout",
                dnsTimeout.isEmpty() ? "0" : dnsTimeout,
                "peerScheme",
                spec.scheme(TlsSecret.PEER),
                "clientScheme",
                spec.scheme(TlsSecret.SERVER),
                "token",
                resource.uid()));
    }

    /**
     * Returns an {@code fsGroup} for a Pod that sets its user, because otherwise only root can write to a new volume.
     */
    private Map<String, Object> fsGroupPatch(KubeObject podSettings, boolean hasVolume) {
        Map<String, Object> context = podSettings.object("securityContext");
        Object user = context.get("runAsUser");
        if (!hasVolume || !usesDefaultVolumes() || user == null || context.containsKey("fsGroup")) {
            return Map.of();
        }
        return Map.of(
                "securityContext",
                Map.of("fsGroup", context.getOrDefault("runAsGroup", user), "fsGroupChangePolicy", "OnRootMismatch"));
    }

    /** Returns the Pod's affinity. Members prefer separate nodes, unless the spec or the template has its own rule. */
    private Map<String, Object> affinity(KubeObject podSettings, KubeObject pod) {
        Map<String, Object> separateNodes = Map.of(
                "labelSelector",
                Map.of("matchLabels", Map.of("etcd_cluster", resource.name())),
                "topologyKey",
                "kubernetes.io/hostname");
        KubeObject given = KubeObject.of(pod.object("spec", "affinity")).patched(podSettings.object("affinity"));
        if (podSettings.object("affinity").isEmpty() && Boolean.TRUE.equals(podSettings.get("antiAffinity"))) {
            return given.patched(Map.of(
                    "podAntiAffinity",
                    Map.of("requiredDuringSchedulingIgnoredDuringExecution", List.of(separateNodes))));
        }
        return given.containsKey("podAntiAffinity")
                ? given
                : given.patched(Map.of(
                        "podAntiAffinity",
                        Map.of(
                                "preferredDuringSchedulingIgnoredDuringExecution",
                                List.of(Map.of("weight", 100, "podAffinityTerm", separateNodes)))));
    }

    /**
     * Builds a Service or the PodDisruptionBudget. The object has no label with the resource's UID, so it does not
     * change when the resource is created again.
     */
    private KubeObject supportingObject(EtcdTemplate template, Map<String, Object> values) {
        KubeObject object = templates.apply(template).fill(values);
        return object.patched(Map.of(
                "metadata",
                Map.of(
                        "namespace",
                        resource.namespace(),
                        "labels",
                        Map.of("app", "etcd", "etcd_cluster", resource.name()))));
    }

    private Map<String, Object> metadata(String name) {
        return Map.of(
                "name",
                name,
                "namespace",
                resource.namespace(),
                "labels",
                Map.of("app", "etcd", "etcd_cluster", resource.name(), ManagedObjectLabels.OWNER, resource.uid()));
    }

    private Stream<TlsSecret> tlsSecrets() {
        return Stream.of(TlsSecret.values()).filter(spec::uses);
    }

    private static Map<String, Object> selectFields(KubeObject object, String... fields) {
        Map<String, Object> kept = new HashMap<>(object);
        kept.keySet().retainAll(List.of(fields));
        kept.values().removeIf(Objects::isNull);
        return kept;
    }

    private static Stream<KubeObject> items(KubeObject object, String... path) {
        return Json.array(object.at(path)).stream().map(item -> KubeObject.of(Json.object(item)));
    }

    private static List<Object> concat(@Nullable Object list, Stream<?> more) {
        return Stream.<Object>concat(Json.array(list).stream(), more).toList();
    }
}
