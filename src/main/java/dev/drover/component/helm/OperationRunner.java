package dev.drover.component.helm;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.helm.chart.ChartFolder;
import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.helm.model.CrdChange;
import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.HelmFailure;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.helm.model.ManifestObject;
import dev.drover.component.helm.model.ReleaseException;
import dev.drover.component.helm.model.ReleaseHistory;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.helm.objects.ChartCrds;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.model.DroverException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries out one operation: it applies the chart's CRDs, runs Helm, and reports any failure. When {@link #run} returns,
 * Helm's writes are in the {@link ReleaseStore}.
 */
final class OperationRunner {
    private static final Logger LOG = LoggerFactory.getLogger(OperationRunner.class);
    private static final int MAX_MESSAGE = 2_000;

    /**
     * This record says how an operation ended.
     *
     * @param failure empty if Helm succeeded, or if the request was dropped because the release had changed since it
     *     was read
     * @param warning a sentence about the CRDs that were left alone, or ""
     */
    record Ending(Optional<HelmFailure> failure, String warning) {
        static final Ending SUCCESS = new Ending(Optional.empty(), "");

        static Ending of(HelmFailure failure) {
            return new Ending(Optional.of(failure), "");
        }
    }

    private final KubeCluster cluster;
    private final HelmSettings settings;
    private final ReleaseAccounts accounts;
    private final ChartFolder charts;
    private final ReleaseNamespaces namespaces;
    private final MemoryBudget memory;
    private @Nullable HelmProgram program;

    OperationRunner(
            KubeCluster cluster,
            HelmSettings settings,
            ReleaseAccounts accounts,
            ChartFolder charts,
            MemoryBudget memory) {
        this.cluster = cluster;
        this.settings = settings;
        this.accounts = accounts;
        this.charts = charts;
        this.namespaces = new ReleaseNamespaces(cluster);
        this.memory = memory;
    }

    /**
     * Returns the Helm program, which is checked on first use.
     *
     * @throws DroverException if Helm is missing or too old
     */
    synchronized HelmProgram helm() throws InterruptedException {
        if (program == null) {
            program = new HelmProgram(settings, cluster.context(), memory);
        }
        return program;
    }

    /**
     * Runs the operation.
     *
     * @param workspace holds the chart already, if that comes from a repository
     * @param stopRequested says whether the operation is no longer wanted, so that Helm should be stopped
     */
    Ending run(HelmVerb verb, AcceptedReleaseRequest accepted, ChartWorkspace workspace, BooleanSupplier stopRequested)
            throws InterruptedException {
        HelmCommand command;
        List<ManifestObject> crds;
        try {
            command = command(verb, accepted, workspace);
            crds = verb.takesChart() ? workspace.crds(helm(), cluster::version) : List.of();
        } catch (DroverException e) {
            return Ending.of(failure(verb, accepted, e, causeOf(e, accepted), /* revision= */ 0));
        }
        String warning;
        try {
            // A first install needs no check for a changed release, since Helm refuses a name that is in use.
            if (accepted.status().latest().isPresent()
                    && !accounts.store(accepted.access()).unchanged(accepted.status())) {
                return Ending.SUCCESS;
            }
            if (verb == HelmVerb.INSTALL) {
                prepareInstall(accepted);
            }
            warning = crds.isEmpty() ? "" : applyCrds(accepted, workspace, crds);
        } catch (DroverException e) {
            return Ending.of(failureBeforeHelm(verb, accepted, e));
        }
        Optional<DroverException> error =
                execute(accepted, command, stopRequested).map(workspace::explain);
        if (error.isPresent()
                && verb == HelmVerb.INSTALL
                && !accepted.access().tenant()
                && namespaces.handOverIfRefused(accepted.release(), error.get())) {
            error = execute(accepted, command, stopRequested).map(workspace::explain);
        }
        return new Ending(conclude(verb, accepted, error), warning);
    }

    /** Describes the failure of a step before Helm runs, such as the chart's download. */
    static HelmFailure failureBeforeHelm(HelmVerb verb, AcceptedReleaseRequest accepted, RuntimeException error) {
        FailureCause cause = error instanceof ReleaseException known ? known.failureCause() : FailureCause.Environment;
        return failure(verb, accepted, error, cause, /* revision= */ 0);
    }

    private HelmCommand command(HelmVerb verb, AcceptedReleaseRequest accepted, ChartWorkspace workspace)
            throws InterruptedException {
        HelmArguments arguments = new HelmArguments(helm().isVersion4(), settings.history(), accepted);
        if (verb.takesChart() && !workspace.hasChart()) {
            workspace.use(charts.archive(accepted.chart()));
        }
        return switch (verb) {
            case INSTALL -> workspace.rendering(helm(), arguments.install());
            case UPGRADE -> workspace.rendering(helm(), arguments.upgrade());
            case ROLLBACK ->
                arguments.rollback(accepted.status()
                        .lastDeployed()
                        .orElseThrow(() -> new DroverException("no revision was ever deployed")));
            case UNINSTALL -> arguments.uninstall();
            case TEST -> arguments.test();
        };
    }

