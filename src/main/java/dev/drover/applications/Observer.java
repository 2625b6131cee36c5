package dev.drover.applications;

import dev.drover.component.helm.model.ReleaseLabel;
import dev.drover.component.helm.model.ReleaseSecret;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.helm.model.Verb;
import dev.drover.component.model.JobView;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Names an application's state. A Job that is under way comes before anything that the user has asked for since. */
final class Observer {
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(15);

    private final Wanted wanted;
    private final Optional<JobView> job;
    private final Optional<KubeObject> latest;
    private final boolean releaseRead;
    private final boolean configured;

    /**
     * The Job and the release's Secrets are given if the run had to read them.
     *
     * @param configured whether there is an image for Jobs
     */
    Observer(Wanted wanted, Optional<JobView> job, Optional<List<KubeObject>> release, boolean configured) {
        this.wanted = wanted;
        this.job = job;
        this.releaseRead = release.isPresent();
        this.latest = release.orElse(List.of()).stream()
                .filter(secret -> secret.label("version").matches("\\d{1,9}"))
                .max(Comparator.comparing(secret -> Integer.valueOf(secret.label("version"))))
                .filter(secret -> Revision.Status.of(secret.label("status")) != Revision.Status.UNINSTALLED);
        this.configured = configured;
    }

    Step step(String log) {
        if (wanted.inherited) {
            return Step.of(ApplicationState.Inherited, "", Map.of());
        }
        Optional<Memory.Attempt> begun = wanted.memory
                .open()
                .filter(open -> open.stage() == Memory.Stage.Started
                        || job.flatMap(JobView::job).isPresent());
        if (begun.isPresent()) {
            return new Outcome(wanted, begun.get(), job.orElseThrow()).step(log);
        }
        // An attempt that never got its Job is dropped, with the Secret that it may have made.
        Memory memory = wanted.memory
                .open()
                .filter(unused -> !wanted.due())
                .map(planned -> wanted.memory.interrupted(planned))
                .orElse(wanted.memory);
        if (job.filter(JobView::active).isPresent() && (memory.unchecked() || wanted.due())) {
            return Step.of(
                            ApplicationState.Draining,
                            "waiting for the Pod of Job %s to end".formatted(wanted.job()),
                            wanted.status())
                    .deleting(job.flatMap(JobView::job).stream().toList());
        }
        if (latest.filter(
                        secret -> ours(secret) && Revision.Status.of(secret.label("status")) == Revision.Status.PENDING)
                .isPresent()) {
            return locked(latest.get(), memory, job.orElseThrow().seenAt());
        }
        Memory checked = releaseRead ? memory.checked(latest.filter(this::ours).isPresent()) : memory;
        Step step = wanted.intent.deleting() ? deleting(checked) : installing(checked);
        return wanted.memory.open().isPresent() ? step.deleting(leftovers()) : step;
    }

    /** Unless a Job of Drover's has left it so, someone's Helm may be at work, and gets the time that a Job would. */
    private Step locked(KubeObject pending, Memory memory, Instant now) {
        Instant since = ReleaseSecret.revision(pending).map(Revision::changedAt).orElse(Instant.EPOCH);
        if (!memory.unchecked()
                && now.isBefore(
                        since.plus(HelmJob.deadline(wanted.order.orElseThrow().timeout())))) {
            return Step.of(
                            ApplicationState.Working,
                            "another Helm process may be at work on the release",
                            wanted.status())
                    .until(now.plus(LOOK_AGAIN));
        }
        return Step.of(ApplicationState.Locked, "unlocking the release", wanted.status())
                .unlocking(ReleaseSecret.markedFailed(pending, "its Job was cut short"));
    }

    private Step deleting(Memory memory) {
        if (memory.place() == null) {
            return Step.of(ApplicationState.Removed, "", wanted.statusOf(null, memory))
                    .deleting(job.isPresent() ? leftovers() : List.of());
        }
        return halted(memory).orElseGet(() -> due(Verb.UNINSTALL, memory));
    }

    private Step installing(Memory memory) {
        if (wanted.unresolved.isPresent()) {
            Order.Unresolved why = wanted.unresolved.get();
            return Step.of(
                    why.state,
                    Problem.describe(why),
                    wanted.statusOf(
                            why.state == ApplicationState.Invalid ? Sds.Phase.Failed : wanted.restingPhase(), memory));
        }
        Memory.Place place = wanted.order.orElseThrow().place();
        String release = place.namespace() + "/" + place.release();
        if (!wanted.due()) {
            return halted(memory)
                    .orElseGet(() -> Step.of(
                            ApplicationState.Implemented, release, wanted.statusOf(Sds.Phase.Implemented, memory)));
        }
        if (latest.filter(secret -> !ours(secret)).isPresent()) {
            return Step.of(ApplicationState.Foreign, release, wanted.statusOf(Sds.Phase.Failed, memory));
        }
        return due(memory.installed() ? Verb.UPGRADE : Verb.INSTALL, memory);
    }

    private Optional<Step> halted(Memory memory) {
        return Optional.ofNullable(memory.halt())
                .map(halt -> Step.of(ApplicationState.Halted, halt.cause(), wanted.statusOf(Sds.Phase.Failed, memory)));
    }

    private Step due(Verb verb, Memory memory) {
        return Step.of(
                        configured ? ApplicationState.Due : ApplicationState.Unconfigured,
                        "",
                        wanted.statusOf(wanted.restingPhase(), memory))
                .about(verb)
                .deleting(leftovers());
    }

    private List<KubeObject> leftovers() {
        return wanted.memory
                .last()
                .map(last -> HelmJob.all(wanted.resource, last))
                .orElse(List.of());
    }

    /** An adopted release counts, but only for an install: none is uninstalled that a Job of Drover's has not marked. */
    private boolean ours(KubeObject revision) {
        return revision.label(ReleaseLabel.OWNER.key()).equals(wanted.resource.uid())
                || (wanted.intent.adopt() && !wanted.intent.deleting());
    }
}
