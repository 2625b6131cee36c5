package dev.drover.routing.plan;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.result.ChangePreview;
import dev.drover.component.model.result.ReconcileResult;
import dev.drover.component.model.rollout.RolloutGrid;
import dev.drover.engine.reconcile.ReconcileReport;
import dev.drover.routing.dryrun.PlannedEffect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This record holds what {@code drover plan} prints. The field names of this record and of its nested records are
 * keys in the JSON output.
 */
public record PlanResult(List<Entry> resources) {

    /**
     * This record holds the plan for one resource.
     *
     * @param planned what the proposed routes (a folder of routes to compare with the operator's active routes) would
     *     do or, if no routes were proposed, what the active routes would do
     * @param inForce what the active routes would do; null unless other routes were proposed
     */
    public record Entry(
            String resource,
            PlannedReconcile planned,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            PlannedReconcile inForce) {
        @JsonProperty
        public boolean differs() {
            return inForce != null && !inForce.lines().equals(planned.lines());
        }

        private boolean hasNothingToShow() {
            return !differs() && planned.effects.isEmpty() && planned.outcome.equals(PlannedReconcile.READY);
        }

        /**
         * Formats the entry as a diff. A minus marks what only the active routes would do, and a plus marks what only
         * the proposed routes would do.
         */
        private Stream<String> lines() {
            List<String> after = planned.lines();
            List<String> before = inForce == null ? after : inForce.lines();
            return Stream.of(
                            Stream.of(resource),
                            before.stream()
                                    .filter(line -> !after.contains(line))
                                    .map(line -> "- " + line),
                            after.stream().map(line -> (before.contains(line) ? "  " : "+ ") + line))
                    .flatMap(lines -> lines);
        }
    }

