package dev.drover.capability.applications;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.connection.ConnectionStatus;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.dependency.Dependencies;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectNames;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.object.StateCodec;
import dev.drover.component.model.ownership.UserIntent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the pure functions that the routes call while they reconcile an SDSPackageManager. Such a package manager is a
 * ServiceAccount with role bindings in a target cluster, which is a cluster where Drover installs applications; Helm
 * runs as that account. Routes know this class as the bean {@code packageManagers}.
 */
public final class PackageManagerFunctions {

    /**
     * This record is a package manager's stored state, kept in {@code status.memory}. A text that is not set is "".
     *
     * @param grants every account and binding that may exist in the target cluster
     * @param planned the digest of the spec and cluster ID for which the grants were listed
     * @param applied the digest of the spec and cluster ID that are fully applied; "" while none is
     */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    private record StoredGrants(String cluster, List<PackageManagerSpec.Grant> grants, String planned, String applied) {
        private static final StateCodec<StoredGrants> CODEC = new StateCodec<>("memory", StoredGrants.class, 1);

        static StoredGrants of(KubeObject resource) {
            return CODEC.read(resource).orElse(noneIn(""));
        }

        static StoredGrants noneIn(String cluster) {
            return new StoredGrants(cluster, List.of(), "", "");
        }
    }

    /** Returns the SDSCluster in which the package manager has created objects, or else the SDSCluster in the spec. */
    public List<ObjectRef> references(KubeObject resource) {
        return Stream.of(SdsKinds.firstNonEmpty(
                        StoredGrants.of(resource).cluster(), resource.text("spec", "cluster", "name")))
                .filter(ObjectNames::isSubdomain)
                .map(name -> SdsKinds.SDSCluster.refInNamespaceOf(resource, name))
                .toList();
    }

    public List<String> dependencies(KubeObject resource) {
        return Dependencies.toImpliedField(resource, references(resource).stream());
    }

    public PackageManagerPlan plan(KubeObject resource, FoundObjects found, UserIntent intent) {
        StoredGrants memory = StoredGrants.of(resource);
        if (intent.deleting()) {
            return memory.grants().isEmpty()
                    ? PackageManagerPlan.of(PackageManagerPlan.State.Removed, /* detail= */ "", Map.of())
                    : PackageManagerPlan.of(
                                    PackageManagerPlan.State.Deleting,
                                    "",
                                    Map.of("memory", StoredGrants.noneIn(memory.cluster())))
                            .inCluster(memory.cluster())
                            .withToDelete(stubs(memory.grants().stream()));
        }
        try {
            PackageManagerSpec spec = PackageManagerSpec.of(resource);
            if (!List.of("", spec.cluster()).contains(memory.cluster())) {
                throw new DroverException(
                        "cluster.name cannot change. Restore it to %s, and make another package manager"
                                .formatted(memory.cluster()));
            }
            return converge(
                    resource,
                    spec,
                    memory,
                    found.get(SdsKinds.SDSCluster.refInNamespaceOf(resource, spec.cluster())),
                    intent);
        } catch (DroverException e) {
            return PackageManagerPlan.of(
                    PackageManagerPlan.State.Invalid, DroverException.describe(e), SdsKinds.Phase.Failed.status());
        }
    }

    /**
     * Refines the plan, given the accounts and bindings that this or any other installation of Drover has created in
     * the target cluster.
     */
    public PackageManagerPlan inTarget(
            PackageManagerPlan plan,
            KubeObject resource,
            UserIntent intent,
            List<KubeObject> accounts,
            List<KubeObject> roleBindings,
            @Nullable List<KubeObject> clusterRoleBindings,
            ConnectionStatus connection) {
        TargetGrants grants = new TargetGrants(
                resource,
                intent,
                Stream.of(accounts, roleBindings, requireNonNullElse(clusterRoleBindings, List.<KubeObject>of()))
                        .flatMap(List::stream)
                        .toList());
        return grants.conflict(plan)
                .map(why ->
                        PackageManagerPlan.of(PackageManagerPlan.State.Foreign, why, SdsKinds.Phase.Failed.status()))
                .orElseGet(() -> confined(
                        plan.withToApply(grants.toApply(plan)).withToDelete(grants.toDelete(plan)),
                        connection.namespace()));
    }

