package dev.drover.capability.etcd;

import dev.drover.component.etcd.model.EtcdMember;
import dev.drover.component.etcd.model.MemberProbe;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.object.ObjectTemplate;
import dev.drover.component.model.ownership.DeletionPolicy;
import dev.drover.component.model.ownership.ResourceIdentity;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import dev.drover.testing.Fixtures;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** This fixture holds an etcd cluster as a reconcile would find it. Its members are named c-0, c-1 and so on. */
final class EtcdFixture {
    static final Instant NOW = Instant.parse("2030-01-01T12:00:00Z");
    static final UserIntent DEFAULT_INTENT = new UserIntent(
            false, DeletionPolicy.DELETE, false, false, false, "", false, ResourceIdentity.of(KubeObject.of(Map.of())));
    static final String VOLUMES = "pod: {persistentVolumeClaimSpec: {accessModes: [ReadWriteOnce]}}";
    static final EtcdClusterFunctions BEAN = new EtcdClusterFunctions(
            new EtcdPolicy(Duration.ofMinutes(5), "curl", "8Gi"),
            template -> new ObjectTemplate(
                    template.file(),
                    Workspace.io(() -> Files.readString(Tools.project("routes/etcd/" + template.file()))),
                    template.placeholders()));

    KubeObject cluster;
    UserIntent intent = DEFAULT_INTENT;
    final List<KubeObject> pods = new ArrayList<>();
    final List<KubeObject> volumes = new ArrayList<>();
    final List<MemberProbe> probes = new ArrayList<>();
    final Map<ObjectRef, KubeObject> found = new HashMap<>();