    /**
     * This record holds the side effects and the outcome of one planned reconcile.
     *
     * @param outcome {@code ready}, {@code progressing}, {@code held}, {@code failed}, {@code stalled},
     *     {@code skipped}, {@code unmanaged} or {@code undetermined}
     * @param releases the diff of each Helm release or stack that would change, or why the change would fail
     * @param stages the targets of a rollout that is not complete, by stage
     */
    public record PlannedReconcile(
            List<PlannedEffect> effects,
            String outcome,
            String reason,
            String message,
            List<ChangePreview> releases,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<RolloutGrid.Row> stages) {

        PlannedReconcile(
                List<PlannedEffect> effects,
                String outcome,
                String reason,
                String message,
                List<ChangePreview> releases) {
            this(effects, outcome, reason, message, releases, /* stages= */ List.of());
        }

        static final String READY = "ready";
        static final String UNDETERMINED = "undetermined";
        static final PlannedReconcile UNMANAGED =
                new PlannedReconcile(List.of(), "unmanaged", "", "no route reconciles it", List.of());

        static PlannedReconcile of(List<PlannedEffect> effects, List<ChangePreview> releases, ReconcileReport report) {
            // A custom route on a hook: endpoint may hold the reconcile, depending on the result of its side effect.
            // The dry run has not carried that side effect out, so the outcome is not known.
            Optional<PlannedEffect> effectInHook =
                    effects.stream().filter(PlannedReconcile::mayDecideHook).findFirst();
            if (effectInHook.isPresent()) {
                return new PlannedReconcile(
                        effects,
                        UNDETERMINED,
                        "",
                        "what follows %s depends on an effect that was held back"
                                .formatted(effectInHook.get().hook()),
                        releases);
            }
            ReconcileResult result = report.verdict();
            // The steps after a send that was held back work on a reply that never came, so their error means nothing.
            Optional<PlannedEffect> send =
                    effects.stream().filter(PlannedEffect::awaitsReply).findFirst();
            if (send.isPresent() && result != null && result.reason().equals(ReconcileResult.ERROR)) {
                return new PlannedReconcile(
                        effects,
                        UNDETERMINED,
                        "",
                        "what follows depends on the reply of " + send.get().operation(),
                        releases);
            }
            return result == null
                    ? new PlannedReconcile(effects, report.outcome(), "", "nothing is known yet", releases)
                    : new PlannedReconcile(effects, report.outcome(), result.reason(), result.message(), releases);
        }

        /** Adds the stages of the resource's rollout, as the planned reconcile would leave them. */
        PlannedReconcile withStagesOf(Optional<KubeObject> resource) {
            return new PlannedReconcile(
                    effects,
                    outcome,
                    reason,
                    message,
                    releases,
                    resource.flatMap(RolloutGrid::of)
                            .filter(grid -> !grid.stage().isEmpty())
                            .map(RolloutGrid::targets)
                            .orElse(List.of()));
        }

        /** A message in the outbox has no reply, so it cannot change what its hook decides. */
        private static boolean mayDecideHook(PlannedEffect effect) {
            return !effect.hook().isEmpty() && !effect.operation().startsWith("outbox:");
        }

        /** Returns the same plan without the diffs, which are shown only on request. */
        private PlannedReconcile withoutDiffs() {
            return new PlannedReconcile(
                    effects,
                    outcome,
                    reason,
                    message,
                    releases.stream()
                            .map(release ->
                                    new ChangePreview(release.subject(), List.of(), release.error(), release.refused()))
                            .toList(),
                    stages);
        }

        private List<String> lines() {
            List<String> lines = new ArrayList<>();
            String modalVerb = "would ";
            for (PlannedEffect effect : effects) {
                lines.add(modalVerb + effect.words() + (effect.hook().isEmpty() ? "" : " (in " + effect.hook() + ")"));
                modalVerb = mayDecideHook(effect) ? "might " : modalVerb;
            }
            // After a list of side effects, the outcomes "ready" and "progressing" add nothing, and are left out.
            if (effects.isEmpty() || !List.of(READY, "progressing").contains(outcome)) {
                lines.add(outcome + ": " + message);
            }
            stages.forEach(row ->
                    lines.add("stage %s: %s (%s)".formatted(row.stage(), String.join(", ", row.names()), row.state())));
            for (ChangePreview release : releases) {
                if (!release.error().isEmpty()) {
                    lines.add("%s %s: %s"
                            .formatted(
                                    release.subject(),
                                    release.refused() ? "would fail" : "cannot be previewed",
                                    release.error()));
                } else if (!release.diff().isEmpty()) {
                    lines.add(release.subject() + ":");
                    release.diff().forEach(line -> lines.add("  " + line));
                }
            }
            return lines;
        }
    }

    public PlanResult withoutDiffs() {
        return new PlanResult(resources.stream()
                .map(entry -> new Entry(
                        entry.resource,
                        entry.planned.withoutDiffs(),
                        entry.inForce == null ? null : entry.inForce.withoutDiffs()))
                .toList());
    }

    public boolean hasEffects() {
        return count(entry -> !entry.planned.effects.isEmpty()) > 0;
    }

    /** Whether Helm or the API server would refuse a change. */
    public boolean hasRefusals() {
        return count(entry -> entry.planned.releases.stream().anyMatch(ChangePreview::refused)) > 0;
    }

    /** Whether a change could not be previewed, or a resource fails or stalls, so that it has no changes to show. */
    public boolean isIncomplete() {
        return count(entry -> List.of("failed", "stalled").contains(entry.planned.outcome)
                        || entry.planned.releases.stream()
                                .anyMatch(release -> !release.error().isEmpty()))
                > 0;
    }

    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        resources.stream()
                .filter(entry -> !entry.hasNothingToShow())
                .flatMap(Entry::lines)
                .forEach(lines::add);
        boolean compared = resources.stream().anyMatch(entry -> entry.inForce != null);
        lines.add("%d resource(s): %d with effects, %d undetermined%s."
                .formatted(
                        resources.size(),
                        count(entry -> !entry.planned.effects.isEmpty()),
                        count(entry -> entry.planned.outcome.equals(PlannedReconcile.UNDETERMINED)),
                        compared
                                ? ", %d planned differently by the active routes".formatted(count(Entry::differs))
                                : ""));
        return lines;
    }

    private long count(Predicate<Entry> filter) {
        return resources.stream().filter(filter).count();
    }
}
