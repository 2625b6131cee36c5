package dev.drover.component.model.rollout;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.dependency.ChildrenStatus;
import dev.drover.component.model.json.Digest;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Determines the state of a rollout that is going forward, and which targets may be written. */
final class RolloutObserver {
    private final RolloutInput input;
    private final Map<RolloutStage, List<RolloutMember>> byStage;
    private final List<RolloutStage> stages;
    private final Set<String> batch;
    /** The targets that have the change or may get it now. */
    private final Set<String> reached = new HashSet<>();

    private RolloutRecord progress;

    /**
     * Assigns the targets to their stages.
     *
     * @throws DroverException if the strategy is not valid
     */
    RolloutObserver(RolloutInput input, RolloutRecord progress) {
        if (Boolean.TRUE.equals(input.strategy().get("rollbackOnFailure")) && !StableSpec.fits(input.resource())) {
            throw new DroverException(
                    "rollout.rollbackOnFailure needs a copy of the spec, which may have at most %d KiB. Put the charts into a repository"
                            .formatted(StableSpec.MAX_BYTES / 1024));
        }
        this.input = input;
        this.progress = progress;
        this.stages = RolloutStage.allOf(input.strategy());
        this.byStage = StageAssignment.of(
                stages,
                input.members().stream().filter(RolloutMember::takesPart).toList(),
                progress);
        this.batch = Set.copyOf(progress.batch());
        byStage.forEach((stage, members) -> members.stream()
                .filter(member -> isReached(member, stage))
                .forEach(member -> reached.add(member.name())));
    }

    Map<RolloutStage, List<RolloutMember>> byStage() {
        return byStage;
    }

    /** Returns the progress to store. Call {@link #observe} first. */
    RolloutRecord progress() {
        return progress;
    }

    boolean isReached(RolloutMember member) {
        return reached.contains(member.name());
    }

    /** Returns the targets of a stage that may get the change next. */
    List<RolloutMember> waitingIn(RolloutStage stage) {
        // A stage picks a target that is down only if none answers, and the change then waits in that target's
        // children.
        return in(stage, member -> !isReached(member) && (!member.target().unreachable() || stage.pick() > 0));
    }

    int inFlightIn(RolloutStage stage) {
        return in(stage, member -> batch.contains(member.name()) && !member.ready())
                .size();
    }

    RolloutFinding observe() {
        recordTargets();
        Optional<RolloutFinding> found = failure()
                .or(this::emptying)
                .or(() -> stages.stream()
                        .flatMap(stage -> observe(stage).stream())
                        .findFirst())
                .or(() -> unready(RolloutStage.REST, everywhere(member -> !member.ready())));
        if (found.isPresent()) {
            return found.get();
        }
        progress = RolloutRecord.starting(
                progress.revision(),
                progress.proven() ? progress.stable() : StableSpec.of(input.resource()),
                progress.leftBehind());
        int children = everywhere(member -> true).stream()
                .mapToInt(member -> member.children().objects().size())
                .sum();
        List<RolloutMember> skipped = input.members().stream()
                .filter(member -> member.takesPart() && member.target().skipped())
                .toList();
        return RolloutFinding.of(
                Rollout.State.Complete,
                RolloutStage.REST,
                children + " resource(s) are Ready"
                        + (skipped.isEmpty() ? "" : ". Skipped: " + RolloutFinding.names(skipped)));
    }

    private boolean isReached(RolloutMember member, RolloutStage stage) {
        if (member.target().leaving() || !member.children().differs() || batch.contains(member.name())) {
            return true;
        }
        // The stage has had this spec already, so a target that joins or comes back gets it at once.
        if ((progress.proven() || isPassed(stage))
                && (member.onlyLacksChildren() || progress.leftBehind().contains(member.name()))) {
            return true;
        }
        // Without stages of the user's own, a first install goes everywhere at once, since nothing runs that it could
        // break.
        boolean staged = stages.stream().anyMatch(one -> one.pick() == 0 && !one.equals(RolloutStage.REST));
        return !staged && !member.children().exists() && member.stable() == null;
    }