    private void prepareInstall(AcceptedReleaseRequest accepted) {
        ReleaseStore store = accounts.store(accepted.access());
        if (accepted.policy().createNamespace()
                && !accepted.access().tenant()
                && !store.hasReleaseIn(accepted.release().namespace())) {
            namespaces.ensureExists(accepted.release());
        }
        // Helm limits the history only on an upgrade, and an install may fail and be repeated without end.
        List<Revision> history = accepted.status().history();
        history.stream()
                .limit(Math.max(0, history.size() + 1 - settings.history()))
                .filter(revision -> revision.status() == Revision.Status.FAILED)
                .forEach(store::delete);
    }

    private String applyCrds(AcceptedReleaseRequest accepted, ChartWorkspace workspace, List<ManifestObject> crds)
            throws InterruptedException {
        CrdChange.Occasion occasion = CrdChange.Occasion.of(
                accepted.release(),
                workspace.chart().metadata().version().version(),
                accepted.request().options().crds(),
                accepted.status().revisions());
        ChartCrds planned = new ChartCrds(accounts.objects(accepted.access()).orElseThrow(), crds, occasion);
        planned.apply(accepted.approvals());
        return planned.warning();
    }

    private Optional<DroverException> execute(
            AcceptedReleaseRequest accepted, HelmCommand command, BooleanSupplier stopRequested)
            throws InterruptedException {
        LOG.debug("Release {}: {}", accepted.release(), command);
        Supplier<Optional<DroverException>> overdue =
                HelmProgram.stopAfter(accepted.timeout().plus(Revision.GRACE));
        try {
            helm().run(
                            command,
                            () -> stopRequested.getAsBoolean()
                                    ? Optional.of(new ReleaseException(
                                            FailureCause.Interruption, "Helm was stopped, since the spec has changed"))
                                    : overdue.get().filter(unused -> !showsProgress(accepted)));
            return Optional.empty();
        } catch (DroverException e) {
            return Optional.of(e);
        }
    }

    /** Whether Helm has written the release recently enough to be still within the timeout of a hook or of its wait. */
    private boolean showsProgress(AcceptedReleaseRequest accepted) {
        try {
            return new ReleaseHistory(accounts.store(accepted.access()).history(accepted.release()))
                    .latest()
                    .filter(latest -> Instant.now().isBefore(latest.overdueAt(accepted.timeout())))
                    .isPresent();
        } catch (DroverException unreadable) {
            return false;
        }
    }

    /** Reads what Helm has written, and returns the operation's failure. */
    private Optional<HelmFailure> conclude(
            HelmVerb verb, AcceptedReleaseRequest accepted, Optional<DroverException> helmError) {
        ReleaseStore store = accounts.store(accepted.access());
        int revision = accepted.status().nextNumber() - (verb.addsRevision() ? 0 : 1);
        Optional<HelmFailure> failure =
                helmError.map(error -> failure(verb, accepted, error, causeOf(error, accepted), revision));
        List<Revision> history;
        try {
            history = store.historyAfter(verb, accepted.status());
            if (verb == HelmVerb.TEST
                    && failure.filter(failed -> failed.cause() == FailureCause.Release)
                            .isPresent()) {
                store.markTestsFailed(
                        new ReleaseHistory(history),
                        "its tests failed: " + failure.get().message());
            }
        } catch (DroverException e) {
            // The cause Environment spends none of the release's attempts. If the release itself caused the failure,
            // Helm has left a failed revision, which is counted as an attempt once the history can be read again.
            return Optional.of(failure(verb, accepted, helmError.orElse(e), FailureCause.Environment, revision));
        }
        // Helm exits with code 0 even if its last write to the release is lost.
        if (failure.isEmpty()
                && history.stream()
                        .anyMatch(written ->
                                written.number() == revision && written.status() == Revision.Status.PENDING)) {
            DroverException lost = new DroverException("Helm could not record its result in the release");
            return Optional.of(failure(verb, accepted, lost, FailureCause.Interruption, revision));
        }
        return failure;
    }

    private static FailureCause causeOf(DroverException error, AcceptedReleaseRequest accepted) {
        if (error instanceof KubeApiException) {
            return FailureCause.Environment;
        }
        return error instanceof ReleaseException known
                ? known.failureCause()
                : FailureCause.of(messageOf(error), accepted.release().namespace());
    }

    private static HelmFailure failure(
            HelmVerb verb, AcceptedReleaseRequest accepted, RuntimeException error, FailureCause cause, int revision) {
        String message = DroverException.shorten(
                DroverException.oneLine(accepted.secrets().mask(messageOf(error))), MAX_MESSAGE);
        return new HelmFailure(
                verb, accepted.digest(), Instant.now().truncatedTo(ChronoUnit.MILLIS), message, cause, revision);
    }

    /**
     * Returns the message with its line breaks intact. A secret of several lines would no longer be recognised, and so
     * not be masked, once the lines had been joined.
     */
    static String messageOf(RuntimeException error) {
        return error instanceof DroverException
                ? requireNonNullElse(error.getMessage(), "")
                : DroverException.describe(error);
    }
}
