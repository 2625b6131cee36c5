package dev.drover.sandbox.bench;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.OwnerReferenceBuilder;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * This class models the custom resource that the engine, scale and idle benchmarks reconcile. The programs that Drover
 * is compared with, {@link SdkPeer} and {@link BareClientPeer}, use it.
 */
@Group("bench.drover.dev")
@Version("v1")
public final class Gadget extends CustomResource<Map<String, Object>, Map<String, Object>> implements Namespaced {
    static Gadget of(String namespace, String name, int value) {
        Gadget gadget = new Gadget();
        gadget.setMetadata(
                new ObjectMetaBuilder().withNamespace(namespace).withName(name).build());
        gadget.setSpec(Map.of("value", value));
        return gadget;
    }

    /** Returns whether the status is that of the latest spec. */
    boolean reconciled() {
        return getStatus() != null
                && getStatus().get("observedGeneration") instanceof Number observed
                && observed.longValue() == getMetadata().getGeneration();
    }

    ConfigMap child() {
        return new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace(getMetadata().getNamespace())
                .withName(getMetadata().getName())
                .withOwnerReferences(new OwnerReferenceBuilder()
                        .withApiVersion(getApiVersion())
                        .withKind(getKind())
                        .withName(getMetadata().getName())
                        .withUid(getMetadata().getUid())
                        .withController(true)
                        .build())
                .endMetadata()
                .withData(Map.of("value", String.valueOf(getSpec().get("value"))))
                .build();
    }

    /** Returns a Gadget that has only this Gadget's name and the status that Drover would write. */
    Gadget ready() {
        long generation = getMetadata().getGeneration();
        Gadget ready = new Gadget();
        ready.setMetadata(new ObjectMetaBuilder()
                .withNamespace(getMetadata().getNamespace())
                .withName(getMetadata().getName())
                .build());
        ready.setStatus(Map.of(
                "observedGeneration",
                generation,
                "conditions",
                Stream.of("Ready", "Reconciling", "Stalled")
                        .map(type -> Map.of(
                                "type",
                                type,
                                "status",
                                type.equals("Ready") ? "True" : "False",
                                "reason",
                                "Reconciled",
                                "message",
                                type.equals("Ready") ? "Everything is as the spec asks." : "",
                                "observedGeneration",
                                generation,
                                "lastTransitionTime",
                                getMetadata().getCreationTimestamp()))
                        .toList()));
        return ready;
    }

    /** Returns the Event that Drover would record when this Gadget becomes Ready. */
    Event readyEvent() {
        ObjectMeta metadata = getMetadata();
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        return new EventBuilder()
                .withNewMetadata()
                .withNamespace(metadata.getNamespace())
                .withName(UUID.randomUUID().toString())
                .endMetadata()
                .withNewInvolvedObject()
                .withApiVersion(getApiVersion())
                .withKind(getKind())
                .withNamespace(metadata.getNamespace())
                .withName(metadata.getName())
                .withUid(metadata.getUid())
                .endInvolvedObject()
                .withType("Normal")
                .withReason("Reconciled")
                .withMessage("Everything is as the spec asks.")
                .withNewSource("peer", /* host= */ null)
                .withFirstTimestamp(now)
                .withLastTimestamp(now)
                .withCount(1)
                .build();
    }
}
