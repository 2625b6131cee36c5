package dev.drover.component.model.rollout;

import dev.drover.component.helm.model.Values;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.dependency.ChildGroup;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.UserIntent;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This class is the bean {@code rollouts}. It holds the pure functions behind {@code routes/common/rollout.camel.yaml}. */
public final class RolloutFunctions {
    /** The start of each value of {@code drover.dev/approve-change} that approves a part of a rollout. */
    public static final String APPROVAL_PREFIX = "rollout-";

    /**
     * Returns the last spec that reached every target. The result is null if that is the current spec, or is not known.
     */
    public @Nullable Map<String, Object> stableSpec(KubeObject resource) {
        RolloutRecord progress = RolloutRecord.of(resource, /* retry= */ false);
        return Optional.ofNullable(progress.stable())
                .filter(stable -> !progress.proven())
                .flatMap(StableSpec::spec)
                .orElse(null);
    }

    /** Returns the resource's field {@code spec.rollout}, with the given YAML list as its stages if it has none. */
    public KubeObject strategy(KubeObject resource, String defaultStages) {
        KubeObject own = KubeObject.of(resource.object("spec", "rollout"));
        return Json.array(own.get("stages")).isEmpty()
                ? own.patched(
                        Values.parse("stages:\n" + defaultStages.indent(2)).tree())
                : own;
    }

    /**
     * Observes a rollout.
     *
     * @param targets a list with the fields of {@link RolloutTarget} for each target
     * @param children the result of {@code kube:observe-children} for the spec
     * @param stableChildren the same for the {@linkplain #stableSpec stable spec}, or null if there is none
     */
    public Rollout observe(
            KubeObject resource,
            KubeObject strategy,
            Object targets,
            List<ChildGroup> children,
            @Nullable List<ChildGroup> stableChildren,
            UserIntent intent,
            Instant now) {
        if (!(Json.plain(targets) instanceof List<?> listed)) {
            throw new DroverException("The variable targets must be a list.");
        }
        List<RolloutTarget> all = listed.stream()
                .map(target -> target instanceof RolloutTarget typed
                        ? typed
                        : Json.convertStrictly(Json.object(target), RolloutTarget.class, "A target"))
                .toList();
        RolloutInput input = new RolloutInput(
                resource,
                strategy,
                RolloutMember.allOf(all, children, stableChildren),
                children.stream()
                        .filter(group -> !group.prunable()
                                || all.stream()
                                        .noneMatch(target -> target.name().equals(group.name())))
                        .flatMap(group -> group.unwanted().stream())
                        .toList(),
                now);
        return RolloutAssembler.assemble(input, RolloutRecord.of(resource, intent.retry()));
    }

    /**
     * Opens the current stage, and lets its targets have the change, in the given order, until {@code limit} of them are
     * changing. A target that does not wait in this stage is passed over, so no route can start a later stage early.
     *
     * @param order the targets, as in {@link Rollout#waiting}
     */
    public Rollout admit(Rollout rollout, Object order, int limit) {
        if (rollout.state() != Rollout.State.Unopened && rollout.state() != Rollout.State.Open) {
            throw new DroverException(
                    "A rollout in the state %s can take no further target.".formatted(rollout.state()));
        }
        RolloutRecord progress = rollout.progress();
        RolloutObserver observer = new RolloutObserver(rollout.input(), progress);
        RolloutStage stage = observer.byStage().keySet().stream()
                .filter(one -> one.name().equals(rollout.stage()))
                .findFirst()
                .orElseThrow();
        Set<String> waiting =
                rollout.waiting().stream().map(RolloutTarget::name).collect(Collectors.toSet());
        Stream<String> admitted = Json.array(Json.plain(order)).stream()
                .map(target -> target instanceof RolloutTarget typed
                        ? typed.name()
                        : String.valueOf(Json.object(target).get("name")))
                .filter(waiting::contains)
                .distinct()
                .limit(Math.max(limit - observer.inFlightIn(stage), 0));
        return RolloutAssembler.assemble(
                rollout.input(),
                progress.with(
                                stage,
                                new RolloutRecord.Stage(
                                        /* opened= */ true,
                                        /* readySince= */ null,
                                        progress.of(stage).picked()))
                        .withTargets(
                                Stream.concat(progress.batch().stream(), admitted)
                                        .toList(),
                                progress.leftBehind()));
    }

    /** Turns a rollout round, so that every target gets the stable spec. */
    public Rollout rollBack(Rollout rollout) {
        if (!rollout.canRollBack()) {
            throw new DroverException("This rollout has no failure that a rollback would undo.");
        }
        return RolloutAssembler.assemble(
                rollout.input(),
                rollout.progress()
                        .failed("the stage %s failed at %s"
                                .formatted(rollout.stage(), DroverException.shorten(rollout.detail(), 500))));
    }
}
