package dev.drover.capability.clusters;

import static java.util.Map.entry;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectTemplate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/**
 * Builds the Job of a {@link JobAttempt} from the Job template. The Job runs the provisioner, the image that installs
 * or removes Kubernetes on the hosts. The route {@code cluster-launch} reads the public methods.
 */
public final class ProvisionerJob {
    static final Map<String, Function<ProvisionerJob, Object>> PLACEHOLDERS = Map.ofEntries(
            entry("job", job -> job.attempt.job()),
            entry("image", job -> job.policy.image()),
            entry("secret", job -> job.seen.cluster.jobSecretName()),
            entry(
                    "timeoutSeconds",
                    job -> job.spec.timeout().orElse(job.policy.timeout()).toSeconds()),
            entry("operation", job -> job.attempt.operation().requestedAnnotation),
            entry("name", job -> job.seen.cluster.resource.name()),
            entry("namespace", job -> job.seen.cluster.resource.namespace()),
            entry("uid", job -> job.memory.hostsUid()),
            entry("clusterType", job -> job.spec.type()),
            entry("masters", job -> NodeSets.joined(job.spec.masterList())),
            entry("etcds", job -> NodeSets.joined(job.spec.etcdList())),
            entry("nodes", job -> NodeSets.joined(job.spec.nodeList())),
            entry("loadBalancer", job -> job.spec.externalLoadBalancer()),
            entry("hostsYaml", job -> inventory(job.spec)),
            entry("podCIDR", job -> job.spec.podCIDR()),
            entry("serviceCIDR", job -> job.spec.serviceCIDR()),
            entry("kubeVersion", job -> job.spec.kubeVersion()),
            entry("imagesRegistry", job -> job.spec.imagesRegistry()),
            entry("username", job -> SshCredentials.username(job.seen.cluster.resource)),
            entry("callbackUrl", ProvisionerJob::callbackUrl),
            entry("callbackCa", job -> job.policy.callbackCa().get()));

    private final ObservedCluster seen;

    /** The stored state, which is kept in {@code status.memory} between reconciles. */
    private final ClusterMemory memory;

    private final ObjectTemplate template;
    private final ClusterPolicy policy;
    private final JobAttempt attempt;
    private final ClusterSpec spec;

    ProvisionerJob(ObservedCluster seen, ClusterMemory memory, ObjectTemplate template, ClusterPolicy policy) {
        this.seen = seen;
        this.memory = memory;
        this.template = template;
        this.policy = policy;
        this.attempt = memory.lastAttempt().orElseThrow();
        ClusterSpec result = attempt.spec();
        this.spec = switch (attempt.operation()) {
            // A Job that scales the cluster is given only the nodes to add or remove.
            case ScaleUp, ScaleDown -> result.withNodes(attempt.nodes());
            case RemoveMaster -> result.withMasters(NodeSets.plus(result.masterList(), attempt.nodes()));
            default -> result;
        };
    }

    public KubeObject manifest() {
        KubeObject job = template.fill(PLACEHOLDERS, this);
        return attempt.operation()
                .program()
                .map(program -> running(program, job))
                .orElse(job);
    }

    /** Makes the first container run the program, with the addresses of the attempt's hosts as its arguments. */
    private KubeObject running(String program, KubeObject job) {
        List<Object> containers = new ArrayList<>(Json.array(job.at("spec", "template", "spec", "containers")));
        containers.set(
                0,
                KubeObject.of(Json.object(containers.get(0)))
                        .patched(Map.of("command", List.of(program), "args", NodeSets.addresses(attempt.nodes()))));
        return job.patched(Map.of("spec", Map.of("template", Map.of("spec", Map.of("containers", containers)))));
    }

    /**
     * Returns the annotation patch that tells clients of the replaced gosoon/kubernetes-operator which operation is
     * running.
     */
    public Map<String, Object> annotations() {
        return Map.of(
                "metadata",
                Map.of("annotations", Map.of(ClusterOperation.ANNOTATION, attempt.operation().requestedAnnotation)));
    }

    /** Returns the prefix of the Event reason for the Job's creation. The route appends Success or Failed. */
    public String event() {
        return attempt.operation().eventPrefix;
    }

    /** Returns the status to store once the Job exists. */
    public ClusterStatus status() {
        return seen.status(
                attempt.operation().phase, /* reason= */ "", memory.withAttempt(attempt.started(/* until= */ null)));
    }

    private String callbackUrl() {
        return "%s/api/v1/region/%s/cluster/%s/%s/callback?namespace=%s"
                .formatted(
                        policy.callbackUrl().replaceFirst("/+$", ""),
                        spec.regionOrDefault(),
                        seen.cluster.resource.name(),
                        attempt.operation().pathSegment(),
                        seen.cluster.resource.namespace());
    }

    /** Renders the hosts as an Ansible inventory. */
    private static String inventory(ClusterSpec spec) {
        Map<String, Object> hosts = new LinkedHashMap<>();
        spec.hosts()
                .forEach(host -> hosts.put(
                        host.ip(),
                        new TreeMap<>(Map.of("ansible_host", host.ip(), "ip", host.ip(), "access_ip", host.ip()))));
        Map<String, Object> groups = new TreeMap<>(Map.of(
                "kube-master",
                group(spec.masterList()),
                "kube-node",
                group(spec.nodeList()),
                "etcd",
                group(spec.etcdList()),
                "calico-rr",
                group(List.of())));
        DumperOptions block = new DumperOptions();
        block.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        return new Yaml(block).dump(Map.of("all", new TreeMap<>(Map.of("hosts", hosts, "children", groups))));
    }

    private static Map<String, Object> group(List<ClusterNode> nodes) {
        Map<String, @Nullable Object> hosts = new LinkedHashMap<>();
        nodes.forEach(node -> hosts.put(node.ip(), null));
        return Map.of("hosts", hosts);
    }
}
