package dev.drover.routing.verify;

import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.helm.model.ChartHook;
import dev.drover.component.helm.model.ChartMetadata;
import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.HelmFailure;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.helm.model.ReleaseHistory;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.ReleaseLabel;
import dev.drover.component.helm.model.ReleaseStatus;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.helm.model.Revision.Status;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Simulates the revisions of one Helm release, and the Helm process that works on the release. */
final class SimulatedRelease {

    /** Lists the states of a Helm process by the names that a test case uses. */
    enum ProcessState {
        Queued,
        Succeeded,
        Failed,
        /** The process died together with Drover, so its revision stays pending and no failure is known. */
        Killed
    }

    /** This record holds a Helm operation that has been started and has not ended. */
    private record StartedOperation(
            HelmVerb verb,
            AcceptedReleaseRequest accepted,
            @Nullable Instant begunAt) {}

    private final ReleaseId id;
    private final InstantSource clock;
    private final List<Revision> history;
    private Optional<StartedOperation> operation = Optional.empty();
    private Optional<HelmFailure> failure = Optional.empty();
    private Instant lastFailedAt = Instant.MIN;
    private String warning = "";
    private boolean hasTest;

    SimulatedRelease(ReleaseId id, List<Revision> history, InstantSource clock) {
        this.id = id;
        this.history = new ArrayList<>(history);
        this.clock = clock;
    }

    List<Revision> history() {
        return List.copyOf(history);
    }

    ReleaseStatus status(ChartMetadata chart, List<Revision> related) {
        Optional<ReleaseStatus.ActiveOperation> work = operation.map(started -> new ReleaseStatus.ActiveOperation(
                started.verb(),
                started.accepted().digest(),
                started.accepted().owner(),
                started.begunAt(),
                /* stopping= */ false));
        return new ReleaseStatus(
                id, history(), work, failure, warning, chart, clock.instant(), related, /* refusal= */ "");
    }

    void start(HelmVerb verb, AcceptedReleaseRequest request) {
        operation = Optional.of(new StartedOperation(verb, request, clock.instant()));
        failure = Optional.empty();
    }

    /** Drops a queued operation. A running one leaves a failed revision, as Helm does when it is stopped. */
    void cancel() {
        operation
                .filter(started -> started.begunAt() != null)
                .ifPresent(started -> write(started, Status.FAILED, "context canceled"));
        operation = Optional.empty();
    }

    void adopt(AcceptedReleaseRequest request) {
        Revision latest = history.remove(history.size() - 1);
        add(latest.status(), Map.of(ReleaseLabel.OWNER.key(), request.owner()), latest.content());
    }

    void unlock() {
        Revision latest = history.remove(history.size() - 1);
        add(Status.FAILED, latest.labels(), withDescription(latest.content(), FailureCause.KILLED));
    }

    void moveProcessTo(ProcessState state, SimulatedHelm.HelmProcess process, boolean chartHasTest) {
        hasTest = chartHasTest;
        warning = process.warning();
        operation.ifPresent(started -> {
            operation = Optional.empty();
            switch (state) {
                case Queued ->
                    operation =
                            Optional.of(new StartedOperation(started.verb(), started.accepted(), /* begunAt= */ null));
                case Succeeded -> succeed(started);
                case Failed -> fail(started, process.error(), Optional.ofNullable(process.cause()));
                case Killed -> write(started, Status.PENDING, /* description= */ "");
            }
        });
    }

    private void succeed(StartedOperation ended) {
        if (ended.verb() == HelmVerb.UNINSTALL) {
            history.clear();
            return;
        }
        if (ended.verb() == HelmVerb.TEST) {
            Revision latest = history.remove(history.size() - 1);
            add(latest.status(), latest.labels(), latest.content().map(content -> withTest(content, "Succeeded")));
            return;
        }
        history.stream()
                .filter(revision -> revision.status() == Status.DEPLOYED)
                .toList()
                .forEach(revision -> setStatus(revision, Status.SUPERSEDED));
        write(ended, Status.DEPLOYED, /* description= */ "");
    }

    private void fail(StartedOperation ended, String error, Optional<FailureCause> givenCause) {
        FailureCause cause = givenCause.orElse(FailureCause.of(error, id.namespace()));
        if (ended.verb() == HelmVerb.TEST && cause == FailureCause.Release) {
            new ReleaseHistory(history).replacedByLatest().ifPresent(earlier -> setStatus(earlier, Status.DEPLOYED));
            setStatus(history.get(history.size() - 1), Status.FAILED);
        } else if (cause != FailureCause.Spec && cause != FailureCause.Approval) {
            write(ended, Status.FAILED, error);
        }
        // Failures are told apart by their time, and a case's clock stands still between its steps.
        Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        lastFailedAt = now.isAfter(lastFailedAt) ? now : lastFailedAt.plusMillis(1);
        failure = Optional.of(
                new HelmFailure(ended.verb(), ended.accepted().digest(), lastFailedAt, error, cause, history.size()));
    }

    private void setStatus(Revision revision, Status status) {
        history.set(
                history.indexOf(revision),
                new Revision(
                        id,
                        revision.number(),
                        revision.uid(),
                        status,
                        revision.changedAt(),
                        revision.labels(),
                        revision.content()));
    }

    private Revision.Content withTest(Revision.Content content, String phase) {
        List<ChartHook> hooks = hasTest ? List.of(new ChartHook("Pod", "test", List.of("test"), phase)) : List.of();
        return new Revision.Content(
                content.chart(),
                content.appVersion(),
                content.values(),
                content.description(),
                content.serverSide(),
                content.firstDeployed(),
                hooks);
    }

    /**
     * Adds the operation's revision. A rollback copies the last deployed revision, including that revision's labels,
     * and an uninstall adds no revision.
     */
    private void write(StartedOperation ended, Status status, String description) {
        AcceptedReleaseRequest request = ended.accepted();
        if (ended.verb() == HelmVerb.ROLLBACK) {
            Revision target = request.status().lastDeployed().orElseThrow();
            add(status, target.labels(), withDescription(target.content(), description));
        } else if (ended.verb().takesChart() && request.status().chart() instanceof ChartMetadata.Known chart) {
            add(
                    status,
                    request.labels(history.size() + 1),
                    Optional.of(withTest(
                            new Revision.Content(
                                    chart.version(),
                                    request.request().helmValues(),
                                    description,
                                    /* serverSide= */ true),
                            /* phase= */ "")));
        }
    }

    private void add(Status status, Map<String, String> labels, Optional<Revision.Content> content) {
        int number = history.size() + 1;
        history.add(new Revision(id, number, Integer.toString(number), status, clock.instant(), labels, content));
    }

    private static Optional<Revision.Content> withDescription(Optional<Revision.Content> content, String description) {
        return content.map(same -> new Revision.Content(same.chart(), same.values(), description, same.serverSide()));
    }
}
