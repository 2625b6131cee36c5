package dev.drover.sandbox.sweep;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.Await;
import dev.drover.sandbox.ResourceExport;
import dev.drover.sandbox.ResourceProgress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Runs one copy of a scenario in its own namespace, either to record the baseline (the state after each step of a run
 * without faults) or to repeat the scenario under faults and compare the state with the baseline.
 */
final class ScenarioInstance {
    private static final String GONE = "Gone";
    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);
    /**
     * How long Drover must be idle before a step of the baseline ends. The baseline has nothing to compare with, so it
     * waits longer for a step's last side effects. Other runs wait this long at their end, before a restart under the
     * fault type {@code quiet}, and after objects are created again.
     */
    private static final Duration LONG_IDLE = Duration.ofSeconds(2);

    /** How long a step of the baseline waits for its first side effect. On a busy machine, a slow start looks like idleness. */
    private static final Duration FIRST_EFFECT_WAIT = Duration.ofSeconds(15);

    /** How long Drover must be idle before a step that matches the baseline ends. */
    private static final Duration SHORT_IDLE = Duration.ofMillis(300);

    private final SweepEnvironment environment;
    private final Scenario scenario;
    private final ScenarioObjects objects;
    private final Scenario.Definition definition;
    private final FaultPlan faultPlan;

    private final Duration timeout;
    private final AtomicInteger recreations = new AtomicInteger();

    ScenarioInstance(SweepEnvironment environment, Scenario scenario, FaultPlan faultPlan, Duration timeout) {
        this.environment = environment;
        this.scenario = scenario;
        this.faultPlan = faultPlan;
        this.timeout = timeout;
        this.objects = new ScenarioObjects(environment, scenario);
        this.definition = objects.definition();
    }

    ScenarioObjects objects() {
        return objects;
    }

    Scenario scenario() {
        return scenario;
    }

    FaultPlan faultPlan() {
        return faultPlan;
    }

    String namespace() {
        return objects.namespace();
    }

    /** Runs the scenario without faults, and returns a snapshot of the state after each step. */
    List<StateSnapshot> recordBaseline() {
        StateCollector collector = new StateCollector(environment, namespace(), definition);
        List<StateSnapshot> snapshots = new ArrayList<>();
        for (Scenario.Step step : definition.steps()) {
            int earlierEffects = faultPlan.completed().size();
            Instant patientUntil = Instant.now().plus(FIRST_EFFECT_WAIT);
            runStep(
                    step,
                    LONG_IDLE,
                    () -> faultPlan.completed().size() == earlierEffects
                                    && Instant.now().isBefore(patientUntil)
                            ? List.of("Drover has not acted yet")
                            : collector.pendingDeletions(objects.existingObjects()));
            snapshots.add(collector.snapshot(objects.existingObjects(), faultPlan.completed()));
        }
        return snapshots;
    }

    /**
     * Runs the scenario under a fault type, and compares the state after each step with the baseline.
     *
     * @param restartAfter selects, by index, the steps after which the instance waits for a restart of Drover
     * @param lastRun whether this is the instance's last run. If not, the next run starts without a pause.
     * @throws DroverException at the first step that does not end as it did in the baseline
     */
    void repeat(List<StateSnapshot> baseline, FaultType faultType, IntPredicate restartAfter, boolean lastRun) {
        StateCollector collector = new StateCollector(environment, namespace(), definition);
        for (int i = 0; i < baseline.size(); i++) {
            StateSnapshot expected = baseline.get(i);
            Supplier<List<String>> differences = () -> collector
                    .snapshot(objects.existingObjects(), faultPlan.completed())
                    .differencesFrom(expected, faultType);
            boolean lastStep = i == baseline.size() - 1;
            runStep(
                    definition.steps().get(i),
                    !lastStep ? SHORT_IDLE : lastRun ? LONG_IDLE : Duration.ZERO,
                    differences);
            if (restartAfter.test(i)) {
                await(definition.steps().get(i), LONG_IDLE, differences);
                faultPlan.requestRestart();
                await(definition.steps().get(i), SHORT_IDLE, differences);
            }
            if (faultType == FaultType.recreate && allReady()) {
                recreate(definition.steps().get(i), collector, differences);
            }
        }
    }

    /** Returns how often the scenario's objects were exported, deleted and created again. */
    int recreations() {
        return recreations.get();
    }

    /**
     * Returns whether the scenario has resources and all are Ready. The fault type {@code recreate} creates only Ready
     * resources again, because a failed resource loses the record of its failures with its status, and may rightly try
     * again.
     */
    private boolean allReady() {
        List<KubeObject> resources = objects.existingObjects().stream()
                .filter(ResourceExport::isResource)
                .toList();
        return !resources.isEmpty()
                && resources.stream().map(ResourceProgress::of).allMatch(ResourceProgress::ready);
    }

    /**
     * Exports, deletes and creates the scenario's objects again. The step must still end as it did in the baseline, and
     * the objects that Drover created must keep their UIDs.
     */
    private void recreate(Scenario.Step step, StateCollector collector, Supplier<List<String>> differences) {
        recreations.incrementAndGet();
        List<KubeObject> exported = objects.existingObjects();
        Map<String, String> created = collector.createdObjects(exported);
        Scenario.Step recreatedStep = step.withName(step.name() + ", created again");
        faultPlan.enterStep(recreatedStep.name());
        ResourceExport export = new ResourceExport(environment.cluster(), exported);
        export.deleteRetaining(collector.ownerUids(), timeout);
        export.createAgain();
        objects.refresh();
        await(
                recreatedStep,
                LONG_IDLE,
                () -> Stream.concat(differences.get().stream(), collector.deletedSince(created))
                        .toList());
    }

    private void runStep(Scenario.Step step, Duration idleTime, Supplier<List<String>> differences) {
        faultPlan.enterStep(step.name());
        environment.jobs().setFailing(namespace(), step.failJobs());
        step.failStacks()
                .forEach((stack, fault) ->
                        environment.aws().cloudFormation().failNext(stack, fault, "the scenario injects this failure"));
        step.create().forEach(objects::create);
        step.patch().forEach(objects::patch);
        step.delete().forEach(objects::delete);
        step.lose().forEach(objects::deleteNewest);
        await(step, idleTime, differences);
    }

    /**
     * Waits until the step's {@code until} holds, there are no differences, and Drover has been idle for the given
     * time. The timeout starts again after each restart of Drover.
     */
    private void await(Scenario.Step step, Duration idleTime, Supplier<List<String>> differences) {
        Instant deadline = Instant.now().plus(timeout);
        while (true) {
            Await.pause(POLL_INTERVAL);
            if (faultPlan.awaitsRestart() || environment.restarting()) {
                deadline = Instant.now().plus(timeout);
                continue;
            }
            List<String> outstanding = unmetConditions(step);
            boolean timedOut = Instant.now().isAfter(deadline);
            if (outstanding.isEmpty() && (timedOut || faultPlan.idleFor(idleTime))) {
                outstanding = differences.get();
                if (outstanding.isEmpty() && faultPlan.idleFor(idleTime)) {
                    return;
                }
            }
            if (timedOut) {
                throw new DroverException("after the step \"%s\":%n      %s"
                        .formatted(
                                step.name(),
                                outstanding.isEmpty()
                                        ? "Drover never becomes idle"
                                        : String.join("\n      ", outstanding)));
            }
        }
    }

    private List<String> unmetConditions(Scenario.Step step) {
        List<String> outstanding = new ArrayList<>();
        step.until().forEach((name, expectedState) -> {
            Optional<ResourceProgress> now = objects.find(name).map(ResourceProgress::of);
            if (!now.map(progress -> switch (expectedState) {
                        case "Ready" -> progress.ready();
                        case "Stalled" -> progress.stalled();
                        default -> progress.reason().equals(expectedState);
                    })
                    .orElse(expectedState.equals(GONE))) {
                outstanding.add("%s is not %s, but %s"
                        .formatted(
                                name,
                                expectedState,
                                now.map(progress -> progress.reason() + ": " + progress.message())
                                        .orElse(GONE)));
            }
        });
        return outstanding;
    }
}