    /** Returns whether a later stage has begun. From then on, a target of this stage that is down holds nothing up. */
    private boolean isPassed(RolloutStage stage) {
        return after(stage).anyMatch(later -> progress.of(later).opened());
    }

    private void recordTargets() {
        for (RolloutStage stage : stages) {
            RolloutRecord.Stage known = progress.of(stage);
            boolean allReady = in(
                            stage, member -> !member.ready() || member.target().unreachable())
                    .isEmpty();
            List<String> picked = stage.pick() == 0
                    ? List.of()
                    : in(stage, member -> true).stream()
                            .map(RolloutMember::name)
                            .toList();
            progress = progress.with(
                    stage, new RolloutRecord.Stage(known.opened(), allReady ? known.readySince() : null, picked));
        }
        progress = progress.withTargets(
                everywhere(member -> batch.contains(member.name()) && !member.ready()).stream()
                        .map(RolloutMember::name)
                        .toList(),
                input.members().stream()
                        .filter(member -> member.children().differs()
                                && (member.target().skipped()
                                        || progress.leftBehind().contains(member.name())))
                        .map(RolloutMember::name)
                        .toList());
    }

    /** A failure of this change stops every stage. A target that the change does not affect holds only its own stage. */
    private Optional<RolloutFinding> failure() {
        Predicate<RolloutMember> failed = member ->
                hasStalled(member) && !progress.proven() && (member.stable() == null || member.differsFromStable());
        return stages.stream()
                .flatMap(stage -> unready(stage, in(stage, failed)).stream())
                .findFirst();
    }

    boolean canRollBack() {
        return !everywhere(member -> hasStalled(member) && member.differsFromStable())
                .isEmpty();
    }

    private boolean hasStalled(RolloutMember member) {
        return isReached(member)
                && !member.target().leaving()
                && member.children().state() == ChildrenStatus.State.Stalled;
    }

    private Optional<RolloutFinding> emptying() {
        List<RolloutMember> toEmpty = everywhere(member -> !isReached(member));
        boolean wantsNothing = input.members().stream()
                .allMatch(member -> member.children().objects().isEmpty());
        // The approval is needed once, and may give way to that of a stage.
        boolean begun = progress.stages().values().stream().anyMatch(RolloutRecord.Stage::opened);
        return wantsNothing
                        && !toEmpty.isEmpty()
                        && !progress.proven()
                        && !begun
                        && !isApproved("removal")
                        && stages.stream().noneMatch(stage -> isApproved(stage.name()))
                ? Optional.of(RolloutFinding.of(
                        Rollout.State.Emptying,
                        RolloutStage.REST,
                        "the spec would remove everything from %s. %s"
                                .formatted(RolloutFinding.names(toEmpty), howToApprove("removal"))))
                : Optional.empty();
    }

    /** Returns the state of a stage, or empty if the rollout may go past it. */
    private Optional<RolloutFinding> observe(RolloutStage stage) {
        List<RolloutMember> unreached = in(stage, member -> !isReached(member));
        if (isPassed(stage) && unreached.isEmpty() && inFlightIn(stage) == 0) {
            return Optional.empty();
        }
        List<RolloutMember> busy = in(stage, member -> isReached(member) && !member.ready());
        Optional<RolloutFinding> underWay = unready(stage, busy);
        if (!waitingIn(stage).isEmpty()) {
            return underWay.filter(finding -> finding.state() != Rollout.State.InProgress && !progress.proven())
                    .or(() -> Optional.of(due(stage)));
        }
        boolean laterStageWaits = after(stage)
                .anyMatch(later -> !in(later, member -> !isReached(member)).isEmpty());
        List<RolloutMember> down = in(
                stage,
                member ->
                        member.target().unreachable() && stage.pick() == 0 && (!isReached(member) || laterStageWaits));
        if (underWay.isEmpty() && !down.isEmpty()) {
            return Optional.of(RolloutFinding.of(
                    Rollout.State.Unreachable,
                    stage,
                    "the stage %s waits for %s, which cannot be reached"
                            .formatted(stage.name(), RolloutFinding.names(down))));
        }
        boolean mustSoak = progress.of(stage).opened() || (laterStageWaits && !progress.proven());
        return underWay.or(() -> mustSoak ? soaking(stage) : Optional.empty());
    }

