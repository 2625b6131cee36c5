package dev.drover.component.helm;

import dev.drover.component.helm.chart.ChartCache;
import dev.drover.component.helm.chart.ChartFolder;
import dev.drover.component.helm.chart.RepositoryAccess;
import dev.drover.component.helm.chart.RepositoryException;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.CrdChange;
import dev.drover.component.helm.model.DiffFormatter;
import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.helm.model.ManifestObject;
import dev.drover.component.helm.model.ReleaseAccess;
import dev.drover.component.helm.model.ReleaseException;
import dev.drover.component.helm.model.ReleaseHistory;
import dev.drover.component.helm.model.ReleaseRequest;
import dev.drover.component.helm.model.VersionRange;
import dev.drover.component.helm.objects.ChartCrds;
import dev.drover.component.helm.objects.ManifestDiff;
import dev.drover.component.helm.objects.ReleaseObjects;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.connection.Kubeconfig;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.result.ChangePreview;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Renders a chart as an install or an upgrade would, and compares the result with the cluster, for {@code drover plan}.
 * Helm and the API server make dry runs, so this finds what either would refuse, and changes nothing.
 */
record ReleasePreviewer(HelmSettings settings, OperationRunner runner, ChartFolder charts, Supplier<ChartCache> cache) {

    /**
     * This record describes the change to preview.
     *
     * @param archive the bytes of a packaged chart, in place of the request's chart
     * @param target the kubeconfig of the release's cluster, unless that is Drover's own
     */
    record Change(
            ReleaseRequest request,
            ReleaseAccess access,
            ReleaseObjects objects,
            Set<String> approvals,
            Optional<byte[]> archive,
            Optional<Kubeconfig> target) {
        /** The objects in the cluster still hold the deployed values, whose secrets must be masked too. */
        ManifestDiff comparison(ReleaseHistory history) {
            Stream<String> earlier = history.revisions().stream()
                    .flatMap(revision -> revision.content().stream())
                    .flatMap(content ->
                            content.values().possibleSecretsBefore(request.helmValues(), request.knownSecrets()));
            return new ManifestDiff(
                    objects, request.knownSecrets().and(earlier), access.tenant() || target.isPresent());
        }
    }

    private record DryRunOutput(String manifest) {}

    ChangePreview preview(HelmVerb verb, Change change) {
        String subject = change.access().toString();
        SecretRedactor secrets = change.request().knownSecrets();
        try (ChartWorkspace workspace = new ChartWorkspace(change.request(), change.access(), settings.temp())) {
            ReleaseHistory history = change.objects().history();
            List<ManifestObject> deployed = history.lastDeployed()
                    .or(history::current)
                    .flatMap(revision -> change.objects().secret(revision.number()))
                    .map(ReleaseObjects::manifestIn)
                    .orElse(List.of());
            List<String> diff = verb == HelmVerb.UNINSTALL
                    ? change.comparison(history).lines(List.of(), deployed, /* schemasChange= */ false)
                    : diff(change, workspace, history, deployed);
            return new ChangePreview(subject, diff, /* error= */ "", /* refused= */ false);
        } catch (DroverException e) {
            boolean cannotTell = (e instanceof RepositoryException repository && repository.outage())
                    || (e instanceof ReleaseException known && known.failureCause() == FailureCause.Environment)
                    || e instanceof KubeApiException;
            return new ChangePreview(
                    subject,
                    List.of(),
                    DroverException.oneLine(secrets.mask(
                            e instanceof KubeApiException refused
                                    ? refused.messageWithoutAdvice()
                                    : OperationRunner.messageOf(e))),
                    !cannotTell);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new ChangePreview(subject, List.of(), "the command was interrupted", /* refused= */ false);
        }
    }

    private List<String> diff(
            Change change, ChartWorkspace workspace, ReleaseHistory history, List<ManifestObject> deployed)
            throws InterruptedException {
        loadChart(change, workspace);
        ChartCrds crds = new ChartCrds(
                change.objects(),
                workspace.crds(runner.helm(), change.objects().server()::version),
                CrdChange.Occasion.of(
                        change.access().release(),
                        workspace.chart().metadata().version().version(),
                        change.request().options().crds(),
                        history));
        CrdChange.requireApproval(crds.changes(), change.approvals());
        List<ManifestObject> rendered;
        try {
            rendered = ManifestObject.parse(render(change, workspace, history, crds.changeAnything()));
        } catch (DroverException e) {
            throw workspace.explain(e);
        }
        List<String> lines = new ArrayList<>(DiffFormatter.ofCrds(crds.changes(), crds.warning()));
        lines.addAll(change.comparison(history).lines(rendered, deployed, crds.changeAnything()));
        return lines;
    }

    private void loadChart(Change change, ChartWorkspace workspace) throws InterruptedException {
        if (change.archive().isPresent()) {
            workspace.use(change.archive().get());
            return;
        }
        ChartSource chart = Optional.ofNullable(change.request().chart())
                .orElseThrow(() -> new DroverException("no chart is named"));
        if (!chart.remote()) {
            workspace.use(charts.archive(chart));
            return;
        }
        workspace.download(cache.get(), chart.hasRange() ? newestOf(chart, change) : chart, /* afterFailure= */ false);
    }

    private ChartSource newestOf(ChartSource chart, Change change) throws InterruptedException {
        Duration timeout = change.request().timeLimit();
        try {
            List<String> versions = cache.get()
                    .versions(
                            RepositoryAccess.of(
                                    chart,
                                    change.request().credentials(),
                                    change.access().tenant()),
                            chart.name(),
                            timeout,
                            timeout);
            return chart.withVersion(new VersionRange(chart.version())
                    .newestOf(versions)
                    .orElseThrow(() -> new DroverException(ChartCache.noMatch(chart, versions))));
        } catch (IOException e) {
            throw TempFolder.unusable(settings.temp(), e);
        }
    }

    private String render(Change change, ChartWorkspace workspace, ReleaseHistory history, boolean crdsChange)
            throws InterruptedException {
        boolean upgrade = history.current().isPresent() && !history.neverInstalled();
        List<String> flags =
                new ArrayList<>(upgrade ? List.of("upgrade", "--reset-values") : List.of("install", "--replace"));
        flags.addAll(List.of("--dry-run=server", "--output=json", "--skip-crds", "--disable-openapi-validation"));
        flags.addAll(HelmArguments.actingAs(change.access()));
        try {
            if (change.target().isPresent()) {
                Path kubeconfig = Files.writeString(
                        workspace.file("kubeconfig"), change.target().get().minimalText());
                flags.addAll(List.of("--kubeconfig=" + kubeconfig, "--kube-context=" + Kubeconfig.MINIMAL_CONTEXT));
            }
            String output = workspace.output(runner.helm(), workspace.rendering(runner.helm(), flags));
            return Json.convert(Json.parse(output), DryRunOutput.class).manifest();
        } catch (IOException e) {
            throw TempFolder.unusable(settings.temp(), e);
        } catch (DroverException e) {
            if (!crdsChange || !DroverException.describe(e).contains("no matches for kind")) {
                throw e;
            }
            // Helm cannot make a dry run of objects whose CRDs are still missing, so they are rendered without the
            // cluster.
            List<String> offline = List.of(
                    "template",
                    "--no-hooks",
                    "--is-upgrade=" + upgrade,
                    "--kube-version=" + change.objects().server().version());
            return workspace.output(runner.helm(), workspace.rendering(runner.helm(), offline));
        }
    }
}
