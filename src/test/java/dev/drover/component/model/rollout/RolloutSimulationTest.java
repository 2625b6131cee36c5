package dev.drover.component.model.rollout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.drover.component.model.dependency.ChildGroup;
import dev.drover.component.model.dependency.ChildrenStatus;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.DeletionPolicy;
import dev.drover.component.model.ownership.ResourceIdentity;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.testing.Fixtures;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Drives rollouts through random histories, in which Drover crashes, the spec is edited, and targets join, leave, hang and
 * fail. The loop in {@link Fleet#reconcile} takes the same steps as the route {@code rollout-advance}.
 */
class RolloutSimulationTest {
    private static final Duration SOAK = Duration.ofMinutes(10);
    private static final int RINGS = 3;
    private static final int BATCH = 2;
    private static final RolloutFunctions ROLLOUTS = new RolloutFunctions();

    @Test
    void noHistoryStartsALaterStageEarlyAndEachEndsComplete() {
        for (int seed = 0; seed < 400; seed++) {
            Fleet fleet = new Fleet(seed);
            fleet.settle();
            for (int step = 0; step < 150; step++) {
                fleet.disturb();
                fleet.reconcile(/* mayCrash= */ true);
            }
            fleet.version++;
            fleet.settle();
        }
    }

    @Test
    void theStatusOfAThousandTargetsIsLittleMoreThanTheirNames() {
        Fleet fleet = new Fleet(0);
        IntStream.range(fleet.targets.size(), 1000).forEach(index -> fleet.join());

        fleet.reconcile(/* mayCrash= */ false);

        assertThat(Json.text(fleet.status)).contains("0/1000").hasSizeLessThan(10_000);
    }

    /** A target with one child. The version 0 stands for no child. */
    private static final class Target {
        String name;
        int ring;
        int version;
        ChildrenStatus.State health = ChildrenStatus.State.Ready;
        boolean unreachable;
    }

    private static final class Fleet {
        final int seed;
        final Random random;
        final List<Target> targets = new ArrayList<>();
        final Set<List<Integer>> openedStages = new HashSet<>();
        Map<String, Object> status = Map.of();
        Instant now = Instant.EPOCH;
        Instant firstRingReady = Instant.MAX;
        int version = 1;
        int joined;

        Fleet(int seed) {
            this.seed = seed;
            this.random = new Random(seed);
            IntStream.range(0, RINGS * 3).forEach(index -> join());
        }

        void join() {
            Target target = new Target();
            target.ring = joined % RINGS;
            target.name = "t" + joined++;
            targets.add(target);
        }

        void disturb() {
            Target some = targets.get(random.nextInt(targets.size()));
            int dice = random.nextInt(100);
            if (dice < 2) {
                version++;
            } else if (dice < 5) {
                join();
            } else if (dice < 8 && inRing(some.ring).count() > 1) {
                targets.remove(some);
            } else if (dice < 12) {
                some.unreachable = true;
            } else if (dice < 15 && some.version > 0) {
                some.health = dice == 14 ? ChildrenStatus.State.Stalled : ChildrenStatus.State.InProgress;
            } else if (dice < 35) {
                now = now.plus(SOAK.dividedBy(2));
            } else if (dice < 60) {
                targets.forEach(this::heal);
            } else {
                heal(some);
            }
        }

        void heal(Target target) {
            target.unreachable = false;
            target.health = ChildrenStatus.State.Ready;
        }

        void settle() {
            for (int round = 0; round < 100; round++) {
                targets.forEach(this::heal);
                now = now.plus(SOAK);
                if (reconcile(/* mayCrash= */ false) == Rollout.State.Complete) {
                    assertThat(targets).as("seed %d", seed).allMatch(target -> target.version == version);
                    return;
                }
            }
            fail("The rollout of seed %d does not end: %s", seed, status);
        }

        Rollout.State reconcile(boolean mayCrash) {
            KubeObject resource = Fixtures.object("""
                    spec: {version: %d, rollout: {stages: [{name: s0, selector: {matchLabels: {ring: "0"}}, soak: 10m},
                                                          {name: s1, selector: {matchLabels: {ring: "1"}}, maxConcurrent: %d}]}}""".formatted(version, BATCH)).patched(Map.of("status", status));
            Map<String, Object> stable = ROLLOUTS.stableSpec(resource);
            Rollout rollout = ROLLOUTS.observe(
                    resource,
                    ROLLOUTS.strategy(resource, "[]"),
                    targets.stream()
                            .map(target -> new RolloutTarget(
                                    target.name,
                                    Map.of("ring", "" + target.ring),
                                    target.unreachable,
                                    false,
                                    false,
                                    false,
                                    ""))
                            .toList(),
                    children(version),
                    stable == null ? null : children(((Number) stable.get("version")).intValue()),
                    UserIntent.of(List.of(resource), DeletionPolicy.DELETE, ResourceIdentity.of(resource)),
                    now);
            boolean ready = isDone(0);
            firstRingReady = !ready ? Instant.MAX : now.isBefore(firstRingReady) ? now : firstRingReady;
            write(rollout);
            if (rollout.state() == Rollout.State.Unopened || rollout.state() == Rollout.State.Open) {
                int ring = List.of("s0", "s1", "rest").indexOf(rollout.stage());
                if (rollout.state() == Rollout.State.Unopened) {
                    open(ring);
                }
                rollout = ROLLOUTS.admit(rollout, rollout.waiting(), rollout.maxConcurrent());
            }
            status = rollout.status();
            if (!mayCrash || random.nextInt(5) > 0) {
                write(rollout);
            }
            return rollout.state();
        }

        /** Checks the first start of a stage for this version. */
        void open(int ring) {
            if (!hasBegun(ring)) {
                assertThat(IntStream.range(0, ring))
                        .as("seed %d opens the ring %d", seed, ring)
                        .allMatch(earlier -> isDone(earlier) || hasBegun(earlier + 1));
                if (ring == 1) {
                    assertThat(firstRingReady).as("seed %d soaks", seed).isBeforeOrEqualTo(now.minus(SOAK));
                }
            }
            openedStages.add(List.of(version, ring));
        }

        boolean hasBegun(int ring) {
            return IntStream.range(ring, RINGS).anyMatch(later -> openedStages.contains(List.of(version, later)));
        }

        void write(Rollout rollout) {
            for (KubeObject child : rollout.objects()) {
                int written = ((Number) child.get("version")).intValue();
                targets.stream()
                        .filter(target -> target.name.equals(child.name()) && target.version != written)
                        .forEach(target -> {
                            assertThat(written < version ? target.version == 0 : hasBegun(target.ring))
                                    .as("seed %d writes %d to %s", seed, written, target.name)
                                    .isTrue();
                            target.version = written;
                            target.health = ChildrenStatus.State.InProgress;
                        });
            }
        }

        boolean isDone(int ring) {
            return inRing(ring)
                    .allMatch(target -> target.version == version
                            && target.health == ChildrenStatus.State.Ready
                            && !target.unreachable);
        }

        Stream<Target> inRing(int ring) {
            return targets.stream().filter(target -> target.ring == ring);
        }

        List<ChildGroup> children(int wanted) {
            return targets.stream()
                    .map(target -> new ChildGroup(
                            target.name,
                            target.version == wanted ? target.health : ChildrenStatus.State.InProgress,
                            target.name,
                            List.of(KubeObject.of(Map.of("metadata", Map.of("name", target.name), "version", wanted))),
                            /* exists= */ target.version > 0,
                            /* missing= */ target.version == 0,
                            /* changed= */ target.version > 0 && target.version != wanted,
                            List.of(),
                            /* prunable= */ false,
                            /* needsWrite= */ target.version != wanted))
                    .toList();
        }
    }
}