    private RolloutFinding due(RolloutStage stage) {
        String waiting = RolloutFinding.names(waitingIn(stage));
        if (progress.of(stage).opened()) {
            return RolloutFinding.of(
                    Rollout.State.Open,
                    stage,
                    "the stage %s is under way, and %s come(s) next".formatted(stage.name(), waiting));
        }
        return stage.approval() && !isApproved(stage.name())
                ? RolloutFinding.of(
                        Rollout.State.Unapproved,
                        stage,
                        "the stage %s would change %s. %s".formatted(stage.name(), waiting, howToApprove(stage.name())))
                : RolloutFinding.of(
                        Rollout.State.Unopened,
                        stage,
                        "the stage %s is next, with %s".formatted(stage.name(), waiting));
    }

    /** Describes the most severe state of targets that are not Ready, or returns empty if there are none. */
    private static Optional<RolloutFinding> unready(RolloutStage stage, List<RolloutMember> members) {
        return first(
                        members,
                        member -> member.children().state() == ChildrenStatus.State.Foreign,
                        Rollout.State.Foreign,
                        stage)
                .or(() -> first(
                        members,
                        member -> member.children().state() == ChildrenStatus.State.Stalled,
                        Rollout.State.Stalled,
                        stage))
                .or(() -> first(members, member -> member.target().retrying(), Rollout.State.Retrying, stage))
                .or(() -> members.isEmpty()
                        ? Optional.empty()
                        : Optional.of(RolloutFinding.of(
                                Rollout.State.InProgress,
                                stage,
                                RolloutFinding.firstFew(members.stream()
                                        .map(RolloutObserver::describe)
                                        .toList()))));
    }

    private static String describe(RolloutMember member) {
        return member.children().detail()
                + (member.target().unreachable() ? " (%s cannot be reached)".formatted(member.name()) : "");
    }

    private static Optional<RolloutFinding> first(
            List<RolloutMember> members, Predicate<RolloutMember> test, Rollout.State state, RolloutStage stage) {
        return members.stream()
                .filter(test)
                .findFirst()
                .map(member -> RolloutFinding.of(state, stage, member.children().detail()));
    }

    private Optional<RolloutFinding> soaking(RolloutStage stage) {
        if (stage.soak().isZero()) {
            return Optional.empty();
        }
        RolloutRecord.Stage known = progress.of(stage);
        Instant since = requireNonNullElse(known.readySince(), input.now());
        progress = progress.with(stage, new RolloutRecord.Stage(known.opened(), since, known.picked()));
        Instant end = since.plus(stage.soak());
        return input.now().isBefore(end)
                ? Optional.of(new RolloutFinding(
                        Rollout.State.Soaking,
                        "the stage %s is Ready, and soaks until %s"
                                .formatted(stage.name(), end.truncatedTo(ChronoUnit.SECONDS)),
                        stage,
                        end))
                : Optional.empty();
    }

    private boolean isApproved(String subject) {
        return AcceptedReleaseRequest.approvalsOn(input.resource()).contains(approvalOf(subject));
    }

    private String howToApprove(String subject) {
        return "To go ahead, annotate with %s=%s".formatted(AcceptedReleaseRequest.APPROVAL, approvalOf(subject));
    }

    /** An approval counts for one spec, so one that stays on the resource does not approve the next change. */
    private String approvalOf(String subject) {
        return RolloutFunctions.APPROVAL_PREFIX + subject + "-" + Digest.shortHex(10, progress.revision());
    }

    /** Returns the targets of a stage that pass a test, without those that are skipped. */
    private List<RolloutMember> in(RolloutStage stage, Predicate<RolloutMember> test) {
        return byStage.getOrDefault(stage, List.of()).stream()
                .filter(member -> !member.target().skipped())
                .filter(test)
                .toList();
    }

    private List<RolloutMember> everywhere(Predicate<RolloutMember> test) {
        return stages.stream().flatMap(stage -> in(stage, test).stream()).toList();
    }

    private Stream<RolloutStage> after(RolloutStage stage) {
        return stages.stream().skip(stages.indexOf(stage) + 1L);
    }
}
