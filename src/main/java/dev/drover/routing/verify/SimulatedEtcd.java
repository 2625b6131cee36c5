package dev.drover.routing.verify;

import static java.util.Objects.requireNonNull;

import dev.drover.component.etcd.EtcdEndpoint;
import dev.drover.component.etcd.model.EtcdMember;
import dev.drover.component.etcd.model.MemberAddress;
import dev.drover.component.etcd.model.MemberChange;
import dev.drover.component.etcd.model.MemberProbe;
import dev.drover.component.etcd.model.RetryableEtcdException;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.engine.run.OperationAccess;
import dev.drover.engine.run.OperationEndpoint;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * Simulates etcd's members, and the kubelet that runs their Pods. A new Pod or a new image starts at the next step of
 * the test case ({@link RouteCase}).
 */
final class SimulatedEtcd implements Simulation {
    private static final Map<String, Object> RUNNING = Map.of(
            "phase", "Running", "podIP", "192.0.2.1", "conditions", List.of(Map.of("type", "Ready", "status", "True")));

    /**
     * This record describes a member in a case. It adds the member, or replaces the earlier description of the member
     * with that name.
     *
     * @param version if empty, the member keeps its version
     * @param down whether the member does not answer, and its Pod does not start
     * @param catchingUp whether the member is catching up, during which etcd refuses each change to the member list
     * @param alarm an alarm that the member has raised, such as {@code NOSPACE}
     * @param databaseMiB the size of the member's database file
     * @param reclaimableMiB the part of that file that a defragmentation frees
     */
    record GivenMember(
            String name,
            String version,
            boolean leader,
            boolean learner,
            boolean down,
            boolean catchingUp,
            String alarm,
            long databaseMiB,
            long reclaimableMiB) {}

    /** This class holds the current state of one simulated member. */
    private static final class MemberState {
        final String name;
        final String clusterId;
        String version = "";
        String alarm = "";
        long databaseMiB;
        long reclaimableMiB;
        boolean started;
        boolean leader;
        boolean learner;
        boolean down;
        boolean catchingUp;

        MemberState(String name, String clusterId) {
            this.name = name;
            this.clusterId = clusterId;
        }

        void update(GivenMember given) {
            version = given.version().isEmpty() ? version : given.version();
            alarm = given.alarm();
            databaseMiB = given.databaseMiB();
            reclaimableMiB = given.reclaimableMiB();
            leader = given.leader();
            learner = given.learner();
            down = given.down();
            catchingUp = given.catchingUp();
        }

        String id() {
            return Integer.toHexString(name.hashCode());
        }

        boolean up() {
            return started && !down;
        }
    }

    private final SimulatedCluster cluster;
    private final Map<String, MemberState> members = new LinkedHashMap<>();
    private int latestClusterId = 1;

    SimulatedEtcd(SimulatedCluster cluster) {
        this.cluster = cluster;
    }

    @Override
    public synchronized void update(GivenState observed) {
        observed.members()
                .forEach(given -> members.computeIfAbsent(given.name(), this::startedMember)
                        .update(given));
        cluster.inMemoryCluster()
                .cluster(/* namespaces= */ List.of())
                .api(ResourceType.PODS)
                .list(/* namespace= */ "", "app=etcd")
                .forEach(this::runPod);
    }

    @Override
    public synchronized @Nullable Object answer(OperationEndpoint<?> endpoint, Exchange exchange) {
        EtcdEndpoint etcd = (EtcdEndpoint) endpoint;
        if (endpoint.access() == OperationAccess.READ) {
            return etcd.memberAddresses(exchange).stream().map(this::probe).toList();
        }
        MemberChange change = etcd.change(exchange);
        switch (etcd.operation()) {
            case COMPACT -> {
                // The simulation keeps no history. A case gives what can be freed in reclaimableMiB.
            }
            case DEFRAGMENT -> {
                MemberState member = requireNonNull(members.get(change.through().name()));
                member.databaseMiB -= member.reclaimableMiB;
                member.reclaimableMiB = 0;
            }
            case DISARM ->
                membersOf(change.clusterId()).stream()
                        .filter(member -> member.alarm.equals("NOSPACE"))
                        .forEach(member -> member.alarm = "");
            default -> change(endpoint.operation().uriName(), change);
        }
        return null;
    }

