package dev.drover.capability.etcd;

import dev.drover.component.etcd.model.ClientTls;
import dev.drover.component.etcd.model.EtcdLogin;
import dev.drover.component.etcd.model.MemberAddress;
import dev.drover.component.model.connection.ClusterCredentials;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.ownership.DeletionPolicy;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import dev.drover.component.model.ownership.UserIntent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * This class holds the Kubernetes objects of one etcd cluster: its Pods, its volumes, its Secrets and any EtcdRestore
 * of the same name. A volume in this package is a PersistentVolumeClaim.
 */
public final class EtcdObjects {
    final KubeObject resource;
    final EtcdSpec spec;
    final UserIntent intent;
    final FoundObjects found;
    private final List<KubeObject> objectsWithClusterLabel;

    EtcdObjects(
            KubeObject resource,
            UserIntent intent,
            List<KubeObject> pods,
            List<KubeObject> volumes,
            FoundObjects found) {
        this.resource = resource;
        this.intent = intent;
        this.found = found;
        this.objectsWithClusterLabel = Stream.concat(pods.stream(), volumes.stream())
                .filter(object -> object.label("etcd_cluster").equals(resource.name()))
                .toList();
        this.spec = new EtcdSpec(
                resource,
                EtcdDefaults.of(objectsWithClusterLabel.stream()
                        .filter(object -> !isReplacedVolume(object))
                        .toList()));
    }

    static ObjectRef restoreOf(KubeObject cluster) {
        return new ObjectRef("etcdrestores.etcd.database.coreos.com", cluster.namespace(), cluster.name());
    }

    /**
     * Returns the addresses of the members to probe. The list is empty while the resource is being deleted, and while
     * the Secret with Drover's client certificate is missing.
     */
    public List<MemberAddress> memberAddresses() {
        Optional<ClientTls> tls = spec.secret(TlsSecret.OPERATOR)
                .flatMap(secret -> secret.usable(found))
                .map(ClientTls::of);
        if (resource.deleting() || (tls.isEmpty() && spec.uses(TlsSecret.OPERATOR))) {
            return List.of();
        }
        EtcdLogin login = spec.authSecret()
                .flatMap(secret -> secret.usable(found))
                // The user chooses the image, so whatever a member is sent, the user can read.
                .filter(secret -> ClusterCredentials.referenceError("spec.authSecret", secret)
                        .isEmpty())
                .map(EtcdLogin::of)
                .orElse(null);
        return pods().filter(MemberPod::running)
                .map(pod -> new MemberAddress(
                        pod.name(),
                        host(pod),
                        pod.address(),
                        MemberAddress.CLIENT_PORT,
                        tls.orElse(null),
                        login,
                        new ObjectRef("pods", resource.namespace(), pod.name())))
                .toList();
    }

    Optional<MemberAddress> address(MemberStatus member) {
        return memberAddresses().stream()
                .filter(address -> address.name().equals(member.name()))
                .findFirst();
    }

    Optional<RestoreResource> restore() {
        return found.get(restoreOf(resource))
                .filter(restore -> !restore.deleting())
                .map(RestoreResource::new);
    }

    /**
     * Returns the cluster's own Pods and volumes, except those that are being deleted or have the label {@link
     * VolumeInventory#REPLACED_LABEL}, because the cluster no longer runs on their data.
     */
    Stream<KubeObject> activeObjects() {
        return allObjects().filter(object -> !isReplacedVolume(object));
    }

    /** Returns the cluster's own Pods and volumes that are not being deleted, including the replaced volumes. */
    Stream<KubeObject> allObjects() {
        return objectsWithClusterLabel.stream().filter(this::isOwned).filter(object -> !object.deleting());
    }

    Stream<KubeObject> volumes() {
        return activeObjects().filter(object -> !isPod(object));
    }

    /**
     * Returns whether the member is a seed member (the first member of a new or restored cluster) that was never opened
     * to clients, and so holds no client's writes.
     */
    boolean isUnopenedSeed(String member) {
        List<KubeObject> objects = objectsWithClusterLabel.stream()
                .filter(object -> object.name().equals(member))
                .toList();
        return objects.stream().anyMatch(EtcdObjects::inBootstrapMode)
                && objects.stream()
                        .allMatch(object -> VolumeRecord.readFrom(object).isEmpty());
    }

    /** Returns whether a Pod or a volume belongs to a seed member, and still has the initial cluster state "new". */
    static boolean inBootstrapMode(KubeObject object) {
        return object.annotation(MemberPod.CLUSTER_STATE).equals("new");
    }

