package dev.drover.routing.verify;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.engine.reconcile.ReconcileReport;
import dev.drover.routing.dryrun.DryRunContext;
import dev.drover.routing.dryrun.RouteEnvironment;
import dev.drover.routing.source.InvalidFilesException;
import dev.drover.routing.source.ManifestReader;
import dev.drover.routing.source.SourceFile;
import dev.drover.routing.source.SourceLocation;
import dev.drover.routing.source.YamlFieldCheck;
import dev.drover.routing.source.YamlNode;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.spi.InterceptStrategy;
import org.apache.camel.util.TimeUtils;

/**
 * Runs one test case (a {@link RouteCase}, from a {@code *.case.yaml} file) for {@code drover verify}. A case is either
 * a single reconcile of its resource, or a list of steps that follow the resource through time.
 */
public final class CaseRunner {
    /** Defaults for the settings that some of Drover's features require, so that a case does not have to set them. */
    public static final Map<String, String> DEFAULT_SETTINGS = Map.of(
            "drover.clusters.image", "provisioner",
            "drover.clusters.callback-url", "http://drover:8080",
            "drover.applications.image", "helm");

    private static final int MAX_RECONCILES_PER_STEP = 20;
    // Finds the annotation's key and value in the Ready message of a resource that waits for an approval.
    private static final Pattern APPROVAL = Pattern.compile("annotate with (\\S+)=(\\S+)");

    private final YamlNode source;
    private final RouteCase testCase;
    private final RouteEnvironment environment;
    private final List<SourceFile> files;
    private final SimulatedWorld world;
    private final Optional<KubeObject> resource;

    /**
     * Reads the case.
     *
     * @param files the custom files, whose CRDs count as installed
     * @param environments returns the environment for the settings of a case
     * @throws InvalidFilesException if the case is not well-formed
     */
    public CaseRunner(
            YamlNode source, List<SourceFile> files, Function<Map<String, String>, RouteEnvironment> environments) {
        this.source = source;
        this.testCase = YamlFieldCheck.read(source, RouteCase.class);
        this.files = files;
        requireWellFormed();
        try {
            this.environment = environments.apply(requireNonNullElse(testCase.settings(), Map.of()));
        } catch (RuntimeException e) {
            throw new InvalidFilesException(locationOf(source, "settings").error("%s", DroverException.describe(e)));
        }
        this.world = new SimulatedWorld(
                source,
                Stream.concat(environment.crds().stream(), customCrds()).toList(),
                requireNonNullElse(testCase.now(), Instant.now().truncatedTo(ChronoUnit.SECONDS)));
        this.resource = source.get("resource")
                .map(ManifestReader::of)
                .map(this::withDefaultStatus)
                .map(world.managementCluster().inMemoryCluster()::applyInitial);
    }

    /**
     * Runs the case.
     *
     * @param interceptors are applied to each step of each route
     * @throws InvalidFilesException with the unmet expectations of the first step that has any
     */
    public void run(List<InterceptStrategy> interceptors) {
        try (DryRunContext dryRun =
                DryRunContext.of(environment.builtIn().with(files), environment, world.dryRunSetup(interceptors))) {
            world.update(testCase.initialStep());
            if (testCase.steps().isEmpty()) {
                reconcileOnce(dryRun);
            }
            for (int index = 0; index < testCase.steps().size(); index++) {
                runStep(
                        dryRun,
                        testCase.steps().get(index),
                        source.items("steps").get(index));
            }
        }
    }

    private void requireWellFormed() {
        List<YamlNode> steps = testCase.steps().isEmpty() ? List.of(source) : source.items("steps");
        boolean expectsSomething = steps.stream()
                .anyMatch(step -> !step.get("expect")
                        .map(YamlNode::fields)
                        .orElse(List.of())
                        .isEmpty());
        boolean hasInput = !testCase.steps().isEmpty()
                || Stream.of(testCase.resource(), testCase.message(), testCase.request())
                        .anyMatch(Objects::nonNull);
        if (testCase.name().isEmpty() || !expectsSomething || !hasInput) {
            throw new InvalidFilesException(source.location()
                    .error("A case needs a name, something to expect, and a resource, a message or a request."));
        }
        if (!testCase.steps().isEmpty()) {
            InvalidFilesException.throwIfAny(Stream.of("message", "request", "callback", "expect")
                    .flatMap(field -> source.get(field).stream())
                    .map(field -> field.location().error("In a case with steps, %s belongs in a step.", field.key())));
        }
    }

    private void reconcileOnce(DryRunContext dryRun) {
        Optional<ObjectRef> ref = resource.map(object -> refOf(dryRun, object, source));
        if (testCase.message() != null) {
            // A message finds its resource through an index that an earlier reconcile has filled. So the resource is
            // reconciled once to fill the index, and everything else that this reconcile did is undone.
            ref.ifPresent(dryRun::reconcileOnce);
            dryRun.reset();
            world.cloudFormation().reset();
            world.update(testCase.initialStep());
        }
        if (testCase.callback() != null) {
            // A callback comes from a Job, so the resource is first reconciled until it has started the Job.
            ref.ifPresent(object -> reconcileUntilWaiting(dryRun, object, source));
            dryRun.clearRecorded();
        }
        Optional<Exchange> response = new CaseInputs(dryRun, testCase.initialStep(), source).deliver(ref);
        check(dryRun, source, resource, ref.flatMap(dryRun::reconcileOnce), response);
    }

