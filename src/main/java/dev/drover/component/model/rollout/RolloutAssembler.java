package dev.drover.component.model.rollout;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.dependency.ChildGroup;
import dev.drover.component.model.dependency.ChildrenStatus;
import dev.drover.component.model.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Builds the route variable {@code rollout} from what {@link RolloutObserver} finds: the writes, and the status. */
final class RolloutAssembler {
    private RolloutAssembler() {}

    static Rollout assemble(RolloutInput input, RolloutRecord stored) {
        RolloutObserver observer;
        try {
            observer = new RolloutObserver(input, stored);
        } catch (DroverException e) {
            // A target that is being deleted waits for its children, which a mistake in the stages must not keep.
            List<ChildGroup> leaving = input.members().stream()
                    .filter(member -> member.target().leaving())
                    .map(RolloutMember::children)
                    .toList();
            return rollout(
                    RolloutFinding.of(Rollout.State.Invalid, RolloutStage.REST, DroverException.describe(e)),
                    Optional.empty(),
                    leaving,
                    Map.of(),
                    input,
                    stored);
        }
        if (stored.rollingBack()) {
            return rollingBack(observer, input, stored);
        }
        RolloutFinding finding = observer.observe();
        List<ChildGroup> writable = input.members().stream()
                .filter(member -> !member.target().skipped() || member.target().leaving())
                .flatMap(member -> Stream.ofNullable(
                        observer.isReached(member) ? member.children() : joins(member) ? member.stable() : null))
                .toList();
        RolloutGrid grid = grid(
                observer,
                finding.state() == Rollout.State.Complete ? "" : finding.stage().name(),
                member -> observer.isReached(member)
                        ? stateOf(member.children(), member, RolloutGrid.State.Ready)
                        : RolloutGrid.State.Waiting);
        return rollout(
                finding,
                Optional.of(observer),
                writable,
                status(grid, observer.progress()),
                input,
                observer.progress());
    }

    /** A target that has no children yet gets the stable spec, until the rollout comes to it. */
    private static boolean joins(RolloutMember member) {
        return !member.children().exists() && !member.children().objects().isEmpty();
    }

    /** Every target goes back at once. That includes those that are down, which must not apply the change when they return. */
    private static Rollout rollingBack(RolloutObserver observer, RolloutInput input, RolloutRecord progress) {
        List<RolloutMember> members = input.members().stream()
                .filter(member -> !member.target().skipped() || member.target().leaving())
                .toList();
        List<ChildGroup> writable = members.stream()
                .flatMap(member -> Stream.ofNullable(member.stable()))
                .toList();
        List<ChildGroup> unfinished = writable.stream()
                .filter(group -> group.differs() || group.state() != ChildrenStatus.State.Ready)
                .toList();
        Optional<ChildGroup> stalled = unfinished.stream()
                .filter(group -> group.state() == ChildrenStatus.State.Stalled)
                .findFirst();
        RolloutFinding finding = stalled.map(group -> RolloutFinding.of(
                        Rollout.State.Stalled,
                        RolloutStage.REST,
                        "the rollback has failed: %s. Its cause was %s".formatted(group.detail(), progress.failure())))
                .orElse(
                        unfinished.isEmpty()
                                ? RolloutFinding.of(Rollout.State.RolledBack, RolloutStage.REST, progress.failure())
                                : RolloutFinding.of(
                                        Rollout.State.RollingBack,
                                        RolloutStage.REST,
                                        "%s, after %s"
                                                .formatted(
                                                        RolloutFinding.firstFew(unfinished.stream()
                                                                .map(ChildGroup::name)
                                                                .toList()),
                                                        progress.failure())));
        RolloutGrid grid = grid(
                observer,
                "rollback",
                member -> stateOf(
                        requireNonNullElse(member.stable(), member.children()), member, RolloutGrid.State.Stable));
        return rollout(finding, Optional.empty(), writable, status(grid, progress), input, progress);
    }

    private static RolloutGrid.State stateOf(ChildGroup children, RolloutMember member, RolloutGrid.State ifReady) {
        return switch (children.state()) {
            case Stalled, Foreign -> RolloutGrid.State.Stalled;
            case InProgress -> member.target().retrying() ? RolloutGrid.State.Retrying : RolloutGrid.State.Changing;
            case Ready -> children.differs() ? RolloutGrid.State.Changing : ifReady;
        };
    }

    private static RolloutGrid grid(
            RolloutObserver observer, String currentStage, Function<RolloutMember, RolloutGrid.State> progressOf) {
        List<RolloutGrid.Row> targets = new ArrayList<>();
        observer.byStage()
                .forEach((stage, members) -> members.forEach(member -> {
                    RolloutGrid.State state = progressOf.apply(member);
                    boolean heldUp = member.target().unreachable()
                            && (state == RolloutGrid.State.Waiting || state == RolloutGrid.State.Changing);
                    targets.add(new RolloutGrid.Row(
                            stage.name(),
                            member.target().skipped()
                                    ? RolloutGrid.State.Skipped
                                    : heldUp ? RolloutGrid.State.Unreachable : state,
                            member.target().version(),
                            List.of(member.name())));
                }));
        return RolloutGrid.of(currentStage, targets);
    }

    private static Map<String, Object> status(RolloutGrid grid, RolloutRecord progress) {
        return Json.tree(Map.of(RolloutGrid.FIELD, grid, RolloutRecord.CODEC.field(), progress));
    }

    private static Rollout rollout(
            RolloutFinding finding,
            Optional<RolloutObserver> observer,
            List<ChildGroup> writable,
            Map<String, Object> status,
            RolloutInput input,
            RolloutRecord progress) {
        RolloutStage stage = finding.stage();
        List<ChildGroup> toWrite =
                writable.stream().filter(ChildGroup::needsWrite).toList();
        return new Rollout(
                finding.state(),
                finding.detail(),
                finding.retryAt(),
                progress.revision(),
                stage.name(),
                observer.stream()
                        .flatMap(found -> found.waitingIn(stage).stream())
                        .map(RolloutMember::target)
                        .toList(),
                stage.limitFor(observer.map(found ->
                                found.byStage().getOrDefault(stage, List.of()).size())
                        .orElse(0)),
                observer.filter(RolloutObserver::canRollBack).isPresent(),
                toWrite.stream().map(ChildGroup::name).toList(),
                toWrite.stream().flatMap(group -> group.objects().stream()).toList(),
                toWrite.stream()
                        .anyMatch(group -> group.state() != ChildrenStatus.State.Foreign
                                && (group.missing() || group.changed() || group.prunable())),
                progress.rollingBack() ? "" : RolloutFinding.firstFew(input.kept()),
                status,
                input,
                progress);
    }
}
