package dev.drover.component.kube.crd;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Creates or upgrades CRDs at start, and waits until the API server serves them. A CRD that is already up to date is
 * not changed.
 */
public final class CrdInstaller {
    private static final Logger LOG = LoggerFactory.getLogger(CrdInstaller.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final Duration POLL = Duration.ofMillis(100);
    private static final String WAY_OUT_OF_CLASH = "Remove that CRD, or turn the capability off.";

    private final KubeCluster cluster;
    private final ResourceApi api;

    public CrdInstaller(KubeCluster cluster) {
        this.cluster = cluster;
        this.api = cluster.api(ResourceType.CRDS);
    }

    public void install(KubeObject crd) throws InterruptedException {
        repeatUntilServed(crd, () -> installStep(crd));
    }

    /** Repeats a step of an installation until it returns true. */
    static void repeatUntilServed(KubeObject crd, BooleanSupplier step) throws InterruptedException {
        Instant deadline = Instant.now().plus(TIMEOUT);
        while (!step.getAsBoolean()) {
            if (Instant.now().isAfter(deadline)) {
                throw new DroverException("CRD %s is not served after %d s. See kubectl describe crd %1$s."
                        .formatted(crd.name(), TIMEOUT.toSeconds()));
            }
            Thread.sleep(POLL.toMillis());
        }
    }

    /**
     * Checks a CRD that an administrator, and not Drover, installs. With an outdated CRD, the API server would drop
     * fields that Drover stores, such as a count of failures. A missing CRD is not reported here, but when its route
     * starts.
     *
     * @throws DroverException if the CRD in the cluster would drop a field that the given CRD defines
     */
    public void requireCurrent(KubeObject crd) {
        try {
            List<String> pruned = api.get(api.type().ref(crd))
                    .map(existing -> CrdUpgrade.prunedBy(crd, existing))
                    .orElse(List.of());
            if (!pruned.isEmpty()) {
                throw new DroverException("CRD %s is outdated, and would drop %s. Apply deploy/crds/ again."
                        .formatted(crd.name(), DroverException.shorten(String.join(", ", pruned), 200)));
            }
        } catch (KubeApiException e) {
            if (!e.forbidden()) {
                throw e;
            }
            // An account that is limited to some namespaces may be unable to read CRDs.
            LOG.debug("Drover may not read CRD {}, so it cannot tell whether that is outdated", crd.name());
        }
    }

    /** Takes the next step of the installation, and returns true once the CRD is up to date and served. */
    private boolean installStep(KubeObject crd) {
        try {
            Optional<KubeObject> existing = api.get(api.type().ref(crd));
            if (existing.isEmpty()) {
                api.create(crd);
                LOG.info("Created CRD {}", crd.name());
                return false;
            }
            KubeObject desired = CrdUpgrade.of(crd, existing.get(), WAY_OUT_OF_CLASH);
            // The generation in the reply shows whether the CRD really changed. Comparing the two objects is not
            // enough, because the existing CRD also has defaults that the API server filled in.
            if (!desired.equals(existing.get())
                    && api.update(existing.get(), desired, /* statusSubresource= */ false)
                                    .generation()
                            != existing.get().generation()) {
                LOG.info("Upgraded CRD {}", crd.name());
                return false;
            }
            return isServed(existing.get(), WAY_OUT_OF_CLASH);
        } catch (KubeApiException e) {
            if (e.conflict()) {
                return false;
            }
            throw e.forbidden()
                    ? new DroverException(
                            e.getMessage() + " Or apply deploy/crds/ yourself and set drover.crds.install=false.", e)
                    : e;
        }
    }

    /** Returns whether the API server serves a CRD that it has stored. A clash of names fails, with the given advice. */
    boolean isServed(KubeObject existing, String wayOutOfClash) {
        return established(existing, wayOutOfClash) && served(existing.name());
    }

    private static boolean established(KubeObject crd, String wayOutOfClash) {
        Map<String, Object> names = condition(crd, "NamesAccepted");
        if ("False".equals(names.get("status"))) {
            throw new DroverException("CRD %s clashes with another CRD of its group: %s. %s"
                    .formatted(crd.name(), names.get("message"), wayOutOfClash));
        }
        return "True".equals(condition(crd, "Established").get("status"))
                && crd.object("spec", "names").equals(crd.object("status", "acceptedNames"));
    }

    /** Returns whether discovery lists the type, which happens a moment after the CRD becomes Established. */
    boolean served(String name) {
        try {
            cluster.type(name);
            return true;
        } catch (KubeApiException e) {
            throw e;
        } catch (DroverException notYet) {
            return false;
        }
    }

    private static Map<String, Object> condition(KubeObject crd, String type) {
        return Json.array(crd.at("status", "conditions")).stream()
                .map(Json::object)
                .filter(condition -> type.equals(condition.get("type")))
                .findFirst()
                .orElse(Map.of());
    }
}
