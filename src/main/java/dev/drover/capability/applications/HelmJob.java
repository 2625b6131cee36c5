package dev.drover.capability.applications;

import static java.util.Map.entry;

import dev.drover.component.helm.model.CrdPolicy;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.helm.model.ReleaseLabel;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.helm.model.Values;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectNames;
import dev.drover.component.model.object.ObjectTemplate;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds the next Job that runs Helm for an SDSApplication, and the Secret with that Job's files. The route
 * {@code application-launch} reads the public methods.
 */
public final class HelmJob {
    /** The value of each placeholder in application-job.template.yaml. Custom templates use these names too. */
    static final Map<String, Function<HelmJob, Object>> PLACEHOLDERS = Map.ofEntries(
            entry("job", HelmJob::name),
            entry("image", job -> job.image),
            entry("account", job -> job.input.jobAccount().account()),
            entry("secret", job -> secretOf(job.desired.resource, job.attempt).name()),
            entry("deadlineSeconds", job -> deadline(job.input.timeout()).toSeconds()),
            entry("verb", job -> job.attempt.verb().command()),
            entry("revision", job -> Integer.toString(job.observation.memory().rollbackTo())),
            entry("release", job -> job.input.releaseRef().release()),
            entry("namespace", job -> job.input.releaseRef().namespace()),
            entry(
                    "repository",
                    job -> job.input.spec().map(ApplicationSpec::repository).orElse("")),
            entry("chart", job -> job.input.spec().map(ApplicationSpec::chart).orElse("")),
            entry("version", job -> job.desired.version()),
            entry(
                    "exactVersion",
                    job -> Boolean.toString(job.desired
                            .chart()
                            .filter(chart -> !chart.hasRange())
                            .isPresent())),
            entry("reinstall", job -> Boolean.toString(job.observation.history().neverInstalled())),
            entry("serverSide", job -> Boolean.toString(job.appliesServerSide())),
            entry(
                    "crds",
                    job -> job.leavesCrdsToHelm()
                            ? "helm"
                            : job.desired.options.crds().name()),
            entry("appliedCrds", job -> appliedCrds(job.observation.memory(), job.input)),
            entry(
                    "patches",
                    job -> Boolean.toString(!job.desired.options.patches().isEmpty())),
            entry("test", job -> Boolean.toString(job.desired.options.test())),
            entry(
                    "plainHttp",
                    job -> job.input
                            .spec()
                            .map(ApplicationSpec::plainHttp)
                            .orElse(false)
                            .toString()),
            entry("createNamespace", job -> Boolean.toString(job.input.createNamespace())),
            entry("timeoutSeconds", job -> Long.toString(job.input.timeout().toSeconds())),
            entry("history", job -> Integer.toString(job.maxRevisions)),
            entry("adopt", job -> Boolean.toString(job.desired.adopts() || job.observation.labelsAreOutdated())),
            // Helm writes both of the following onto the release. These labels let a resource that is created again
            // recognize its release, and the chart and values that the release has.
            entry(
                    "identityAndDigestLabels",
                    job -> TargetRelease.labelsFor(
                            job.desired.intent.identity(), job.input, job.observation.history())),
            // This is the single label drover.dev/owner=UID. The Job also uses it as a selector, to check that an
            // existing release is this application's.
            entry("labels", job -> ReleaseLabel.OWNER.key() + "=" + job.desired.resource.uid()));

    /** The time that a Job gets on top of Helm's timeout, to start its Pod and to pull the chart. */
    private static final Duration START_AND_PULL_ALLOWANCE = Duration.ofMinutes(1);
    /** Helm's timeout applies to each hook, to the wait and to each test, and the Job gets time for this many. */
    private static final int MAX_TIMED_STEPS = 12;

    /** Lets the Job's Pod run in a cluster that has no network plug-in yet, and whose nodes are therefore not ready. */
    private static final Map<String, Object> BOOTSTRAP_PATCH = Map.of(
            "spec",
            Map.of(
                    "template",
                    Map.of(
                            "spec",
                            Map.of(
                                    "hostNetwork",
                                    true,
                                    "tolerations",
                                    Stream.of("node.kubernetes.io/not-ready", "node-role.kubernetes.io/control-plane")
                                            .map(taint -> Map.of("key", taint, "operator", "Exists"))
                                            .toList()))));

    private static final int JOB_HASH_LENGTH = 10;
    private static final int SECRET_HASH_LENGTH = 16;

    private final DesiredApplication desired;
    private final ApplicationObservation observation;
    private final ObjectTemplate template;
    private final String image;
    private final int maxRevisions;
    private final Values values;
    private final HelmJobInput input;
    private final ApplicationMemory.Attempt attempt;

