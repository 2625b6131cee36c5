package dev.drover.component.helm;

import static dev.drover.engine.run.OperationEndpoint.OUTPUT;
import static dev.drover.engine.run.OperationSignature.bookkeeping;
import static dev.drover.engine.run.OperationSignature.effect;
import static dev.drover.engine.run.OperationSignature.read;

import dev.drover.component.helm.model.CrdOutcome;
import dev.drover.component.helm.model.DriftReport;
import dev.drover.component.helm.model.OperationProgress;
import dev.drover.component.helm.model.ReleaseQuery;
import dev.drover.component.helm.model.ReleaseRequest;
import dev.drover.component.helm.model.ReleaseStatus;
import dev.drover.component.helm.model.VersionMatch;
import dev.drover.component.helm.model.VersionQuery;
import dev.drover.engine.run.EndpointOption;
import dev.drover.engine.run.Operation;
import dev.drover.engine.run.OperationSignature;

/** Lists the operations of {@code helm:}, and their options. */
public enum HelmOperation implements Operation {
    STATUS,
    RESOLVE,
    INSTALL,
    UPGRADE,
    ROLLBACK,
    UNINSTALL,
    TEST,
    CANCEL,
    ADOPT,
    UNLOCK,
    PROGRESS,
    DRIFT,
    CORRECT,
    PRUNE,
    APPLY_CRDS,
    PREVIEW;

    /** The value of the option {@code cluster} that stands for the cluster in which Drover runs. */
    static final String OWN_CLUSTER = "own";

    public static final EndpointOption.Simple<ReleaseQuery> RELEASE =
            EndpointOption.simple("release", ReleaseQuery.class, "The release to read.");
    public static final EndpointOption.Simple<ReleaseRequest> REQUEST =
            EndpointOption.simple("request", ReleaseRequest.class, "The release, with its chart, values and options.");
    public static final EndpointOption.Simple<VersionQuery> QUERY =
            EndpointOption.simple("query", VersionQuery.class, "The chart and the range to look up.");
    public static final EndpointOption.Simple<Object> OBJECTS = EndpointOption.simple(
            "objects", Object.class, "A list of the objects to correct, named as helm:drift names them.");
    static final EndpointOption.Simple<String> FLAGS = EndpointOption.simple(
            "flags",
            String.class,
            "Further flags for Helm, separated by spaces: any of --no-hooks, --cleanup-on-fail and --skip-schema-validation. A flag that the command does not have is left out.");
    static final EndpointOption.Simple<Boolean> CREATE_NAMESPACE = EndpointOption.simple(
            "createNamespace",
            Boolean.class,
            "Whether an install creates the release's namespace if it is missing. The default is true. A request with a ServiceAccount never does.");
    static final EndpointOption.Simple<Object> CLUSTER = EndpointOption.simple(
            "cluster",
            Object.class,
            "The release's cluster: a target cluster, given as for the option cluster of kube:, or the word own. The default is own, the cluster that Drover runs in.");
    static final EndpointOption.Simple<Integer> REVISION = EndpointOption.simple(
            "revision",
            Integer.class,
            "In a target cluster, the revision that should be deployed. Any other counts as drift.");
    static final EndpointOption.Simple<String> CRDS = EndpointOption.simple(
            "crds", String.class, "The line in which an application's Job has reported its chart's CRDs.");
    static final EndpointOption.Simple<String> ACTION =
            EndpointOption.simple("action", String.class, "The Helm command to preview, such as upgrade.");
    static final EndpointOption.Simple<String> ARCHIVE = EndpointOption.simple(
            "archive", String.class, "A packaged chart in base64, in place of the request's chart.");

    @Override
    public OperationSignature signature() {
        return switch (this) {
            case STATUS ->
                read("Returns a release's revisions, from a watch on that release's Secrets.")
                        .needs(RELEASE, OUTPUT)
                        .gives(ReleaseStatus.class);
            case RESOLVE ->
                read("Returns the newest version in a range, without waiting for the repository. The end of a lookup, and the time for the next, trigger a reconcile.")
                        .needs(QUERY, OUTPUT)
                        .gives(VersionMatch.class);
            case INSTALL -> queues("Queues helm install, which first applies the chart's CRDs");
            case UPGRADE -> queues("Queues helm upgrade, which first applies the chart's CRDs");
            case ROLLBACK -> queues("Queues helm rollback to the last revision that was deployed");
            case UNINSTALL -> queues("Queues helm uninstall");
            case TEST -> queues("Queues helm test, whose failure marks the revision as failed");
            case CANCEL ->
                bookkeeping("Drops the resource's queued operation, or stops its running install or upgrade.")
                        .needs(REQUEST);
            case ADOPT ->
                effect("Labels a release as belonging to the request's owner.").needs(REQUEST);
            case UNLOCK -> effect("Marks a pending revision as failed.").needs(REQUEST);
            case PROGRESS ->
                read("Says which hook or objects a running install or upgrade is waiting for.")
                        .needs(REQUEST, OUTPUT)
                        .takes(CLUSTER)
                        .gives(OperationProgress.class);
            case DRIFT ->
                read("Compares a release's objects with its manifest. In Drover's own cluster, a change to an object triggers a reconcile. A target cluster is read once in each drover.helm.drift-poll.")
                        .needs(REQUEST, OUTPUT)
                        .takes(CLUSTER, REVISION)
                        .gives(DriftReport.class);
            case CORRECT ->
                effect("Applies objects again as the release's manifest has them. It makes no revision.")
                        .needs(REQUEST, OBJECTS)
                        .takes(CLUSTER);
            case PRUNE ->
                effect(
                                "Deletes the objects that Helm has lost track of because a revision failed. It does nothing if there are none.")
                        .needs(REQUEST)
                        .takes(CLUSTER);
            case APPLY_CRDS ->
                effect("Applies the CRDs that a Job has reported, by the request's CRD policy.")
                        .needs(REQUEST, CRDS, OUTPUT)
                        .takes(CLUSTER)
                        .gives(CrdOutcome.class);
            case PREVIEW ->
                read("Has drover plan render a change that a Job will make. In the operator, it does nothing.")
                        .needs(REQUEST, ACTION)
                        .takes(CLUSTER, ARCHIVE);
        };
    }

    /** Whether the operation works on a release's objects, and so also in a target cluster. */
    boolean worksOnObjects() {
        return signature().optional().contains(CLUSTER);
    }

    private static OperationSignature queues(String description) {
        return effect(description + ", and returns without waiting.")
                .needs(REQUEST)
                .takes(FLAGS, CREATE_NAMESPACE);
    }
}