    /**
     * Returns whether the Pods are meant to outlive the resource: it has the finalizer {@code orphan}, or a Pod has
     * lost every owner but kube-system (see {@link #ownershipPatch}). The garbage collector removes the resource from a
     * Pod's owners under {@code --cascade=orphan}, and also under {@code --cascade=foreground} if the Pod has a second
     * owner.
     */
    boolean podsAreOrphaned() {
        return Json.array(resource.at("metadata", "finalizers")).contains("orphan")
                || pods().anyMatch(pod -> pod.object().owners().stream().allMatch(kubeSystemUid()::equals));
    }

    /** Returns the objects that have the cluster's labels, but show no sign that an EtcdCluster created them. */
    Stream<KubeObject> foreignObjects() {
        return objectsWithClusterLabel.stream().filter(object -> !isOwned(object) && !object.deleting());
    }

    /** Returns the cluster's own objects whose ownership label or owner references are not yet as Drover sets them. */
    Stream<KubeObject> objectsNeedingOwnership() {
        return activeObjects()
                .filter(object -> !ManagedObjectLabels.madeFor(resource, object)
                        || (isPod(object)
                                ? object.owners().contains(kubeSystemUid()) != needsSecondOwner(object)
                                : hasOwnerWithResourceName(object)));
    }

    /**
     * Returns the patch that gives a Pod or a volume its ownership label and its owner references.
     *
     * <p>A foreground deletion, which is how Argo CD prunes, deletes what a resource owns before Drover can object. A
     * volume therefore has no owner. A Pod needs an owner so that its node can be drained. If the Pod holds data that
     * must be kept, it gets a second owner that is never deleted, which is the namespace kube-system.
     */
    Map<String, Object> ownershipPatch(KubeObject object) {
        List<Map<String, Object>> owners = new ArrayList<>();
        if (isPod(object)) {
            owners.add(resource.asOwner());
            if (needsSecondOwner(object)) {
                owners.add(
                        Map.of("apiVersion", "v1", "kind", "Namespace", "name", "kube-system", "uid", kubeSystemUid()));
            }
        }
        return Map.of(
                "metadata",
                Map.of("labels", Map.of(ManagedObjectLabels.OWNER, resource.uid()), "ownerReferences", owners));
    }

    Optional<MemberPod> pod(String member) {
        return pods().filter(pod -> pod.name().equals(member)).findFirst();
    }

    Optional<KubeObject> volume(String member) {
        return objectsWithClusterLabel.stream()
                .filter(object -> isOwned(object)
                        && !isPod(object)
                        && !isReplacedVolume(object)
                        && object.name().equals(member))
                .findFirst();
    }

    Stream<MemberPod> pods() {
        return objectsWithClusterLabel.stream()
                .filter(this::isOwned)
                .filter(EtcdObjects::isPod)
                .map(MemberPod::new);
    }

    static boolean isPod(KubeObject object) {
        return object.kind().equals("Pod");
    }

    private boolean needsSecondOwner(KubeObject pod) {
        boolean dataMayBeDeleted =
                intent.deletionPolicy() == DeletionPolicy.DELETE && (intent.deletionPolicyStated() || spec.ephemeral());
        return !dataMayBeDeleted
                && volume(pod.name()).isEmpty()
                && !kubeSystemUid().isEmpty();
    }

    /** Returns the UID of the namespace kube-system, or "" if that is not known. */
    private String kubeSystemUid() {
        return intent.identity().labels().clusterId();
    }

    private static boolean isReplacedVolume(KubeObject object) {
        return !isPod(object) && !object.label(VolumeInventory.REPLACED_LABEL).isEmpty();
    }

    private boolean hasOwnerWithResourceName(KubeObject object) {
        return Json.array(object.at("metadata", "ownerReferences")).stream()
                .map(owner -> KubeObject.of(Json.object(owner)))
                .anyMatch(owner -> owner.kind().equals(resource.kind())
                        && owner.text("name").equals(resource.name()));
    }

    /**
     * Returns whether an object belongs to this cluster. The namespace and the label {@code etcd_cluster} identify the
     * resource, so the UID on the object may be that of an earlier resource of the same name.
     */
    private boolean isOwned(KubeObject object) {
        return !object.label(ManagedObjectLabels.OWNER).isEmpty()
                || object.owners().contains(resource.uid())
                || hasOwnerWithResourceName(object)
                || (intent.adopt() && !resource.deleting());
    }

    /** Returns a member's host name. A member keeps the DNS domain that it joined with, and so does its certificate. */
    private String host(MemberPod pod) {
        return EtcdClusterMemory.of(resource).stream()
                .flatMap(memory -> memory.members().stream())
                .filter(memberRecord -> memberRecord.name().equals(pod.name()))
                .map(memberRecord -> EtcdManifests.hostOf(memberRecord.peerUrl()))
                .findFirst()
                .orElseGet(() -> spec.host(pod.name()));
    }
}