    HelmJob(
            DesiredApplication desired,
            ApplicationObservation observation,
            HelmVerb verb,
            Values values,
            ObjectTemplate template,
            String image,
            int maxRevisions) {
        this.desired = desired;
        this.observation = observation;
        this.template = template;
        this.image = image;
        this.maxRevisions = maxRevisions;
        this.values = values;
        this.input = desired.input.orElseThrow();
        // An attempt that never got its Job keeps its number, so that trying again does not change the status.
        int number = desired.memory
                .lastAttempt()
                .map(last -> last.number()
                        + (last.stage() == ApplicationMemory.Stage.Planned
                                        && last.request().equals(input.request())
                                        && last.verb() == verb
                                ? 0
                                : 1))
                .orElse(1);
        String stem = (verb.takesChart() ? "app-install-" : "app-" + verb.command() + "-")
                + input.releaseRef().release().replace('.', '-');
        String name = ObjectNames.fit(
                stem, "-" + Digest.shortHex(JOB_HASH_LENGTH, desired.resource.uid(), number), ObjectNames.MAX_LABEL);
        boolean valuesChangedByHook = !values.equals(input.values())
                || desired.memory
                        .lastAttempt()
                        .filter(ApplicationMemory.Attempt::valuesChangedByHook)
                        .isPresent();
        this.attempt = ApplicationMemory.Attempt.planned(
                number,
                verb,
                name,
                input,
                verb == HelmVerb.ROLLBACK ? "" : input.content(),
                valuesChangedByHook,
                observation.history().nextNumber());
        requirePlaceholder(
                "patches", verb.takesChart() && !desired.options.patches().isEmpty());
        requirePlaceholder("test", verb.takesChart() && desired.options.test());
    }

    /** A copy of the template from an earlier Drover would run Helm without the field, and report success. */
    private void requirePlaceholder(String field, boolean needed) {
        if (needed && !template.uses(field)) {
            throw new DroverException(
                    "The field %s needs a Job template that uses ${%1$s}. Copy %s into drover.routes.dir again."
                            .formatted(field, ApplicationFunctions.JOB_TEMPLATE));
        }
    }

    /**
     * Tells whether Helm itself creates the chart's missing CRDs. Otherwise the Job reports them in its log, which
     * Drover may be unable to read until the cluster has its network.
     */
    private boolean leavesCrdsToHelm() {
        return attempt.verb() == HelmVerb.INSTALL
                && HelmJobInput.runsWithoutPodNetwork(desired.resource)
                && desired.options.crds() != CrdPolicy.skip;
    }

    /**
     * Tells whether Helm 4 applies server-side. A release keeps the method that it was installed with. Server-side,
     * Helm would overwrite existing CRDs with the chart's.
     */
    private boolean appliesServerSide() {
        return !leavesCrdsToHelm()
                && observation.history().current().map(Revision::serverSide).orElse(true);
    }

    /** Returns the text to store once the CRDs with this digest have been applied in the release's cluster. */
    static String crdsKey(HelmJobInput input, String digest) {
        return input.releaseRef().clusterId() + " " + digest;
    }

    private static String appliedCrds(ApplicationMemory memory, HelmJobInput input) {
        String prefix = crdsKey(input, "");
        return memory.known().content().startsWith(prefix)
                ? memory.known().content().substring(prefix.length())
                : "";
    }

    public String name() {
        return attempt.job();
    }

    public KubeObject secret() {
        return secretOf(desired.resource, attempt)
                .patched(Map.of(
                        "metadata",
                        Map.of("labels", ManagedObjectLabels.of(desired.resource)),
                        "data",
                        attempt.verb().takesChart() ? input.filesWith(values) : Map.of()));
    }

    public KubeObject manifest() {
        return template.fill(PLACEHOLDERS, this)
                .patched(HelmJobInput.runsWithoutPodNetwork(desired.resource) ? BOOTSTRAP_PATCH : Map.of());
    }

    /** Returns the status to store before the Job and its Secret are created. */
    public Map<String, @Nullable Object> planned() {
        return desired.statusOf(phase(attempt.verb()), observation.memory().afterLaunch(input.releaseRef(), attempt));
    }

    /** Returns the status to store once the Job and its Secret exist. */
    public Map<String, @Nullable Object> started() {
        return desired.statusOf(
                phase(attempt.verb()),
                observation
                        .memory()
                        .afterLaunch(input.releaseRef(), attempt.withStage(ApplicationMemory.Stage.Started)));
    }

    /**
     * Returns the phase to show while a Job runs. The phases are those of cma-operator, which Drover replaces. It has
     * no phase for an uninstall, so Pending is used.
     */
    static SdsKinds.Phase phase(HelmVerb verb) {
        return switch (verb) {
            case INSTALL -> SdsKinds.Phase.Installing;
            case UPGRADE, ROLLBACK, TEST -> SdsKinds.Phase.Upgrading;
            case UNINSTALL -> SdsKinds.Phase.Pending;
        };
    }

    /**
     * Returns the Job's deadline, which is later than Helm's timeout. Helm should time out first, because Helm then
     * unlocks the release and says what it was waiting for. A Helm process that is killed at the deadline does neither.
     */
    static Duration deadline(Duration timeout) {
        return timeout.multipliedBy(MAX_TIMED_STEPS).plus(START_AND_PULL_ALLOWANCE);
    }

    /** Returns how long a Job may go without a container that has started. */
    static Duration startDeadline(Duration timeout) {
        return timeout.plus(START_AND_PULL_ALLOWANCE);
    }

    /**
     * Returns the Secret of an attempt's Job, with only its name and namespace. The name is derived from the resource's
     * UID, so it cannot collide with another Secret's name.
     */
    static KubeObject secretOf(KubeObject resource, ApplicationMemory.Attempt attempt) {
        String name = "drover-helm-" + Digest.shortHex(SECRET_HASH_LENGTH, resource.uid(), attempt.number());
        Map<String, String> metadata =
                Map.of("name", name, "namespace", attempt.jobAccount().namespace());
        return KubeObject.of(Map.of("apiVersion", "v1", "kind", "Secret", "metadata", metadata));
    }
}
