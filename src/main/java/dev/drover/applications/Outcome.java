package dev.drover.applications;

import dev.drover.component.helm.model.HelmText;
import dev.drover.component.helm.model.Verb;
import dev.drover.component.model.JobView;
import dev.drover.component.model.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** How an attempt stands, by its Job. Helm's own failure is final, but a Job that was cut short is run again. */
final class Outcome {
    private static final int MAX_INTERRUPTIONS = 3;
    private static final int MAX_CAUSE = 700;

    private final Wanted wanted;
    private final Memory.Attempt attempt;
    private final JobView job;

    Outcome(Wanted wanted, Memory.Attempt attempt, JobView job) {
        this.wanted = wanted;
        this.attempt = attempt;
        this.job = job;
    }

    /** The log is given once the state is known to be {@code Failed}. */
    Step step(String log) {
        Memory memory = wanted.memory;
        Sds.Phase working = HelmJob.phase(attempt.verb());
        Instant deadline = job.createdAt()
                .orElse(job.seenAt())
                .plus(HelmJob.deadline(Duration.ofSeconds(attempt.timeoutSeconds())));
        if (job.complete()) {
            // The phase Implemented waits for the next run, which knows whether the spec has changed meanwhile.
            return ended(
                    ApplicationState.Succeeded,
                    "helm %s has succeeded".formatted(attempt.verb().word()),
                    working,
                    memory.succeeded(attempt));
        }
        if (job.interrupted() && memory.interruptions() + 1 < MAX_INTERRUPTIONS) {
            return ended(
                    ApplicationState.Interrupted,
                    "Job %s was cut short".formatted(attempt.job()),
                    working,
                    memory.interrupted(attempt));
        }
        Optional<String> failure = job.interrupted()
                ? Optional.of("was cut short %d times in a row".formatted(MAX_INTERRUPTIONS))
                : job.failure()
                        .or(() -> Optional.of("passed its deadline")
                                .filter(unused -> !job.seenAt().isBefore(deadline)));
        if (failure.isPresent()) {
            return failed(failure.get(), log);
        }
        String detail = "Job %s is running helm %s%s"
                .formatted(attempt.job(), attempt.verb().word(), details());
        return Step.of(
                        ApplicationState.Working,
                        detail,
                        wanted.statusOf(working, memory.with(attempt.at(Memory.Stage.Started))))
                .about(attempt.verb())
                .until(deadline);
    }

    private Step failed(String failure, String log) {
        // Once the values have changed, the secrets in the old ones are no longer known, and so cannot be masked.
        String masked = wanted.order
                .filter(order -> order.content().equals(attempt.content()))
                .flatMap(Order::secrets)
                .map(secrets -> secrets.maskLog(log))
                .orElse("");
        String cause = HelmText.complaint(masked)
                .map(words -> "helm %s failed: %s"
                        .formatted(attempt.verb().word(), Problem.shorten(Problem.oneLine(words), MAX_CAUSE)))
                .orElse("Job %s %s%s".formatted(attempt.job(), failure, failure.endsWith("deadline") ? details() : ""));
        Step step = ended(ApplicationState.Failed, cause, Sds.Phase.Failed, wanted.memory.failed(attempt, cause));
        step.status().put("log", masked.isBlank() ? null : JobView.tail(masked));
        return step;
    }

    private Step ended(ApplicationState state, String detail, Sds.Phase phase, Memory next) {
        // A Job stays for its log, unless the application is about to go.
        boolean last = state == ApplicationState.Succeeded && attempt.verb() == Verb.UNINSTALL;
        return Step.of(state, detail, wanted.statusOf(phase, next))
                .about(attempt.verb())
                .deleting(
                        last
                                ? HelmJob.all(wanted.resource, attempt)
                                : List.of(HelmJob.secretOf(wanted.resource, attempt)));
    }

    private String details() {
        return job.details().map(details -> ": " + details).orElse("");
    }
}