    private void runStep(DryRunContext dryRun, RouteCase.Step step, YamlNode yaml) {
        dryRun.clearRecorded();
        world.advance(timePassed(step, yaml));
        world.changeObjects(yaml);
        Optional<KubeObject> subject =
                step.reconcile().isEmpty() ? resource : Optional.of(findResource(dryRun, step.reconcile(), yaml));
        if (step.patch() != null) {
            world.managementCluster().patch(requireStored(subject, yaml), step.patch());
        }
        if (step.approve()) {
            approve(requireStored(subject, yaml), yaml);
        }
        if (step.delete()) {
            world.managementCluster().requestDeletion(requireStored(subject, yaml));
        }
        world.update(step);
        Optional<ObjectRef> ref = subject.map(object -> refOf(dryRun, object, yaml));
        Optional<Exchange> response = new CaseInputs(dryRun, step, yaml).deliver(ref);
        check(dryRun, yaml, subject, ref.flatMap(object -> reconcileUntilWaiting(dryRun, object, yaml)), response);
    }

    private void approve(KubeObject stored, YamlNode step) {
        Matcher approval = APPROVAL.matcher(stored.condition("Ready").text("message"));
        if (!approval.find()) {
            throw new InvalidFilesException(locationOf(step, "approve").error("%s asks for no approval.", stored));
        }
        world.managementCluster()
                .patch(stored, Map.of("metadata", Map.of("annotations", Map.of(approval.group(1), approval.group(2)))));
    }

    /** Reconciles the resource for as long as each reconcile requests another at once, and returns the last report. */
    private Optional<ReconcileReport> reconcileUntilWaiting(DryRunContext dryRun, ObjectRef ref, YamlNode step) {
        Optional<ReconcileReport> last = Optional.empty();
        for (int reconciles = 0; reconciles < MAX_RECONCILES_PER_STEP; reconciles++) {
            Optional<ReconcileReport> report = dryRun.reconcileOnce(ref);
            if (report.isEmpty()) {
                return last;
            }
            last = report;
            if (dryRun.nextReconcileAt()
                    .filter(time -> !time.isAfter(world.now()))
                    .isEmpty()) {
                return last;
            }
        }
        throw new InvalidFilesException(step.location()
                .error(
                        "After %d reconciles, %s still requests another reconcile at once.",
                        MAX_RECONCILES_PER_STEP, ref));
    }

    private void check(
            DryRunContext dryRun,
            YamlNode step,
            Optional<KubeObject> subject,
            Optional<ReconcileReport> report,
            Optional<Exchange> response) {
        Expectations actual = new Expectations(dryRun, world, subject, report, response);
        InvalidFilesException.throwIfAny(step.get("expect").stream().flatMap(actual::unmet));
        subject.ifPresent(world.managementCluster()::removeIfFinalized);
    }

    private static Duration timePassed(RouteCase.Step step, YamlNode yaml) {
        if (!step.after().matches("(\\d{1,6}[dhms])*")) {
            throw new InvalidFilesException(
                    locationOf(yaml, "after").error("after takes a time such as 90s, 10m or 1h30m."));
        }
        return step.after().isEmpty() ? Duration.ZERO : TimeUtils.toDuration(step.after());
    }

    private KubeObject findResource(DryRunContext dryRun, String kindAndName, YamlNode step) {
        return dryRun.reconcile().resources().stream()
                .flatMap(ref -> dryRun.cluster().api(dryRun.cluster().type(ref.type())).get(ref).stream())
                .filter(object -> kindAndName.equals(object.kind() + "/" + object.name()))
                .findFirst()
                .orElseThrow(() -> new InvalidFilesException(locationOf(step, "reconcile")
                        .error("No route reconciles a %s here. Write KIND/NAME.", kindAndName)));
    }

    private KubeObject requireStored(Optional<KubeObject> subject, YamlNode step) {
        return subject.flatMap(world.managementCluster()::get)
                .orElseThrow(() ->
                        new InvalidFilesException(step.location().error("There is no resource to patch or delete.")));
    }

    private static ObjectRef refOf(DryRunContext dryRun, KubeObject object, YamlNode step) {
        return dryRun.reconcile()
                .resourceOf(object)
                .orElseThrow(() -> new InvalidFilesException(
                        locationOf(step, "resource").error("No route reconciles %s.", object)));
    }

    /**
     * Gives a resource without a status the status that Drover would already have written. A case that omits the status
     * seldom means a resource that Drover has never seen. Without this status, a Hotplug (a resource that lists a
     * cluster's add-ons) with existing Helm releases would count as taken over from KubeCube, an operator that Drover
     * replaces. And a retry annotation would be ignored, because Drover ignores that annotation on a new resource.
     */
    private KubeObject withDefaultStatus(KubeObject object) {
        Map<String, Object> status = new HashMap<>();
        if (object.kind().equals("Hotplug")) {
            status.put(
                    "cluster", environment.setting("drover.addons.cluster-name").orElse(""));
        }
        if (!object.annotation(UserIntent.RETRY).isEmpty()) {
            status.put(UserIntent.HANDLED_RETRY, "");
        }
        return object.containsKey("status") || status.isEmpty() ? object : object.patched(Map.of("status", status));
    }

    private Stream<KubeObject> customCrds() {
        return environment.builtIn().with(files).crds().stream().map(ManifestReader::of);
    }

    static SourceLocation locationOf(YamlNode step, String field) {
        return step.get(field).orElse(step).location();
    }
}