    /**
     * Builds a cluster from spec fields and a comma-separated list of members. Each member is described by keywords.
     *
     * <p>{@code ok} is a healthy follower. {@code leader}, {@code learner} and {@code unstarted} have their meaning in
     * etcd, and {@code alarm} reports NOSPACE. {@code down} does not answer, {@code unreachable} is ready but does not
     * answer Drover, and {@code overdue} has been unhealthy for an hour. {@code stray} has objects but is not in the
     * member list.
     *
     * <p>{@code pending}, {@code unready} and {@code nopod} describe the Pod, and {@code legacy} is a Pod from
     * coreos/etcd-operator. {@code novolume} has no volume, and {@code volumedeleting} has a volume that is being
     * deleted. A version is the Pod's tag, and a second version after a slash is the version that the member last ran.
     */
    EtcdFixture(String spec, String members) {
        cluster = Fixtures.object(
                        "{apiVersion: etcd.database.coreos.com/v1beta2, kind: EtcdCluster, metadata: {name: c, namespace: shop, uid: u1}, spec: {version: 3.4.16, %s}}"
                                .formatted(VOLUMES))
                .patched(Fixtures.object("spec: {%s}".formatted(spec)));
        List<List<String>> all = Stream.of(members.split(","))
                .filter(text -> !text.isBlank())
                .map(text -> List.of(text.strip().split(" +")))
                .toList();
        List<MemberRecord> memberRecords = new ArrayList<>();
        List<EtcdMember> list = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
            List<String> keywords = all.get(i);
            String url = "http://c-%d.c.shop.svc:2380".formatted(i);
            if (!keywords.contains("stray")) {
                list.add(new EtcdMember("a" + i, url, !keywords.contains("unstarted"), keywords.contains("learner")));
                memberRecords.add(new MemberRecord(
                        "c-" + i,
                        url,
                        !keywords.contains("unstarted"),
                        keywords.contains("learner"),
                        tag(keywords),
                        ran(keywords),
                        keywords.contains("overdue") ? NOW.minusSeconds(3600) : null));
            }
        }
        boolean hasQuorum = all.stream()
                        .filter(keywords -> answers(keywords) && !keywords.contains("learner"))
                        .count()
                > list.stream().filter(member -> !member.learner()).count() / 2;
        for (int i = 0; i < all.size(); i++) {
            add("c-" + i, all.get(i), list, hasQuorum);
        }
        if (!all.isEmpty()) {
            storeMemory(Json.tree(
                    new EtcdClusterMemory(1, 9, memberRecords, "c1", "none", null, null, List.of(), false, null)));
        }
    }

    EtcdObjects ownedObjects() {
        return BEAN.ownedObjects(cluster, intent, pods, volumes, new FoundObjects(found));
    }

    ObservedEtcdCluster observe() {
        return BEAN.observe(ownedObjects(), probes, NOW);
    }

    /**
     * Plans a seed member as the route etcd-bootstrap does, and returns the objects that the next reconcile creates.
     */
    List<KubeObject> bootstrap() {
        storeMemory(BEAN.withSeed(ownedObjects(), observe(), NOW));
        return observe().step().objects();
    }

    /** Observes, stores the status, and applies the patches of the route etcd-annotate-volumes and of the step. */
    ObservedEtcdCluster reconcile() {
        ObservedEtcdCluster observed = observe();
        cluster = cluster.patched(Json.tree(Map.of("status", Collections.singletonMap("memory", null))));
        storeMemory(observed.status().memory());
        Stream.concat(observed.volumePatches().stream(), observed.step().patches().stream())
                .forEach(patch -> (patch.kind().equals("Pod") ? pods : volumes)
                        .replaceAll(object ->
                                object.name().equals(patch.name()) ? object.patched(patch.content()) : object));
        return observed;
    }

    /** Creates the resource again as Git or a backup does, with a new UID and no status. */
    void createAgain() {
        cluster = cluster.patched(Fixtures.object("{metadata: {uid: u2}, status: null}"));
    }

    void patchCluster(String patch) {
        cluster = cluster.patched(Fixtures.object(patch));
    }

    void storeMemory(Map<String, Object> memory) {
        cluster = cluster.patched(Map.of("status", Map.of("memory", memory)));
    }

    void addSecret(String name, List<String> keys) {
        found.put(
                new ObjectRef("secrets", "shop", name),
                KubeObject.of(Map.of("data", keys.stream().collect(Collectors.toMap(key -> key, key -> "eA==")))));
    }

    private void add(String name, List<String> keywords, List<EtcdMember> list, boolean hasQuorum) {
        String metadata = "name: %s, namespace: shop, labels: {etcd_cluster: c, drover.dev/uid: u1}".formatted(name);
        if (!keywords.contains("novolume")) {
            volumes.add(Fixtures.object("{kind: PersistentVolumeClaim, metadata: {%s%s}}"
                    .formatted(metadata, keywords.contains("volumedeleting") ? ", deletionTimestamp: now" : "")));
        }
        if (keywords.contains("nopod")) {
            return;
        }
        pods.add(Fixtures.object("""
                kind: Pod
                metadata: {%s, annotations: {etcd.version: %s}, ownerReferences: [uid: u1]}
                spec: {containers: [{name: etcd, image: old}]}
                status: {phase: %s, podIP: 192.0.2.1, conditions: [{type: Ready, status: '%s'}]}
                """.formatted(
                metadata,
                tag(keywords) + (keywords.contains("legacy") ? "" : ", drover.dev/cluster-state: existing"),
                keywords.contains("pending") ? "Pending" : "Running",
                keywords.contains("unreachable") || (answers(keywords) && hasQuorum && !keywords.contains("unready"))
                        ? "True"
                        : "False")));
        probes.add(
                answers(keywords)
                        ? new MemberProbe(
                                name,
                                hasQuorum && !keywords.contains("learner") ? "" : "no quorum",
                                new MemberProbe.Answer(
                                        "c1",
                                        keywords.contains("leader"),
                                        keywords.contains("learner"),
                                        ran(keywords),
                                        1,
                                        /* databaseBytes= */ 0,
                                        /* reclaimableBytes= */ 0,
                                        keywords.contains("alarm") ? List.of("NOSPACE") : List.of(),
                                        list))
                        : MemberProbe.unanswered(name, "it does not answer"));
    }

    private static boolean answers(List<String> keywords) {
        return Collections.disjoint(keywords, List.of("down", "pending", "nopod", "stray", "unreachable"));
    }

    private static String tag(List<String> keywords) {
        return versions(keywords).replaceFirst("/.*", "");
    }

    private static String ran(List<String> keywords) {
        return versions(keywords).replaceFirst(".*/", "");
    }

    private static String versions(List<String> keywords) {
        return keywords.stream()
                .filter(keyword -> keyword.startsWith("3."))
                .findFirst()
                .orElse("3.4.16");
    }
}