    /**
     * Adapts a plan to a kubeconfig that is confined to a namespace. That namespace exists. Kubernetes lets nobody grant more
     * than they have, so the account gets the role admin, which is what such a kubeconfig usually has.
     */
    private static PackageManagerPlan confined(PackageManagerPlan plan, String namespace) {
        if (namespace.isEmpty()) {
            return plan;
        }
        // Nothing can have been created in another namespace, and a request to delete something there would be refused.
        return plan.withToDelete(plan.toDelete().stream()
                        .filter(object -> object.namespace().equals(namespace))
                        .toList())
                .withToCreate(plan.toCreate().stream()
                        .filter(object -> !object.kind().equals("Namespace")
                                || !object.name().equals(namespace))
                        .toList())
                .withToApply(plan.toApply().stream()
                        .map(object -> object.kind().equals("RoleBinding")
                                ? object.patched(Map.of("roleRef", Map.of("name", "admin")))
                                : object)
                        .toList());
    }

    /**
     * Tells whether the package manager's current spec is applied in the cluster with this ID, and not merely in an
     * earlier cluster at the same address.
     */
    static boolean isApplied(KubeObject resource, String clusterId) {
        return StoredGrants.of(resource).applied().equals(Digest.of(PackageManagerSpec.of(resource), clusterId));
    }

    private static PackageManagerPlan converge(
            KubeObject resource,
            PackageManagerSpec spec,
            StoredGrants memory,
            Optional<KubeObject> cluster,
            UserIntent intent) {
        String digest = Digest.of(
                spec, cluster.map(found -> found.text("status", "clusterID")).orElse(""));
        if (digest.equals(memory.applied()) && !intent.retry()) {
            return PackageManagerPlan.of(
                    PackageManagerPlan.State.InSync, describe(resource, spec), SdsKinds.Phase.Implemented.status());
        }
        Optional<String> reasonToWait = SdsKinds.SDSCluster.reasonToWait(spec.cluster(), cluster);
        if (reasonToWait.isPresent()) {
            return PackageManagerPlan.of(
                    PackageManagerPlan.State.Waiting, reasonToWait.get(), SdsKinds.Phase.Pending.status());
        }
        if (!digest.equals(memory.planned())) {
            List<PackageManagerSpec.Grant> all = Stream.concat(memory.grants().stream(), spec.grants().stream())
                    .distinct()
                    .toList();
            return PackageManagerPlan.of(
                    PackageManagerPlan.State.Unrecorded,
                    "",
                    status(SdsKinds.Phase.Installing, new StoredGrants(spec.cluster(), all, digest, "")));
        }
        StoredGrants applied = new StoredGrants(spec.cluster(), spec.grants(), digest, digest);
        return PackageManagerPlan.of(
                        PackageManagerPlan.State.Unapplied,
                        describe(resource, spec),
                        status(SdsKinds.Phase.Implemented, applied))
                .inCluster(spec.cluster())
                .withToCreate(spec.sharedObjects())
                .withToApply(spec.grants().stream()
                        .map(grant ->
                                spec.manifest(grant, resource, intent.identity().labels()))
                        .toList())
                // An account that the spec names in serviceAccount counts as shared, even if this resource created it.
                .withToDelete(stubs(memory.grants().stream()
                        .filter(grant -> !spec.grants().contains(grant)
                                && !spec.sharedObjects().contains(grant.stub()))));
    }

    private static String describe(KubeObject resource, PackageManagerSpec spec) {
        boolean hasUnusedFields = !resource.text("spec", "image").isEmpty()
                || !resource.text("spec", "version").isEmpty();
        return "the account %s/%s may do anything in %s%s"
                .formatted(
                        spec.namespace(),
                        spec.account(),
                        spec.clusterWide() ? "the cluster" : String.join(", ", spec.namespaces()),
                        hasUnusedFields
                                ? ". image and version are not used; the Jobs run drover.applications.image"
                                : "");
    }

    private static Map<String, @Nullable Object> status(SdsKinds.Phase phase, StoredGrants memory) {
        Map<String, @Nullable Object> status = phase.status();
        status.put("memory", memory);
        return status;
    }

    private static List<KubeObject> stubs(Stream<PackageManagerSpec.Grant> grants) {
        return grants.map(PackageManagerSpec.Grant::stub).toList();
    }
}