    private MemberState startedMember(String name) {
        MemberState member = new MemberState(name, Integer.toString(latestClusterId));
        member.started = true;
        return member;
    }

    /**
     * Starts a Pod as the kubelet would. A Pod that already has a status keeps it, so that a case can say how the Pod
     * fails.
     */
    private void runPod(KubeObject pod) {
        boolean pending = pod.object("status").isEmpty();
        // A Pod with the cluster state "new" bootstraps a new etcd cluster.
        if (pending && pod.annotation("drover.dev/cluster-state").equals("new")) {
            members.computeIfAbsent(pod.name(), this::firstMember);
        }
        MemberState member = members.get(pod.name());
        if (member == null || member.down) {
            return;
        }
        if (pending) {
            cluster.patch(pod, Map.of("status", RUNNING));
            member.started = true;
        }
        imageVersion(pod).ifPresent(version -> member.version = version);
    }

    private MemberState firstMember(String name) {
        latestClusterId++;
        MemberState member = startedMember(name);
        member.leader = true;
        return member;
    }

    private static Optional<String> imageVersion(KubeObject pod) {
        return Json.array(pod.at("spec", "containers")).stream()
                .map(container -> KubeObject.of(Json.object(container)))
                .filter(container -> container.text("name").equals("etcd"))
                // Keep the tag without its "v": etcd:v3.5.0 becomes 3.5.0.
                .map(container -> container.text("image").replaceFirst(".*:v", ""))
                .findFirst();
    }

    private void change(String operation, MemberChange change) {
        List<MemberState> peers = membersOf(change.clusterId());
        String name = peers.stream()
                .filter(peer -> !operation.equals("add") && peer.id().equals(change.memberId()))
                .map(peer -> peer.name)
                .findFirst()
                .orElse(change.memberName());
        if (operation.equals("move-leader")) {
            peers.forEach(peer -> peer.leader = peer.name.equals(name));
            return;
        }
        if (peers.stream().anyMatch(peer -> peer.catchingUp)) {
            throw new RetryableEtcdException(
                    "etcd has put the change off", new DroverException("a member is catching up"));
        }
        switch (operation) {
            case "add" -> {
                MemberState added = new MemberState(name, change.clusterId());
                added.learner = change.learner();
                members.put(name, added);
            }
            case "promote" -> requireNonNull(members.get(name)).learner = false;
            default -> members.remove(name);
        }
    }

    /** Answers a probe of one member. The cluster has a quorum while more than half of its voting members are up. */
    private MemberProbe probe(MemberAddress address) {
        MemberState member = members.get(address.name());
        if (member == null || !member.up()) {
            return MemberProbe.unanswered(address.name(), "it does not answer");
        }
        List<MemberState> peers = membersOf(member.clusterId);
        List<MemberState> voters = peers.stream().filter(peer -> !peer.learner).toList();
        boolean quorate = voters.stream().filter(MemberState::up).count() > voters.size() / 2;
        // Drop the member's own name from its host name, and keep the domain with its leading dot.
        String domain = address.serverName().replaceFirst("^[^.]*", "");
        List<EtcdMember> list = peers.stream()
                .map(peer -> new EtcdMember(
                        peer.id(), "http://%s%s:2380".formatted(peer.name, domain), peer.started, peer.learner))
                .toList();
        return new MemberProbe(
                member.name,
                member.learner ? MemberProbe.LEARNER : quorate ? "" : "it is not in touch with a quorum",
                new MemberProbe.Answer(
                        member.clusterId,
                        member.leader,
                        member.learner,
                        member.version,
                        /* revision= */ 1,
                        member.databaseMiB << 20,
                        member.reclaimableMiB << 20,
                        member.alarm.isEmpty() ? List.of() : List.of(member.alarm),
                        member.learner ? List.of() : list));
    }

    private List<MemberState> membersOf(String clusterId) {
        return members.values().stream()
                .filter(member -> member.clusterId.equals(clusterId))
                .toList();
    }
}
