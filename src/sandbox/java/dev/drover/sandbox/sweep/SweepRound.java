package dev.drover.sandbox.sweep;

import static java.util.Objects.requireNonNull;

import dev.drover.component.model.DroverException;
import dev.drover.sandbox.AuditLog;
import dev.drover.sandbox.Await;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.OperatorProcess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Runs one fault type of a {@link Sweep}. Copies of all the scenarios run side by side under one operator. */
final class SweepRound {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);
    private static final int COPIES_UNDER_ARBITRARY_FAULTS = 4;
    private static final int STAGGER_MILLIS = 3_000;
    private static final int KILLS = 10;
    // Each kill follows its side effect after a random delay of up to this length.
    private static final int MAX_KILL_DELAY_MILLIS = 300;
    private static final int RESYNCS = 10;

    /** This record holds the outcome of a scenario without faults: the state after each step, and the side effects. */
    record Baseline(Scenario scenario, List<StateSnapshot> snapshots, List<InjectionPoint> effects) {}

    private final SweepEnvironment environment;
    private final FaultType faultType;
    private final Sweep.Options options;
    private final Random random;
    private final Map<ScenarioInstance, CompletableFuture<?>> running = new LinkedHashMap<>();
    private final Queue<String> failures = new ConcurrentLinkedQueue<>();

    SweepRound(SweepEnvironment environment, FaultType faultType, Sweep.Options options) {
        this.environment = environment;
        this.faultType = faultType;
        this.options = options;
        this.random = new Random(options.seed() + faultType.name().hashCode());
    }

    Sweep.Result run(List<Baseline> baselines) {
        Map<ScenarioInstance, Baseline> copies = new LinkedHashMap<>();
        baselines.forEach(baseline -> assignInjectionPoints(baseline)
                .forEach(points -> copies.put(
                        new ScenarioInstance(
                                environment, baseline.scenario(), new FaultPlan(faultType, points), stepTimeout()),
                        baseline)));
        environment.injectionServer().connect(List.copyOf(copies.keySet()));
        copies.forEach(this::start);
        int effects = copies.values().stream()
                .mapToInt(baseline -> baseline.effects().size())
                .sum();

        int injections = switch (faultType) {
            case crashBefore, crashAfter, lostReply -> {
                handleRestartRequestsUntilFinished(() -> environment.restart(
                        () -> running.keySet().forEach(copy -> copy.faultPlan().unfreeze())));
                yield running.keySet().stream()
                        .mapToInt(copy -> copy.faultPlan().injected().size())
                        .sum();
            }
            case kill -> killAtRandomMoments(effects);
            case quiet -> {
                int restarts = handleRestartRequestsUntilFinished(this::checkQuietRestart);
                // The short resync period would hide from later fault types that Drover has missed a change.
                environment.restart(() -> {});
                yield restarts;
            }
            case recreate -> {
                running.values().forEach(CompletableFuture::join);
                yield running.keySet().stream()
                        .mapToInt(ScenarioInstance::recreations)
                        .sum();
            }
            default ->
                new NetworkFaultInjector(environment, random, () -> effectsMade() >= effects / 2, this::finished)
                        .inject(faultType);
        };
        running.values().forEach(CompletableFuture::join);
        return new Sweep.Result(faultType, running.size(), injections, List.copyOf(failures));
    }

    /**
     * Returns the injection points for each copy of a scenario. If the scenario allows fewer copies than it has side
     * effects, a copy gets several injections.
     */
    private List<List<InjectionPoint>> assignInjectionPoints(Baseline baseline) {
        if (!faultType.injectedAtSideEffects()) {
            return Collections.nCopies(
                    faultType.strikesAtArbitraryMoments()
                            ? Math.min(baseline.scenario().copies(), COPIES_UNDER_ARBITRARY_FAULTS)
                            : 1,
                    List.of());
        }
        List<InjectionPoint> shuffled = new ArrayList<>(baseline.effects());
        Collections.shuffle(shuffled, random);
        List<InjectionPoint> chosen = shuffled.subList(0, Math.min(shuffled.size(), options.maxInjections()));
        int copies = Math.min(chosen.size(), baseline.scenario().copies());
        return IntStream.range(0, copies)
                .mapToObj(copy -> IntStream.range(0, chosen.size())
                        .filter(i -> i % copies == copy)
                        .mapToObj(chosen::get)
                        .toList())
                .toList();
    }

    private void start(ScenarioInstance copy, Baseline baseline) {
        Duration delay = Duration.ofMillis(faultType.strikesAtArbitraryMoments() ? random.nextInt(STAGGER_MILLIS) : 0);
        int steps = baseline.snapshots().size();
        int firstRestartStep = options.maxInjections() >= steps ? 0 : random.nextInt(steps - options.maxInjections());
        IntPredicate restartAfter = step -> faultType == FaultType.quiet
                && step < steps - 1
                && step >= firstRestartStep
                && step - firstRestartStep < options.maxInjections();
        running.put(
                copy,
                CompletableFuture.runAsync(
                        () -> {
                            Await.pause(delay);
                            try {
                                if (faultType == FaultType.staleView) {
                                    // This fault delays Drover's watches. The scenario runs twice, so that the second
                                    // run creates objects with names whose deletion Drover has not yet seen.
                                    copy.repeat(baseline.snapshots(), faultType, restartAfter, /* lastRun= */ false);
                                }
                                copy.repeat(baseline.snapshots(), faultType, restartAfter, /* lastRun= */ true);
                            } catch (DroverException e) {
                                List<InjectionPoint> injected = copy.faultPlan().injected();
                                failures.add("%s in %s%s, %s"
                                        .formatted(
                                                copy.scenario().name(),
                                                copy.namespace(),
                                                injected.isEmpty() ? "" : ", with faults injected at " + injected,
                                                e.getMessage()));
                                copy.objects().deleteWithoutTeardown();
                            }
                        },
                        work -> new Thread(work, copy.namespace()).start()));
    }

    /** Runs the action whenever every unfinished copy is waiting for a restart, and returns how often it ran. */
    private int handleRestartRequestsUntilFinished(Runnable action) {
        int count = 0;
        for (; !finished(); Await.pause(POLL_INTERVAL)) {
            List<ScenarioInstance> unfinished = running.keySet().stream()
                    .filter(copy -> !requireNonNull(running.get(copy)).isDone())
                    .toList();
            if (!unfinished.isEmpty()
                    && unfinished.stream().allMatch(copy -> copy.faultPlan().awaitsRestart())) {
                action.run();
                count++;
            }
        }
        return count;
    }

    /**
     * Kills and restarts Drover at random moments, and returns the number of kills. The moments are counted in side
     * effects and not in time, so that they fall during work however slow the machine is.
     */
    private int killAtRandomMoments(int effects) {
        int[] moments = random.ints(Math.min(KILLS, options.maxInjections()), 1, Math.max(effects, 2))
                .sorted()
                .toArray();
        int count = 0;
        for (int moment : moments) {
            int due = Math.max(moment, effectsMade() + 1);
            Await.until(
                    "the moment to kill", Duration.ofHours(1), POLL_INTERVAL, () -> finished() || effectsMade() >= due);
            if (!finished()) {
                Await.pause(Duration.ofMillis(random.nextInt(MAX_KILL_DELAY_MILLIS)));
                environment.restart(() -> {});
                count++;
            }
        }
        return count;
    }

    private int effectsMade() {
        return running.keySet().stream()
                .mapToInt(copy -> copy.faultPlan().completed().size())
                .sum();
    }

    /**
     * Restarts Drover with a short resync period, and records a failure if the restart or the resyncs cause a side
     * effect or a write.
     */
    private void checkQuietRestart() {
        Map<ScenarioInstance, Integer> before = new HashMap<>();
        running.keySet()
                .forEach(copy -> before.put(copy, copy.faultPlan().completed().size()));
        AuditLog audit = environment.audit();
        environment.restart(() -> {}, "--drover.resync=200ms");
        OperatorProcess operator = environment.operator();
        Await.until(RESYNCS + " resyncs", options.stepTimeout(), POLL_INTERVAL.multipliedBy(5), () -> {
            double resources = operator.metric("drover_resources");
            return resources > 0 && operator.metric("drover_runs_seconds_count") > (RESYNCS + 2) * resources;
        });
        audit.requestsBy(ControlPlane.OPERATOR).stream()
                .filter(request -> request.byHelm()
                        || (request.isWrite()
                                && !request.forStoredRoutes()
                                && !request.uri().contains("/portforward")))
                .map(request -> "while idle, Drover sends %s %s".formatted(request.verb(), request.uri()))
                .distinct()
                .forEach(failures::add);
        before.forEach((copy, count) -> {
            copy.faultPlan().completed().stream()
                    .skip(count)
                    .limit(1)
                    .forEach(point -> failures.add(
                            "%s in %s, while idle: %s".formatted(copy.scenario().name(), copy.namespace(), point)));
            copy.faultPlan().clearRestartRequest();
        });
    }

    /**
     * Returns the timeout of a step. It is longer under kills and network faults, because Drover needs time to notice a
     * fault and then waits for its back-off.
     */
    private Duration stepTimeout() {
        return faultType.strikesAtArbitraryMoments()
                ? options.stepTimeout().plus(NetworkFaultInjector.OUTAGE.multipliedBy(2))
                : options.stepTimeout();
    }

    private boolean finished() {
        return running.values().stream().allMatch(CompletableFuture::isDone);
    }
}
