package dev.drover.component.model.rollout;

import dev.drover.component.model.dependency.ChildGroup;
import dev.drover.component.model.dependency.ChildrenStatus;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * This record joins a target with its children.
 *
 * @param stable how the children compare with those of the stable spec, or null if that spec is not known
 */
record RolloutMember(
        RolloutTarget target, ChildGroup children, @Nullable ChildGroup stable) {

    /** Returns the targets that have or are to have children, in order of name. */
    static List<RolloutMember> allOf(
            List<RolloutTarget> targets, List<ChildGroup> children, @Nullable List<ChildGroup> stableChildren) {
        Function<String, ChildGroup> desired = byName(children);
        Optional<Function<String, ChildGroup>> stable =
                Optional.ofNullable(stableChildren).map(RolloutMember::byName);
        return targets.stream()
                .sorted(Comparator.comparing(RolloutTarget::name))
                .map(target -> new RolloutMember(
                        target,
                        desired.apply(target.name()),
                        stable.map(find -> find.apply(target.name())).orElse(null)))
                .toList();
    }

    private static Function<String, ChildGroup> byName(List<ChildGroup> groups) {
        Map<String, ChildGroup> byName = groups.stream().collect(Collectors.toMap(ChildGroup::name, group -> group));
        return name -> byName.getOrDefault(name, ChildGroup.empty(name));
    }

    String name() {
        return target.name();
    }

    /** Returns whether the target has or is to have children. */
    boolean takesPart() {
        return children.exists() || !children.objects().isEmpty();
    }

    boolean ready() {
        return !children.differs() && children.state() == ChildrenStatus.State.Ready;
    }

    /** Returns whether the target only lacks children, so that nothing which runs there would change. */
    boolean onlyLacksChildren() {
        return !children.changed() && children.unwanted().isEmpty();
    }

    /** Returns whether the stable spec is known, and gives this target other children than the spec does. */
    boolean differsFromStable() {
        return stable != null && !stable.objects().equals(children.objects());
    }
}
