package dev.drover.component.kube.crd;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.UserIntent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Installs the CRDs that users keep beside their routes. Unlike a built-in CRD, such a CRD may be someone else's to
 * manage, so Drover changes only one that has the annotation {@value #DIGEST}. That annotation holds a digest of the
 * manifest that was last installed, so that only an edit of the manifest leads to a write.
 */
public final class CustomCrdInstaller {
    static final String DIGEST = "drover.dev/manifest-digest";

    private static final Logger LOG = LoggerFactory.getLogger(CustomCrdInstaller.class);
    private static final String WAY_OUT_OF_CLASH = "Change this file, or remove the CRD that is in the cluster.";

    private final CrdInstaller installer;
    private final ResourceApi api;
    private final boolean mayInstall;

    /** Takes the setting {@code drover.crds.install} as {@code mayInstall}. */
    public CustomCrdInstaller(KubeCluster cluster, boolean mayInstall) {
        this.installer = new CrdInstaller(cluster);
        this.api = cluster.api(ResourceType.CRDS);
        this.mayInstall = mayInstall;
    }

    /**
     * Creates or upgrades a CRD, and waits until it is served.
     *
     * @return a warning, if the CRD was left alone although it may differ from the manifest
     */
    public Optional<String> install(KubeObject manifest) throws InterruptedException {
        Optional<KubeObject> existing;
        try {
            existing = api.get(api.type().ref(manifest));
        } catch (KubeApiException e) {
            if (e.forbidden() && installer.served(manifest.name())) {
                return Optional.of("Drover may not read CRD %s, so it does not install this file. Apply it yourself."
                                .formatted(manifest.name()))
                        .filter(warning -> mayInstall);
            }
            throw withAdvice(e);
        }
        if (!mayInstall && existing.isEmpty()) {
            throw new DroverException("CRD %s is not installed, and drover.crds.install is false. Apply it yourself."
                    .formatted(manifest.name()));
        }
        if (mayInstall && existing.stream().allMatch(crd -> mayChange(crd, manifest))) {
            CrdInstaller.repeatUntilServed(manifest, () -> installStep(manifest));
            return Optional.empty();
        }
        if (includes(existing.orElseThrow().object("spec"), manifest.object("spec"))) {
            return Optional.empty();
        }
        return Optional.of("CRD %s in the cluster differs from this file. %s"
                .formatted(
                        manifest.name(),
                        mayInstall
                                ? "Drover did not install it, and leaves it alone. Apply the file yourself, or give the CRD in it the annotation %s: \"true\"."
                                        .formatted(UserIntent.ADOPT)
                                : "Apply the file yourself, since drover.crds.install is false."));
    }

    /** Installs a CRD only if its kind is not served, so that an older manifest cannot undo an upgrade. */
    public void createIfMissing(KubeObject manifest) throws InterruptedException {
        if (!installer.served(manifest.name())) {
            var unused = install(manifest);
        }
    }

    private static boolean mayChange(KubeObject existing, KubeObject manifest) {
        return !existing.annotation(DIGEST).isEmpty()
                || manifest.annotation(UserIntent.ADOPT).equals("true");
    }

    /** Takes the next step of the installation, and returns true once no step is left. */
    private boolean installStep(KubeObject manifest) {
        KubeObject desired = withDigest(manifest);
        try {
            Optional<KubeObject> found = api.get(api.type().ref(manifest));
            if (found.isEmpty()) {
                // RBAC can limit a creation to certain names only if it is made by server-side apply.
                api.apply(Optional.empty(), desired);
                LOG.info("Created CRD {}", manifest.name());
                return false;
            }
            KubeObject existing = found.get();
            if (mayChange(existing, manifest) && !existing.annotation(DIGEST).equals(desired.annotation(DIGEST))) {
                api.update(
                        existing,
                        CrdUpgrade.of(desired, existing, WAY_OUT_OF_CLASH)
                                .patched(Map.of("metadata", desired.object("metadata"))),
                        /* statusSubresource= */ false);
                LOG.info("Upgraded CRD {}", manifest.name());
                return false;
            }
            return installer.isServed(existing, WAY_OUT_OF_CLASH);
        } catch (KubeApiException e) {
            if (e.conflict()) {
                // Another replica has written the CRD in the meantime.
                return false;
            }
            throw withAdvice(e);
        }
    }

    /** Adds the digest, and leaves out what only the API server sets, which an exported manifest has. */
    private static KubeObject withDigest(KubeObject manifest) {
        Map<String, Object> metadata = new HashMap<>(manifest.object("metadata"));
        metadata.keySet().retainAll(List.of("name", "labels", "annotations"));
        Map<String, Object> kept = Map.of(
                "apiVersion",
                manifest.apiVersion(),
                "kind",
                manifest.kind(),
                "metadata",
                metadata,
                "spec",
                manifest.object("spec"));
        return KubeObject.of(kept).patched(Map.of("metadata", Map.of("annotations", Map.of(DIGEST, Digest.of(kept)))));
    }

    /**
     * Returns whether a stored value says all that a manifest's value says. The API server adds defaults, and leaves out
     * values that are empty or false.
     */
    private static boolean includes(@Nullable Object stored, @Nullable Object given) {
        if (given instanceof Map<?, ?> fields) {
            return fields.entrySet().stream()
                    .allMatch(field ->
                            includes(Json.object(stored).get(String.valueOf(field.getKey())), field.getValue()));
        }
        if (given instanceof List<?> items) {
            List<?> storedItems = Json.array(stored);
            return items.size() == storedItems.size()
                    && IntStream.range(0, items.size())
                            .allMatch(index -> includes(storedItems.get(index), items.get(index)));
        }
        if (given instanceof Number number && stored instanceof Number storedNumber) {
            return Double.compare(number.doubleValue(), storedNumber.doubleValue()) == 0;
        }
        return given == null
                || given.equals(stored)
                || (stored == null && List.of(false, "").contains(given));
    }

    private static DroverException withAdvice(KubeApiException failure) {
        return failure.lacksPermission()
                ? new DroverException(
                        failure.messageWithoutAdvice()
                                + ". Grant what drover rbac prints for this folder, or apply the CRD yourself.",
                        failure)
                : failure;
    }
}
