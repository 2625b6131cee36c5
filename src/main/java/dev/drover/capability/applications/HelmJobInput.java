package dev.drover.capability.applications;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.helm.model.ChartCredentials;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.PostRenderer;
import dev.drover.component.helm.model.ReleaseOptions;
import dev.drover.component.helm.model.ReleaseRequest;
import dev.drover.component.helm.model.Values;
import dev.drover.component.helm.model.ValuesSource;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.connection.ClusterCredentials;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This record holds everything that one Helm Job is given. {@link #toString} shows only the release's name, since the
 * files are secret.
 *
 * @param files the files of the Job's Secret, each in base64
 * @param secrets masks what the Job's log must not show; empty if the texts to mask are unknown, as for an uninstall,
 *     which does not read the Secrets that the values came from
 * @param credentials the credentials for the chart's repository
 * @param values the merged values; empty for an uninstall
 * @param content the digest of the chart and values to install; "" for an uninstall, which is also the value that
 *     {@link ApplicationMemory.Attempt} stores
 * @param request the digest of the whole input, which shows whether the user has changed anything since a Job failed
 */
record HelmJobInput(
        ApplicationMemory.ReleaseRef releaseRef,
        ApplicationMemory.JobAccount jobAccount,
        boolean createNamespace,
        Optional<ApplicationSpec> spec,
        Duration timeout,
        Map<String, String> files,
        Optional<SecretRedactor> secrets,
        ChartCredentials credentials,
        Values values,
        String content,
        String request) {

    /** The Job template mounts the files in this folder. */
    static final String FOLDER = "/drover";

    static final String VALUES_FILE = "values.yaml";

    private static final int MAX_SECRET_BYTES = 1 << 20;

    /** Signals that the input cannot be built, or not yet. It carries the application state to report. */
    static final class Unresolved extends DroverException {
        final ApplicationState state;

        Unresolved(ApplicationState state, String message) {
            super(message);
            this.state = state;
        }
    }

    /** Builds the input of an install or an upgrade. Throws {@link Unresolved} if something is invalid or missing. */
    static HelmJobInput install(ApplicationResource application, FoundObjects found, Duration defaultTimeout) {
        ApplicationSpec spec = application.spec.orElseThrow(
                () -> new Unresolved(ApplicationState.Invalid, application.specError.orElseThrow()));
        KubeObject resource = application.resource;
        application.memory.map(ApplicationMemory::releaseRef).ifPresent(existing -> refuseMove(existing, spec));
        refuseClusterCredentials(spec, found);
        String clusterId = found.get(SdsKinds.SDSCluster.refInNamespaceOf(resource, spec.cluster()))
                .map(cluster -> cluster.text("status", "clusterID"))
                .orElse("");
        Optional<KubeObject> manager = application.packageManager(found);
        SdsKinds.SDSPackageManager.reasonToWait(
                        manager.map(KubeObject::name)
                                .orElse(spec.packageManagers(resource).get(0).name()),
                        manager)
                .ifPresent(why -> {
                    throw new Unresolved(ApplicationState.Waiting, why);
                });
        PackageManagerSpec managerSpec = PackageManagerSpec.of(manager.orElseThrow());
        if (!PackageManagerFunctions.isApplied(manager.orElseThrow(), clusterId)) {
            throw new Unresolved(
                    ApplicationState.Waiting,
                    "waiting for SDSPackageManager " + manager.orElseThrow().name());
        }
        if (!managerSpec.permits(spec.namespace())) {
            throw new Unresolved(
                    ApplicationState.Invalid,
                    "SDSPackageManager %s has no permissions in the namespace %s. Add that to its permissions.namespaces"
                            .formatted(manager.orElseThrow().name(), spec.namespace()));
        }

        ValuesSource.Merged merged;
        ChartCredentials login;
        Map<String, String> files = new TreeMap<>();
        try {
            merged = ValuesSource.merge(spec.sources(), spec.values(), found);
            login = spec.credentials()
                    .map(ref -> ChartCredentials.of("chart.repository.secretRef", ref, found))
                    .orElse(ChartCredentials.NONE);
            login.files(spec.repository(), FOLDER).forEach((name, text) -> files.put(name, base64(text)));
        } catch (DroverException e) {
            throw new Unresolved(ApplicationState.Waiting, DroverException.describe(e));
        }
        files.put(VALUES_FILE, base64(merged.values().toFile()));
        PostRenderer.files(spec.options().patches()).forEach((name, text) -> files.put(name, base64(text)));
        if (!spec.payload().isEmpty()) {
            // Decoding and encoding again adds any padding that the user's base64 lacks.
            files.put(
                    "chart.tgz",
                    Base64.getEncoder().encodeToString(Base64.getDecoder().decode(spec.payload())));
        }
        // Four characters of base64 stand for three bytes.
        if (files.values().stream().mapToLong(String::length).sum() / 4 * 3 > MAX_SECRET_BYTES) {
            throw new Unresolved(
                    ApplicationState.Invalid,
                    "the chart and the values come to more than the 1 MiB of a Secret. Put the chart in a repository");
        }

        ApplicationMemory.ReleaseRef releaseRef =
                new ApplicationMemory.ReleaseRef(spec.cluster(), clusterId, spec.namespace(), spec.release());
        Duration timeout = spec.timeout().orElse(defaultTimeout);
        String content = content(resource.uid(), releaseRef, spec, merged.values());
        String credentials = spec.credentials()
                .flatMap(found::get)
                .map(KubeObject::resourceVersion)
                .orElse("");
        return new HelmJobInput(
                releaseRef,
                new ApplicationMemory.JobAccount(managerSpec.namespace(), managerSpec.account()),
                managerSpec.clusterWide(),
                Optional.of(spec),
                timeout,
                files,
                Optional.of(merged.secrets().and(Stream.of(login.password()))),
                login,
                merged.values(),
                content,
                spec.options()
                        .extendAttemptKey(Digest.of(
                                content,
                                releaseRef,
                                managerSpec,
                                credentials,
                                spec.plainHttp(),
                                runsWithoutPodNetwork(resource),
                                spec.timeout().map(Duration::toSeconds).orElse(0L))));
    }

    /**
     * Builds the input of an uninstall. The Job runs as the ServiceAccount that the application's SDSPackageManager
     * describes. If that resource has been deleted with the policy retain, or if either spec is invalid, the Job runs
     * as the same account as the last Job.
     */
    static HelmJobInput uninstall(
            ApplicationResource application,
            ApplicationMemory.ReleaseRef releaseRef,
            ApplicationMemory.Attempt last,
            FoundObjects found) {
        ApplicationMemory.JobAccount jobAccount = application
                .packageManager(found)
                .flatMap(HelmJobInput::jobAccountOf)
                .orElse(last.jobAccount());
        return new HelmJobInput(
                releaseRef,
                jobAccount,
                /* createNamespace= */ false,
                Optional.empty(),
                Duration.ofSeconds(last.timeoutSeconds()),
                Map.of(),
                application
                        .spec
                        .filter(spec -> spec.sources().stream()
                                .noneMatch(source -> source.object().type().equals("secrets")))
                        .map(spec -> ValuesSource.merge(List.of(), spec.values(), found)
                                .secrets()),
                ChartCredentials.NONE,
                Values.EMPTY,
                /* content= */ "",
                Digest.of(releaseRef, jobAccount));
    }

    /**
     * Returns the request that is passed to hooks, the custom routes that may change the values before a Job starts. It
     * names the Job's account, as which Drover also reads and corrects the release's objects.
     */
    ReleaseRequest asRequest(@Nullable ChartSource chart, ReleaseOptions options, String basedOn) {
        return new ReleaseRequest(
                releaseRef.release(),
                releaseRef.namespace(),
                ObjectRef.key(jobAccount.namespace(), jobAccount.account()),
                chart,
                values,
                credentials,
                secrets.map(SecretRedactor::texts).orElse(List.of()),
                /* waitReady= */ true,
                timeout.toSeconds() + "s",
                options,
                /* owner= */ "",
                content,
                basedOn);
    }

    /** Returns the files, with the values as the hooks have left them. */
    Map<String, String> filesWith(Values valuesAfterHooks) {
        Map<String, String> changed = new TreeMap<>(files);
        changed.computeIfPresent(VALUES_FILE, (name, text) -> base64(valuesAfterHooks.toFile()));
        return changed;
    }

    /**
     * Returns the content digest that an application with the given UID would compute for this chart and these values.
     */
    String contentFor(String uid) {
        return content(uid, releaseRef, spec.orElseThrow(), values);
    }

    private static String content(
            String uid, ApplicationMemory.ReleaseRef releaseRef, ApplicationSpec spec, Values values) {
        String digest = Digest.of(
                uid,
                releaseRef.clusterId(),
                spec.repository(),
                spec.chart(),
                spec.version(),
                spec.payload(),
                values.tree());
        return spec.options().patches().isEmpty()
                ? digest
                : Digest.of(digest, spec.options().patchesDigest());
    }

    /** Tells whether the application's Jobs must run in a cluster that has no network plug-in yet. */
    static boolean runsWithoutPodNetwork(KubeObject resource) {
        return Boolean.TRUE.equals(resource.at("spec", "bootstrap"));
    }

    private static Optional<ApplicationMemory.JobAccount> jobAccountOf(KubeObject manager) {
        try {
            PackageManagerSpec managerSpec = PackageManagerSpec.of(manager);
            return Optional.of(new ApplicationMemory.JobAccount(managerSpec.namespace(), managerSpec.account()));
        } catch (DroverException invalid) {
            return Optional.empty();
        }
    }

    /**
     * Refuses references to a cluster's credentials. The credentials would leak: values end up in the release, and the
     * login for the chart's repository is sent to whatever server the spec names.
     */
    private static void refuseClusterCredentials(ApplicationSpec spec, FoundObjects found) {
        Stream<Optional<String>> values = spec.sources().stream()
                .filter(source -> !source.isOutput())
                .flatMap(source -> found.get(source.object()).stream())
                .map(object -> ClusterCredentials.referenceError("valuesFrom", object));
        Optional<String> login = spec.credentials()
                .flatMap(found::get)
                .flatMap(secret -> ClusterCredentials.referenceError("chart.repository.secretRef", secret));
        Stream.concat(values, Stream.of(login))
                .flatMap(Optional::stream)
                .findFirst()
                .ifPresent(why -> {
                    throw new Unresolved(ApplicationState.Invalid, why);
                });
    }

    private static void refuseMove(ApplicationMemory.ReleaseRef existing, ApplicationSpec spec) {
        if (!existing.equals(new ApplicationMemory.ReleaseRef(
                spec.cluster(), existing.clusterId(), spec.namespace(), spec.release()))) {
            throw new Unresolved(
                    ApplicationState.Invalid,
                    "the release is %s/%s in %s, and cannot move. Restore name, namespace and cluster, and make another application"
                            .formatted(existing.namespace(), existing.release(), existing.cluster()));
        }
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "HelmJobInput[" + releaseRef.release() + "]";
    }
}
